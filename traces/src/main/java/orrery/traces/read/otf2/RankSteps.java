package orrery.traces.read.otf2;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.traces.read.otf2.archive.Events;

/**
 * Turns one rank's events into steps. Computing is the time outside MPI's communicating functions, from the end of MPI_Init
 * to the start of MPI_Finalize. OTF2 describes a receive only when it completes, so steps are held back until then.
 */
final class RankSteps {
    private static final Set<Events.Kind> TRANSFERS =
            EnumSet.of(Events.Kind.RMA_PUT, Events.Kind.RMA_GET, Events.Kind.RMA_ATOMIC);

    private final CallInProgress call;
    private final Events events;
    private final Scout scout;
    private final Function<String, Region> regions;
    private final WindowSteps windows;
    private final FileSteps files;

    private final Deque<PendingStep> ready = new ArrayDeque<>();
    private final Map<Long, PendingStep> started = new HashMap<>();
    private @Nullable Map<Long, Optional<CommunicationEvent>> farEnds;

    /** How many functions deep the rank is in MPI, and whether the outermost has had an event of its own. */
    private int depth;

    private boolean communicated;

    /** The communicator that the current call has made, if the archive says so. */
    private @Nullable Long created;

    private boolean inCollective;
    private boolean measuring = true;
    private boolean finalised;
    private boolean ended;
    private long clock;
    private long computed;
    private long start;
    private long stop;

    RankSteps(CallInProgress call, Scout scout, Function<String, Region> regions) {
        this.call = call;
        this.scout = scout;
        this.regions = regions;
        events = call.events;
        windows = new WindowSteps(call);
        files = new FileSteps(call);
    }

    CallInProgress call() {
        return call;
    }

    /** Ticks from the first step to the last one read. */
    long span() {
        return stop - start;
    }

    /** Null at the end. */
    @Nullable
    PendingStep next() {
        while (!ended && (ready.isEmpty() || isHeld(ready.getFirst()))) {
            if (events.next()) {
                advanceClock();
                take();
            } else {
                finish();
            }
        }
        return ready.poll();
    }

    private boolean isHeld(PendingStep step) {
        if (step.open && farEnds == null && events.number - step.number >= Scout.NEAR) {
            farEnds = scout.farEnds(call.rank);
        }
        if (step.open && farEnds != null && farEnds.containsKey(step.number)) {
            step.end(farEnds.get(step.number));
        }
        return step.open;
    }

    private void advanceClock() {
        if (events.number == 1) {
            clock = events.time;
            start = clock;
        }
        if (events.time > clock) {
            computed += depth == 0 && !inCollective && measuring && !finalised ? events.time - clock : 0;
            clock = events.time;
        }
        stop = finalised ? stop : clock;
    }

    private void take() {
        switch (events.kind) {
            case ENTER, CALLING_CONTEXT_ENTER -> enter();
            case LEAVE, CALLING_CONTEXT_LEAVE -> {
                if (depth > 0 && --depth == 0) {
                    leave();
                }
            }
            // The tracer's own writing is no part of the program.
            case BUFFER_FLUSH -> clock = Math.max(clock, events.flushEnd);
            case MEASUREMENT_ON_OFF -> {
                measuring = events.measuring;
                if (!measuring) {
                    call.note("stretches in which measurement was switched off are left out");
                }
            }
            case MPI_COLLECTIVE_BEGIN -> inCollective = true;
            case MPI_REQUEST_TEST -> call.note("tests that found nothing are left out");
            case COMM_CREATE -> {
                created = events.comm;
                call.communicators.made(events.comm, call.rank, call.region, call.here());
            }
            default -> {
                if (events.communicates()) {
                    communicate();
                } else {
                    takeAccess();
                }
            }
        }
    }

    private void takeAccess() {
        if (events.isOnWindow()) {
            communicated = true;
            windows.take();
        } else if (events.isOnFile()) {
            files.take(call.archive.definitions().communicatorOfFile(events.handle));
        } else {
            if (TRANSFERS.contains(events.kind) && call.region != Region.UNRECORDED) {
                call.refuse("one-sided transfers on windows that are not MPI's are left out", "");
            }
            return;
        }
        if (depth == 0) {
            release();
        }
    }

    private void enter() {
        if (depth > 0) {
            depth++;
            return;
        }
        call.region = regions.apply(events.region);
        if (call.region != Region.LOCAL) {
            depth = 1;
            call.regionName = events.region;
            communicated = false;
            created = null;
        }
        if (call.region == Region.FINALIZE) {
            flushCompute();
            finalised = true;
        }
    }

    private void leave() {
        switch (call.region) {
            case INIT -> {
                computed = 0;
                start = clock;
            }
            case COLLECTIVE, NEIGHBOURHOOD, WINDOW, EXPOSURE, EXPOSURE_END, EPOCH, EPOCH_END -> {
                if (!communicated) {
                    refuseUnrecorded();
                }
            }
            case UNRECORDED -> refuseUnrecorded();
            case NODE_COMMUNICATOR -> {
                if (created == null) {
                    call.note(
                            "the communicators of nodes, which Score-P before 8 does not name, keep the recording's ranks");
                }
            }
            case UNMODELLED -> call.refuse(call.regionName + " calls are left out, with their time", "");
            case PROBE -> call.note("probes wait in the receive that follows them instead");
            default -> {}
        }
        if (call.region.makesCommunicator() && !communicated) {
            leaveUnnamedCreation();
        }
        files.endCall();
        release();
        call.region = Region.LOCAL;
    }

