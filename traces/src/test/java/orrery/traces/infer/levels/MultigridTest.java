package orrery.traces.infer.levels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.core.input.InputException;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.extrapolate.Extrapolation;

class MultigridTest {
    private static double computing(Recording recording) {
        return recording.ranks().stream()
                .mapToDouble(rank -> Arrays.stream(rank.timeBefore()).sum())
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            oblong last tags; 2x2 4x2 4x4 8x4; 16x8
            weak corners; 2x2 4x2 4x4; 8x8
            all silent last periodic; 2x2 4x2 4x4; 8x8
            """)
    void theTargetHasItsOwnLevelsWithTheirIdleRanksAndTheirComputing(String traits, String runs, String target) {
        VCycleProgram program = VCycleProgram.of(2, traits);
        Extrapolation extrapolation = program.extrapolate(runs, target);
        Recording real = program.run(target);
        Recording predicted = VCycleProgram.replay(extrapolation);

        assertThat(real.firstDifference(predicted)).isEmpty();
        assertThat(computing(predicted)).isCloseTo(computing(real), withinPercentage(1));
        assertThat(extrapolation.estimate().computing()).isCloseTo(computing(real), withinPercentage(1));
    }

    @Test
    void programsThatDifferOnlyBeyondTheRunsAreRefusedWithTheRunThatTellsThemApart() {
        VCycleProgram one = VCycleProgram.of(2, "shallow all");
        VCycleProgram other = VCycleProgram.of(2, "shallow busy");

        assertThat(one.run("4x4").firstDifference(other.run("4x4"))).isEmpty();
        assertThat(one.run("8x4").firstDifference(other.run("8x4"))).isPresent();
        assertThatThrownBy(() -> one.extrapolate("2x2 4x2 4x4", "16x16"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("run-4x4:")
                .hasMessageContaining("Add a run on 32 ranks (8x4)");
    }

    @Test
    void anAxisAlongWhichNoRunHasIdleRanksIsNotGuessed() {
        assertThatThrownBy(() -> VCycleProgram.of(2, "shallow").extrapolate("2x2 4x2 8x2", "8x8"))
                .hasMessageContaining("in no run do they");
    }
}
