package orrery.traces.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import orrery.core.output.Outputs;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Workload;
import orrery.testkit.Needs;
import orrery.traces.Calls;
import orrery.traces.Replay;
import orrery.traces.Samples;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.extract.Extraction;
import orrery.traces.infer.extract.Times;
import orrery.traces.infer.extrapolate.Extrapolation;
import orrery.traces.infer.scaling.Scaling;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.write.TiExport;

/** Windows, files, groups, neighbourhoods and nodes, from real programs to what a user makes of their recordings. */
@Tag(Needs.OUTSIDE)
class PatternsTest {
    @TempDir
    Path folder;

    private void compile(String compiler, String source, String option) throws Exception {
        Samples.output(folder, Needs.program(compiler), option, Samples.path("record/" + source), "-o", "program");
    }

    private Path record(String mpi, int ranks, String patterns) throws Exception {
        List<String> command =
                new ArrayList<>(List.of(Needs.program("mpirun." + mpi).toString(), "-n", "" + ranks));
        if (mpi.equals("openmpi")) {
            command.addAll(List.of("--allow-run-as-root", "--oversubscribe", "--quiet"));
        }
        command.addAll(List.of(("./program " + patterns).split(" ")));
        Path trace = Files.createTempDirectory(folder, "trace");
        new Recorder(command, folder, null, Recorder.Clock.AUTO).record(trace, new Outputs());
        return trace;
    }

    private static Workload read(Path trace) {
        return TraceFormats.read(trace, TraceOptions.STRICT);
    }

    private static List<List<String>> callsOn(int perNode, Path trace) {
        Workload workload = read(trace);
        JobLayout layout = JobLayout.inBlocks(workload.ranks().orElseThrow(), perNode, JobLayout.Nodes.PLACED);
        return Calls.of(workload, layout).stream().map(Calls::mpi).toList();
    }

    @Test
    void fortranUnderEitherLibraryIsRecordedAsCIs() throws Exception {
        compile("mpicc.openmpi", "patterns.c", "-g");
        List<List<String>> expected = callsOn(2, record("openmpi", 4, "locks files coupled neighbours two_levels"));
        assertThat(expected.get(2)).contains("lock 0 alone", "file_iwrite 8192B", "allreduce 262144B in [0, 2]");
        compile("mpif90.mpich", "patterns.F90", "-DF08");
        assertThat(callsOn(2, record("mpich", 4, ""))).isEqualTo(expected);
        compile("mpif90.openmpi", "patterns.F90", "-DMODULE");
        assertThat(callsOn(2, record("openmpi", 4, ""))).isEqualTo(expected);
    }

    @Test
    void anExtractedSkeletonTakesItsTracesTimeAndAnExportSaysWhatItCannotHold() throws Exception {
        compile("mpicc.mpich", "patterns.c", "-g");
        Path trace = record("mpich", 4, "fence epochs locks counter files coupled between neighbours graph two_levels");
        Path skeleton = Files.writeString(
                folder.resolve("skeleton.yaml"),
                Extraction.of("run", read(trace), Times.EXACT).text());
        assertThat(Replay.time(skeleton)).isCloseTo(Replay.time(trace), withinPercentage(0.01));
        TiExport export = new TiExport(1e9, false, OptionalInt.of(2));
        assertThatThrownBy(() -> export.write(read(trace), folder.resolve("ti"), new Outputs()))
                .hasMessageContaining("one-sided");
    }

    @Test
    void anExtrapolationMakesTheCallsOfALargerRecording() throws Exception {
        compile("mpicc.openmpi", "patterns.c", "-g");
        String patterns = "fence epochs locks counter files graph two_levels";
        List<Recording> runs = new ArrayList<>();
        for (int ranks : new int[] {4, 5, 6}) {
            runs.add(Recording.read("run", read(record("openmpi", ranks, patterns)), false));
        }
        Path skeleton = Files.writeString(
                folder.resolve("skeleton.yaml"),
                Extrapolation.of(runs, 12, null, Scaling.WEAK).text());
        assertThat(Recording.read("real", read(record("openmpi", 12, patterns)), false)
                        .firstDifference(Recording.read("skeleton", read(skeleton), false)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void leadersFromAGroupFollowTheNodesAndFilesMayBeAbsentOrShort(String mpi) throws Exception {
        compile("mpicc." + mpi, "corners.c", "-g");
        assertThat(callsOn(1, record(mpi, 2, "")).get(1))
                .containsSequence(
                        "allreduce 8B in [0, 1]",
                        "barrier 0B in [1]",
                        "allreduce 16B in [1]",
                        "barrier 0B",
                        "file_write 0B")
                .containsSequence("file_write 24B", "file_read 24B");
    }

    /** The test above has the same reads of a value that stays as it is, which a benchmark of latency makes. */
    @Test
    void aLoopThatPollsAWindowUntilAValueChangesIsRefused() throws Exception {
        compile("mpicc.mpich", "corners.c", "-g");
        Path trace = record("mpich", 2, "until-set");
        assertThatThrownBy(() -> Calls.of(trace)).hasMessageContainingAll("rank-1.trace", "poll a window");
    }
}
