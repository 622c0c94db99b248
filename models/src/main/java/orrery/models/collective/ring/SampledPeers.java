package orrery.models.collective.ring;

import orrery.models.collective.Algorithm;
import orrery.models.collective.CollectiveCall;

/**
 * A throttled all-to-all in aggregate: a few full rounds of peers from all over the communicator, each of which stands for many.
 * Sampling the algorithm's own rounds would not do, since the last has fewer peers than the others.
 *
 * @param samples how many rounds there are
 */
public record SampledPeers(Scattered throttled, int samples) implements Algorithm {
    @Override
    public int rounds(CollectiveCall call) {
        return samples;
    }

    @Override
    public void post(CollectiveCall call, int round) {
        // Where a node holds consecutive ranks, no sampled peer shares it. Copies among those hide behind the network's
        // transfers.
        int near = call.consecutiveOnNode();
        int distances = call.ranks - 2 * near + 1;
        int peers = Math.min(throttled.peersPerRound(), distances / samples);
        double share = (double) distances / samples;
        int first = near + (int) (round * share + (share - peers) / 2);
        double outer = call.repeats;
        call.repeats = outer * (call.ranks - near) / ((double) samples * peers);
        Scattered.exchange(call, first, first + peers);
        call.repeats = outer;
    }
}
