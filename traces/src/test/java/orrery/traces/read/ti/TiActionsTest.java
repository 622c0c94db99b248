package orrery.traces.read.ti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.core.input.InputException;
import orrery.traces.Calls;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceInfo;

class TiActionsTest {
    @TempDir
    Path folder;

    /** A trace of three ranks, from lines with semicolons between them. */
    private Path trace(String lines) throws IOException {
        return Files.writeString(folder.resolve("t"), "1 comm_size 3\n2 comm_dup\n" + lines.replace(';', '\n') + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 compute 1.60158e+06                     | compute 0ps 1601580.0
            0 sleep 0.25                              | sleep 250000000000ps 0.0
            0 send 1 7 1e3                            | send 1 tag 7 1000B
            0 init 1;0 send 1 7 1_000;0 finalize;1 finalize;2 finalize                 | send 1 tag 7 8000B
            0 Ssend 2 7 10 1                          | send 2 tag 7 40B sync
            0 ISsend 2 7 10 27                        | isend 2 tag 7 320B sync
            0 bsend 2 7 10 59                         | isend 2 tag 7 80B
            0 recv -555 -444 10 0                     | recv -1 tag -1 80B
            0 recv -333 3 0 0                         | recv -1 tag 3 -1B
            0 recv 1 3 5 -1                           | recv 1 tag 3 -1B
            0 send -333 1 1 0;0 recv -666 1 1 0;0 barrier | barrier 0B
            0 sendRecv 16 1 16 2 0 0                  | sendrecv 1 tag 0 128B from 2 tag 0
            0 sendRecv 16 -666 4 2 0 1                | recv 2 tag 0 16B
            0 sendRecv 16 1 4 -666 0 1                | send 1 tag 0 128B
            0 bcast 5e4                               | bcast 50000B root 0
            0 reduce 5 9 2 1                          | reduce 20B root 2
            0 iallreduce 5 0 0                        | iallreduce 40B
            0 exscan 5 0 5                            | exscan 20B
            0 alltoall 3 3 43 43                      | alltoall 48B
            0 allgather 0 25 0 0                      | allgather 200B
            0 gather 68 68 1 0                        | gather 544B root 1
            0 gather 23 1 0 0                         | gather 184B root 1
            0 gather 2 1 1 -1                         | gather 8B root 1
            0 gather 0 23 0 0 0                       | gather 184B root 0
            0 scatter 0 24 1 0 0                      | scatter 192B root 1
            0 gatherv 3 0 0 0 1 0 0                   | gatherv 24B root 1
            0 scatterv 3 4 5 3 0 1 1                  | scatterv [12, 16, 20] root 0
            0 scatterv 0 0 0 3 1 0 0                  | scatterv 24B root 1
            0 allgatherv 3 3 4 5 1 1 0 10 20          | allgatherv [12, 16, 20]
            0 allgatherv 3 3 4 5 0 10 20              | allgatherv [3, 4, 5]
            0 alltoallv 100 1 40 30 1000 1 80 100     | alltoallv [1, 40, 30]
            0 reducescatter 3 4 5 99 0                | reduce_scatter [24, 32, 40]
            0 reducescatter 0 0 0 0 0 0 1             | reduce_scatter 24B
            0 IO - read_shared 80                     | file_read 80B
            0 IO - write 1.04858e+06                  | file_write 1048580B
            0 send 1 1000                             | send 1 tag 0 1000B
            0 send 1 1000 0;0 allReduce 1 0           | send 1 tag 0 8000B
            0 send 1 1000 0;0 allreduce 1 0           | send 1 tag 1000 0B
            0 send 1 1000 0;0 Isend 1 4 0;0 wait      | send 1 tag 0 8000B
            0 send 1 1000 0;0 Isend 1 4 4 0           | send 1 tag 1000 0B
            """)
    void aLineMeansWhatSimGridMeant(String lines, String first) throws IOException {
        assertThat(Calls.of(trace(lines)).get(0)).first().isEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 sned 1 0 100          | unknown action 'sned'
            0 send 3 0 100          | there is no rank 3
            0 send 1 0 1,500        | '1,500' is not a number
            0 send 1 0 1.5 0        | 1.5 cannot be a count
            0 send 1 0 1 60         | 60 cannot be a type code
            0 send 1 0 2 -1         | derived datatypes
            0 compute -1            | negative
            0 compute NaN           | not a number
            0 alltoallv 2 1 1 2 1 1 | sub-communicator
            0 Start 0 11 144 0      | Start calls
            0 Put 1 0 1 0           | one-sided Put
            0 isendRecv 1 1 1 1 0 0 | isendRecv calls
            0 IO - write -8         | no read or write
            0 wait 1 2 0            | must be the rank itself
            0 wait                  | no open request
            send 1 0 1              | does not start with a rank
            """)
    void aMistakeIsRefusedWithItsLine(String line, String cause) {
        assertThatThrownBy(() -> Calls.of(trace(line)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("t:3: ", cause);
    }

    @Test
    void aWaitNamesItsRequestBySourceDestinationAndTag() throws IOException {
        Path trace = trace("0 isend 1 5 1 0;0 irecv 1 5 2 0;0 ibcast 3 1 0;0 ibarrier;0 irecv -555 -444 4 0;"
                + "0 wait 0 0 -779;0 wait 1 0 5;0 wait -555 0 -444;0 wait -333 -333 -3335;0 wait 0 1 5");
        assertThat(Calls.waitedFor(trace, 0))
                .containsExactly(
                        "ibarrier 0B",
                        "irecv 1 tag 5 16B",
                        "irecv -1 tag -1 32B",
                        "ibcast 24B root 1",
                        "isend 1 tag 5 8B");
    }

    @Test
    void aCollectiveWriteIsABarrierAndTheRanksOwnRequest() throws IOException {
        assertThat(Calls.of(trace("0 IO - write_at_all 64;0 compute 1")).get(0))
                .containsExactly("barrier 0B", "file_write 64B", "compute 0ps 1.0");
    }

    @Test
    void anOldWaitTakesTheNewestRequest() throws IOException {
        assertThat(Calls.waitedFor(trace("0 Irecv 1 10;0 Isend 2 20;0 wait;0 wait"), 0))
                .containsExactly("isend 2 tag 0 20B", "irecv 1 tag 0 10B");
    }

    @Test
    void aTraceThatCouldMeanMessagesOfQuiteOtherSizesOrLacksItsEndIsRefused() {
        assertThatThrownBy(() -> Calls.of(trace("0 send 1 1000 1;1 recv 0 1000 1")))
                .hasMessageContaining("PEER TAG COUNT");
        assertThatThrownBy(() -> Calls.of(trace("0 init;0 compute 5"))).hasMessageContaining("truncated");
    }

    @Test
    void aDialectThatNothingSettlesIsGuessedWithAWarning() throws IOException {
        TraceInfo info = TraceFormats.info(trace("0 send 1 1000 0;1 recv 0 1000 0"));
        assertThat(info.bytes()).isEqualTo(8000);
        assertThat(info.omissions()).singleElement().asString().contains("3.19");
    }

    @Test
    void anUndefinedSourceIsAWildcardOnlyIfAMessageIsLeftForIt() throws IOException {
        List<List<String>> calls =
                Calls.of(trace("0 irecv -333 1 1 0;0 irecv -333 2 1 0;1 send 0 2 1 0;1 irecv -333 2 1 0"));
        assertThat(calls.get(0)).containsExactly("irecv -1 tag 2 8B");
        assertThat(calls.get(1)).containsExactly("send 0 tag 2 8B");
        assertThatThrownBy(() -> Calls.of(trace("0 irecv -333 1 1 0;0 irecv -333 1 1 0;1 send 0 1 1 0")))
                .hasMessageContaining("both any source and the null process");
    }

    @Test
    void whatIsAllowedIsCounted() throws IOException {
        assertThat(TraceFormats.info(trace("0 Put 1 0 1 0;1 Put 1 0 1 0")).omissions())
                .singleElement()
                .matches(omission -> omission.count() == 2 && omission.changesCommunication());
    }
}
