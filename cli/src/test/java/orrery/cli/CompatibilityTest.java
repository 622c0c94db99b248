package orrery.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.core.output.AtomicFiles;
import orrery.scenarios.study.sweep.saved.SavedRuns;
import orrery.scenarios.study.uncertainty.Outcome;
import orrery.testkit.Needs;

/** Files as Orrery 1.0 wrote or read them. They are never changed; a new version of a format adds a folder beside theirs. */
class CompatibilityTest {
    private static final Path STORED = Needs.root().resolve("cli/src/test/resources/compatibility/1.0");

    @TempDir
    Path folder;

    @BeforeEach
    void copy() throws IOException {
        try (Stream<Path> files = Files.walk(STORED)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                AtomicFiles.writeString(folder.resolve(STORED.relativize(file)), Files.readString(file));
            }
        }
    }

    /** A word that starts with {@code ./} is a stored file. */
    private Orrery run(String line) {
        return Orrery.run(Arrays.stream(line.split(" "))
                .map(word -> word.startsWith("./") ? folder.resolve(word).normalize() : word)
                .toArray());
    }

    private JsonNode json(String line) throws IOException {
        Orrery run = run(line + " --format json");
        assertThat(run.exit()).as(run.err()).isZero();
        return new ObjectMapper().readTree(run.out());
    }

    @Test
    void aScenarioKeepsItsAnswerAndTheResultItsFields() throws IOException {
        JsonNode result = json("run ./scenario.yaml");

        // The textbook library counts only the stated costs, as 1.0 did.
        assertThat(json("run ./scenario.yaml --set mpi.library=textbook")
                        .get("time_s")
                        .asDouble())
                .isCloseTo(0.018, within(1e-12));
        assertThat(result.get("warnings")).isEmpty();
        assertKeepsFields(
                new ObjectMapper().readTree(folder.resolve("result.json").toFile()), result);
    }

    private static void assertKeepsFields(JsonNode old, JsonNode now) {
        assertThat(now.getNodeType()).isEqualTo(old.getNodeType());
        for (Map.Entry<String, JsonNode> field : old.properties()) {
            assertThat(now.has(field.getKey())).as(field.getKey()).isTrue();
            if (!field.getValue().isNull()) {
                assertKeepsFields(field.getValue(), now.get(field.getKey()));
            }
        }
        if (old.isArray() && !old.isEmpty()) {
            assertKeepsFields(old.get(0), now.path(0));
        }
    }

    @ParameterizedTest
    @CsvSource({"skeleton.yaml", "recorded"})
    void aTraceAndTheSkeletonFoldedFromItStillRun(String trace) throws IOException {
        JsonNode result = json("run ./site.yaml --trace ./" + trace);

        assertThat(result.get("ranks").asInt()).isEqualTo(4);
        assertThat(result.get("messages").asInt()).isEqualTo(4 * 3);
        assertThat(result.get("bytes").asInt()).isEqualTo(4 * 3 * 8000);
    }

    @Test
    void aBaselineStillPassesAndStillFails() {
        assertThat(run("check ./scenario.yaml --baseline ./baseline.yaml").exit())
                .isZero();
        assertThat(run("check ./scenario.yaml --baseline ./baseline.yaml --set rounds=4")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void outputsWithTheirChecksumsAreStillKnownAsUnchanged() throws IOException {
        Path later = STORED.resolveSibling("1.1");
        for (String name : List.of("sealed-skeleton.yaml", "listed/.orrery-files", "listed/result.json")) {
            AtomicFiles.writeString(folder.resolve(name), Files.readString(later.resolve(name)));
        }
        assertThat(run("trace extract ./recorded -o ./sealed-skeleton.yaml").exit())
                .isZero();
        assertThat(run("check ./scenario.yaml --baseline ./baseline.yaml --out ./listed")
                        .exit())
                .isZero();
    }

    @Test
    void storedOffersAreStillSizedToTheirLimits() throws IOException {
        Files.copy(STORED.resolveSibling("1.1/offers.yaml"), folder.resolve("offers.yaml"));
        JsonNode result = json("procure ./offers.yaml");

        assertThat(result.get("winner").asText()).isEqualTo("fast");
        // The vendor has only 30; the budget buys 90 of the others, which come in fours.
        assertThat(result.at("/offers/0/nodes").asInt()).isEqualTo(30);
        assertThat(result.at("/offers/1/nodes").asInt()).isEqualTo(88);
    }

    @Test
    void aStoredFitOfAMachineStillGivesItsLatency() throws IOException {
        for (String name : List.of("calibrated.yaml", "machine-fitted.yaml")) {
            Files.copy(STORED.resolveSibling("1.1").resolve(name), folder.resolve(name));
        }
        assertThat(json("run ./calibrated.yaml").get("time_s").asDouble()).isCloseTo(1e-6, within(1e-7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include: [solver.yaml, solver-fitted.yaml]                             | 122.821023
            include: [solver.yaml, solver-fitted.yaml]; parameters: {serial: 0 s}  | 119.7552
            include: [solver.yaml, solver-fitted.yaml, network-fitted.yaml]        | 122.821023
            """)
    void aFitAfterItsModelGivesTheFittedTimeUnlessAThirdFileOverridesIt(String text, double seconds)
            throws IOException {
        Files.writeString(folder.resolve("use.yaml"), text.replace("; ", "\n"));
        assertThat(json("run ./use.yaml").get("time_s").asDouble()).isCloseTo(seconds, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include: [solver-fitted.yaml, solver.yaml]                                        | parameters.work
            include: [solver-fitted.yaml]; parameters: {work: 10 s}                           | parameters.work
            include: [solver.yaml, network-fitted.yaml]; cluster: {network: {model: flow}}    |
            include: [network-fitted.yaml]; cluster: {network: {link_latency: 9 us}}          | link_latency
            """)
    void aGuessThatWouldHideAFitIsRefused(String text, String key) throws IOException {
        Files.writeString(folder.resolve("use.yaml"), text.replace("; ", "\n"));
        Orrery run = run("run ./use.yaml");
        assertThat(run.exit()).as(run.err()).isEqualTo(key == null ? 0 : 2);
        assertThat(run.err().contains(key + " would hide the fit in")).isEqualTo(key != null);
    }

    @Test
    void aStoredFitThatListsItsGuessesStillWinsOverThem() throws IOException {
        Files.copy(STORED.resolveSibling("1.1/solver-fitted.yaml"), folder.resolve("listing.yaml"));
        Files.writeString(folder.resolve("use.yaml"), "include: [listing.yaml, solver.yaml]");
        assertThat(json("run ./use.yaml").get("time_s").asDouble()).isCloseTo(122.82, within(0.01));

        String model = Files.readString(folder.resolve("solver.yaml")).replace("10 s", "11 s");
        Files.writeString(folder.resolve("renamed.yaml"), "include: [listing.yaml]\n" + model);
        assertThat(run("run ./renamed.yaml").err()).contains("parameters.work has changed since it was fitted");
    }

    @Test
    void aBaselineThatLostItsContentIsCalledEmpty() throws IOException {
        Files.writeString(folder.resolve("baseline.yaml"), "");
        assertThat(run("check ./scenario.yaml --baseline ./baseline.yaml").err())
                .contains("the file is empty");
    }

    @Test
    void aSavedSweepStillOpens() throws IOException {
        try (SavedRuns saved = new SavedRuns(folder.resolve("sweep"))) {
            assertThat(saved.find("57f028c0abeb06e189d3a4a90f9af085")).isInstanceOf(Outcome.Done.class);
        }
        assertThat(json("sweep ./scenario.yaml --vary rounds=1,2 --out ./sweep --set mpi.library=textbook")
                        .at("/rows/1/time_s")
                        .asDouble())
                .isCloseTo(0.012, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            site.yaml                | version: 1     | run ./scenario.yaml
            skeleton.yaml            | version: 1     | run ./site.yaml --trace ./skeleton.yaml
            recorded/rank-0.trace    | orrery-trace 1 | trace info ./recorded
            baseline.yaml            | version: 1     | check ./scenario.yaml --baseline ./baseline.yaml
            sweep/saved/runs-1.jsonl | "version":1    | sweep ./scenario.yaml --vary rounds=1,2 --out ./sweep
            """)
    void aFileFromALaterVersionIsRefusedByName(String name, String version, String command) throws IOException {
        Path file = folder.resolve(name);
        Files.writeString(file, Files.readString(file).replace(version, version.replace("1", "99")));

        Orrery run = run(command);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(name, "version 99");
    }
}
