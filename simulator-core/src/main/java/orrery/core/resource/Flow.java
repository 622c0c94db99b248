package orrery.core.resource;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Event;
import orrery.core.engine.Time;

/**
 * Work that crosses shared resources. The owner names them with {@link #cross}, hands the flow to {@link
 * FairShare#start}, and may use it again from {@link #finished} on.
 */
public abstract class Flow implements Event {
    SharedResource[] path = new SharedResource[4];
    int hops;
    double work;
    double weight;
    double ceiling;
    double rate;
    double remaining;
    long updatedAt;
    long finishesAt;

    /** When its one valid event fires. Events can't be withdrawn, so any other is ignored. */
    long alarm = Time.NEVER;

    /** While it is a member of a bundle: that bundle, its place in the heap there, and the service at which it ends. */
    @Nullable
    Bundle bundle;

    int place;
    double mark;

    boolean started;
    boolean retimed;
    boolean postponed;
    boolean reserved;

    @Nullable
    FairShare solver;

    /** Adds a resource, which it doesn't cross yet, to the path of the next start. */
    public final void cross(SharedResource resource) {
        if (hops == path.length) {
            path = Arrays.copyOf(path, hops + 2);
        }
        path[hops++] = resource;
    }

    /** The work per second that it gets now. */
    public final double rate() {
        return (bundle == null ? rate : bundle.rate) * Time.SECOND;
    }

    /** Whether the solver gives it a rate of its own now. One that it noted may have ended since, or wait for a new start. */
    final boolean isSolved() {
        return hops > 0 && started && bundle == null;
    }

    /**
     * Whether a flow that is given a start time may take one of the {@link Reservations}. Its path must be whole by then, and nobody may
     * ask its resources for their flows or their load.
     */
    protected boolean mayReserve() {
        return false;
    }

    /** Called just before a flow that was given a start time begins, for one that chooses its path only then. */
    protected void beginning() {}

    /** Called when the work is done and the path is empty again. */
    protected abstract void finished();

    @Override
    public final void fire() {
        if (solver != null) {
            solver.onAlarm(this);
        }
    }
}
