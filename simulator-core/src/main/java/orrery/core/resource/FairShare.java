package orrery.core.resource;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Event;
import orrery.core.engine.Scheduler;
import orrery.core.engine.Time;

/**
 * The max-min fair sharing of resources among flows.
 *
 * <p>Each resource has a level, and a flow runs at the lowest level on its path. Rates are max-min fair exactly when no
 * resource is overloaded and each one with a finite level is full. So after a change only the resources that break that
 * rule are levelled again, given the levels of the others, and a neighbour is visited only if the rate of a common flow
 * moved. Each pass over them fixes at least the lowest level that was still wrong, so this ends. It happens once per
 * instant.
 */
public final class FairShare {
    /** Relative differences below this are rounding. */
    static final double ROUNDING = 1e-12;

    /** From so many flows on one resource, further transfers there go into {@link Bundles}. */
    private static final int CROWD = 8;

    /** From so many changes of rate in one instant, the new alarms are {@linkplain PostponedAlarms postponed}. */
    private static final int MANY_RETIMED = 64;

    static final double UNLIMITED = Double.POSITIVE_INFINITY;

    private final Scheduler scheduler;
    private final Event settlement = this::settle;
    private final ArrayDeque<SharedResource> unsettled = new ArrayDeque<>();
    private Flow[] retimed = new Flow[16];
    private int retimedCount;
    private final Filling filling = new Filling();
    private boolean due;
    private final int crowd;
    private final int manyRetimed;

    private final PostponedAlarms postponed;
    private @Nullable Bundles bundles;

    public FairShare(Scheduler scheduler) {
        this(scheduler, CROWD, MANY_RETIMED);
    }

    /** The two thresholds change no result beyond rounding. They are for tests. */
    FairShare(Scheduler scheduler, int crowd, int manyRetimed) {
        this.scheduler = scheduler;
        this.crowd = crowd;
        this.manyRetimed = manyRetimed;
        postponed = new PostponedAlarms(this, scheduler);
    }

    /** Starts a flow that is limited only by its path, which must not be empty. */
    public void start(Flow flow, double work) {
        start(flow, work, 1, UNLIMITED);
    }

    /**
     * Starts a flow now. Flows that one resource holds back get equal rates, whatever their weights.
     *
     * @param weight how much of each resource a unit of its work uses
     * @param ceiling the work per second that it can't exceed even alone
     */
    public void start(Flow flow, double work, double weight, double ceiling) {
        prepare(flow, work, weight, ceiling);
        enter(flow);
        if (bundles != null) {
            bundles.makeWayFor(flow);
        }
        begin(flow);
    }

    /** Starts a flow of weight 1 at a time that is not in the past. */
    public void startAt(long time, Flow flow, double work, double ceiling) {
        prepare(flow, work, 1, ceiling);
        if (!flow.mayReserve() || !Reservations.take(flow, time)) {
            flow.finishesAt = time;
        }
        setAlarm(flow);
    }

    private void prepare(Flow flow, double work, double weight, double ceiling) {
        flow.solver = this;
        flow.work = work;
        flow.remaining = work;
        flow.weight = weight;
        flow.ceiling = ceiling / Time.SECOND;
        flow.started = false;
    }

    private void beginTransfer(Flow flow) {
        flow.beginning();
        if (!enter(flow)) {
            begin(flow);
            return;
        }
        if (bundles == null) {
            bundles = new Bundles(this);
        }
        flow.started = true;
        flow.alarm = Time.NEVER;
        bundles.join(flow);
    }

    /** Counts a flow on its path, and returns whether a resource there is crowded or has guests. */
    private boolean enter(Flow flow) {
        for (int i = 0; i < flow.hops; i++) {
            Flow holder = flow.path[i].reservedBy;
            if (holder != null) {
                endReservation(holder);
            }
        }
        boolean crowded = false;
        for (int i = 0; i < flow.hops; i++) {
            SharedResource resource = flow.path[i];
            resource.users++;
            if (resource.count >= crowd) {
                resource.crowded = true;
            }
            crowded |= resource.crowded || resource.guests > 0;
        }
        return crowded;
    }

    private void endReservation(Flow flow) {
        Reservations.cancel(flow, scheduler.now());
        if (flow.updatedAt < scheduler.now()) {
            beginTransfer(flow);
        } else {
            flow.finishesAt = flow.updatedAt;
            setAlarm(flow);
        }
    }

    void beginBundle(Bundle bundle) {
        bundle.solver = this;
        begin(bundle);
    }

    /** Takes the work done so far off a flow's remainder. Its end is worked out again at the end of this instant. */
    void bringUpToDate(Flow flow) {
        if (!flow.retimed) {
            long now = scheduler.now();
            double remaining = flow.remaining - flow.rate * (double) (now - flow.updatedAt);
            flow.remaining = remaining > 0 ? remaining : 0;
            flow.updatedAt = now;
            markRetimed(flow);
            requestSettlement();
        }
    }

    /** A bundle has gained or lost so much weight. */
    void reweigh(Bundle bundle, double change) {
        for (int i = 0; i < bundle.hops; i++) {
            SharedResource resource = bundle.path[i];
            resource.load += change * bundle.rate;
            if (!hasRoom(resource, 0)) {
                unsettle(resource);
            }
        }
    }

