package orrery.models.collective.ring;

import orrery.models.collective.Algorithm;
import orrery.models.collective.CollectiveCall;

/** An all-to-all that posts the messages of many peers at once. It skips empty ones where both ends know of them. */
public record Scattered(int peersPerRound) implements Algorithm {
    /** With the default of MPICH's MPIR_CVAR_ALLTOALL_THROTTLE. */
    public static final Scattered THROTTLED = new Scattered(32);

    @Override
    public int rounds(CollectiveCall call) {
        return (call.ranks + peersPerRound - 1) / peersPerRound;
    }

    @Override
    public void post(CollectiveCall call, int round) {
        exchange(call, Math.max(1, round * peersPerRound), Math.min(call.ranks, (round + 1) * peersPerRound));
    }

    /** Posts the messages of the peers at the distances from {@code first} up to {@code end}. */
    static void exchange(CollectiveCall call, int first, int end) {
        long[] expected = call.receiveSizes;
        for (int distance = first; distance < end; distance++) {
            int from = call.around(call.me, distance);
            if (expected == null || expected[from] > 0) {
                call.receive(from);
            }
        }
        for (int distance = first; distance < end; distance++) {
            int to = call.around(call.me, -distance);
            if (expected == null || call.block(to) > 0) {
                call.send(to, call.block(to));
            }
        }
    }
}
