package orrery.traces.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import orrery.core.output.Outputs;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.testkit.Needs;
import orrery.traces.Calls;
import orrery.traces.Replay;
import orrery.traces.infer.calls.Recording;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.read.recorded.SourceLines;

@Tag(Needs.OUTSIDE)
class RecorderTest {
    @TempDir
    Path folder;

    private void compile(String compiler, String source, String... options) throws IOException {
        try (InputStream in = RecorderTest.class.getResourceAsStream(source)) {
            Files.write(folder.resolve(source), in.readAllBytes());
        }
        List<String> command =
                new ArrayList<>(List.of(Needs.program(compiler).toString(), "-g", source, "-o", "program"));
        command.addAll(List.of(options));
        Programs.Output output = Programs.capture(command, folder);
        assertThat(output.status()).as(output.text()).isZero();
    }

    private Path record(String mpi, int ranks, Recorder.Clock clock, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Needs.program("mpirun." + mpi).toString(), "-n", "" + ranks));
        if (mpi.equals("openmpi")) {
            command.addAll(List.of("--allow-run-as-root", "--oversubscribe", "--quiet"));
        }
        command.add("./program");
        command.addAll(List.of(arguments));
        Path trace = folder.resolve("my trace");
        new Recorder(command, folder, null, clock).record(trace, new Outputs());
        return trace;
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void everyModelledCallOfACProgramIsRecordedAsItHappened(String mpi) throws IOException {
        compile("mpicc." + mpi, "calls.c");
        Path trace = record(mpi, 3, Recorder.Clock.AUTO);
        assertThat(String.join("\n", Calls.mpi(Calls.of(trace).get(0)))).isEqualTo("""
                irecv 2 tag 1 8B
                send 1 tag 1 8B sync
                wait
                barrier 0B
                isend 1 tag 2 8B
                isend 1 tag 3 12B
                recv 2 tag 2 8B
                irecv 2 tag 3 12B
                wait
                wait
                wait
                irecv 2 tag 4 40B
                isend 1 tag 4 40B
                waitall of 2
                irecv 2 tag 4 40B
                isend 1 tag 4 40B
                waitall of 2
                isend 1 tag 5 6B
                recv 2 tag 5 6B
                sendrecv 1 tag 6 7B from 2 tag 6
                iallreduce 16B
                bcast 12B root 1
                wait
                reduce 4B root 2
                gather 5B root 0
                scatter 6B root 1
                allgather 7B
                alltoall 8B
                gatherv [4, 8, 12] root 0
                scatterv 4B root 2
                allgatherv [4, 8, 12]
                alltoallv [1, 2, 3]
                reduce_scatter [8, 16, 24]
                reduce_scatter 16B
                exscan 8B
                barrier 0B
                bcast 1B root 0 in [2, 0]
                barrier 0B
                send 1 tag 7 9B in [0, 1, 2]
                barrier 0B in [0]""");
        assertThat(Calls.waitedFor(trace, 0))
                .startsWith("irecv 2 tag 1 8B", "irecv 2 tag 3 12B", "isend 1 tag 3 12B", "isend 1 tag 2 8B")
                .endsWith("iallreduce 16B")
                .doesNotContain("null");
    }

    @ParameterizedTest
    @CsvSource({"openmpi,HEADER", "openmpi,MODULE", "openmpi,F08", "mpich,HEADER", "mpich,MODULE", "mpich,F08"})
    void everyFortranBindingIsRecordedWithItsSourceLines(String mpi, String binding) throws IOException {
        Needs.program("addr2line");
        compile("mpif90." + mpi, "calls.F90", "-D" + binding);
        Path trace = record(mpi, 2, Recorder.Clock.AUTO);
        assertThat(Calls.mpi(Calls.of(trace).get(0)))
                .containsExactly(
                        "irecv 1 tag 5 80B",
                        "isend 1 tag 5 80B",
                        "waitall of 2",
                        "barrier 0B",
                        "allreduce 24B in [1, 0]",
                        "allreduce 24B in [1, 0]");
        List<String> sites = sites(trace);
        assertThat(sites.get(0)).startsWith("calls.F90:24");
        assertThat(sites.get(4)).startsWith("calls.F90:35 < calls.F90:28");
        assertThat(sites.get(5)).startsWith("calls.F90:35 < calls.F90:29");
    }

    private static List<String> sites(Path trace) {
        Workload workload = TraceFormats.read(trace, TraceOptions.STRICT);
        List<String> sites = new ArrayList<>();
        Op op = new Op();
        try (OpStream stream =
                workload.open(JobLayout.standalone(workload.ranks().orElseThrow()))) {
            while (stream.next(0, op)) {
                if (op.kind != OpKind.COMPUTE) {
                    sites.add(stream.siteName(op.site).replaceAll("/\\S*/", ""));
                }
            }
        }
        return sites;
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void oneSidedCallsAndFilesAreRecordedWithWhatSynchronisesThem(String mpi) throws IOException {
        compile("mpicc." + mpi, "calls.c");
        Path trace = record(mpi, 2, Recorder.Clock.AUTO, "one-sided");
        assertThat(String.join("\n", Calls.mpi(Calls.of(trace).get(0))).replace(" in [0, 1]", ""))
                .isEqualTo("""
                barrier 0B
                barrier 0B
                put 1 8B
                get 1 16B
                waitall of 2
                barrier 0B
                isend 1 tag 1 0B
                recv 1 tag 1 0B
                put 1 24B
                waitall of 1
                isend 1 tag 2 0B
                recv 1 tag 2 0B
                lock 0 alone
                get 0 32B
                wait
                waitall of 1
                unlock
                barrier 0B
                barrier 0B
                file_write 0B
                barrier 0B
                file_write 16B
                file_iread 8B
                wait
                barrier 0B
                file_write 0B""");
        assertThat(Replay.time(trace)).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void neighbourhoodsAndTwoGroupsAreRecordedAsTheirMessages(String mpi) throws IOException {
        compile("mpicc." + mpi, "calls.c");
        Path trace = record(mpi, 3, Recorder.Clock.AUTO, "neighbours");
        assertThat(String.join("\n", Calls.mpi(Calls.of(trace).get(0))).replace(" in [0, 1, 2]", ""))
                .isEqualTo("""
                barrier 0B
                irecv 1 tag 2000000000 8B
                isend 1 tag 1999999999 8B
                waitall of 2
                irecv 1 tag 2000000000 16B
                isend 1 tag 1999999999 16B
                waitall of 2
                barrier 0B
                barrier 0B
                recv 2 tag 5 24B
                send 1 tag 2000000000 32B
                irecv 1 tag 2000000000 8B
                irecv 2 tag 2000000000 8B
                waitall of 2
                reduce 40B root 0 in [0]
                irecv 1 tag 2000000000 40B
                isend 1 tag 2000000000 40B
                waitall of 2
                bcast 40B root 0 in [0]
                barrier 0B""");
        assertThat(Replay.time(trace)).isPositive();
        assertThat(Files.readString(trace.resolve("rank-2.trace"))).contains("\nnode ");
    }

    @Test
    void aLateMatchIsWrittenBackAndSitesAreTheSameInEveryRun() throws IOException {
        compile("mpicc.mpich", "calls.c");
        Path trace = record("mpich", 2, Recorder.Clock.WALL, "many");
        assertThat(Calls.mpi(Calls.of(trace).get(1))).hasSize(20_003).startsWith("irecv 0 tag 8 4B");
        assertThat(TraceFormats.info(trace).computeTime())
                .as("two ranks spin for 50 ms")
                .isGreaterThan(0.099);
        Files.delete(trace.resolve(SourceLines.FILE));
        List<String> offsets = sites(trace);
        Files.delete(record("mpich", 2, Recorder.Clock.WALL, "many").resolve(SourceLines.FILE));
        assertThat(sites(trace)).isEqualTo(offsets).allMatch(site -> site.startsWith("program+0x"));
    }

    @Test
    void sleepIsKeptWhenWaitsForACoreAreLeftOut() throws IOException {
        Needs.require(Files.exists(Path.of("/proc/thread-self/schedstat")), "the kernel has no scheduler statistics");
        compile("mpicc.mpich", "calls.c");
        assertThat(TraceFormats.info(record("mpich", 2, Recorder.Clock.SOLO, "sleep"))
                        .computeTime())
                .isGreaterThan(0.09);
    }

    @Test
    void countedBlocksAreTheSameInEveryRunAndAreReplayedAsFlop() throws IOException {
        compile("mpicc.mpich", "work.c");
        assertThatThrownBy(() -> record("mpich", 2, Recorder.Clock.BLOCKS)).hasMessageContaining("exited with status");
        Files.writeString(folder.resolve("blocks.c"), "void __sanitizer_cov_trace_pc(void) {}");
        assertThat(Programs.capture(List.of("cc", "-shared", "-fPIC", "blocks.c", "-o", "libblocks.so"), folder)
                        .status())
                .isZero();
        compile("mpicc.mpich", "work.c", "-fsanitize-coverage=trace-pc", folder + "/libblocks.so");
        Path trace = record("mpich", 2, Recorder.Clock.BLOCKS);
        double[] first = flopBeforeTheBarrier(trace);
        assertThat(first[0]).isGreaterThanOrEqualTo(100_000);
        assertThat(first[1] / first[0]).isBetween(2.999, 3.001);
        assertThat(flopBeforeTheBarrier(record("mpich", 2, Recorder.Clock.BLOCKS)))
                .isEqualTo(first);
        assertThat(TraceFormats.info(trace).computeTime()).isZero();
    }

    private static double[] flopBeforeTheBarrier(Path trace) {
        return Recording.read("counted", TraceFormats.read(trace, TraceOptions.STRICT), false).ranks().stream()
                .mapToDouble(rank -> rank.flopBefore()[0])
                .toArray();
    }

    @Test
    void aRunThatStopsEarlyReadsAsTruncatedAndNeverReplacesAGoodOne() throws IOException {
        compile("mpicc.mpich", "calls.c");
        Path trace = folder.resolve("my trace");
        assertThatThrownBy(() -> record("mpich", 1, Recorder.Clock.AUTO, "exit"))
                .hasMessageContaining("exited with status");
        assertThatThrownBy(() -> Calls.of(trace)).hasMessageContaining("truncated");
        Files.writeString(trace.resolve("notes.txt"), "mine");
        record("mpich", 2, Recorder.Clock.AUTO, "many");
        assertThatThrownBy(() -> record("mpich", 1, Recorder.Clock.AUTO, "exit"))
                .hasMessageContaining("was kept");
        assertThat(Calls.of(trace)).hasSize(2);
        assertThat(trace.toFile().list())
                .containsExactlyInAnyOrder(".orrery-files", "notes.txt", "rank-0.trace", "rank-1.trace", "sources.tsv");
    }
}
