package orrery.traces.read.otf2;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.traces.read.otf2.archive.Definitions;
import orrery.traces.read.otf2.archive.Events;

/**
 * Turns one rank's one-sided events into the ops that Orrery's recorder writes for the same calls. Score-P gives one id to all
 * open accesses of a kind to one target, and a flush names nothing but the ids that it completes.
 */
final class WindowSteps {
    /** The tags of the empty messages that open and close an epoch between two groups. */
    private static final int POSTED = 1;

    private static final int COMPLETED = 2;

    /** OTF2's code for an atomic operation that returns nothing. */
    private static final int ACCUMULATE = 0;

    private final CallInProgress call;
    private final Events events;
    private final Map<Long, Window> windows = new HashMap<>();

    /** The requests that the current call has completed, and that no op waits for yet. */
    private final List<Long> due = new ArrayList<>();

    /** The target whose accesses the current call has named, if it has. */
    private @Nullable Target named;

    private record Target(long window, int peer) {}

    /** The accesses of one id, for as long as Score-P keeps it. The lists have the requests that nothing has waited for. */
    private static final class Batch {
        final Target target;
        final List<Long> reads = new ArrayList<>();
        final List<Long> writes = new ArrayList<>();

        /** Whether it is that of the target's puts and atomic operations without requests, by which Score-P finds the target. */
        final boolean leads;

        /** Score-P reports an id's local completion once, though later accesses take the same id. */
        boolean reportedLocally;

        Batch(Target target, boolean leads) {
            this.target = target;
            this.leads = leads;
        }
    }

    private record Window(Communicator comm, Map<Long, Batch> open, Set<Integer> locked) {}

    WindowSteps(CallInProgress call) {
        this.call = call;
        events = call.events;
    }

    /** Takes an event on one of MPI's windows. */
    void take() {
        Window window = windows.computeIfAbsent(
                events.handle, id -> new Window(call.window(id), new HashMap<>(), new HashSet<>()));
        switch (events.kind) {
            case RMA_PUT -> access(window, OpKind.PUT, events.bytes);
            case RMA_GET -> access(window, OpKind.GET, events.bytes);
            case RMA_ATOMIC -> atomic(window);
            case RMA_COLLECTIVE_END -> {
                completeAll(window);
                call.add(Ops.barrier(window.comm));
            }
            case RMA_GROUP_SYNC -> synchronise(window);
            case RMA_REQUEST_LOCK, RMA_ACQUIRE_LOCK -> lock(window);
            case RMA_RELEASE_LOCK -> unlock(window);
            default -> completion(window);
        }
    }

    private void access(Window window, OpKind kind, long bytes) {
        Op op = Ops.message(kind, window.comm, peer(window), 0, call.checked(bytes));
        op.request = call.newRequest();
        call.add(op);
        Target target = new Target(events.handle, op.peer);
        boolean leads = events.kind != Events.Kind.RMA_GET && call.region != Region.REQUESTED_ACCESS;
        Batch batch = window.open.computeIfAbsent(events.request, id -> new Batch(target, leads));
        (kind == OpKind.GET ? batch.reads : batch.writes).add(op.request);
    }

    private void atomic(Window window) {
        boolean oneElement = call.region == Region.ONE_ELEMENT;
        if (!oneElement && call.archive.countsElementsOfAtomics()) {
            call.refuse(
                    "accumulates count a byte for each element, since Score-P before 8.2 does not record their sizes",
                    "Record with a later Score-P, or with `orrery trace record`.");
        }
        if (events.operation == ACCUMULATE || (!oneElement && events.bytes != 0)) {
            access(window, OpKind.PUT, events.bytes);
        }
        if (events.operation != ACCUMULATE) {
            access(window, OpKind.GET, events.received);
        }
    }

    private void completion(Window window) {
        Batch batch = window.open.get(events.request);
        // Score-P reports the rank's own accesses as complete where it only waits for those of others.
        if (batch == null || call.region == Region.EXPOSURE_END) {
            return;
        }
        named = batch.target;
        batch.reportedLocally = true;
        complete(batch.reads);
        if (events.kind == Events.Kind.RMA_OP_COMPLETE_REMOTE) {
            complete(batch.writes);
            window.open.remove(events.request);
        }
    }

    private void complete(List<Long> requests) {
        due.addAll(requests);
        requests.clear();
    }

    private void completeAll(Window window) {
        for (Batch batch : window.open.values()) {
            complete(batch.reads);
            complete(batch.writes);
        }
        window.open.clear();
        awaitDue();
    }

