package orrery.scenarios.study.calibrate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.input.InputException;
import orrery.core.units.Quantities;

class BenchmarkOutputTest {
    private static final String DEVICES = """
            # Using devices
            #  Rank  0 Group  0 Pid 11 on a device  0 [0x07] Card
            #  Rank  1 Group  0 Pid 12 on a device  1 [0x08] Card
            #  Rank  2 Group  0 Pid 13 on b device  0 [0x07] Card
            #  Rank  3 Group  0 Pid 14 on b device  1 [0x08] Card
            """;
    private static final String COLUMNS =
            "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n# (B) (elements) (us)\n";
    private static final String OSU = """
            # OSU MPI Latency Test v7.4
            # Size Avg Latency(us)
            8 1.50
            # OSU MPI Multiple Bandwidth / Message Rate Test v7.4
            # [ pairs: 4 ] [ window size: 64 ]
            # Size MB/s Messages/s
            1000 2000.00 2000000.00
            + srun -N 2 -n 8 ./osu_alltoall
            # OSU MPI All-to-All Personalized Exchange Latency Test v7.4
            # Size Avg Latency(us)
            64 30.00
            # nodes=1 ranks_per_node=4
            # OSU MPI Broadcast Latency Test v7.4
            # Size Avg Latency(us) Min Latency(us) Max Latency(us) Iterations
            64 2.00 1.00 3.00 1000
            """;
    private static final String IMB = """
            # Benchmarking Allreduce
            # #processes = 4
            # ( 12 additional processes waiting in MPI_Barrier)
            #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
            0 1000 0.00 0.00 0.00
            8 1000 1.00 3.00 2.00
            # Benchmarking Uniband
            # #processes = 16
            #bytes #repetitions Mbytes/sec Msg/sec
            8 1000 32.00 4000000
            # Benchmarking Scatter
            # #processes = 16
            #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
            8 1000 1.00 3.00 2.00
            """;

    @TempDir
    Path folder;

    private List<String> read(String name, String text, BenchmarkLayout usual) throws IOException {
        List<BenchmarkRun> runs = BenchmarkOutput.read(List.of(Files.writeString(folder.resolve(name), text)))
                .runs();
        return Placing.curves(runs, 8, usual, new ArrayList<>()).stream()
                .map(curve -> curve + ": " + curve.timings().get(0).bytes() + " B, "
                        + Quantities.time(curve.timings().get(0).seconds()))
                .toList();
    }

    private List<String> read(String text) throws IOException {
        return read("job.out", text, null);
    }

    @Test
    void osusTablesAreReadWithTheLayoutsThatTheirFileStatesOrImplies() throws IOException {
        assertThat(read(OSU))
                .containsExactly(
                        "pingpong on 2 x 1 ranks: 8 B, 1.5 us",
                        "pairs on 2 x 4 ranks: 1000 B, 2 us",
                        "alltoall on 2 x 4 ranks: 64 B, 30 us",
                        "bcast on 1 x 4 ranks: 64 B, 3 us");
    }

    @Test
    void imbRunsOnTheFirstRanksOfItsLaunch() throws IOException {
        assertThat(read(IMB)).containsExactly("pairs on 2 x 8 ranks: 8 B, 2 us", "allreduce on 1 x 4 ranks: 8 B, 2 us");
        assertThat(read("job.out", IMB, new BenchmarkLayout(8, 2))).contains("allreduce on 2 x 2 ranks: 8 B, 2 us");
    }

    @Test
    void noLayoutIsGuessedThatCouldWellBeWrong() throws IOException {
        String collective = "# OSU MPI Allreduce Latency Test v7.4\n# Size Avg Latency(us)\n8 5.00\n";
        assertThat(read(collective)).isEmpty();
        assertThat(read("# nodes=2 ranks_per_node=1\n+ mpirun -np 16 osu_allreduce\n" + collective))
                .isEmpty();
        assertThatThrownBy(() -> read(OSU.replace("8 1.50", "8 0.70")))
                .hasMessageContaining("job.out:2: a latency of 700 ns");
    }

