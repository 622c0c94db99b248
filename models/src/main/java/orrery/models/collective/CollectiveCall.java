package orrery.models.collective;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.language.ops.Op;

/**
 * One rank's call of a collective, as an algorithm sees it. A combinator changes these fields around the algorithm that it wraps,
 * and restores them afterwards.
 */
public abstract class CollectiveCall {
    /** The caller's index in the communicator. */
    public int me;

    public int ranks;
    public int root;
    public long bytes;
    public long @Nullable [] sizes;
    public long @Nullable [] receiveSizes;

    /** How many like rounds the present one stands for. All its costs are multiplied by this, so 0 makes its messages free. */
    public double repeats = 1;

    /** Whether the receiver of a message combines it with its own data. */
    public boolean reducing;

    /** Whether messages go through a buffer that the ranks of a node share, and need no matching. */
    public boolean buffered;

    /** The part of the communicator that the algorithm sees; null if it sees all. */
    Within.@Nullable Level level;

    /** While it sees a part: the caller's node in the layout, and the root in the whole communicator. */
    int node;

    int outerRoot;

    /** Takes the arguments of a new call. */
    protected final void load(Op op, int index) {
        me = index;
        ranks = op.comm.size();
        root = op.collective.hasRoot() ? op.root : 0;
        bytes = op.collective == Collective.BARRIER ? 0 : op.bytes;
        boolean varies = op.collective != Collective.BARRIER && !op.collective.hasOneSize();
        sizes = varies ? op.sizes : null;
        receiveSizes = op.collective == Collective.ALLTOALLV ? op.receiveSizes : null;
    }

    /** Makes it the same call of another member. */
    protected final void callAs(int index) {
        me = index;
    }

    /** Posts a send of this round to a member of the whole communicator. */
    protected abstract void postSend(int member, long size);

    /** Posts a receive of this round. {@code size} is {@link Op#UNKNOWN_SIZE} unless the receiver knows it. */
    protected abstract void postReceive(int member, long size);

    /** How the communicator lies over nodes. Only two-level and sampled algorithms ask. */
    protected NodeLayout layout() {
        throw new UnsupportedOperationException("this call runs flat algorithms only");
    }

    /** The most members on one node if the nodes hold runs of consecutive ones, and are several; otherwise 1. */
    public final int consecutiveOnNode() {
        NodeLayout layout = layout();
        return layout.nodes() > 1 && layout.node(0) == layout.node(1) ? layout.widest() : 1;
    }

    /** Copies so many separate blocks, of so many bytes in all, within the caller's own memory. */
    public void rearrange(long blocks, long size) {}

    public final void send(int peer, long size) {
        postSend(member(peer), size);
    }

    /** Sends finished data, which the receiver only stores even in a reduction. */
    public final void sendResult(int peer, long size) {
        boolean wasReducing = reducing;
        reducing = false;
        send(peer, size);
        reducing = wasReducing;
    }

    public final void receive(int peer) {
        postReceive(member(peer), Op.UNKNOWN_SIZE);
    }

    /** Receives a block whose size the caller knows, so that it need not wait for an empty one. */
    public final void receiveBlock(int peer, long size) {
        postReceive(member(peer), size);
    }

    private int member(int peer) {
        if (level == null) {
            return peer;
        }
        return level == Within.Level.NODE ? layout().member(node, peer) : layout().leader(peer, outerRoot);
    }

    public final void exchange(int peer, long size) {
        receive(peer);
        send(peer, size);
    }

    /** The rank that lies {@code offset} after another, round the communicator; at most one turn either way. */
    public final int around(int rank, int offset) {
        int sum = rank + offset;
        return sum < 0 ? sum + ranks : sum >= ranks ? sum - ranks : sum;
    }

    /** The caller's index when the root is counted as 0. */
    public final int relative() {
        return around(me, -root);
    }

    public final int absolute(int relative) {
        return around(relative, root);
    }

    public final long block(int rank) {
        return sizes == null ? bytes : sizes[rank];
    }

    /** The bytes of {@code count} blocks from that of {@code first} on, round the communicator. */
    public final long blocks(int first, int count) {
        if (sizes == null) {
            return bytes * count;
        }
        long[] before = sumsOfSizes();
        int end = Math.min(ranks, first + count);
        return before[end] - before[first] + before[first + count - end];
    }

    /** For each index up to {@code ranks}, the sum of the {@code sizes} before it. A subclass may share it among the members. */
    protected long[] sumsOfSizes() {
        return sums(requireNonNull(sizes));
    }

    public static long[] sums(long[] sizes) {
        long[] before = new long[sizes.length + 1];
        for (int i = 0; i < sizes.length; i++) {
            before[i + 1] = before[i] + sizes[i];
        }
        return before;
    }

    /** The bytes of {@code count} pieces from piece {@code first} on, when the buffer is cut into one for each rank. */
    public final long pieces(int first, int count) {
        long piece = (bytes + ranks - 1) / ranks;
        return Math.max(0, Math.min(piece * count, bytes - piece * first));
    }

    /** The rounds in which a doubling distance covers the communicator. */
    public final int doublings() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(ranks - 1);
    }

    public final boolean isPowerOfTwo() {
        return (ranks & (ranks - 1)) == 0;
    }
}
