package orrery.traces.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.output.Outputs;
import orrery.traces.Calls;
import orrery.traces.Samples;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

class TiExportTest {
    private static final Path INDEXED = Samples.path("ti/indexed");

    @TempDir
    Path folder;

    private List<String> export(Path trace, boolean approximate) {
        return new TiExport(2e9, approximate, OptionalInt.empty())
                .write(TraceFormats.read(trace, TraceOptions.STRICT), folder.resolve("out"), new Outputs());
    }

    private List<String> lines(int rank) throws IOException {
        return Files.readAllLines(folder.resolve("out/trace.txt_files/rank-" + rank + ".txt"));
    }

    @Test
    void aTiTraceComesBackCallForCall() {
        assertThat(export(INDEXED, false)).isEmpty();
        assertThat(Calls.of(folder.resolve("out"))).isEqualTo(Calls.of(INDEXED));
    }

    @Test
    void whatSimGridCannotReplayIsRefusedAndLeavesNothing() {
        assertThatThrownBy(() -> export(Samples.path("recorded/version-1"), false))
                .hasMessageContainingAll("rank-0.trace:8", "synchronous send", "--allow-unmodelled");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void subCommunicatorsBecomeTagsAndTimesBecomeFlop() throws IOException {
        assertThat(export(Samples.path("recorded/version-1"), true))
                .anyMatch(warning -> warning.contains("sub-communicators"));
        assertThat(lines(0))
                .containsSubsequence(
                        "0 compute 96000",
                        "0 irecv 1 1000000 16 6",
                        "0 isend 1 1000000 16 6",
                        "0 waitall 2",
                        "0 irecv 1 1000001 8 6",
                        "0 alltoallv 3 1 2 4 1 3 6 6");
    }

    @Test
    void aWaitForANewerRequestOfTheSameNameCoversTheOlder() throws IOException {
        Path trace = Files.writeString(
                folder.resolve("t"), "0 Isend 1 5\n0 Isend 1 6\n0 wait\n0 compute 1\n0 wait\n1 recv 0 5\n1 recv 0 0\n");
        export(trace, false);
        assertThat(lines(0)).endsWith("0 wait 0 1 0", "0 wait 0 1 0", "0 compute 1", "0 finalize");
        assertThat(lines(1))
                .as("a receive of unknown size gets the room that it needs")
                .contains("1 recv 0 0 6 6");
    }

    @Test
    void anEarlierExportIsReplacedAndOtherFilesNever() throws IOException {
        export(INDEXED, false);
        export(Samples.path("recorded/version-1"), true);
        assertThat(folder.resolve("out/trace.txt_files").toFile().list()).hasSize(2);
        Path notes = Files.writeString(folder.resolve("out/trace.txt"), "my notes");
        assertThatThrownBy(() -> export(INDEXED, false)).hasMessageContaining("--force");
        assertThat(notes).hasContent("my notes");
    }
}
