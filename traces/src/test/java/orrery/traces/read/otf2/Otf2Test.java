package orrery.traces.read.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.language.ops.JobLayout;
import orrery.testkit.Needs;
import orrery.traces.Calls;
import orrery.traces.Samples;
import orrery.traces.io.FilePool;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceFile;
import orrery.traces.read.format.TraceInfo;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.read.otf2.archive.Archive;
import orrery.traces.read.otf2.archive.Definitions;
import orrery.traces.read.otf2.archive.Events;

class Otf2Test {
    private static final Path TRAPS = Samples.path("otf2/traps");
    private static final Path ACCESS = Samples.path("otf2/access");

    @TempDir
    Path folder;

    @Test
    void callsAreWhatTheProgramMadeWhateverTheArchiveStores() {
        assertThat(String.join("\n", Calls.of(TRAPS).get(1))).isEqualTo("""
                compute 110000000ps 0.0
                sendrecv 2 tag 1 10B from 0 tag 1
                irecv 0 tag 2 20B
                isend 2 tag 2 20B
                waitall of 2
                irecv 0 tag 2 30B
                isend 2 tag 2 30B
                waitall of 2
                send 0 tag 3 40B sync in [3, 1]
                isend 0 tag 4 50B in [3, 1]
                bcast 60B root 2
                reduce 70B root 1
                iallreduce 8B
                scan 80B
                wait
                scatterv [1, 2, 3, 4] root 1
                allgatherv [1, 2, 3, 4]
                reduce_scatter [1, 2, 3, 4]
                barrier 0B in [1]""");
    }

    @Test
    void windowsFilesGroupsAndGridsGiveTheOpsOfOrrerysRecorder() {
        List<List<String>> calls = Calls.of(ACCESS);
        assertThat(String.join("\n", calls.get(0))
                        .replace(" in [0, 1, 2, 3]", "")
                        .replace("in [0, 2, 3, 1]", "across"))
                .isEqualTo("""
                        barrier 0B
                        put 1 8B
                        put 1 16B
                        waitall of 2
                        barrier 0B
                        isend 3 tag 1 0B
                        isend 1 tag 1 0B
                        recv 3 tag 1 0B
                        recv 1 tag 1 0B
                        get 1 24B
                        waitall of 1
                        isend 3 tag 2 0B
                        isend 1 tag 2 0B
                        recv 3 tag 2 0B
                        recv 1 tag 2 0B
                        lock 3 alone
                        put 3 32B
                        waitall of 1
                        unlock
                        put 0 40B
                        get 0 4B
                        waitall of 1
                        get 0 4B
                        waitall of 1
                        get 2 44B
                        waitall of 1
                        get 1 48B
                        wait
                        waitall of 1
                        barrier 0B
                        file_write 0B
                        barrier 0B
                        file_write 100B
                        file_iread 200B
                        barrier 0B
                        file_iwrite 300B
                        wait
                        wait
                        barrier 0B
                        file_write 0B
                        barrier 0B
                        file_write 0B
                        barrier 0B across
                        send 3 tag 6 8B across
                        send 2 tag 2000000000 10B across
                        isend 2 tag 2000000000 7B across
                        isend 3 tag 2000000000 5B across
                        waitall of 2
                        reduce 30B root 0 in [0, 2]
                        irecv 2 tag 2000000000 30B across
                        isend 2 tag 2000000000 30B across
                        waitall of 2
                        bcast 30B root 0 in [0, 2]
                        barrier 0B
                        irecv 2 tag 2000000000 9B
                        irecv 1 tag 1999999997 9B
                        irecv 1 tag 1999999998 9B
                        isend 2 tag 1999999999 9B
                        isend 1 tag 1999999998 9B
                        isend 1 tag 1999999997 9B
                        waitall of 6
                        barrier 0B
                        barrier 0B in [0, 1]""");
        assertThat(calls.get(3))
                .containsSequence("recv 0 tag 2000000000 10B in [0, 2, 3, 1]", "bcast 10B root 0 in [3, 1]");
    }

    @Test
    void aFlushWaitsForItsAccessesEvenWhereScorePReportsNone() {
        assertThat(Calls.waitedFor(ACCESS, 0).stream().map(call -> call.replaceAll(" in .*", "")))
                .containsSequence(
                        "put 3 32B",
                        "get 0 4B",
                        "get 0 4B",
                        "get 2 44B",
                        "get 1 48B",
                        "put 0 40B",
                        "file_iwrite 300B",
                        "file_iread 200B")
                .doesNotContain("null");
    }

    @Test
    void aNodesCommunicatorFollowsTheNodesOfTheReplay() {
        assertThat(Calls.of(
                                TraceFormats.read(ACCESS, TraceOptions.STRICT),
                                JobLayout.inBlocks(4, 3, JobLayout.Nodes.PLACED))
                        .stream()
                        .map(calls -> calls.get(calls.size() - 1)))
                .endsWith("barrier 0B in [0, 1, 2]", "barrier 0B in [3]");
    }