    private void awaitDue() {
        if (!due.isEmpty()) {
            call.add(Ops.waitAll(due.stream().mapToLong(key -> key).sorted().toArray()));
            due.clear();
        }
    }

    private void synchronise(Window window) {
        switch (call.region) {
            case EXPOSURE -> signal(window, OpKind.ISEND, POSTED);
            case EPOCH -> signal(window, OpKind.RECV, POSTED);
            case EPOCH_END -> {
                completeAll(window);
                signal(window, OpKind.ISEND, COMPLETED);
            }
            case EXPOSURE_END -> {
                if (events.synchronises) {
                    signal(window, OpKind.RECV, COMPLETED);
                } else {
                    call.note("tests that found nothing are left out");
                }
            }
            default -> call.refuse("synchronisations of groups outside MPI's calls for that are left out", "");
        }
    }

    private void signal(Window window, OpKind kind, int tag) {
        Definitions.Group group = call.archive.definitions().groupOfRanks(events.group);
        int[] members = group == null ? null : group.members();
        if (members == null || IntStream.of(members).anyMatch(member -> window.comm.indexOf(member) < 0)) {
            throw call.damaged("group " + events.group + " is no group of its window's ranks");
        }
        for (int member : members) {
            call.add(Ops.message(kind, window.comm, window.comm.indexOf(member), tag, 0));
        }
    }

    private void lock(Window window) {
        if (hasOneTarget() && window.locked.add(peer(window))) {
            Op op = Ops.message(OpKind.LOCK, window.comm, peer(window), 0, 0);
            op.exclusive = events.exclusive;
            call.add(op);
        }
    }

    private void unlock(Window window) {
        if (hasOneTarget()) {
            int peer = peer(window);
            for (Batch batch : window.open.values()) {
                if (batch.target.peer == peer) {
                    complete(batch.reads);
                    complete(batch.writes);
                }
            }
        } else if (events.peer < 0) {
            completeAll(window);
        }
        awaitDue();
        if (hasOneTarget() && window.locked.remove(peer(window))) {
            call.add(Ops.message(OpKind.UNLOCK, window.comm, peer(window), 0, 0));
        }
    }

    /** A lock on all ranks has no target, and one on the null process has a negative number as 32 bits. */
    private boolean hasOneTarget() {
        return events.peer >= 0 && events.peer <= Integer.MAX_VALUE;
    }

    private int peer(Window window) {
        return call.target(events.handle, events.peer, window.comm);
    }

    /** Returns the requests that the call which ends here still has to wait for. */
    List<Long> endCall() {
        if (call.region == Region.LOCAL_FLUSH || call.region == Region.LOCAL_FLUSH_ALL || call.region == Region.FLUSH) {
            flushUnreported();
        }
        named = null;
        if (due.isEmpty()) {
            return List.of();
        }
        List<Long> requests = due.stream().sorted().toList();
        due.clear();
        return requests;
    }

    /** Completes what this flush may have been for without a word from Score-P. Programs seldom flush where nothing is open. */
    private void flushUnreported() {
        Target known = named;
        boolean local = call.region != Region.FLUSH;
        boolean ofOneTarget = call.region != Region.LOCAL_FLUSH_ALL;
        if (known != null && !local) {
            return;
        }
        Set<Target> guessed = new HashSet<>();
        for (Window window : windows.values()) {
            Set<Target> hidden = known == null && ofOneTarget ? hiddenTargets(window) : Set.of();
            for (Batch batch : window.open.values()) {
                boolean mayBeMeant = known == null
                        || (ofOneTarget ? known.equals(batch.target) : known.window == batch.target.window);
                if (hidden.contains(batch.target) || (local && mayBeMeant && batch.reportedLocally)) {
                    int before = due.size();
                    complete(batch.reads);
                    if (!local) {
                        complete(batch.writes);
                    }
                    if (due.size() > before) {
                        guessed.add(batch.target);
                    }
                }
            }
        }
        if (ofOneTarget && guessed.size() > 1) {
            call.note("flushes whose target the archive lacks wait for each target that they may have been for");
        }
    }

    /** Score-P's search for a target's accesses stops at those of a lower one, unless the target has a leading batch. */
    private static Set<Target> hiddenTargets(Window window) {
        int lowest = window.open.values().stream()
                .mapToInt(batch -> batch.target.peer)
                .min()
                .orElse(0);
        Set<Target> hidden = new HashSet<>();
        window.open.values().stream()
                .filter(batch -> batch.target.peer > lowest)
                .forEach(batch -> hidden.add(batch.target));
        window.open.values().stream().filter(batch -> batch.leads).forEach(batch -> hidden.remove(batch.target));
        return hidden;
    }
}
