package orrery.traces.infer.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import orrery.core.yaml.Yaml;
import orrery.language.ops.Collective;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.language.skeleton.Skeleton;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.testkit.Needs;
import orrery.traces.infer.calls.Recording;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

class ExtractionTest {
    private static Skeleton read(String yaml) {
        return SkeletonFile.read(Yaml.parseMap(yaml, "a.yaml"));
    }

    private static Skeleton program(int ranks, String steps) {
        return read("job: {ranks: " + ranks
                + "}\nworkload:\n  communicators: {half: {color: rank % 2, key: -rank}}\n  steps:\n" + steps.indent(4));
    }

    /** The ops of every rank. A wait is shown by the positions of the calls that it waits for, whatever their keys. */
    private static List<String> ops(Workload workload, boolean withTimes) {
        int ranks = workload.ranks().orElseThrow();
        List<String> ops = new ArrayList<>();
        Op op = new Op();
        try (OpStream stream = workload.open(JobLayout.standalone(ranks))) {
            for (int rank = 0; rank < ranks; rank++) {
                TreeMap<Integer, Long> open = new TreeMap<>();
                while (stream.next(rank, op)) {
                    if (op.kind != OpKind.COMPUTE || (withTimes && (op.time > 0 || op.flop > 0))) {
                        ops.add(rank + " " + op.kind + " " + fields(op, open, ops.size())
                                + stream.phases().get(op.phase));
                    }
                }
            }
        }
        return ops;
    }

    private static List<?> fields(Op op, Map<Integer, Long> open, int position) {
        if (op.kind == OpKind.ISEND || op.kind == OpKind.IRECV || op.kind == OpKind.ICOLLECTIVE) {
            open.put(position, op.request);
        }
        return switch (op.kind) {
            case COMPUTE, SLEEP -> List.of(op.time, op.flop);
            case WAIT, TEST -> waited(new long[] {op.request}, open, op.kind == OpKind.WAIT);
            case WAITALL, WAITANY -> waited(op.requests, open, op.kind == OpKind.WAITALL);
            case COLLECTIVE, ICOLLECTIVE ->
                List.of(
                        op.collective,
                        op.comm.member(op.root),
                        op.comm.size(),
                        op.collective == Collective.ALLTOALLV
                                ? IntStream.range(0, op.comm.size())
                                        .mapToObj(peer -> op.sizes == null ? op.bytes : op.sizes[peer])
                                        .toList()
                                : op.bytes);
            case KERNEL, TO_GPU, GPU_COLLECTIVE ->
                List.of(op.recorded, op.dispatch, op.bytes, op.stream, op.record, Arrays.toString(op.after));
            case GPU_WAIT -> List.of(op.stream);
            default -> List.of(op.peer < 0 ? -1 : op.comm.member(op.peer), op.tag, op.bytes);
        };
    }

    private static List<Integer> waited(long[] keys, Map<Integer, Long> open, boolean closes) {
        List<Integer> positions = new ArrayList<>(keys == null ? open.keySet() : List.of());
        for (long key : keys == null ? new long[0] : keys) {
            open.keySet().stream()
                    .filter(at -> open.get(at) == key && !positions.contains(at))
                    .findFirst()
                    .ifPresent(positions::add);
        }
        if (closes) {
            positions.forEach(open::remove);
        }
        Collections.sort(positions);
        return positions;
    }

    @Property(seed = "5", tries = 60)
    void anyProgramKeepsItsCallsAndWaitsAndIfAskedEveryTime(@ForAll long seed) {
        Random random = new Random(seed);
        Skeleton program = program(1 + random.nextInt(9), steps(random, 2));
        assertThat(ops(read(Extraction.of("a", program, Times.AUTO).text()), false))
                .isEqualTo(ops(program, false));
        assertThat(ops(read(Extraction.of("a", program, Times.EXACT).text()), true))
                .isEqualTo(ops(program, true));
    }

    private static String steps(Random random, int depth) {
        List<String> choices = List.of(
                "compute: exponential(1 ms)",
                "compute: (rank + 1) * 1.5 kflop",
                "send: {to: (rank + visit) % ranks, size: (rank % 3 + 1) * 8 B, tag: rank}",
                "recv: {from: any, tag: any}",
                "sendrecv: {to: 0, from: half_size - 1, size: 1 kB, comm: half}",
                "repeat: 1\n  steps: [{irecv: {from: 0, request: a}}, {isend: {to: 0, size: 1 B, request: b}}, {irecv: {from: 0, tag: 2, request: c}}, {wait: c}, {waitall: [b]}, {wait: a}]",
                "repeat: 1\n  steps: [{irecv: {from: 0, request: d}}, {irecv: {from: 0, request: d}}, {ibarrier: {request: e}}, {test: d}, {waitany: [d, e]}, waitall]",
                "isend: {to: ranks - 1, size: visit * 4 B}",
                "waitall: {}",
                "alltoallv: {size: (rank * peer + visit % 2) * 1 B}",
                "scatterv: {size: (peer + 1) * 1 kB, comm: half}",
                "allgatherv: {size: peer * 1 kB}",
                "gatherv: {size: rank * 1 kB}",
                "sleep: 3 us",
                "gpu_allreduce: {size: 1 MB, stream: 7}",
                "kernel: {time: 2 ms, dispatch: 3 us}",
                "repeat: 1\n  steps: [{to_gpu: {size: 1 MB, stream: 2, record: up}}, {kernel: {time: 1 ms, after: up}}, gpu_wait]");
        StringBuilder steps = new StringBuilder();
        for (int i = 1 + random.nextInt(5); i > 0; i--) {
            if (depth > 0 && random.nextInt(3) == 0) {
                steps.append(random.nextBoolean() ? "- repeat: 2 + rank % 3" : "- phase: p" + random.nextInt(2))
                        .append("\n  steps:\n")
                        .append(steps(random, depth - 1).indent(4));
            } else {
                steps.append("- ")
                        .append(choices.get(random.nextInt(choices.size())))
                        .append('\n');
            }
            steps.append(random.nextInt(3) == 0 ? "  when: rank * rank % 3 != " + random.nextInt(2) + "\n" : "");
        }
        return steps.toString();
    }