    private void refuseUnrecorded() {
        call.refuse(
                call.regionName + " calls, whose sizes and communicators the archive lacks, are left out",
                "`orrery trace record` keeps them, and so may a later Score-P.");
    }

    /** A tracer that does not know inter-communicators takes the other group's ranks for the rank's own. */
    private void leaveUnnamedCreation() {
        if (call.regionName.toLowerCase(Locale.ROOT).contains("intercomm_create")) {
            refuseUnrecorded();
        } else {
            call.note(call.regionName + " calls, whose communicators the archive lacks, take no time");
        }
    }

    private void communicate() {
        communicated = true;
        if (depth == 0 && events.kind == Events.Kind.MPI_RECV) {
            call.note("receives lie outside any MPI function, so their waiting counts as computing");
        }
        if (events.startsRequest()) {
            startRequest();
        } else if (events.endsRequest()) {
            endRequest();
        } else if (events.kind == Events.Kind.MPI_COLLECTIVE_END) {
            inCollective = false;
            if (call.region != Region.UNMODELLED && call.region != Region.INIT && call.region != Region.FINALIZE) {
                events.comm = call.region == Region.OWN_COMMUNICATOR && created != null ? created : events.comm;
                add(OpKind.COLLECTIVE);
            }
        } else if (events.kind == Events.Kind.MPI_RECV) {
            if (call.region == Region.WAIT || call.region == Region.WAIT_ALL) {
                call.note("receives are posted at their waits, since the archive lacks their requests");
            }
            add(OpKind.RECV);
        } else {
            add(call.region == Region.BUFFERED || call.region == Region.NON_BLOCKING_SEND ? OpKind.ISEND : OpKind.SEND);
        }
        if (depth == 0) {
            release();
        }
    }

    private PendingStep add(OpKind kind) {
        PendingStep step = new PendingStep(kind, events.number);
        step.event = CommunicationEvent.of(events);
        step.region = call.region;
        call.steps.add(step);
        return step;
    }

    private void startRequest() {
        PendingStep step = add(
                switch (events.kind) {
                    case MPI_ISEND -> OpKind.ISEND;
                    case MPI_IRECV_REQUEST -> OpKind.IRECV;
                    default -> OpKind.ICOLLECTIVE;
                });
        step.request = call.region == Region.BUFFERED ? Op.UNNAMED : events.number;
        step.open = true;
        PendingStep abandoned = started.put(events.request, step);
        if (abandoned != null) {
            abandoned.end(Optional.empty());
        }
    }

    private void endRequest() {
        PendingStep step = started.remove(events.request);
        if (step == null) {
            if (events.kind == Events.Kind.MPI_IRECV) {
                call.note("receives are posted at their waits, since the archive lacks their requests");
                add(OpKind.RECV);
            } else if (events.kind == Events.Kind.NON_BLOCKING_COLLECTIVE_COMPLETE) {
                call.refuse("non-blocking collectives whose start the archive lacks are left out", "");
            }
            return;
        }
        step.end(Optional.of(CommunicationEvent.of(events)));
        // Score-P also ends a send when the program frees its request.
        if (!step.cancelled && step.request != Op.UNNAMED && call.region != Region.FREE) {
            call.waited.add(step.request);
        }
    }

    /** Passes on the steps of one MPI call. A send and a receive in the same call happen together. */
    private void release() {
        call.waited.addAll(windows.endCall());
        if (call.steps.isEmpty() && call.waited.isEmpty()) {
            return;
        }
        flushCompute();
        if (call.steps.size() == 2) {
            call.steps.sort(Comparator.comparing(step -> step.kind == OpKind.RECV));
            if (call.steps.get(0).kind == OpKind.SEND && call.steps.get(1).kind == OpKind.RECV) {
                call.steps.get(0).kind = OpKind.SENDRECV;
                call.steps.get(0).receive = call.steps.remove(1).event;
            }
        }
        ready.addAll(call.steps);
        call.steps.clear();
        if (!call.waited.isEmpty()) {
            PendingStep wait = new PendingStep(
                    call.waited.size() > 1 || call.region.waitsForAll() ? OpKind.WAITALL : OpKind.WAIT, events.number);
            wait.request = call.waited.get(0);
            wait.requests = call.waited.stream().mapToLong(Long::longValue).toArray();
            ready.add(wait);
            call.waited.clear();
        }
    }

    private void flushCompute() {
        if (computed != 0) {
            PendingStep step = new PendingStep(OpKind.COMPUTE, events.number);
            step.ticks = computed;
            ready.add(step);
            computed = 0;
        }
    }

    private void finish() {
        ended = true;
        if (depth > 0 && !finalised && measuring) {
            throw new InputException(
                    call.here(),
                    "the trace is truncated: rank " + call.rank + " ends inside " + call.regionName,
                    "The program stopped early. Record it again.");
        }
        release();
        flushCompute();
        started.values().forEach(step -> step.end(Optional.empty()));
    }
}