    @Test
    void everyVersionOfNcclTestsGivesTheTimeOutOfPlace() throws IOException {
        String row = "4000 1000 float sum -1 20.0 0.20 0.30 0 19.0 0.21 0.31 0\n";
        for (String text : List.of(
                "# Collective test starting: all_reduce_perf\n" + DEVICES + COLUMNS + row,
                DEVICES + COLUMNS + "a:11:11 [0] NCCL INFO Connected all rings\n" + row,
                DEVICES.replace("Group  0 ", "")
                        + "# size count type redop time algbw busbw error time algbw busbw error\n"
                        + "4000 1000 float sum 20.0 0.20 0.30 2e-07 19.0 0.21 0.31 2e-07\n",
                DEVICES.replaceAll("Group  0 Pid .. ", "")
                        + "# bytes N type op time algbw busbw res time algbw busbw res\n"
                        + "4000 1000 float sum 0.020 0.20 0.30 2e-07 0.019 0.21 0.31 2e-07\n")) {
            assertThat(read(text)).as(text).containsExactly("gpu_allreduce on 2 x 2 ranks: 4000 B, 20 us");
        }
    }

    @Test
    void anUnnamedCollectiveOfNcclIsToldFromItsColumnsOrRefused() throws IOException {
        assertThat(read(DEVICES + COLUMNS + "4000 250 float none -1 20.0 0.20 0.15 0 19.0 0.21 0.16 0\n"
                        + DEVICES + COLUMNS + "4000 250 float none -1 21.0 0.20 0.15 0 19.0 0.21 0.16 N/A\n"
                        + DEVICES + COLUMNS + "4000 250 float sum -1 22.0 0.20 0.15 0 19.0 0.21 0.16 0\n"
                        + DEVICES + COLUMNS + "4000 1000 float none 0 23.0 0.20 0.20 0 19.0 0.21 0.21 0\n"
                        + DEVICES + COLUMNS + "4000 1000 float sum -1 24.0 0.20 0.20 0 19.0 0.21 0.21 N/A\n"))
                .containsExactly(
                        "gpu_allgather on 2 x 2 ranks: 4000 B, 20 us",
                        "gpu_reduce_scatter on 2 x 2 ranks: 4000 B, 22 us",
                        "gpu_alltoall on 2 x 2 ranks: 4000 B, 21 us",
                        "gpu_bcast on 2 x 2 ranks: 4000 B, 23 us",
                        "gpu_sendrecv on 2 x 2 ranks: 4000 B, 24 us");
        String unchecked = DEVICES + COLUMNS + "4000 250 float none -1 20.0 0.20 0.15 N/A 19.0 0.21 0.16 N/A\n";
        assertThat(read("all_gather.log", unchecked, null))
                .singleElement()
                .asString()
                .startsWith("gpu_allgather");
        assertThatThrownBy(() -> read(unchecked)).hasMessageContaining("job.out:6: this version");
        assertThatThrownBy(() -> read("all_gather.log", unchecked + "# Out of bounds values : 3 FAILED\n", null))
                .hasMessageContaining("all_gather.log:9: the benchmark found wrong data");
    }

    @Test
    void aTerminalsColoursChangeNothing() throws IOException {
        assertThat(read(OSU.replaceAll("(?m)^.+$", "\u001b[1;32m$0\u001b[0m")))
                .isNotEmpty()
                .isEqualTo(read(OSU));
    }

    @Test
    void aTablesMistakesAreNamedAtTheirLines() {
        String heading = "benchmark,nodes,ranks_per_node,bytes,time_us\n";
        assertThatThrownBy(() -> read(heading + "alreduce,2,4,8,5\nring,0,4,8,5\nring,2,4,8,-5"))
                .hasMessageContainingAll("job.out:2", "'allreduce'", "job.out:3", "job.out:4");
        assertThatThrownBy(() -> read(heading + "ring,2,4,8,5\nring,2,4,8,50"))
                .hasMessageContainingAll("job.out:2", "job.out:3");
    }

    @Test
    void aMutatedOutputGivesCurvesOrALocatedError() throws IOException {
        Random random = new Random(5);
        String alphabet = "0123456789e.-, \n#";
        List<String> samples = List.of(
                OSU,
                IMB,
                DEVICES + COLUMNS + "4000 250 float none -1 20.0 0.20 0.15 0 19.0 0.21 0.16 0\n",
                "benchmark,nodes,ranks_per_node,bytes,time_us\nring,2,4,8,5.5\nring,2,4,16,6\n");
        int curves = 0;
        for (int round = 0; round < 600; round++) {
            StringBuilder text = new StringBuilder(samples.get(round % samples.size()));
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(
                        at, at + random.nextInt(3), String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
            }
            try {
                curves += read(text.toString()).size();
            } catch (InputException e) {
                assertThat(e.getMessage()).contains("job.out");
            }
        }
        assertThat(curves).isGreaterThan(300);
    }
}