    private void begin(Flow flow) {
        flow.started = true;
        flow.alarm = Time.NEVER;
        flow.updatedAt = scheduler.now();
        double most = flow.weight * flow.ceiling;
        boolean unhindered = true;
        for (int i = 0; i < flow.hops; i++) {
            SharedResource resource = flow.path[i];
            resource.add(flow);
            if (!hasRoom(resource, most)) {
                unhindered = false;
                unsettle(resource);
            }
        }
        if (unhindered) {
            flow.rate = flow.ceiling;
            for (int i = 0; i < flow.hops; i++) {
                flow.path[i].load += most;
            }
            retime(flow);
        } else {
            flow.rate = 0;
            markRetimed(flow);
            requestSettlement();
        }
    }

    /** Whether a resource holds no flow back, and wouldn't with so much more load. */
    private static boolean hasRoom(SharedResource resource, double load) {
        return resource.level == UNLIMITED && resource.load + load <= resource.capacity * (1 + ROUNDING);
    }

    /** Takes a flow off its path before it has finished, and returns the work that it has left. */
    public double interrupt(Flow flow) {
        if (flow.bundle != null) {
            double left = requireNonNull(bundles).leave(flow);
            flow.work -= left;
            Bundles.book(flow);
            return left;
        }
        double left = Math.max(0, flow.remaining - flow.rate * (double) (scheduler.now() - flow.updatedAt));
        flow.work -= left;
        withdraw(flow);
        return left;
    }

    /** Changes the capacity of a {@linkplain SharedResource#varying varying} resource from now on, in work per second. */
    public void setCapacity(SharedResource resource, double capacity) {
        if (!resource.varies) {
            throw new IllegalArgumentException("the resource has a fixed capacity");
        }
        resource.capacity = capacity / Time.SECOND;
        unsettle(resource);
        requestSettlement();
    }

    void onAlarm(Flow flow) {
        long now = scheduler.now();
        if (flow.alarm != now) {
            return;
        }
        if (flow.reserved) {
            Reservations.complete(flow);
            flow.finished();
            return;
        }
        if (!flow.started) {
            beginTransfer(flow);
            return;
        }
        if (flow.finishesAt > now) {
            setAlarm(flow);
            return;
        }
        if (flow instanceof Bundle bundle) {
            requireNonNull(bundles).finishDue(bundle);
            return;
        }
        withdraw(flow);
        flow.finished();
    }

    void withdraw(Flow flow) {
        boolean isUser = !(flow instanceof Bundle);
        for (int i = 0; i < flow.hops; i++) {
            SharedResource resource = flow.path[i];
            resource.remove(flow);
            if (isUser) {
                resource.release();
            }
            if (resource.count == 0) {
                resource.level = UNLIMITED;
            } else if (resource.level != UNLIMITED) {
                unsettle(resource);
                requestSettlement();
            }
        }
        flow.hops = 0;
        flow.alarm = Time.NEVER;
    }

    void requestSettlement() {
        if (!due) {
            due = true;
            scheduler.atEndOfInstant(settlement);
        }
    }

    private void unsettle(SharedResource resource) {
        if (!resource.unsettled) {
            resource.unsettled = true;
            unsettled.add(resource);
        }
    }

    private void settle() {
        for (SharedResource resource = unsettled.poll(); resource != null; resource = unsettled.poll()) {
            level(resource);
            resource.unsettled = false;
        }
        boolean many = retimedCount >= manyRetimed;
        postponed.review();
        for (int i = 0; i < retimedCount; i++) {
            Flow flow = retimed[i];
            flow.retimed = false;
            if (flow.isSolved() && many) {
                estimateEnd(flow);
                postponed.add(flow);
            } else if (flow.isSolved()) {
                retime(flow);
            }
        }
        postponed.watch();
        retimedCount = 0;
        due = false;
    }

    /** An alarm that is now too early is left to fire, and is set again then. */
    private void retime(Flow flow) {
        estimateEnd(flow);
        if (flow.finishesAt < flow.alarm) {
            setAlarm(flow);
        }
    }

    private void estimateEnd(Flow flow) {
        flow.finishesAt = Time.plus(scheduler.now(), Time.ofPicoseconds(flow.remaining / flow.rate));
    }

    void setAlarm(Flow flow) {
        flow.alarm = flow.finishesAt;
        scheduler.at(flow.alarm, flow);
    }

    private void level(SharedResource resource) {
        double level = filling.levelOf(resource);
        resource.level = level;
        double load = 0;
        for (int i = 0; i < resource.count; i++) {
            Flow flow = resource.flow(i);
            double rate = filling.rate(i, level);
            if (Math.abs(rate - flow.rate) > rate * ROUNDING) {
                setRate(flow, rate, resource);
            }
            load += flow.weight * flow.rate;
        }
        resource.load = load;
    }

    private void setRate(Flow flow, double rate, SharedResource levelled) {
        bringUpToDate(flow);
        double change = flow.weight * (rate - flow.rate);
        flow.rate = rate;
        for (int i = 0; i < flow.hops; i++) {
            SharedResource other = flow.path[i];
            if (other != levelled) {
                other.load += change;
                if (!hasRoom(other, 0)) {
                    unsettle(other);
                }
            }
        }
    }

    private void markRetimed(Flow flow) {
        if (flow.retimed) {
            return;
        }
        if (retimedCount == retimed.length) {
            retimed = Arrays.copyOf(retimed, 2 * retimedCount);
        }
        flow.retimed = true;
        retimed[retimedCount++] = flow;
    }
}
