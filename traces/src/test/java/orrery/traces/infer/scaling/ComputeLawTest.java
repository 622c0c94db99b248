package orrery.traces.infer.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.yaml.Yaml;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.extrapolate.Extrapolation;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

class ComputeLawTest {
    /** Four steps on a square torus of side {@code n}, each with so many rounds of computing and exchange. */
    private static Recording torus(int side, String rounds, String time) {
        return Recording.read(
                "run-" + side, SkeletonFile.read(Yaml.parseMap("""
                parameters: {n: %d}
                job: {ranks: n * n}
                workload:
                  steps:
                    - let: {x: rank %% n, y: rank // n}
                      steps:
                        - repeat: 4
                          steps:
                            - sendrecv: {to: x + (y + 1) %% n * n, from: x + (y - 1) %% n * n, size: 8 B}
                            - repeat: %s
                              steps:
                                - sendrecv: {to: (x + 1) %% n + y * n, from: (x - 1) %% n + y * n, size: 16 B}
                                - compute: "%s"
                            - allreduce: {size: 8 B}
                """.formatted(side, rounds, time), "run")), false);
    }

    private static ComputeEstimate estimate(String rounds, String time, int side) {
        return Extrapolation.of(
                        Stream.of(3, 4, 5).map(own -> torus(own, rounds, time)).toList(), side * side, null, null)
                .estimate();
    }

    @Test
    void workOnAHaloFallsWithTheBlocksSideAndIsNoFixedPart() {
        assertThat(estimate("1", "100 ms / n / n + 5 ms / n", 20).computing())
                .isCloseTo(4 * (0.1 / 400 + 0.005 / 20), withinPercentage(0.1));
    }

    @Test
    void aLawThatIsMostlyHaloIsTakenOnlyIfNoShareFitsWithinTheNoise() {
        assertThat(estimate("1", "10 ms / n / n + 50 ms / n", 20).computing())
                .isCloseTo(4 * (0.01 / 400 + 0.05 / 20), withinPercentage(0.1));
        Trend.Term share = new Trend.Term("share", Scaling.STRONG, side -> 1.0 / side / side);
        List<Trend.Point> points = Stream.of(3, 4, 5)
                .map(side -> new Trend.Point(side, side * side, 1.0 / side))
                .toList();
        assertThat(Trend.of(points, List.of(List.of(share, share.withHalo(side -> 1.0 / side))), 0.08)
                        .law()
                        .term())
                .isEqualTo(share);
    }

    @Test
    void aNoisyMixOfTwoSharesIsNotTakenForOneWithAFixedPart() {
        String time = "(100 ms / n / n / n + 50 ms / n / n) * lognormal(1, 0.05)";
        assertThat(estimate("n - 1", time, 12).computing())
                .isCloseTo(4 * 11 * (0.1 / 1728 + 0.05 / 144), withinPercentage(20));
    }

    @Test
    void slowSpellsMakeRunsUnsteadyAndImbalanceDoesNot() {
        assertThat(estimate("1", "if(uniform(0, 1) < 0.2, 17 ms, 10 ms)", 8).isUnsteady())
                .isTrue();
        assertThat(estimate("1", "if(x == 0, 17 ms, 10 ms) * lognormal(1, 0.01)", 8)
                        .isUnsteady())
                .isFalse();
    }

    /** A recording of twenty sums, with the nanoseconds before each by its index among those of all ranks. */
    private static Recording timed(Path folder, int ranks, IntUnaryOperator nanoseconds) throws IOException {
        Path run = Files.createTempDirectory(folder, "run");
        for (int rank = 0; rank < ranks; rank++) {
            Files.writeString(
                    run.resolve("rank-" + rank + ".trace"),
                    "orrery-trace 2\nrank " + rank + " " + ranks + " 1\nclock cpu\n"
                            + IntStream.range(20 * rank, 20 * rank + 20)
                                    .mapToObj(call -> nanoseconds.applyAsInt(call) + " allreduce 0 0 0 8\n")
                                    .collect(Collectors.joining())
                            + "0 finalize 0\nend 21 9999 0 0\n");
        }
        return Recording.read(run.toString(), TraceFormats.read(run, TraceOptions.STRICT), false);
    }

    @Test
    void aClockShowsGrowthOnlyInTypicalRoundsAndByMoreThanMicroseconds(@TempDir Path folder) throws IOException {
        List<Recording> interrupted = List.of(
                timed(folder, 4, call -> 200),
                timed(folder, 6, call -> 300),
                timed(folder, 8, call -> call == 47 ? 4_000_000 : 400));
        assertThat(Extrapolation.of(interrupted, 16, null, null).estimate().scaling())
                .isEqualTo(Scaling.WEAK);
        List<Recording> growing = List.of(
                timed(folder, 4, call -> 20_000), timed(folder, 8, call -> 40_000), timed(folder, 16, call -> 80_000));
        assertThat(Extrapolation.of(growing, 24, null, null).estimate().computing())
                .isCloseTo(20 * 120e-6, withinPercentage(1));
    }

    @Test
    void aFixedPartIsNoHalo() {
        assertThat(estimate("1", "100 ms / n / n + 1 ms", 20).computing())
                .isCloseTo(4 * (0.1 / 400 + 0.001), withinPercentage(0.1));
    }

    @Test
    void workOnTheFacesOfAStageFallsWithTheRankCount() {
        assertThat(estimate("n - 1", "100 ms / n / n / n + 20 ms / n / n", 10).computing())
                .isCloseTo(4 * 9 * (0.1 / 1000 + 0.02 / 100), withinPercentage(0.1));
    }

    @Test
    void theIntervalOfALawThatIsNotExactHoldsBothAHaloAndAFixedPart() {
        ComputeEstimate estimate = estimate("1", "100 ms / n / n + 5 ms / n + 0.3 ms", 20);
        assertThat(4 * (0.1 / 400 + 0.005 / 20 + 0.0003) / estimate.computing())
                .isBetween(estimate.low(), estimate.high());
    }

    @Test
    void theIntervalOfNoisyRunsReachesBelowAShareWithNoFixedPart() {
        assertThat(estimate("1", "100 ms / n / n * lognormal(1, 0.1)", 8).low()).isLessThan(0.93);
    }

    @Test
    void aShareThatFitsOnlyWithALargeFixedPartIsNoRivalToOneThatNeedsNone() {
        Trend.Term plain = new Trend.Term("plain", Scaling.STRONG, side -> Math.pow(side, -3));
        Trend.Term steep = new Trend.Term("steep", Scaling.STRONG, side -> 1.0 / side / side / (side - 2));
        List<Trend.Point> points = Stream.of(3, 4, 5)
                .map(side -> new Trend.Point(side, side * side, Math.pow(side, -3) * (side == 4 ? 0.95 : 1)))
                .toList();
        assertThat(Trend.of(points, List.of(List.of(steep)), 0.08).law().base()).isPositive();
        assertThat(Trend.of(points, List.of(List.of(plain, steep)), 0.08).rivals())
                .extracting(law -> law.term().name())
                .containsExactly("plain");
    }
}
