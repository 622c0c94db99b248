package orrery.traces.read.recorded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.language.ops.Communicator;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.traces.Calls;
import orrery.traces.Samples;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

/** The stored recording is one that every later version must open. */
class RecordedFormatTest {
    private static final Path STORED = Samples.path("recorded/version-1");

    @TempDir
    Path folder;

    @Test
    void aRecordingOfVersion1Opens() {
        assertThat(String.join("\n", Calls.of(STORED).get(0))).isEqualTo("""
                compute 48000000ps 0.0
                irecv 1 tag 7 8000B
                compute 130000ps 0.0
                send 1 tag 7 8000B sync
                wait
                compute 20000ps 0.0
                compute 30000ps 0.0
                barrier 0B
                barrier 0B
                sendrecv 0 tag 3 16B from 0 tag 3 in [1, 0]
                igatherv [8, 4] root 1 in [1, 0]
                alltoallv [1, 2]
                waitall of 1
                compute 1200000ps 0.0""");
        assertThat(Calls.of(STORED.resolve("rank-1.trace"))).isEqualTo(Calls.of(STORED));
        assertThat(TraceFormats.info(STORED).recordedTime()).hasValue(62e-6);
    }

    @Test
    void aRecordingOfVersion2Opens() {
        assertThat(Calls.mpi(Calls.of(Samples.path("recorded/version-2")).get(1)))
                .endsWith(
                        "reduce 800B root 0 in [0, 1]",
                        "bcast 800B root 0 in [0, 1]",
                        "lock 0 alone",
                        "put 0 64B in [0, 1]",
                        "get 0 32B in [0, 1]",
                        "waitall of 2",
                        "unlock",
                        "file_iwrite 4096B",
                        "file_read 512B",
                        "wait",
                        "file_iread 16B",
                        "file_write 0B",
                        "wait");
    }

    @Test
    void ranksShareACommunicatorAndTwinsStayApart() {
        List<Communicator> used = new ArrayList<>();
        Op op = new Op();
        try (OpStream stream = TraceFormats.read(STORED, TraceOptions.STRICT).open(JobLayout.standalone(2))) {
            for (int rank = 0; rank < 2; rank++) {
                while (stream.next(rank, op)) {
                    if (op.kind == OpKind.SENDRECV || op.kind == OpKind.ICOLLECTIVE) {
                        used.add(op.comm);
                    }
                }
            }
        }
        assertThat(used).containsExactly(used.get(2), used.get(3), used.get(0), used.get(1));
        assertThat(used.get(0).id()).isNotEqualTo(used.get(1).id());
    }

    @Test
    void computingHasTheSiteAndLineOfTheCallThatEndsIt() {
        Op op = new Op();
        try (OpStream stream = TraceFormats.read(STORED, TraceOptions.STRICT).open(JobLayout.standalone(2))) {
            for (int i = 0; i < 2; i++) {
                stream.next(0, op);
                assertThat(stream.siteName(op.site)).isEqualTo("/src/halo.c:12 < /src/main.c:40");
                assertThat(op.line).isEqualTo(6);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orrery-trace 1   | orrery-trace 3        | rank-1.trace:1  | version 3
            1798180000000000 | 1798180000000001      | rank-1.trace:2  | another run
            rank 1 2         | rank 0 2              | rank-1.trace:2  | both of rank 0
            orrery-trace 1   | nothing               | rank-1.trace    | rank 1 is missing
            0 wait 1 1       | ''                    | rank-1.trace:19 | made 11 calls, but its file has 10
            0 wait 1 1       | 0 unmodelled MPI_Put  | rank-1.trace:9  | MPI_Put calls
            0 recv 1 0 0     | 0 recv 1 5 0          | rank-1.trace:8  | 5 cannot be a communicator
            """)
    void aWrongFileIsRefusedWithItsPlace(String from, String to, String place, String cause) throws IOException {
        Path file = Samples.copy("recorded/version-1", folder).resolve("rank-1.trace");
        Files.writeString(file, Files.readString(file).replace(from, to));
        assertThatThrownBy(() -> Calls.of(file.getParent())).hasMessageContainingAll(place + ":", cause);
    }

    @Test
    void aFileCutAnywhereIsRefused() throws IOException {
        Path file = Samples.copy("recorded/version-1", folder).resolve("rank-1.trace");
        String whole = Files.readString(file);
        for (int length = 0; length < whole.length() - 1; length++) {
            Files.writeString(file, whole.substring(0, length));
            assertThatThrownBy(() -> Calls.of(file.getParent()))
                    .hasMessageMatching("(?s).*rank-1.trace.*(truncated|incomplete).*");
        }
    }
}
