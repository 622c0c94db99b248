package orrery.traces.read.otf2;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.otf2.archive.Archive;
import orrery.traces.read.otf2.archive.Events;

/** The outermost MPI function that one rank is in, and what has happened in it. */
final class CallInProgress {
    private static final long MOST_BYTES = 1_000_000_000_000_000L;

    /** Other requests have the number of their event as a key, which never comes this far. */
    private static final long FIRST_OWN_REQUEST = 1L << 48;

    final int rank;
    final Events events;
    final Archive archive;
    final ArchiveCommunicators communicators;
    final List<PendingStep> steps = new ArrayList<>();

    /** The keys of the requests that it waits for, after its steps. */
    final List<Long> waited = new ArrayList<>();

    Region region = Region.LOCAL;
    String regionName = "";

    private final Omissions omissions;
    private final Path file;
    private long nextRequest = FIRST_OWN_REQUEST;

    CallInProgress(int rank, Events events, Archive archive, ArchiveCommunicators communicators, Omissions omissions) {
        this.rank = rank;
        this.events = events;
        this.archive = archive;
        this.communicators = communicators;
        this.omissions = omissions;
        file = archive.eventFile(archive.definitions().ranks().get(rank));
    }

    void add(Op op) {
        PendingStep step = new PendingStep(op.kind, events.number);
        step.op = op;
        steps.add(step);
    }

    long newRequest() {
        return nextRequest++;
    }

    Communicator communicator(long comm) {
        return communicators.require(comm, rank, this::damaged);
    }

    /** The communicator that stands for a window, which is a copy of the one that it was made on. */
    Communicator window(long window) {
        return communicators.window(
                window, rank, communicator(archive.definitions().communicatorOfWindow(window)));
    }

    int target(long window, long peer, Communicator comm) {
        int index = communicators.index(archive.definitions().communicatorOfWindow(window), peer, comm, rank);
        if (index < 0) {
            throw damaged("window " + window + " has no rank " + peer);
        }
        return index;
    }

    static boolean isSize(long bytes) {
        return bytes >= 0 && bytes <= MOST_BYTES;
    }

    long checked(long bytes) {
        if (!isSize(bytes)) {
            throw damaged("a size is undefined, or more than a petabyte");
        }
        return bytes;
    }

    void note(String what) {
        omissions.note(what, here());
    }

    void refuse(String what, String remedy) {
        omissions.refuse(what, here(), remedy);
    }

    InputException damaged(String cause) {
        return damaged(here(), cause);
    }

    static InputException damaged(Location where, String cause) {
        return new InputException(where, cause, "The archive is damaged, or its files are from different runs.");
    }

    Location here() {
        return new Location(file.toString(), events.number);
    }
}
