package orrery.traces.infer.extrapolate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.yaml.Yaml;
import orrery.language.skeleton.Skeleton;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.testkit.Needs;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.scaling.ComputeEstimate;
import orrery.traces.infer.scaling.Scaling;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

/** Each program is a skeleton, which stands for the real thing: it is recorded on small grids and run on the target. */
class ExtrapolationTest {
    private static final String TORUS = """
            - repeat: 5
              steps:
                - irecv: {from: (x - 1) % px + y * px, size: 800 B, request: a}
                - irecv: {from: x + (y + 1) % py * px, size: 400 B, tag: 1, request: b}
                - send: {to: (x + 1) % px + y * px, size: 800 B}
                - send: {to: x + (y - 1) % py * px, size: 400 B, tag: 1}
                - wait: b
                - wait: a
                - compute: 2 ms
                - allreduce: {size: 8 B}
            """;
    private static final String BLOCKS = """
            - let: {nx: 50 // px + (x < 50 % px), ny: 70 // py + (y < 70 % py)}
              steps:
                - repeat: 6
                  steps:
                    - {recv: {from: rank - 1, size: ny * 8 B}, when: x > 0}
                    - {recv: {from: rank - px, size: (nx + 2) * 8 B}, when: y > 0}
                    - compute: 10 us + nx * ny * 1 us
                    - {send: {to: rank + 1, size: ny * 8 B}, when: x < px - 1}
                    - {send: {to: rank + px, size: (nx + 2) * 8 B}, when: y < py - 1}
            """;
    private static final String TRANSPOSE = "- alltoall: {size: 65536 * 16 B / ranks / ranks}";

    private static Skeleton program(String steps, String grid) {
        List<Integer> sides = new ArrayList<>(
                Arrays.stream(grid.split("x")).map(Integer::valueOf).toList());
        sides.addAll(List.of(1, 1));
        String yaml = """
                parameters: {px: %s, py: %s, pz: %s}
                job: {ranks: px * py * pz}
                workload:
                  communicators: {row: {color: rank // px}, column: {color: rank %% px}}
                  steps:
                    - let: {x: rank %% px, y: rank // px %% py, z: rank // (px * py)}
                      steps:
                """.formatted(sides.get(0), sides.get(1), sides.get(2)) + steps.indent(8);
        return SkeletonFile.read(Yaml.parseMap(yaml, "run-" + grid));
    }

    private static Extrapolation extrapolate(String steps, String runs, String target, boolean namesGrid) {
        List<Recording> recordings = Arrays.stream(runs.split(" "))
                .map(grid -> Recording.read(grid, program(steps, grid), false))
                .toList();
        int ranks = program(steps, target).ranks().orElseThrow();
        return Extrapolation.of(
                recordings, ranks, namesGrid ? ProcessGrid.parse(target, ranks, Location.UNKNOWN) : null, null);
    }

    private static Recording replay(Extrapolation extrapolation) {
        return Recording.read("out", SkeletonFile.read(Yaml.parseMap(extrapolation.text(), "out")), false);
    }

    private static Extrapolation assertExact(String steps, String runs, String target) {
        Extrapolation extrapolation = extrapolate(steps, runs, target, true);
        assertSameCalls(steps, target, extrapolation.text());
        return extrapolation;
    }

    private static void assertSameCalls(String steps, String target, String skeleton) {
        assertThat(Recording.read("real", program(steps, target), false)
                        .firstDifference(
                                Recording.read("out", SkeletonFile.read(Yaml.parseMap(skeleton, "out")), false)))
                .isEmpty();
    }

