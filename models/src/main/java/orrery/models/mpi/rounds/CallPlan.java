package orrery.models.mpi.rounds;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.models.collective.Algorithm;
import orrery.models.collective.CollectiveCall;
import orrery.models.collective.NodeLayout;
import orrery.models.collective.catalog.CallShape;
import orrery.models.collective.doubling.BruckAlltoall;
import orrery.models.transport.TrafficPattern;

/** How one kind of collective call runs on a communicator. All its members share it, and so do later calls of the same kind. */
final class CallPlan {
    final Communicator comm;
    final NodeLayout layout;
    final Algorithm algorithm;

    /** What multiplies every cost of the call. */
    final double scale;

    private final Collective collective;
    private final long bytes;
    private final long @Nullable [] sizes;
    private final CallShape shape;
    private long @Nullable [] sums;
    private final List<TrafficPattern> patterns = new ArrayList<>();

    CallPlan(Op op, NodeLayout layout, CallShape shape, Algorithm algorithm, double scale) {
        comm = op.comm;
        this.layout = layout;
        this.shape = shape;
        this.algorithm = algorithm;
        this.scale = scale;
        collective = op.collective;
        bytes = op.bytes;
        sizes = op.sizes;
    }

    /** Whether another call can use it too. Arrays are never changed, so the same array means the same sizes. */
    boolean suits(Op op) {
        return collective == op.collective && bytes == op.bytes && (collective.hasOneSize() || sizes == op.sizes);
    }

    /** The running sums of the blocks, which all members know alike where an algorithm asks for them. */
    long[] sums(long[] blocks) {
        if (sums == null) {
            sums = CollectiveCall.sums(blocks);
        }
        return sums;
    }

    /** The bytes of a member's buffers. */
    long workingSet(Op op, int member) {
        return switch (collective) {
            case BARRIER, GATHER, GATHERV, SCATTER, SCATTERV -> 0;
            case BCAST -> bytes;
            // Beside its input and its result, a reduction has a buffer for what it receives.
            case REDUCE, ALLREDUCE, SCAN, EXSCAN -> 3 * bytes;
            case ALLGATHER, ALLGATHERV, REDUCE_SCATTER -> shape.total();
            // It is rounded so that the members have few patterns among them.
            case ALLTOALL, ALLTOALLV ->
                collective == Collective.ALLTOALL
                        ? 2 * shape.total()
                        : 2 * Long.highestOneBit(CollectiveBuffers.sent(op, member) / 2 * 3);
        };
    }

    /** Among how many nodes all send to all. A sparse exchange counts the nodes that its peers would fill. */
    int nodesExchanging(Op op) {
        // Bruck's rounds are a few shifts, and measured ones lose nothing as the nodes grow in number.
        if (algorithm instanceof BruckAlltoall) {
            return 0;
        }
        if (collective != Collective.ALLTOALLV) {
            return collective == Collective.ALLTOALL ? shape.nodes() : 0;
        }
        if (op.sizes == null) {
            return op.bytes > 0 ? shape.nodes() : 0;
        }
        int peers = 0;
        for (long size : op.sizes) {
            peers += size > 0 ? 1 : 0;
        }
        return Math.min(shape.nodes(), (peers + shape.widest() - 1) / shape.widest());
    }

    /** The one object for such traffic, so that the costs of its messages are found again. */
    TrafficPattern traffic(double repeats, long workingSet, int nodes, boolean reduces, boolean buffered) {
        for (int i = patterns.size() - 1; i >= 0; i--) {
            TrafficPattern known = patterns.get(i);
            if (known.repeats() == repeats
                    && known.workingSet() == workingSet
                    && known.nodes() == nodes
                    && known.reduces() == reduces
                    && known.buffered() == buffered) {
                return known;
            }
        }
        patterns.add(new TrafficPattern(repeats, workingSet, nodes, reduces, buffered));
        return patterns.get(patterns.size() - 1);
    }
}
