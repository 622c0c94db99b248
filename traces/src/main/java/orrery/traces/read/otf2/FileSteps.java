package orrery.traces.read.otf2;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.traces.read.otf2.archive.Events;

/** Turns one rank's MPI-IO events into the ops that Orrery's recorder writes for the same calls. */
final class FileSteps {
    /** OTF2's codes for what an operation does. */
    private static final int READ = 0;

    private static final int WRITE = 1;

    private final CallInProgress call;
    private final Events events;

    /** The archive's communicator of each open file. */
    private final Map<Long, Long> open = new HashMap<>();

    private final Map<Operation, Long> requests = new HashMap<>();

    /** The communicator of the file that the current call has named. */
    private @Nullable Communicator named;

    /** The blocking read of the current call. */
    private @Nullable Op reading;

    private record Operation(long handle, long id) {}

    FileSteps(CallInProgress call) {
        this.call = call;
        events = call.events;
    }

    /** Takes an event on a file that was opened on this one of MPI's communicators. */
    void take(long comm) {
        Communicator among = call.communicator(comm);
        named = among;
        switch (events.kind) {
            case IO_CREATE_HANDLE -> {
                open.put(events.handle, comm);
                request(among);
            }
            case IO_DESTROY_HANDLE -> {
                open.remove(events.handle);
                request(among);
            }
            case IO_OPERATION_BEGIN -> begin(among);
            case IO_OPERATION_COMPLETE, IO_OPERATION_CANCELLED -> {
                // A read stops at the end of the file.
                if (reading != null && events.kind == Events.Kind.IO_OPERATION_COMPLETE && events.bytes >= 0) {
                    reading.bytes = Math.min(reading.bytes, events.bytes);
                }
                Long request = requests.remove(new Operation(events.handle, events.request));
                if (request != null) {
                    call.waited.add(request);
                }
            }
            default -> {}
        }
    }

    private void begin(Communicator among) {
        if (events.collective && (events.blocking || call.region == Region.FILE_SPLIT)) {
            call.add(Ops.barrier(among));
        }
        boolean reads = events.operation == READ;
        OpKind blocking = reads ? OpKind.FILE_READ : OpKind.FILE_WRITE;
        OpKind starting = reads ? OpKind.FILE_IREAD : OpKind.FILE_IWRITE;
        Op op = Ops.of(
                events.blocking ? blocking : starting,
                reads || events.operation == WRITE ? call.checked(events.bytes) : 0);
        if (!events.blocking) {
            op.request = call.newRequest();
            requests.put(new Operation(events.handle, events.request), op.request);
        }
        reading = op.kind == OpKind.FILE_READ && call.region != Region.LOCAL ? op : null;
        call.add(op);
    }

    /** A request that all the file's ranks make together, and that moves no data. */
    private void request(Communicator among) {
        call.add(Ops.barrier(among));
        call.add(Ops.of(OpKind.FILE_WRITE, 0));
    }

    void endCall() {
        if (call.region == Region.FILE_REQUEST || call.region == Region.FILE_MEETING) {
            Communicator among = named != null ? named : ofAllOpenFiles();
            if (among == null) {
                call.refuse(
                        call.regionName + " calls are left out where files of different ranks are open, since the"
                                + " archive does not say which one they are for",
                        "`orrery trace record` keeps them.");
            } else if (call.region == Region.FILE_REQUEST) {
                request(among);
            } else {
                call.add(Ops.barrier(among));
            }
        } else if (call.region == Region.FILE_HANDLE && named == null) {
            call.note(call.regionName + " calls that failed take no time");
        }
        named = null;
        reading = null;
    }

    /** Null unless all have the same ranks. Those have the same files open, and so all choose the same communicator. */
    private @Nullable Communicator ofAllOpenFiles() {
        TreeMap<Long, Communicator> byId = new TreeMap<>();
        open.values().forEach(comm -> byId.put(comm, call.communicator(comm)));
        if (byId.isEmpty()) {
            return null;
        }
        List<Communicator> all = List.copyOf(byId.values());
        return all.stream().skip(1).allMatch(other -> haveSameRanks(all.get(0), other)) ? all.get(0) : null;
    }

    private static boolean haveSameRanks(Communicator a, Communicator b) {
        return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(index -> b.indexOf(a.member(index)) >= 0);
    }
}
