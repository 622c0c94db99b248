package orrery.models.collective.catalog;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.language.ops.Op;

/**
 * What all members know of a call, and so what an algorithm can be chosen by.
 *
 * @param bytes the buffer, or one rank's block; the mean where the blocks differ
 * @param total the blocks of all ranks
 * @param uneven each rank's block if they differ and all members know them; otherwise null
 * @param sampled whether an algorithm with ranks x ranks messages may be simulated from a sample of its rounds
 * @param widest the most ranks on one node
 * @param stage whether it is the part of a two-level collective that runs inside a node
 */
@SuppressWarnings("ArrayRecordComponent") // The sizes are those of an op, which never changes them.
public record CallShape(
        int ranks,
        long bytes,
        long total,
        long @Nullable [] uneven,
        boolean sampled,
        int nodes,
        int widest,
        boolean stage,
        int exactUpTo) {
    /** The shape of a call on so many nodes. Where only one member knows the blocks, they are left out. Up to {@code exactUpTo} ranks no round is left out. */
    public static CallShape of(Op op, int nodes, int widest, int exactUpTo) {
        int ranks = op.comm.size();
        long bytes = op.collective.hasOneSize() ? op.bytes : 0;
        long total = bytes * ranks;
        long[] uneven = null;
        if (op.collective == Collective.ALLGATHERV || op.collective == Collective.REDUCE_SCATTER) {
            total = op.sizes == null ? op.bytes * ranks : 0;
            for (int i = 0; op.sizes != null && i < ranks; i++) {
                total += op.sizes[i];
                uneven = op.sizes[i] == op.sizes[0] ? uneven : op.sizes;
            }
            bytes = total / ranks;
        }
        return new CallShape(
                ranks, bytes, total, uneven, ranks > exactUpTo && isRegular(op), nodes, widest, false, exactUpTo);
    }

    /** Whether the caller sends all its peers alike, which a sample of the rounds relies on. */
    private static boolean isRegular(Op op) {
        return op.collective != Collective.ALLTOALLV || (op.sizes == null && op.receiveSizes == null);
    }

    /** Whether no block is over twice the mean. A few rounds don't show how a much larger one holds up the others. */
    boolean isBalanced() {
        return uneven == null || Arrays.stream(uneven).allMatch(block -> block <= 2 * bytes);
    }

    CallShape withBytes(long size) {
        return new CallShape(ranks, size, size * ranks, null, sampled, nodes, widest, stage, exactUpTo);
    }

    CallShape insideNode(long size) {
        return new CallShape(widest, size, size * widest, null, widest > exactUpTo, 1, widest, true, exactUpTo);
    }

    CallShape amongLeaders(long size) {
        return new CallShape(nodes, size, size * nodes, null, nodes > exactUpTo, nodes, 1, false, exactUpTo);
    }

    /** The shape of a call whose ranks each have a node, and all of whose messages are wanted. */
    public static CallShape flat(Op op) {
        return of(op, op.comm.size(), 1, Integer.MAX_VALUE);
    }
}
