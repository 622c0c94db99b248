package orrery.models.mpi.message;

import org.jspecify.annotations.Nullable;
import orrery.models.mpi.cost.Arrivals;
import orrery.models.rank.Rank;
import orrery.models.rank.Resource;
import orrery.models.rank.Trail;

/** Requests that are waited for together, and the time at which that wait ends. */
public abstract class Wait implements Waiter {

    private @Nullable Request first;
    private int unknown;
    private boolean parked;

    /** The times of all the requests have become known. */
    abstract void allKnown();

    public final void add(Request request) {
        request.next = first;
        first = request;
        if (!request.isKnown()) {
            request.waiter = this;
            unknown++;
        }
    }

    @Override
    public final void known(Request request) {
        if (--unknown == 0 && parked) {
            parked = false;
            allKnown();
        }
    }

    /** Returns whether some time is still unknown. If so, {@link #allKnown} will be called. */
    final boolean park() {
        parked = unknown > 0;
        return parked;
    }

    /** The newest request; the others follow it. */
    final @Nullable Request first() {
        return first;
    }

    /** When a wait that starts at {@code time} ends. It leaves the details in {@code arrivals}. */
    final long end(long time, Arrivals arrivals) {
        if (first != null && first.owner.messaging.intake != null) {
            first.owner.messaging.intake.queue(first);
        }
        arrivals.begin(time);
        for (Request request = first; request != null; request = request.next) {
            arrivals.add(request.doneAt, request.readyAt(), request.overhead(), request.peerPostedAt);
        }
        return arrivals.end();
    }

    /** The work that held a wait from {@code start} to {@code end}; null if nothing did, or no path is wanted. */
    final @Nullable Trail cause(int phase, long start, long end) {
        if (first == null || first.trail == null) {
            return null;
        }
        Request last = first;
        for (Request request = first; request != null; request = request.next) {
            last = request.doneAt > last.doneAt ? request : last;
        }
        if (last.doneAt <= start || last.trail == null) {
            return null;
        }
        Rank rank = last.owner.rank;
        Resource path = last.peer == Endpoint.FILE_SYSTEM
                ? Resource.FILE_SYSTEM
                : last.owner.messaging.costs.shareNode(rank.index(), last.peer)
                        ? Resource.SHARED_MEMORY
                        : Resource.NETWORK;
        return last.trail.then(phase, path, last.doneAt).then(phase, Resource.MPI_OVERHEAD, end);
    }

    /** Returns the requests to the pool. */
    final void clear(Messaging messaging) {
        Request request = first;
        first = null;
        while (request != null) {
            Request next = request.next;
            messaging.close(request);
            request = next;
        }
    }
}
