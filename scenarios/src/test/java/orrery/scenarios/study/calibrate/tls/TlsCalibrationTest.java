package orrery.scenarios.study.calibrate.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.input.InputException;
import orrery.models.threads.TlsScheme;
import orrery.scenarios.load.Scenario;
import orrery.testkit.Needs;

class TlsCalibrationTest {
    private static final String QUIET = "1.0 0.9 3.0 1.5\n1.1 1.0 3.2 1.6\n5.0 5.0 9.0 5.0\n";

    @TempDir
    Path folder;

    @Test
    void aCostIsTheDifferenceOfTheFastestRoundsAndNeverNegative() {
        TlsMeasurement measurement = TlsMeasurement.of(QUIET);

        assertThat(measurement.cost(TlsScheme.EXTENDED)).isCloseTo(2e-9, within(1e-15));
        assertThat(measurement.cost(TlsScheme.STANDARD)).isZero();
    }

    @Test
    void slowRoundsAreHarmlessButCostsThatDoNotRepeatAreNoResult() {
        assertThat(TlsMeasurement.of((QUIET + "5.0 5.0 9.0 5.0\n".repeat(3)).repeat(2))
                        .isSteady())
                .isTrue();
        assertThat(TlsMeasurement.of(QUIET + "5.0 5.0 9.0 5.0\n".repeat(3)).isSteady())
                .isFalse();
        assertThat(TlsMeasurement.of("1.0 1.0 1.0 1.0\n".repeat(4)).isSteady()).isFalse();
    }

    @Test
    void aScenarioCanIncludeTheFile() throws IOException {
        Path costs = Files.writeString(
                folder.resolve("tls.yaml"), TlsMeasurement.of(QUIET).yaml());
        Path scenario = Files.writeString(folder.resolve("scenario.yaml"), """
                include: [tls.yaml]
                cluster: {nodes: 1}
                job: {ranks: 1, runtime: threads}
                workload:
                  variables: {x: {level: task}}
                  steps: [parallel: {accesses: {x: 1e9}}]
                """);

        assertThat(Scenario.load(scenario).resolve().run().time()).isCloseTo(2, within(1e-9));
        assertThat(costs).content().startsWith("# Written by 'orrery calibrate tls'");

        Files.writeString(
                scenario,
                Files.readString(scenario).replace("{nodes: 1}", "{nodes: 1, node: {tls_access: {extended: 9 ns}}}"));
        assertThatThrownBy(() -> Scenario.load(scenario)).hasMessageContainingAll("would hide the fit", "tls.yaml");
    }

    @Test
    void aMissingCompilerIsNamed() {
        assertThatThrownBy(() -> TlsBenchmark.measure(
                        List.of(folder.resolve("no-such-cc").toString())))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("no-such-cc", "--cc");
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void theBenchmarkBuildsWithoutWarningsAndTimesEveryScheme() {
        TlsMeasurement measurement =
                TlsBenchmark.measure(List.of(Needs.program("cc").toString(), "-Wall", "-Wextra", "-Werror"));

        assertThat(measurement.rounds()).isEqualTo(301);
        assertThat(measurement.costs()).hasSize(3);
    }
}
