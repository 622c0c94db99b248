package orrery.traces.read.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.output.Outputs;
import orrery.core.yaml.Yaml;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Workload;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.traces.Calls;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.extract.Extraction;
import orrery.traces.infer.extract.Times;
import orrery.traces.infer.extrapolate.Extrapolation;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.write.TiExport;

class NodeFollowerTest {
    /** Communicator 1 is the node's, 2 a window on it, and 3 the leaders'. Only leaders have the lines with a star. */
    private static final String TWO_LEVELS = """
            1000 reduce 0 1 0 800
            *500 allreduce 0 3 0 8
            700 bcast 0 1 0 800
            0 barrier 0 2 0 0
            """.repeat(3);

    @TempDir
    Path folder;

    private Workload recording(int ranks, int perNode, String calls) throws IOException {
        Path trace = Files.createTempDirectory(folder, "run");
        for (int rank = 0; rank < ranks; rank++) {
            boolean leads = rank % perNode == 0;
            String node = (rank - rank % perNode) + " " + perNode + " 1\n";
            String text = "0 newcomm 0 0\ncomm 1 0 " + node + "node 1\n0 newcomm 0 1\ncomm 2 1 " + node
                    + "0 newcomm 0 0\n*comm 3 0 0 " + ranks / perNode + " " + perNode + "\n" + calls
                    + "0 finalize 0\n";
            text = text.replaceAll(leads ? "\\*" : "\\*.*\n", "");
            long count = text.lines().filter(line -> line.matches("\\d.*")).count();
            Files.writeString(
                    trace.resolve("rank-" + rank + ".trace"),
                    "orrery-trace 2\nrank " + rank + " " + ranks + " 1\nclock wall\n" + text + "end " + count
                            + " 0 0 0\n");
        }
        return TraceFormats.read(trace, TraceOptions.STRICT);
    }

    private static List<List<String>> on(int perNode, Workload workload) {
        return Calls.of(workload, JobLayout.inBlocks(workload.ranks().orElseThrow(), perNode, JobLayout.Nodes.PLACED));
    }

    private static List<List<String>> mpiOn(int perNode, Workload workload) {
        return on(perNode, workload).stream().map(Calls::mpi).toList();
    }

    private static Workload skeleton(String text) {
        return SkeletonFile.read(Yaml.parseMap(text, "skeleton.yaml"));
    }

    private Workload export(Workload workload, OptionalInt perNode) throws IOException {
        Path out = Files.createTempDirectory(folder, "ti");
        new TiExport(1e9, false, perNode).write(workload, out, new Outputs());
        return TraceFormats.read(out, TraceOptions.STRICT);
    }

    @Test
    void aReplayOnOtherNodesMakesTheCallsOfARecordingOnThem() throws IOException {
        for (int recorded : new int[] {2, 3, 6}) {
            for (int replayed : new int[] {1, 2, 3, 6}) {
                assertThat(mpiOn(replayed, recording(6, recorded, TWO_LEVELS)))
                        .isEqualTo(mpiOn(replayed, recording(6, replayed, TWO_LEVELS)));
            }
        }
    }

    @Test
    void aRankThatStaysALeaderKeepsItsComputingOnBothSidesOfItsCall() throws IOException {
        assertThat(on(2, recording(4, 4, TWO_LEVELS)).get(0))
                .containsSequence(
                        "reduce 800B root 0 in [0, 1]",
                        "compute 500000ps 0.0",
                        "allreduce 8B in [0, 2]",
                        "compute 700000ps 0.0");
    }

    @Test
    void anExtractedSkeletonFollowsTheNodesOfItsRun() throws IOException {
        Workload skeleton = skeleton(
                Extraction.of("run", recording(6, 3, TWO_LEVELS), Times.AUTO).text());
        for (int perNode : new int[] {1, 2, 3, 6}) {
            assertThat(mpiOn(perNode, skeleton)).isEqualTo(mpiOn(perNode, recording(6, perNode, TWO_LEVELS)));
        }
        assertThatThrownBy(() -> Extraction.of("again", skeleton, Times.AUTO)).hasMessageContaining("local_rank");
    }

    @Test
    void runsOnOneNodeExtrapolateToMany() throws IOException {
        List<Recording> runs = new ArrayList<>();
        for (int ranks : new int[] {3, 4, 6}) {
            runs.add(Recording.read("run", recording(ranks, ranks, TWO_LEVELS), false));
        }
        assertThat(mpiOn(4, skeleton(Extrapolation.of(runs, 12, null, null).text())))
                .isEqualTo(mpiOn(4, recording(12, 4, TWO_LEVELS)));
    }

    @Test
    void anExportNeedsToBeToldItsNodes() throws IOException {
        Workload trace = recording(4, 4, TWO_LEVELS);
        Workload skeleton = skeleton(Extraction.of("run", trace, Times.AUTO).text());
        List<List<String>> expected = mpiOn(1, export(recording(4, 2, TWO_LEVELS), OptionalInt.of(2)));
        assertThat(expected.get(3)).isNotEqualTo(expected.get(2));
        for (Workload workload : List.of(trace, skeleton)) {
            assertThatThrownBy(() -> export(workload, OptionalInt.empty())).hasMessageContaining("--ranks-per-node");
            assertThat(mpiOn(1, export(workload, OptionalInt.of(2))).toString().replaceAll("tag \\d+", ""))
                    .isEqualTo(expected.toString().replaceAll("tag \\d+", ""));
        }
    }

    @Test
    void aNodeThatIsOnlyAskedForBindsNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("rank-0.trace"), """
                orrery-trace 2
                rank 0 1 1
                clock wall
                0 newcomm 0 0
                comm 1 0 0 1 1
                node 1
                0 finalize 0
                end 2 0 0 0
                """);
        assertThat(Calls.of(export(TraceFormats.read(file, TraceOptions.STRICT), OptionalInt.empty())))
                .containsExactly(List.of("barrier 0B"));
    }

    @Test
    void aCallThatCarriesOnTheBlocksOfItsNodeIsRefusedOnOtherNodes() throws IOException {
        String gather = "0 gather 0 1 0 4000\n";
        assertThat(on(1, recording(4, 2, gather + "*0 allreduce 0 3 0 4000\n")).get(1))
                .endsWith("allreduce 4000B in [0, 1, 2, 3]");
        for (String call : List.of("*0 allreduce 0 3 0 8000\n", "*0 write 0 8000\n")) {
            Workload trace = recording(4, 2, gather + call);
            assertThatThrownBy(() -> on(1, trace)).hasMessageContainingAll("rank-0.trace:12", "all the blocks");
        }
    }

    @Test
    void aMessageWithinANodeIsRefusedWhereverTheNodesMayBeOthers() throws IOException {
        Workload trace = recording(4, 2, "0 sendrecv 0 1 0 0 8 0 0 8\n");
        assertThat(on(2, trace).get(0)).last().asString().startsWith("sendrecv");
        assertThatThrownBy(() -> on(1, trace)).hasMessageContainingAll("rank-0.trace:11", "share a node", "2 ranks");
        assertThatThrownBy(() -> Extraction.of("run", trace, Times.AUTO)).hasMessageContaining("share a node");
        assertThatThrownBy(() -> export(trace, OptionalInt.empty())).hasMessageContaining("share a node");
    }
}