    private static final String NOISY = """
            - repeat: 400
              steps:
                - compute: "(1 + (rank == 2)) * lognormal(1 ms, 0.3 ms)"
                - {recv: {from: rank - 1}, when: rank > 0}
                - {send: {to: rank + 1, size: 1 kB}, when: rank < ranks - 1}
            """;

    private static double[] computing(Workload workload) {
        return Recording.read("a", workload, false).ranks().stream()
                .mapToDouble(rank -> Arrays.stream(rank.timeBefore()).sum())
                .toArray();
    }

    @Test
    void evenBlocksThatGrowOnOneRankSurviveBesideUnevenBlocksOnAnother() {
        Skeleton program = program(2, """
                - repeat: 4
                  as: i
                  steps:
                    - alltoallv: {size: (8 + 8 * i * (rank == 0) + peer * (rank == 1)) * 1 B}
                """);
        assertThat(ops(read(Extraction.of("a", program, Times.MEAN).text()), false))
                .isEqualTo(ops(program, false));
    }

    @Test
    void meansKeepEachRanksComputingAndReportTheVariationThatIsDropped() {
        Skeleton program = program(4, NOISY);
        Extraction extraction = Extraction.of("a", program, Times.MEAN);
        assertThat(computing(read(extraction.text()))).containsExactly(computing(program), within(0.01));
        // Three ranks vary by 0.3 ms and one by 0.6 ms, around a mean of 1.25 ms.
        assertThat(extraction.variation()).isCloseTo(Math.sqrt((3 * 0.09 + 0.36) / 4) / 1.25, withinPercentage(8));
        assertThat(extraction.warnings()).singleElement().asString().contains("variation");
        assertThat(extraction.text())
                .contains("repeat: 400", "from: rank - 1", "when: rank > 0")
                .hasSizeLessThan(1200);
    }

    @Test
    void byDefaultEveryTimeThatMattersIsKeptAndASteadyOneIsJustItsMean() {
        Skeleton program = program(4, NOISY + "- compute: 3 ms\n- barrier\n");
        String text = Extraction.of("a", program, Times.AUTO).text();
        assertThat(text).contains("compute: 3 ms\n");
        assertThat(Recording.read("a", read(text), false).ranks().get(2).timeBefore())
                .containsExactly(
                        Recording.read("a", program, false).ranks().get(2).timeBefore(), within(0.01 * 2.1e-3));
    }

    @Test
    void aTraceThatHardlyFoldsBecomesAFewStepsAndListsOfItsNumbers() {
        Skeleton program = program(3, """
                - repeat: 5000
                  steps:
                    - compute: uniform(1 us, 2 us)
                    - irecv: {from: "floor(uniform(0, 3))", request: a}
                    - {send: {to: 0, size: "floor(uniform(1, 9999)) * 1 B", tag: rank}, when: rank > 0}
                    - {allgatherv: {size: peer * 1 B}, when: "uniform(0, 1) < 0.3"}
                    - phase: late
                      steps: [{wait: a}]
                """);
        Extraction extraction = Extraction.of("a", program, Times.AUTO);
        assertThat(extraction.steps()).isLessThan(30);
        assertThat(ops(read(extraction.text()), false)).isEqualTo(ops(program, false));
    }

    @Test
    void fittedDistributionsBringTheVariationBack() {
        Extraction fitted = Extraction.of("a", program(4, NOISY), Times.FITTED);
        assertThat(fitted.text()).contains("lognormal(1, 0.");
        assertThat(Extraction.of("a", read(fitted.text()), Times.MEAN).variation())
                .isCloseTo(fitted.variation(), withinPercentage(10));
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void everyRecordedTraceKeepsItsCallsAndSweep3dIsSmall() throws IOException {
        List<String> rows = Files.readAllLines(Needs.shared("data/recorded/simgrid.tsv"));
        for (String row : rows.subList(1, rows.size())) {
            String name = row.substring(0, row.indexOf('\t'));
            Workload trace = TraceFormats.read(Needs.shared("data/recorded/" + name), TraceOptions.STRICT);
            String text = Extraction.of(name, trace, Times.MEAN).text();
            assertThat(ops(read(text), false)).as(name).isEqualTo(ops(trace, false));
            if (name.startsWith("sweep3d")) {
                assertThat(text).hasSizeLessThan(20_000);
            }
        }
    }
}
