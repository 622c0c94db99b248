package orrery.traces.read.ti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.traces.Calls;
import orrery.traces.read.TraceFormats;

/** The lines are those that SimGrid 3.32 writes for a job of four ranks, split into the even and the odd ones. */
class WorldCheckTest {
    private static final String TRACERS = "1798175453.566300_rank-";

    @TempDir
    Path folder;

    /** The lines of the ranks have slashes between them, and are repeated if they are for fewer than four. */
    private Path trace(String prefix, String lines) throws IOException {
        String[] ofRanks = lines.split("/", -1);
        Path trace = Files.createTempDirectory(folder, "ti");
        for (int rank = 0; rank < 4; rank++) {
            String own = "init;" + ofRanks[rank % ofRanks.length] + ";finalize";
            Files.writeString(
                    trace.resolve(prefix + (rank + 1) + ".txt"),
                    rank + " " + own.replace(";", "\n" + rank + " ") + "\n");
        }
        return trace;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allreduce 1 0 0/allreduce 2 0 0                     | differ between ranks
            bcast 1 0 0/bcast 1 1 0                             | differ between ranks
            barrier;barrier/barrier                             | differ between ranks
            barrier/barrier;barrier                             | differ between ranks
            IO - write_all 8/compute 1                          | differ between ranks
            comm_split;barrier                                  | after a comm_split
            gatherv 1 0 0 1 0 0/gatherv 1 0 0 1 0 0/gatherv 2 1 2 1 0 0/gatherv 2 1 2 1 0 0 | fewer than the 4 ranks
            allgatherv 1 1 1 1 1                                | fewer than the 4 ranks
            ibarrier;wait -333 -333 -779/ibarrier;wait -333 -333 -779/ibarrier;wait 0 0 -779/ibarrier;wait 0 0 -779 | waits show
            """)
    void everySignOfASubCommunicatorIsRefusedWithTheCause(String lines, String cause) throws IOException {
        Path trace = trace(TRACERS, lines);
        assertThatThrownBy(() -> Calls.of(trace)).hasMessageContainingAll(cause, "does not record communicators");
    }

    @Test
    void theTracersCollectivesOnAllRanksPassWithAWarningAndHandWrittenOnesWithout() throws IOException {
        String lines =
                "ibarrier;wait -333 -333 -779/ibarrier;wait 0 0 -779/ibarrier;wait 1 1 -779/ibarrier;wait 2 2 -779";
        assertThat(TraceFormats.info(trace(TRACERS, lines)).omissions())
                .singleElement()
                .matches(omission ->
                        !omission.changesCommunication() && omission.what().contains("on all ranks"));
        assertThat(TraceFormats.info(trace("rank-", "allgatherv 1 1 1 1 1;ibarrier;wait 0 0 -779"))
                        .omissions())
                .isEmpty();
    }
}