    private static void assertRefused(String steps, String runs, String target, String cause) {
        assertThatThrownBy(() -> extrapolate(steps, runs, target, true))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aPeriodicHaloKeepsItsPeersAndWaitsAndSaysThatItIsExtrapolated() {
        Extrapolation extrapolation = assertExact(TORUS, "3x3 4x4 3x5", "6x7");
        assertThat(extrapolation.estimate().scaling()).isEqualTo(Scaling.WEAK);
        assertThat(replay(extrapolation).warnings()).singleElement().asString().contains("extrapolated to 6x7");
    }

    @Test
    void aShapeThatNoRunHasIsNamedAsAnAssumption() {
        assertThat(assertExact(TORUS, "3x3 4x4 3x5", "7x6").warnings())
                .anyMatch(warning -> warning.contains("longer along x than along y"));
    }

    @Test
    void sweepsThatGoRoundTheCornersNeedARunOfTheTargetsShape() {
        String sweep = """
                - {recv: {from: rank - a}, when: 0 <= x - a < px}
                - {recv: {from: rank - b * px}, when: 0 <= y - b < py}
                - {send: {to: rank + a, size: 80 B}, when: 0 <= x + a < px}
                - {send: {to: rank + b * px, size: 80 B}, when: 0 <= y + b < py}
                """;
        String steps = Stream.of("1 1", "if(px>py,1,-1) if(px>py,-1,1)", "-1 -1", "if(px>py,-1,1) if(px>py,1,-1)")
                .map(ways -> "- let: {a: \"%s\", b: \"%s\"}\n  steps:\n".formatted((Object[]) ways.split(" "))
                        + sweep.indent(4))
                .collect(Collectors.joining());

        assertRefused(steps, "3x3 4x4", "6x5", "such as 4x3 and 5x4");
        assertExact(steps, "4x3 5x4", "6x5");
    }

    @Test
    void anExchangeOfAllWithAllOnFewRanksIsNoStencil() {
        String steps = """
                - repeat: 3
                  steps:
                    - repeat: ranks - 1
                      as: i
                      steps:
                        - sendrecv: {to: (rank - i - 1) % ranks, from: (rank + i + 1) % ranks, size: 80 B, tag: i}
                """;

        assertSameCalls(steps, "12", extrapolate(steps, "3 4 6", "12", false).text());
    }

    @Test
    void aGatherByHandOnFewRanksIsNoStencil() {
        String steps = """
                - {send: {to: 0, size: 80 B}, when: rank > 0}
                - {repeat: ranks - 1, as: i, when: rank == 0, steps: [{recv: {from: i + 1}}]}
                """;

        assertSameCalls(steps, "12", extrapolate(steps, "3 4 6", "12", false).text());
    }

    @Test
    void aStepOfFewRunsTakesTheSizeLawThatAnotherStepShows() {
        assertExact("""
                - {isend: {to: rank + 1, size: 1920 B / py}, when: x < px - 1}
                - {recv: {from: rank - 1}, when: x > 0}
                - {isend: {to: rank + px, size: 8 B}, when: y < py - 1}
                - {recv: {from: rank - px}, when: y > 0}
                - waitall
                - {sendrecv: {to: rank, from: rank, size: 1920 B / py}, when: 0 < x < px - 1}
                """, "2x2 2x4 4x4 4x8", "8x8");
    }

    @Test
    void aFixedProblemKeepsItsRemaindersAndSharesItsComputing() {
        Extrapolation extrapolation = assertExact(BLOCKS, "3x3 4x4 5x6", "9x8");
        Recording real = Recording.read("real", program(BLOCKS, "9x8"), false);
        Recording predicted = replay(extrapolation);
        for (int rank : new int[] {0, 31, 71}) {
            assertThat(Arrays.stream(predicted.ranks().get(rank).timeBefore()).sum())
                    .isCloseTo(
                            Arrays.stream(real.ranks().get(rank).timeBefore()).sum(), withinPercentage(1));
        }
    }

    @Test
    void aGridOfThreeAxesIsFound() {
        assertExact("""
                - {isend: {to: rank + 1, size: 1 kB}, when: x < px - 1}
                - {isend: {to: rank + px, size: 2 kB}, when: y < py - 1}
                - {isend: {to: rank + px * py, size: 3 kB}, when: z < pz - 1}
                - {irecv: {from: rank - 1}, when: x > 0}
                - {irecv: {from: rank - px}, when: y > 0}
                - {irecv: {from: rank - px * py}, when: z > 0}
                - waitall
                """, "3x3x3 4x4x4", "5x3x6");
    }

    @Test
    void loopsOverAllRanksAndCountsOfTheRankCountGrow() {
        assertExact("""
                - repeat: ranks - 1
                  steps:
                    - sendrecv: {to: (rank + 1) % ranks, from: (rank - 1) % ranks, size: 64 B}
                - {send: {to: 0, size: 8 B, tag: 100 + rank}, when: rank > 0}
                - repeat: ranks - 1
                  as: i
                  when: rank == 0
                  steps:
                    - recv: {from: i + 1, tag: 101 + i}
                """, "5 7 12", "29");
    }

    @Test
    void evenAndOddRanksMayTakeTurns() {
        assertExact("""
                - {recv: {from: (rank - 1) % ranks}, when: rank % 2 == 1}
                - send: {to: (rank + 1) % ranks, size: 1 MB}
                - {recv: {from: (rank - 1) % ranks}, when: rank % 2 == 0}
                """, "4 6 8", "20");
    }

    @Test
    void rowsAndColumnsStayRowsAndColumns() {
        assertExact("""
                - bcast: {size: py * 8 B, root: px - 1, comm: row}
                - sendrecv: {to: (y + 1) % py, from: (y - 1) % py, size: 1 kB, comm: column}
                """, "3x4 4x3 5x5", "6x7");
    }

    @Test
    void anEvenDivisionIsCarriedOnOnlyWhereItIsLikelyToHold() {
        assertThat(assertExact(TRANSPOSE, "4 8", "64").warnings()).anyMatch(warning -> warning.contains("assumed"));
        assertRefused(TRANSPOSE, "4 8", "24", "does not divide");
    }

    @Test
    void theTargetsGridIsShapedLikeTheRunsOrAskedFor() {
        assertThat(extrapolate(TORUS, "3x3 3x4 4x5", "6x7", false).grid()).hasToString("6x7");
        assertThatThrownBy(() -> extrapolate(TORUS, "3x3 4x4", "6x7", false)).hasMessageContaining("--grid");
    }

    @Test
    void aCountThatDependsOnTheDataIsTheUsersToState() {
        String steps = TORUS.replace("repeat: 5", "repeat: \"[17, 12, 31, 9, 9][px - 3]\"");
        Extrapolation extrapolation = extrapolate(steps, "3x3 4x4 5x5", "7x7", true);
        assertThat(extrapolation.counts()).singleElement().satisfies(count -> {
            assertThat(count.recorded()).containsExactly("17", "12", "31");
            assertThat(count.location()).hasToString("run-5x5:10");
        });
        assertThatThrownBy(() -> replay(extrapolation)).hasMessageContaining("iterations >= 0");
        assertSameCalls(steps, "7x7", extrapolation.text().replace("iterations: -1", "iterations: 9"));
    }

    @Test
    void aCountThatGrowsAsAPowerOfTheRanksIsEstimated() {
        String steps = TORUS.replace("repeat: 5", "repeat: \"[31, 40, 52][px - 3]\"");
        assertThat(extrapolate(steps, "3x3 4x4 5x5", "10x10", true).counts())
                .singleElement()
                .satisfies(
                        count -> assertThat(Integer.parseInt(count.estimate())).isBetween(98, 106));
    }

    @Test
    void theCountsOfASolverInEachTimeStepAreAList() {
        String steps = """
                - repeat: 3
                  as: step
                  steps:
                    - repeat: "[[5, 9, 7], [11, 4, 6], [3, 8, 2], [6, 2, 13]][ranks - 3][step]"
                      steps:
                        - sendrecv: {to: (rank + 1) % ranks, from: (rank - 1) % ranks, size: 1 kB}
                        - allreduce: {size: 8 B}
                    - reduce: {size: 64 B}
                """;
        Extrapolation extrapolation = extrapolate(steps, "3 4 5", "6", true);
        assertThat(extrapolation.counts())
                .singleElement()
                .satisfies(count -> assertThat(count.recorded()).hasSize(3).contains("[11, 4, 6]"));
        assertSameCalls(steps, "6", extrapolation.text().replaceFirst("iterations: .*", "iterations: [6, 2, 13]"));
    }

    @Test
    void aCountThatDiffersFromRankToRankWithNoLawIsRefusedAtItsFirstCall() {
        assertRefused("""
                - repeat: 2 + (rank * rank + ranks) % 5
                  steps: [{isend: {to: 0, size: 1 B}}]
                """, "7 9 11", "20", "can't extrapolate this");
    }

    @Test
    void lawsThatPartOnTheTargetAreRefused() {
        assertRefused(TORUS + "- bcast: {size: px * 4 B}", "3x3 4x4 5x5", "6x7", "could be '4 * px' or '4 * py'");
    }

    @Test
    void anAxisThatNoRunVariesIsNotGuessed() {
        assertRefused(TORUS, "4x3 4x4 4x5", "8x8", "no law");
    }

    @Test
    void aPartOfTheGridThatNoRunHasIsNotGuessed() {
        assertRefused(BLOCKS, "2x2 4x2", "4x4", "with neighbours on the same sides");
    }

    @Test
    void anOrderOfCallsThatChangesWithTheSizeIsRefused() {
        assertRefused("""
                - {bcast: {size: 8 B}, when: ranks % 2 == 0}
                - allreduce: {size: 8 B}
                - {bcast: {size: 8 B}, when: ranks % 2 == 1}
                """, "3 4 5", "8", "can't extrapolate this step");
    }

    @Test
    void aButterflyHasARoundMoreForEachDoublingAndMayHalveItsMessages() {
        assertExact("""
                - repeat: 3
                  steps:
                    - repeat: log2(ranks)
                      as: i
                      steps:
                        - sendrecv: {to: "xor(rank, pow(2, i))", from: "xor(rank, pow(2, i))", size: "65536 B / pow(2, i)", tag: i}
                    - barrier
                """, "4 8 16", "64");
    }

    @Test
    void aDisseminationNeedsNoPowerOfTwo() {
        assertExact("""
                - repeat: ceil(log2(ranks))
                  as: i
                  steps:
                    - sendrecv: {to: "(rank + pow(2, i)) % ranks", from: "(rank - pow(2, i)) % ranks", size: 8 B}
                """, "3 6 11", "37");
    }

    @Test
    void sumsAlongRowsAndATransposeHoldOnSquareAndOblongGrids() {
        assertExact("""
                - let: {across: "y * (px // py) + x % (px // py) + x // (px // py) * px"}
                  steps:
                    - repeat: 3
                      steps:
                        - repeat: log2(px)
                          as: i
                          steps:
                            - irecv: {from: "xor(x, pow(2, i)) + y * px", size: 6400 B / px, tag: log2(px) - i, request: a}
                            - send: {to: "xor(x, pow(2, i)) + y * px", size: 6400 B / px, tag: log2(px) - i}
                            - wait: a
                        - sendrecv: {to: across, from: across, size: 6400 B / px}
                """, "2x2 4x2 4x4 8x4", "16x8");
    }

    @Test
    void theStagesOfAMultipartitionKeepTheirTagsAndTheFacesOfTheirUnevenBlocks() {
        assertExact(
                """
                - let: {east: "(x + 1) % px + y * px", west: "(x - 1) % px + y * px", q: 23 // px, e: 23 % px}
                  steps:
                    - let:
                        faces: "sum([%s])"
                      steps:
                        - isend: {to: east, size: faces * 80 B}
                        - recv: {from: west}
                    - barrier
                    - repeat: px - 1
                      as: i
                      steps:
                        - isend: {to: east, size: (q + 1) * (q + 1) * 240 B, tag: 3000 + (x + y - i) % px + (i - x) % px * px}
                        - recv:
                                  from: west
                                  tag: 3000 + (x + y - i - 1) % px + (i - x + 1) % px * px
                                  size: (q + ((y + i) % px < e) - ((y + i) % px == 0) - ((y + i) % px == px - 1)) * (q + (i < e) - (i == 0)) * 8000 B
                        - waitall
                """.replace(
                                "%s",
                                IntStream.range(0, 7)
                                        .mapToObj(c ->
                                                "(C < px and (x + C) % px < px - 1) * (q + ((y - C) % px < e)) * (q + (C < e))"
                                                        .replace("C", "" + c))
                                        .collect(Collectors.joining(", "))),
                "2x2 3x3 4x4 5x5",
                "7x7");
    }

    @Test
    void theLevelsOfAMultigridFollowTheBlockOfAFixedProblem() {
        assertExact("""
                - repeat: 2
                  steps:
                    - repeat: 9 - log2(px)
                      as: i
                      steps:
                        - let: {n: "512 / px / pow(2, i)"}
                          steps:
                            - sendrecv: {to: (x + 1) % px + y * px, from: (x - 1) % px + y * px, size: (n + 2) * 8 B}
                    - allreduce: {size: 8 B}
                """, "2x2 4x4 8x8", "16x16");
    }

    @Test
    void aLevelThatWouldLeaveRanksWithoutCellsIsRefusedIfNoRunHasOne() {
        assertRefused("""
                - repeat: 3
                  as: i
                  steps:
                    - sendrecv: {to: (rank + 1) % ranks, from: (rank - 1) % ranks, size: "(64 / ranks / pow(2, i) + 2) * (64 / ranks / pow(2, i) + 2) * 8 B"}
                """, "2 4 8", "32", "without cells");
    }

    @Test
    void twentySixNeighboursKeepTheirFacesEdgesAndCornersAndAShiftBeatsAnXor() {
        StringBuilder steps = new StringBuilder();
        for (String verb : List.of("irecv: {from", "isend: {to")) {
            for (int way = 0; way < 27; way++) {
                int[] step = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
                int axes = Math.abs(step[0]) + Math.abs(step[1]) + Math.abs(step[2]);
                steps.append(
                        axes == 0
                                ? ""
                                : "- {%s: rank + %d + px * (%d + py * %d), size: %d B}, when: 0 <= x + %2$d < px and 0 <= y + %3$d < py and 0 <= z + %4$d < pz}\n"
                                        .formatted(verb, step[0], step[1], step[2], 1000 / (axes * axes)));
            }
        }
        assertExact(steps + "- waitall", "3x3x3 4x4x4", "5x5x5");
    }

    @Test
    void ghostLayersMayBeWideAndDifferAtTheEdges() {
        assertExact("""
                - let: {n: 103 // ranks + (rank < 103 % ranks) + 6 + 3 * (rank == 0)}
                  steps:
                    - isend: {to: (rank + 1) % ranks, size: n * 160 B}
                    - recv: {from: (rank - 1) % ranks}
                    - waitall
                """, "4 5 7 9", "20");
    }

    @Test
    void theFacesOfACubeKeepTheGhostsOfTheAxisBefore() {
        assertExact("""
                - sendrecv: {to: (rank + px * py) % ranks, from: (rank - px * py) % ranks, size: (120 / px + 2) * (120 / py + 2) * 8 B}
                - sendrecv: {to: rank - x + (x + 1) % px, from: rank - x + (x - 1) % px, size: 120 / py * 120 / pz * 8 B}
                - sendrecv: {to: rank + ((y + 1) % py - y) * px, from: rank + ((y - 1) % py - y) * px, size: (120 / px + 2) * 120 / pz * 8 B}
                """, "2x2x2 3x3x3 4x4x4", "6x6x6");
    }

    private static String ring(String time) {
        return """
                - repeat: 12
                  steps:
                    - compute: "%s"
                    - sendrecv: {to: (rank + 1) %% ranks, from: (rank - 1) %% ranks, size: 8 B}
                    - allreduce: {size: 8 B}
                """.formatted(time);
    }

    /** The time on a network that takes none: each round lasts as long as its slowest rank. */
    private static double slowest(Recording recording) {
        return IntStream.range(0, recording.ranks().get(0).calls().size())
                .mapToDouble(call -> recording.ranks().stream()
                        .mapToDouble(rank -> rank.timeBefore()[call])
                        .max()
                        .orElseThrow())
                .sum();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            if(rank % 4 == 2, 8 ms, 2 ms); 9 12 15; 64; 0.1
            if(rank == 1, 20 ms, 2 ms); 8 12 16; 64; 0.1
            if(2 * rank < ranks, 6 ms, 2 ms); 8 12 16; 64; 0.1
            2 ms + (rank == 0) * ranks * 1 ms; 8 12 16; 64; 0.1
            (rank + 1) * 1 ms; 8 12 16; 64; 3
            ranks * 0.1 ms; 16 18 20; 256; 0.1
            1 ms + log2(ranks) * 1 ms; 4 8 16; 256; 0.1
            ranks * log2(ranks) * 10 us; 4 8 16; 128; 0.1
            2 ms + 100 ms / ranks; 16 24 32; 256; 0.1
            lognormal(1 ms, 0.3 ms); 16 24 32; 128; 10
            """)
    void theTargetsTimeKeepsImbalanceGrowthAndVariation(String time, String runs, String target, double percent) {
        assertThat(slowest(replay(extrapolate(ring(time), runs, target, true))))
                .isCloseTo(
                        slowest(Recording.read("real", program(ring(time), target), false)), withinPercentage(percent));
    }

    @Test
    void theRunThatIsLeftOutShowsALawThatBreaks() {
        assertThat(extrapolate(ring("if(ranks < 16, 8 ms, 6 ms)"), "4 8 16", "32", true)
                        .estimate()
                        .heldOut())
                .isCloseTo(8.0 / 6 - 1, within(1e-6));
    }

    @Test
    void theIntervalOfNoisyRunsHoldsTheTrueComputing() {
        ComputeEstimate estimate = extrapolate(ring("(1 ms + 40 ms / ranks) * lognormal(1, 0.1)"), "4 8 16", "64", true)
                .estimate();
        assertThat(12 * (1e-3 + 40e-3 / 64) / estimate.computing()).isBetween(estimate.low(), estimate.high());
        assertThat(estimate.high() / estimate.low()).isBetween(1.01, 2.0);
    }

    @Test
    void aRunThatWasDisturbedIsNotTakenForGrowth() {
        String time = "if(ranks == 4, 1 ms, if(ranks == 8, 2.2 ms, 2 ms)) * lognormal(1, 0.1)";
        assertThat(extrapolate(ring(time), "4 8 16", "256", true).estimate().scaling())
                .isEqualTo(Scaling.WEAK);
    }

    @Test
    void growthThatTheRunsCannotTellApartIsRefusedWithTheRunThatWouldDecide() {
        assertRefused(ring("ranks * 0.1 ms * lognormal(1, 0.03)"), "16 18 20", "2000", "Add a run on about 200 ranks");
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void recordedSweep3dRunsGiveOtherRecordedRunsCallForCall() {
        for (String[] each :
                new String[][] {{"3x3 4x4 4x8", "8x8"}, {"3x3 4x4 4x8 8x8", "2x3"}, {"2x3 3x3 4x4", "4x8"}}) {
            Recording real = recorded("sweep3d/weak10x10x20-" + each[1]);
            List<Recording> runs = Arrays.stream(each[0].split(" "))
                    .map(grid -> recorded("sweep3d/weak10x10x20-" + grid))
                    .toList();
            int ranks = real.ranks().size();
            assertThat(real.firstDifference(replay(Extrapolation.of(
                            runs, ranks, ProcessGrid.parse(each[1], ranks, Location.UNKNOWN), Scaling.WEAK))))
                    .isEmpty();
        }
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void recordedLuRunsGiveItsFourNeighboursOnALargerGrid() {
        Extrapolation lu = Extrapolation.of(
                Stream.of(4, 8, 16).map(ranks -> recorded("npb/lu.S." + ranks)).toList(), 32, null, null);
        assertThat(lu.grid()).hasToString("8x4");
        assertThat(lu.warnings()).anyMatch(warning -> warning.contains("12 cells along x do not divide"));
        assertThat(replay(lu).ranks().get(13).calls().stream()
                        .map(Call::partner)
                        .distinct())
                .containsExactly(-1, 12, 14, 5, 21);
    }

    private static Recording recorded(String name) {
        return Recording.read(
                name, TraceFormats.read(Needs.shared("data/recorded/" + name), TraceOptions.STRICT), false);
    }
}
