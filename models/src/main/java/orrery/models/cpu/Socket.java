package orrery.models.cpu;

import orrery.core.engine.Time;
import orrery.core.resource.FairShare;
import orrery.core.resource.Flow;
import orrery.core.resource.SharedResource;

/** The cores of one socket, which all slow down as more of them are busy, and their memory bus. */
final class Socket {
    private final MemoryBusSpec spec;
    private final FairShare solver;
    private final SharedResource cores = SharedResource.varying(1);
    private final SharedResource bus;
    private int busy;

    Socket(MemoryBusSpec spec, FairShare solver) {
        this.spec = spec;
        this.solver = solver;
        bus = new SharedResource(spec.bandwidth());
    }

    /** Keeps some cores busy for what takes {@code time} picoseconds on a quiet socket. The caller must {@link #leave}. */
    void enter(Flow flow, int threads, long time) {
        occupy(threads);
        flow.cross(cores);
        solver.start(flow, Time.toSeconds((double) time), threads, 1);
    }

    void leave(int threads) {
        occupy(-threads);
    }

    /** Moves so many bytes for each thread, no faster than the step would use them. Threads get equal shares. */
    void stream(Flow flow, int threads, double bytes, long time) {
        flow.cross(bus);
        solver.start(flow, bytes, threads, Math.min(spec.coreBandwidth(), bytes / Time.toSeconds((double) time)));
    }

    private void occupy(int threads) {
        busy += threads;
        solver.setCapacity(cores, busy / (1 + spec.slowdown() * Math.max(0, busy - spec.freeCores())));
    }
}
