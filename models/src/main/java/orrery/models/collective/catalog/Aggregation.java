package orrery.models.collective.catalog;

import orrery.models.collective.Algorithm;
import orrery.models.collective.ring.Pairwise;
import orrery.models.collective.ring.PipelinedRing;
import orrery.models.collective.ring.Sampled;
import orrery.models.collective.ring.SampledPeers;
import orrery.models.collective.ring.Scattered;

/** Sizes the sample of rounds from which an algorithm with ranks x ranks messages is simulated, where the call allows one. */
final class Aggregation {

    /** About so many messages are spent on a sample, unless it needs more to be right. */
    private static final int MESSAGES = 1 << 20;

    private static final int FEWEST_ROUNDS = 12;
    private static final int MOST_ROUNDS = 64;
    private static final int MOST_THROTTLED_ROUNDS = 4;
    private static final int WIDEST = 256;

    /** In a block of so many bytes, the latency of its hops no longer matters. */
    private static final long LATENCY_HIDDEN_FROM = 256 * 1024;

    private Aggregation() {}

    /** A block meets a link between nodes once in each node's ranks, so whole nodes are sampled to meet its latency as often. */
    static Algorithm ring(Algorithm ring, long blockBytes, CallShape shape) {
        int width = blockBytes >= LATENCY_HIDDEN_FROM ? 1 : Math.min(shape.widest(), WIDEST);
        return shape.sampled() ? new Sampled(ring, (rounds(shape) + width - 1) / width * width, false, -1) : ring;
    }

    /**
     * The first rounds stay partly within the nodes. That puts a node's ranks out of step for good, so that one's latency hides behind
     * another's bytes. The sample therefore begins with the round in which half of them do.
     */
    static Algorithm pairwise(CallShape shape) {
        return shape.sampled() && shape.isBalanced()
                ? new Sampled(new Pairwise(), rounds(shape), true, shape.widest() / 2 - 1)
                : new Pairwise();
    }

    /** A large call is sampled in throttled rounds even if the library posts all at once, which saves it little but latencies. */
    static Algorithm scattered(Scattered all, CallShape shape) {
        int rounds = Math.max(
                1, Math.min(MOST_THROTTLED_ROUNDS, MESSAGES / shape.ranks() / Scattered.THROTTLED.peersPerRound()));
        return shape.sampled() && shape.ranks() - 2 * (shape.nodes() > 1 ? shape.widest() : 1) >= rounds
                ? new Sampled(new SampledPeers(Scattered.THROTTLED, rounds), rounds, false, -1)
                : all;
    }

    /** Chunks grow beyond the library's where the ring runs in full, and would have more messages than a sample may. */
    static Algorithm pipelinedRing(long[] sizes, long chunk, CallShape shape) {
        boolean sampled = shape.sampled() && shape.isBalanced();
        long rounds = sampled ? Integer.MAX_VALUE / 2 : Math.max(shape.ranks(), MESSAGES / shape.ranks());
        Algorithm ring = new PipelinedRing(sizes, Math.max(chunk, shape.total() / rounds));
        return sampled ? ring(ring, 0, shape) : ring;
    }

    private static int rounds(CallShape shape) {
        return Math.max(FEWEST_ROUNDS, Math.min(MOST_ROUNDS, MESSAGES / shape.ranks()));
    }
}