    @Test
    void aReusedIdNamesTheRequestThatIsOpen() {
        assertThat(Calls.waitedFor(TRAPS, 0))
                .containsExactly(
                        "isend 1 tag 2 20B",
                        "irecv 3 tag 2 20B",
                        "isend 1 tag 2 30B",
                        "irecv 3 tag 2 30B",
                        "iallreduce 8B");
    }

    @Test
    void aSlowClockIsCorrected() {
        assertThat(Calls.of(TRAPS).get(3)).first().isEqualTo("compute 220000000ps 0.0");
    }

    @Test
    void gzippedFilesReadTheSame() throws IOException {
        Path copy = Samples.copy("otf2/traps", folder);
        try (Stream<Path> files = Files.walk(copy)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Calls.gzip(Path.of(file + ".gz"), Files.readAllBytes(file));
                Files.delete(file);
            }
        }
        assertThat(Calls.of(copy)).isEqualTo(Calls.of(TRAPS));
    }

    @Test
    void aTruncatedMixedUpOrLaterArchiveIsRefused() throws IOException {
        Path copy = Samples.copy("otf2/traps", folder);
        Path events = copy.resolve("traces/" + (4L << 32) + ".evt");
        Files.write(events, Arrays.copyOf(Files.readAllBytes(events), 300));
        assertThatThrownBy(() -> Calls.of(copy)).hasMessageContainingAll(events.toString(), "truncated", "byte 300");
        Files.write(events, Files.readAllBytes(copy.resolve("traces/" + (3L << 32) + ".evt")));
        assertThatThrownBy(() -> Calls.of(copy)).hasMessageContainingAll(events.toString(), "different runs");
        byte[] anchor = Files.readAllBytes(copy.resolve("traces.otf2"));
        anchor[9] = 4;
        Files.write(copy.resolve("traces.otf2"), anchor);
        assertThatThrownBy(() -> Calls.of(copy)).hasMessageContaining("OTF2 4.0");
    }

    @Test
    void anArchiveThatLostOneRanksDefinitionsIsRefused() throws IOException {
        Path copy = Samples.copy("otf2/traps", folder);
        Path definitions = copy.resolve("traces/" + (2L << 32) + ".def");
        Files.delete(definitions);
        assertThatThrownBy(() -> Calls.of(copy)).hasMessageContainingAll(definitions.toString(), "missing");
    }

    @Test
    void anArchiveFromScorePThatLostEveryRanksDefinitionsIsRefused() throws IOException {
        Path copy = Samples.copy("otf2/traps", folder);
        for (Path file : TraceFile.filesIn(copy.resolve("traces"))) {
            if (file.toString().endsWith(".def")) {
                Files.delete(file);
            }
        }
        Files.writeString(copy.resolve("traces.otf2"), "Score-P 8.4", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Calls.of(copy)).hasMessageContainingAll(".def", "missing");
    }

    @Test
    void aFolderWithASecondTraceIsRefusedButOneWithAScenarioIsNot() throws IOException {
        Path copy = Samples.copy("otf2/traps", folder);
        Files.writeString(copy.resolve("one-line.yaml"), "{job: {ranks: 2}, workload: {steps: [barrier]}}");
        assertThat(TraceFormats.find(copy.resolve("one-line.yaml")).format().name())
                .isEqualTo("skeleton");
        assertThat(TraceFormats.find(copy).format().name()).isEqualTo("otf2");
        Files.writeString(copy.resolve("actions.txt"), "0 init\n0 finalize\n");
        assertThatThrownBy(() -> TraceFormats.find(copy)).hasMessageContaining("several formats: otf2 and ti");
    }

    private Path write(String kind) throws Exception {
        Needs.require(
                Files.isDirectory(Path.of("/usr/lib/python3/dist-packages/_otf2")), "python3-otf2 is not installed");
        Samples.output(folder, "/usr/bin/python3", Samples.path("otf2/write_archive.py"), kind, kind);
        return folder.resolve(kind);
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void aRequestMayStayOpenThroughManyChunks() throws Exception {
        Path archive = write("long");
        assertThat(Calls.mpi(Calls.of(archive).get(0))).hasSize(15_003).startsWith("irecv 1 tag 5 8589934592B");
        assertAgreesWithOtf2Print(archive);
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void whatChangesTheCommunicationIsCountedAndRefused() throws Exception {
        Path archive = write("unmodelled");
        assertThatThrownBy(() -> Calls.of(archive)).hasMessageContainingAll("before 8.2", "allow_unmodelled");
        assertThat(TraceFormats.info(archive).omissions())
                .allMatch(omission -> omission.changesCommunication() && omission.count() == 4)
                .extracting(omission -> omission.what().split(" ")[0])
                .containsExactly(
                        "MPI_File_sync",
                        "MPI_Win_fence",
                        "accumulates",
                        "alltoallv",
                        "neighbourhood",
                        "one-sided",
                        "reduce_scatter");
        assertThat(Calls.of(TraceFormats.read(archive, TraceOptions.LENIENT)).get(0))
                .endsWith("file_write 0B", "alltoallv [4, 8, 12, 16]");
        assertAgreesWithOtf2Print(archive);
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void theStoredArchivesAgreeWithOtf2Print() throws Exception {
        assertAgreesWithOtf2Print(TRAPS);
        assertAgreesWithOtf2Print(ACCESS);
    }

    @ParameterizedTest
    @Tag(Needs.OUTSIDE)
    @CsvSource({
        "pipit-ping-pong-otf2,2,16,8355840,0",
        "sstmacro-10ranks,10,1440,23592600,1200",
        "tracer-stencil4d-32,32,512,67108864,96"
    })
    void scorePsArchivesGiveTheirReferenceValues(String name, int ranks, long messages, long bytes, long collectives)
            throws Exception {
        Path archive = Needs.shared("data/public/otf2/" + name);
        assertThat(TraceFormats.info(archive))
                .extracting(TraceInfo::ranks, TraceInfo::messages, TraceInfo::bytes, TraceInfo::collectives)
                .containsExactly(ranks, messages, bytes, collectives);
        assertAgreesWithOtf2Print(archive);
    }

    /** Every event of every rank: its kind, its corrected time and its fields. */
    private void assertAgreesWithOtf2Print(Path path) throws Exception {
        Path anchor = path.resolve("traces.otf2");
        Map<Long, List<String>> printed = Samples.output(folder, Needs.program("otf2-print"), anchor)
                .lines()
                .filter(line -> line.matches("[A-Z_0-9]+ +\\d+ +\\d+ .*"))
                .map(line -> line.replaceAll(" \\((\"[^\"]*\" <\\d+>|INVALID)\\)", "")
                        .replaceAll(" +", " "))
                .collect(Collectors.groupingBy(line -> Long.parseLong(line.split(" ")[1])));
        Archive archive = new Archive(anchor);
        try (FilePool pool = FilePool.ofBytes()) {
            for (Definitions.Place place : archive.definitions().ranks()) {
                Events events = archive.events(place, pool, 1);
                for (String line : printed.get(place.id())) {
                    assertThat(events.next()).isTrue();
                    boolean known = Arrays.stream(Events.Kind.values()).anyMatch(kind -> line.startsWith(kind + " "));
                    assertThat(line).contains((known ? events.kind : "") + " " + place.id() + " " + events.time + " ");
                    fields(events).forEach(field -> assertThat(line + ",").contains(field));
                }
                assertThat(events.next()).isFalse();
            }
        }
    }

    private static String root(long peer) {
        return Map.of(-1L, "NONE", 0xffff_fffeL, "SELF", 0xffff_fffdL, "THIS_GROUP")
                .getOrDefault(peer, "" + peer);
    }

    private static List<String> fields(Events events) {
        List<String> fields = new ArrayList<>(
                switch (events.kind) {
                    case ENTER, LEAVE -> List.of("Region: \"" + events.region + "\"");
                    case MPI_SEND, MPI_RECV, MPI_ISEND, MPI_IRECV ->
                        List.of(
                                "er: " + events.peer + ", Comm",
                                "<" + events.comm + ">, Tag: " + events.tag + ", Length: " + events.bytes + ",");
                    case MPI_COLLECTIVE_END, NON_BLOCKING_COLLECTIVE_COMPLETE ->
                        List.of("<" + events.comm + ">, Root: " + root(events.peer) + ", Sent: " + events.bytes
                                + ", Received: " + events.received + ",");
                    case RMA_PUT, RMA_GET ->
                        List.of("<" + events.handle + ">, Remote: " + events.peer + ", Bytes: " + events.bytes
                                + ", Matching: " + events.request + ",");
                    case RMA_ATOMIC ->
                        List.of(
                                "<" + events.handle + ">, Remote: " + events.peer + ",",
                                "Sent: " + events.bytes + ", Received: " + events.received + ", Matching: "
                                        + events.request + ",");
                    case RMA_GROUP_SYNC -> List.of("<" + events.handle + ">, Group: \"\" <" + events.group + ">");
                    case RMA_REQUEST_LOCK ->
                        List.of("<" + events.handle + ">", events.exclusive ? "EXCLUSIVE" : "SHARED");
                    case RMA_OP_COMPLETE_NON_BLOCKING, RMA_OP_COMPLETE_REMOTE ->
                        List.of("<" + events.handle + ">, Matching: " + events.request + ",");
                    case IO_OPERATION_BEGIN, IO_OPERATION_COMPLETE ->
                        List.of(
                                "<" + events.handle + ">",
                                ": " + events.bytes + ", Matching Id: " + events.request + ",");
                    case COMM_CREATE -> List.of("<" + events.comm + ">");
                    default -> List.of();
                });
        if (events.startsRequest() || events.endsRequest()) {
            fields.add("Request: " + events.request + ",");
        }
        return fields;
    }
}
