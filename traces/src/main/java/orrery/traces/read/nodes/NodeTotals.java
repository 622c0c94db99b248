package orrery.traces.read.nodes;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import orrery.language.ops.Collective;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;

/**
 * Finds a call of one rank that is as large as all the blocks of a gather or a scatter within its node. It most likely
 * carries them on, so on other nodes it would have another size, or be another rank's.
 */
final class NodeTotals {
    private static final Set<Collective> OF_BLOCKS =
            EnumSet.of(Collective.GATHER, Collective.SCATTER, Collective.ALLGATHER);

    /** Smaller sizes are often equal by chance, and cost little more than an empty message. */
    private static final long LEAST_BYTES = 1024;

    private final Set<Long> totals = new HashSet<>();
    private final Map<Long, Long> firstLineOfSize = new HashMap<>();

    void add(Op op, boolean withinNode) {
        if (!withinNode && hasSize(op.kind) && op.bytes >= LEAST_BYTES) {
            firstLineOfSize.putIfAbsent(op.bytes, op.line);
        } else if (withinNode && op.kind == OpKind.COLLECTIVE && OF_BLOCKS.contains(op.collective)) {
            totals.add(op.bytes * op.comm.size());
        }
    }

    private static boolean hasSize(OpKind kind) {
        return kind.hasBuffer() || kind.opensRequest() || kind == OpKind.FILE_READ || kind == OpKind.FILE_WRITE;
    }

    /** The line of the first such call. */
    OptionalLong firstUse() {
        return firstLineOfSize.entrySet().stream()
                .filter(size -> totals.contains(size.getKey()))
                .mapToLong(Map.Entry::getValue)
                .min();
    }
}
