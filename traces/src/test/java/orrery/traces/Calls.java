package orrery.traces;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

/** A workload's ops as short lines of text, for tests of the readers to compare. */
public final class Calls {
    private Calls() {}

    public static List<List<String>> of(Path trace) {
        return of(TraceFormats.read(trace, TraceOptions.STRICT));
    }

    /** Reads one op of each rank in turn, as a simulation might. */
    public static List<List<String>> of(Workload workload) {
        return of(workload, JobLayout.standalone(workload.ranks().orElseThrow()));
    }

    public static List<List<String>> of(Workload workload, JobLayout layout) {
        int ranks = layout.ranks();
        List<List<String>> calls =
                Stream.<List<String>>generate(ArrayList::new).limit(ranks).toList();
        Op op = new Op();
        try (OpStream stream = workload.open(layout)) {
            for (boolean any = true; any; ) {
                any = false;
                for (int rank = 0; rank < ranks; rank++) {
                    if (stream.next(rank, op)) {
                        any = true;
                        calls.get(rank).add(show(op));
                    }
                }
            }
        }
        return calls;
    }

    /** One rank's calls without its computing. */
    public static List<String> mpi(List<String> calls) {
        return calls.stream().filter(call -> !call.startsWith("compute")).toList();
    }

    public static String show(Op op) {
        String kind = op.kind.name().toLowerCase(Locale.ROOT);
        return switch (op.kind) {
            case COMPUTE, SLEEP -> kind + " " + op.time + "ps " + op.flop;
            case SEND, ISEND -> kind + message(op) + (op.synchronous ? " sync" : "") + comm(op);
            case RECV, IRECV -> kind + message(op) + comm(op);
            case SENDRECV -> kind + message(op) + " from " + op.source + " tag " + op.sourceTag + comm(op);
            case PUT, GET -> kind + " " + op.peer + " " + op.bytes + "B" + comm(op);
            case LOCK -> kind + " " + op.peer + (op.exclusive ? " alone" : "");
            case FILE_READ, FILE_WRITE, FILE_IREAD, FILE_IWRITE -> kind + " " + op.bytes + "B";
            case WAITALL, WAITANY -> kind + (op.requests == null ? "" : " of " + op.requests.length);
            case COLLECTIVE, ICOLLECTIVE ->
                (op.kind == OpKind.ICOLLECTIVE ? "i" : "")
                        + op.collective.key() + " " + (op.sizes == null ? op.bytes + "B" : Arrays.toString(op.sizes))
                        + (op.collective.hasRoot() ? " root " + op.root : "") + comm(op);
            default -> kind;
        };
    }

    private static String message(Op op) {
        return " " + op.peer + " tag " + op.tag + " " + op.bytes + "B";
    }

    private static String comm(Op op) {
        return op.comm.isWorld()
                ? ""
                : " in "
                        + IntStream.range(0, op.comm.size())
                                .map(op.comm::member)
                                .boxed()
                                .toList();
    }

    /** For each wait of a rank, the calls that it waits for. */
    public static List<String> waitedFor(Path trace, int rank) {
        Workload workload = TraceFormats.read(trace, TraceOptions.STRICT);
        Map<Long, Deque<String>> open = new HashMap<>();
        List<String> waited = new ArrayList<>();
        Op op = new Op();
        try (OpStream stream =
                workload.open(JobLayout.standalone(workload.ranks().orElseThrow()))) {
            while (stream.next(rank, op)) {
                long[] keys = op.kind == OpKind.WAIT ? new long[] {op.request} : op.requests;
                switch (op.kind) {
                    case ISEND, IRECV, ICOLLECTIVE, PUT, GET, FILE_IREAD, FILE_IWRITE ->
                        open.computeIfAbsent(op.request, key -> new ArrayDeque<>())
                                .add(show(op));
                    case WAIT, WAITALL -> {
                        for (long key : keys) {
                            waited.add(String.valueOf(
                                    open.getOrDefault(key, new ArrayDeque<>()).poll()));
                        }
                    }
                    default -> {}
                }
            }
        }
        return waited;
    }

    public static Path gzip(Path file, byte[] content) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(content);
        }
        return file;
    }
}
