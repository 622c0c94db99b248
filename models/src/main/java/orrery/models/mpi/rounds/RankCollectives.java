package orrery.models.mpi.rounds;

import orrery.language.ops.Op;
import orrery.models.mpi.message.EarlyArrivals;
import orrery.models.mpi.message.Endpoint;
import orrery.models.mpi.message.GpuBuffers;
import orrery.models.mpi.message.Request;
import orrery.models.mpi.message.Wait;
import orrery.models.rank.Activity;
import orrery.models.rank.Rank;

/** One rank's collective calls. After starting a blocking one, the rank posts its rounds on its own time, and waits for each in turn. */
public final class RankCollectives extends CollectiveRun {

    /** Until when the rank was last busy in the blocking collective, before it began to wait. */
    private long busyUntil;

    public RankCollectives(JobCollectives job, Endpoint owner) {
        super(job, owner);
    }

    /** Returns false if the rank is blocked until it is resumed, with the whole collective behind it. */
    public boolean start(Op op) {
        int place = owner.beginCollective(op);
        Lockstep lockstep = job.lockstep(op);
        if (lockstep != null) {
            CallPlan plan = job.order(op.comm).join(owner, op, place).plan();
            lockstep.join(op, plan, place, owner.rank().clock());
            return false;
        }
        begin(op, place);
        busyUntil = owner.rank().clock();
        GpuBuffers gpu = owner.gpu();
        if (gpu != null && op.gpuBuffer) {
            gpu.noteArrived(CollectiveBuffers.received(op, place));
        }
        return true;
    }

    /** {@code afterwards} is the time that the reduction's arithmetic takes. */
    public void startInBackground(Op op, long afterwards) {
        int place = owner.beginCollective(op);
        Request handle = owner.newHandle(op.gpuBuffer ? CollectiveBuffers.received(op, place) : 0);
        owner.keep(handle, op.request);
        BackgroundCollective run = new BackgroundCollective(job, owner, handle, afterwards);
        run.begin(op, place);
        run.fire();
    }

    /**
     * Posts the next round. Where that depends on which messages have arrived, it returns false until the scheduler, whose time is
     * {@code now}, has reached the rank's clock.
     */
    public boolean postRound(long now) {

        Rank rank = owner.rank();
        EarlyArrivals early = exchangesAmongNodes() ? job.messaging.earlyArrivals() : null;
        if (early != null && rank.clock() <= now) {
            long paid = Math.min(owner.blocking().paid(), rank.clock() - busyUntil);
            rank.spendUntil(Activity.COMMUNICATING, early.takeIn(owner.index(), busyUntil, paid, rank.clock()));
            busyUntil = rank.clock();
        }
        if (early != null && rank.clock() > now) {
            return false;
        }
        postRound();
        busyUntil = rank.clock();
        return true;
    }

    @Override
    Wait waiting() {
        return owner.blocking();
    }

    @Override
    long clock() {
        return owner.rank().clock();
    }

    @Override
    void spendUntil(long time) {
        owner.rank().spendUntil(Activity.COMMUNICATING, time);
    }
}
