package orrery.models.transport;

import orrery.core.engine.Event;
import orrery.core.engine.Pool;
import orrery.core.engine.Scheduler;
import orrery.core.engine.Time;
import orrery.core.resource.FairShare;
import orrery.core.resource.Flow;
import orrery.models.transport.bulk.BulkTransfer;

/** Runs transfers on shared links, and reuses the objects of those that have ended. */
public final class Transfers {
    private final Scheduler scheduler;
    private final FairShare solver;
    private final Pool<Transfer> pool = new Pool<>(Transfer::new);

    public Transfers(Scheduler scheduler, FairShare solver) {
        this.scheduler = scheduler;
        this.solver = solver;
    }

    /** A flow for the caller to route and then {@link #start}. */
    public Flow open(Arrival arrival) {
        Transfer transfer = pool.take();
        transfer.arrival = arrival;
        return transfer;
    }

    /** {@code ceiling} is the most that this message can move in a second. */
    public void start(Flow flow, long time, double bytes, double ceiling) {
        solver.startAt(time, flow, bytes, ceiling);
    }

    /** A transfer over many links, which begins {@code delay} picoseconds from now and takes so many {@code seconds} at least. */
    BulkTransfer openBulk(long delay, double seconds, Event done) {
        return new BulkTransfer(scheduler, solver, Time.plus(scheduler.now(), delay), seconds, done);
    }

    private final class Transfer extends Flow {
        private final int number;
        Arrival arrival = time -> {};

        Transfer(int number) {
            this.number = number;
        }

        @Override
        protected boolean mayReserve() {
            return true;
        }

        @Override
        protected void finished() {
            pool.release(number);
            arrival.arrived(scheduler.now());
        }
    }

    long now() {
        return scheduler.now();
    }
}
