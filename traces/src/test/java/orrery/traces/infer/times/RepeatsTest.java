package orrery.traces.infer.times;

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
import orrery.core.output.Outputs;
import orrery.traces.read.TraceFormats;

class RepeatsTest {
    private static final String SUM = " allreduce 1 0 0 8";

    @TempDir
    Path folder = Path.of("");

    private int made;

    /** Each of {@code ranks} is one rank's calls, with semicolons between them. */
    private Path recording(String clock, String... ranks) throws IOException {
        Path recording = Files.createDirectory(folder.resolve("run" + ++made));
        for (int rank = 0; rank < ranks.length; rank++) {
            String[] calls = ranks[rank].split(";");
            Files.writeString(
                    recording.resolve("rank-" + rank + ".trace"),
                    "orrery-trace 2\nrank " + rank + " " + ranks.length + " " + made + "\nclock " + clock
                            + "\nmodule 1 /p\nsite 1 1 10\nsite 2 1 20\n" + String.join("\n", calls)
                            + "\n0 finalize 2\nend " + (calls.length + 1) + " 9999 0 0\n");
        }
        return recording;
    }

    private Repeats.Summary combine(Path... recordings) {
        return Repeats.combine(List.of(recordings), folder.resolve("least"), new Outputs());
    }

    private List<String> lines(int rank) throws IOException {
        return Files.readAllLines(folder.resolve("least/rank-" + rank + ".trace"));
    }

    @Test
    void aDelayInOneRecordingGoesAndAnImbalanceInAllStays() throws IOException {
        Repeats.Summary summary = combine(
                recording("cpu", 170 + SUM + ";" + 100 + SUM, 300 + SUM + ";" + 301 + SUM),
                recording("cpu", 101 + SUM + ";" + 102 + SUM, 302 + SUM + ";" + 510 + SUM));
        assertThat(lines(0)).containsSequence(101 + SUM, 100 + SUM, "0 finalize 2", "end 3 9999 0 0");
        assertThat(lines(1)).containsSequence(300 + SUM, 301 + SUM);
        assertThat(summary.warnings()).isEmpty();
        assertThat(TraceFormats.info(folder.resolve("least")).ranks()).isEqualTo(2);
    }

    @Test
    void workBeforeAWaitIsNotMovedAfterIt() throws IOException {
        String start = "0 irecv 1 0 0 7 8 1;0 send 1 0 0 7 8;";
        combine(recording("cpu", start + "900 wait 1 1;100" + SUM), recording("cpu", start + "800 wait 1 1;150" + SUM));
        assertThat(lines(0)).containsSequence("800 wait 1 1", 100 + SUM);
    }

    @Test
    void recordingsThatPolledWithOtherLuckAreComparedUpToTheNextCall() throws IOException {
        String start = "0 irecv 1 0 0 7 8 1;0 isend 1 0 0 7 8 2;";
        combine(
                recording("cpu", start + "600 polled 1 1;200 polled 1 2;200" + SUM),
                recording("cpu", start + "10 polled 1 2 1;890" + SUM));
        assertThat(lines(0)).containsSequence("540 polled 1 1", "180 polled 1 2", 180 + SUM);
    }

    @Test
    void aResultFarBelowTheRecordingsComesWithAWarning() throws IOException {
        assertThat(combine(recording("cpu", 100 + SUM + ";" + 300 + SUM), recording("cpu", 300 + SUM + ";" + 100 + SUM))
                        .warnings())
                .singleElement()
                .asString()
                .contains("50% less computing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu    | 5 allreduce 1 0 0 16                    | not the first recording's
            cpu    | 5 allreduce 2 0 0 8                     | not the first recording's
            cpu    | 5 allreduce 1 0 0 8;5 allreduce 1 0 0 8 | not the first recording's
            cpu    | 5 allreduce 1 0 0 8/5 allreduce 1 0 0 8 | has 2 ranks
            wall   | 5 allreduce 1 0 0 8                     | clock is wall
            blocks | 5 allreduce 1 0 0 8                     | has no times
            """)
    void aRecordingOfAnotherRunIsRefusedAndNothingIsWritten(String clock, String ranks, String cause)
            throws IOException {
        Path first = recording("cpu", 5 + SUM);
        Path other = recording(clock, ranks.split("/"));
        assertThatThrownBy(() -> combine(first, other))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
        assertThat(folder.resolve("least")).doesNotExist();
    }
}
