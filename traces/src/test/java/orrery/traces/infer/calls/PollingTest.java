package orrery.traces.infer.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

class PollingTest {
    @TempDir
    Path folder;

    /** One rank's calls, with its polls folded. Each line of {@code calls} has its own site, which is its first number. */
    private List<String> folded(String... calls) throws IOException {
        return calls(1, calls).stream().map(call -> call.verb().key()).toList();
    }

    /** Those of the first of so many ranks. The others make none. */
    private List<Call> calls(int ranks, String... calls) throws IOException {
        for (int rank = 1; rank < ranks; rank++) {
            Files.writeString(
                    folder.resolve("rank-" + rank + ".trace"),
                    "orrery-trace 2\nrank " + rank + " " + ranks + " 1\nclock wall\n0 finalize 0\nend 1 0 0 0\n");
        }
        StringBuilder text = new StringBuilder("orrery-trace 2\nrank 0 " + ranks + " 1\nclock wall\nmodule 1 app\n");
        IntStream.rangeClosed(1, 6).forEach(site -> text.append("site " + site + " 1 " + site + "\n"));
        Stream.of(calls).forEach(call -> text.append("0 " + call + "\n"));
        Files.writeString(
                folder.resolve("rank-0.trace"), text + "0 finalize 6\nend " + (calls.length + 1) + " 0 0 0\n");
        Recording recording = Recording.read("run", TraceFormats.read(folder, TraceOptions.STRICT), false);
        return Polling.fold(List.of(recording)).get(0).ranks().get(0).calls().stream()
                .filter(call -> !call.isPause())
                .toList();
    }

    @Test
    void aTestThatSucceedsByLuckMovesToTheWaitThatWouldHaveFollowed() throws IOException {
        assertThat(folded(
                        "irecv 1 0 0 0 8 1",
                        "polled 2 1",
                        "send 3 0 0 0 8",
                        "barrier 5 0 0 0",
                        "irecv 1 0 0 0 8 2",
                        "send 3 0 0 0 8",
                        "wait 4 2",
                        "barrier 5 0 0 0"))
                .containsExactly("irecv", "send", "waitall", "barrier", "irecv", "send", "waitall", "barrier");
    }

    @Test
    void aLoopThatSpinsKeepsItsPlaceBeforeTheSendThatNeedsIt() throws IOException {
        assertThat(folded("irecv 1 0 0 0 8 1", "polled 2 1", "send 3 0 0 0 8"))
                .containsExactly("irecv", "waitall", "send");
    }

    @Test
    void requestsThatCompleteInAnyOrderAreOneWait() throws IOException {
        assertThat(folded("irecv 1 0 0 0 8 1", "irecv 1 0 0 1 8 2", "polled 2 2", "polled 2 1", "barrier 5 0 0 0"))
                .containsExactly("irecv", "irecv", "waitall", "barrier");
    }

    @Test
    void receivesFromAnySourceTakeTheirMessagesRoundByRoundInTheOrderOfTheRanks() throws IOException {
        assertThat(calls(
                        3,
                        "recvany 1 0 2 7 8",
                        "recvany 1 0 2 7 8",
                        "recvany 1 0 1 5 8",
                        "recvany 1 0 1 5 8",
                        "irecvany 2 0 2 0 8 1",
                        "irecvany 2 0 1 0 8 2",
                        "wait 3 1",
                        "wait 3 2",
                        "recv 4 0 2 0 8",
                        "recv 4 0 1 0 8"))
                .extracting(call -> call.partner() + "/" + call.tag())
                .containsExactly("1/5", "2/7", "1/5", "2/7", "1/0", "2/0", "1/0", "2/0", "2/0", "1/0");
    }
}
