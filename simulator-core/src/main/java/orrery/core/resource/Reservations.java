package orrery.core.resource;

import orrery.core.engine.Time;

/**
 * A transfer whose path is free when it is announced reserves that path, and needs no event for its start: alone, it runs at the rate of
 * its narrowest resource. If another flow comes to the path before it has ended, it becomes an ordinary flow with the work that it has
 * left. While it holds a reservation, its {@code updatedAt} is its start.
 */
final class Reservations {
    private Reservations() {}

    /** Reserves the path and works out the flow's end, or returns false if the path is not free. */
    static boolean take(Flow flow, long start) {
        double rate = flow.ceiling;
        for (int i = 0; i < flow.hops; i++) {
            SharedResource resource = flow.path[i];
            if (resource.users > 0 || resource.reservedBy != null || resource.varies) {
                return false;
            }
            rate = resource.capacity < rate ? resource.capacity : rate;
        }

        for (int i = 0; i < flow.hops; i++) {
            flow.path[i].reservedBy = flow;
        }
        flow.reserved = true;
        flow.rate = rate;
        flow.updatedAt = start;
        flow.finishesAt = Time.plus(start, Time.ofPicoseconds(flow.work / rate));
        return true;
    }

    /** Books a flow that has kept its reservation to the end. */
    static void complete(Flow flow) {
        for (int i = 0; i < flow.hops; i++) {
            flow.path[i].reservedBy = null;
            flow.path[i].carried += flow.work;
        }
        flow.reserved = false;
        flow.hops = 0;
        flow.alarm = Time.NEVER;
    }

    /** Gives up a reservation, and takes the work done by {@code now} off the flow's remainder. */
    static void cancel(Flow flow, long now) {
        for (int i = 0; i < flow.hops; i++) {
            flow.path[i].reservedBy = null;
        }
        flow.reserved = false;
        flow.remaining = Math.max(0, flow.work - flow.rate * (double) Math.max(0, now - flow.updatedAt));
    }
}
