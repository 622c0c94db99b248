package orrery.scenarios.study.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.input.InputException;

class MeasurementFileTest {
    @TempDir
    Path folder;

    private List<String> read(String text) throws IOException {
        return MeasurementFile.read(Files.writeString(folder.resolve("m.csv"), text), List.of("size")).runs().stream()
                .map(run -> run.settings().stream()
                                .map(s -> s.key() + "=" + s.value())
                                .toList() + " " + run.seconds())
                .toList();
    }

    @Test
    void aTableReadsTheSameHoweverItWasSaved() throws IOException {
        for (String text : List.of(
                "job.ranks,size,time\n2,1.5 MB,1210.5\n1024,2 MB,0.25",
                "\ufeffsep=;\r\nTime;;\r\n;;\r\nRanks;Size (MB);Time (s);\r\n2;1,5;1.210,5;\r\n;;\r\n1.024;2;0,25;\r\nTotal;;1210,75",
                "# by hand\njob.ranks\tSIZE\ttime_ms\tnotes\n2\t1.5 MB\t1 210 500\ta, b\n1024\t2 MB\t250\n4\t1 MB\t\tcrashed",
                "\"job.ranks\", \"size\", \"time\"\n2, 1.5 MB, \"1,210.5\"\n\"1,024\", 2 MB, 250 ms",
                ",job.ranks,size,time\n0,2,1.5 MB,0:20:10.5\n1,1024,2 MB,2.5E-1")) {
            assertThat(read(text))
                    .as(text)
                    .containsExactly("[job.ranks=2, size=1.5 MB] 1210.5", "[job.ranks=1024, size=2 MB] 0.25");
        }
    }

    @Test
    void tablesAreReadAsPeopleMakeThem() throws IOException {
        for (String text : List.of(
                "All times in ms\n\nranks,time\n1,122000\n2,63000",
                "# Wall clock [ms]\nranks;time\n1;122000\n2;63000",
                "ranks,time\n1,122000\n2,63000\n\nTimes are in milliseconds.",
                "ranks,time\n,ms\n1,122000\n2,63000",
                "Measured in May, min of 3 runs, time step 5 ms\nranks,time\n1,122\n2,63",
                "id,ranks,time\na,1,122\nb,2,63\nMean of runs,2,92.5\nStd dev,2,41",
                "ranks,time,notes\n1,122,mean of 3\n2,63,\n2,92.5,average",
                "np,Wall time (s),Speed-up,Efficiency (%)\n1,122,1,100\n2,63,1.94,97",
                "ranks,time\n1,122 \u00b1 2\n2,63000 +/- 1.5 ms",
                "ranks,Run 1,Run 2,Mean\n1,122,,122\n2,,63,63",
                "ranks,runtime\n1,2m2.0s\n2,1 min 3 s",
                "ranks,Elapsed\n1,2:02.00\n2,1:03.00elapsed",
                "ranks,time (mm:ss)\n1,2:02\n2,1:03",
                "Run time of the solver\nranks  wall time (s)\n1      122\n2      63",
                "# ranks time\n1 122 s\n2 63000 ms",
                "| ranks | time |\n|---:|---:|\n| 1 | 122 |\n| 2 | 63 |",
                "JobID|NTasks|Elapsed|State\n11||00:02:09|COMPLETED\n11.batch|1|00:02:09|COMPLETED\n11.0|1|02:02|COMPLETED\n"
                        + "12.0|2|00:01:03|COMPLETED\n13.0|4|00:00:02|FAILED",
                """
                       JobID   NTasks    Elapsed     MaxRSS
                ------------ -------- ---------- ----------
                11                      00:02:09
                11.extern           1   00:02:09         0
                11.0                1   00:02:02      1204K
                12.0                2   00:01:03
                """)) {
            assertThat(read(text)).as(text).containsExactly("[job.ranks=1] 122.0", "[job.ranks=2] 63.0");
        }
    }

    @Test
    void numberedTimesAreRepeatsAndNodesSpreadTheRanks() throws IOException {
        assertThat(read("nodes,ranks,time 1,time 2\n2,8,3,4"))
                .containsExactly(
                        "[cluster.nodes=2, job.ranks=8, job.ranks_per_node=4] 3.0",
                        "[cluster.nodes=2, job.ranks=8, job.ranks_per_node=4] 4.0");
    }

    @Test
    void whatCanBeReadInTwoWaysIsRefusedAtItsLine() {
        assertThatThrownBy(() -> read("title\n\nsize;time\n1;2\n\n2;1,500"))
                .hasMessageContaining("m.csv:6: '1,500' may mean 1500 or 1.500");
        assertThatThrownBy(() -> read("size\ttime\n1\t1.218\n2\t634"))
                .hasMessageContaining("m.csv:2: '1.218' may mean");
        assertThatThrownBy(() -> read("size,time\n1,02:01:80")).hasMessageContaining("no clock time");
        assertThatThrownBy(() -> read("JobID|NCPUS|Elapsed\n1|4|01:00\n2|8|00:40"))
                .hasMessageContaining("NTasks");
        assertThatThrownBy(() -> read("size,time,elapsed\n1,2,3")).hasMessageContaining("may be the run's time");
        assertThatThrownBy(() -> read("size,time\n1,2,5")).hasMessageContaining("m.csv:2: the row has 3 cells");
        assertThatThrownBy(() -> read("size,time\n1,12:30")).hasMessageContaining("minutes or hours");
    }

    @Test
    void everyMistakeIsNamedAtOnce() {
        assertThatThrownBy(() -> read("size,time\n1,-2\n,3\n1,4 MB"))
                .hasMessageContainingAll("m.csv:2", "m.csv:3", "m.csv:4");
        assertThatThrownBy(() -> read("size,length\n1,2")).hasMessageContaining("column 'time'");
        assertThatThrownBy(() -> read("size,time,Time\n1,2,3")).hasMessageContaining("comes twice");
        assertThatThrownBy(() -> read(" \n")).hasMessageContaining("empty");
    }

    @Test
    void aMutatedTableGivesRunsOrALocatedError() throws IOException {
        Random random = new Random(7);
        String alphabet = "019-e.,;:\"\n\t (#|m";
        List<String> samples = List.of(
                "job.ranks;size (MB);time\n2;1,5;\"1.210,5\"\n4;2;0:01:02\n",
                "Times in ms\n| np | time 1 | time 2 | speedup |\n|---|---|---|---|\n| 2 | 12 | 13 | 1 |\n| Mean | 12 | 13 | |\n",
                "ranks  Wall time\n2  2m1.8s\n4  1-02:00:00\n",
                "JobID|NTasks|Elapsed|State\n7||00:02:01|COMPLETED\n7.0|4|00:02:00|COMPLETED\n8.0|8|00:00:09|FAILED\n");
        for (String sample : samples) {
            assertThat(read(sample)).isNotEmpty();
        }
        int runs = 0;
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder(samples.get(round % samples.size()));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(
                        at, at + random.nextInt(2), String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
            }
            try {
                runs += read(text.toString()).size();
            } catch (InputException e) {
                assertThat(e.getMessage()).contains("m.csv");
            }
        }
        assertThat(runs).isGreaterThan(50);
    }
}
