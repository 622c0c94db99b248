package orrery.traces.read.otf2;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;

/**
 * One rank's part of a collective over a neighbourhood, or between the groups of an inter-communicator, as the ops that
 * Orrery's recorder writes for it. Score-P's totals count a block for each partner.
 */
final class BlockExchange {
    /** The tag of a block. On a grid it goes down by one with each direction. */
    private static final int LIBRARY_TAG = 2_000_000_000;

    /** What OTF2 has in place of the root at the root itself, and at the other ranks of its group. */
    private static final long ROOT = 0xffff_fffeL;

    private static final long BESIDE_ROOT = 0xffff_fffdL;

    final List<Op> ops = new ArrayList<>();
    private final List<Long> open = new ArrayList<>();
    private final Communicator comm;
    private final CommunicationEvent event;
    private final LongSupplier newRequest;

    BlockExchange(Communicator comm, CommunicationEvent event, LongSupplier newRequest) {
        this.comm = comm;
        this.event = event;
        this.newRequest = newRequest;
    }

    /** {@code neighbours} are below and above along each axis in turn, and -1 beyond an edge. */
    void overGrid(Collective collective, int[] neighbours) {
        long count = IntStream.of(neighbours).filter(peer -> peer >= 0).count();
        for (int i = 0; i < neighbours.length; i++) {
            if (neighbours[i] >= 0) {
                block(OpKind.IRECV, neighbours[i], i ^ 1, room(collective, count));
            }
        }
        for (int i = 0; i < neighbours.length; i++) {
            if (neighbours[i] >= 0) {
                block(OpKind.ISEND, neighbours[i], i, event.bytes() / count);
            }
        }
    }

    private long room(Collective collective, long partners) {
        return collective == Collective.ALLGATHERV || collective == Collective.GATHERV
                ? Op.UNKNOWN_SIZE
                : event.received() / partners;
    }

    /** Whether the event's root is a rank of the other group, and not a mark of the root's own. */
    static boolean namesRoot(CommunicationEvent event) {
        return event.peer() != ROOT && event.peer() != BESIDE_ROOT;
    }

    /** Whether {@link #betweenGroups} can write it. Rounds that wait for each other need a rank that blocks. */
    static boolean canBeBetweenGroups(Collective collective, boolean blocking) {
        return switch (collective) {
            case BCAST, REDUCE, ALLREDUCE -> blocking;
            case GATHER, GATHERV, SCATTER, SCATTERV, ALLGATHER, ALLGATHERV, ALLTOALL -> true;
            default -> false;
        };
    }

    /**
     * @param root its index in the communicator of both groups, if the event names it
     * @param scattered what the member of that index gets from a scatterv
     */
    void betweenGroups(Collective collective, ArchiveCommunicators.Sides sides, int root, IntToLongFunction scattered) {
        if (collective.hasRoot() && event.peer() == ROOT) {
            atRoot(collective, sides, scattered);
        } else if (collective.hasRoot() && namesRoot(event)) {
            oppositeRoot(collective, sides, root);
        } else if (collective == Collective.ALLREDUCE) {
            long bytes = event.bytes() / sides.others();
            ops.add(Ops.collective(Collective.REDUCE, sides.own(), bytes));
            if (sides.place() == 0) {
                block(OpKind.IRECV, sides.firstOther(), 0, bytes);
                block(OpKind.ISEND, sides.firstOther(), 0, bytes);
                awaitBlocks();
            }
            ops.add(Ops.collective(Collective.BCAST, sides.own(), bytes));
        } else if (!collective.hasRoot()) {
            for (int other = 0; other < sides.others(); other++) {
                block(OpKind.IRECV, sides.firstOther() + other, 0, room(collective, sides.others()));
            }
            for (int turn = 0; turn < sides.others(); turn++) {
                int other = (sides.place() + turn) % sides.others();
                block(OpKind.ISEND, sides.firstOther() + other, 0, event.bytes() / sides.others());
            }
        }
    }

    private void atRoot(Collective collective, ArchiveCommunicators.Sides sides, IntToLongFunction scattered) {
        long sent = event.bytes() / sides.others();
        IntStream others = IntStream.range(sides.firstOther(), sides.firstOther() + sides.others());
        switch (collective) {
            case BCAST -> across(OpKind.SEND, sides.firstOther(), sent);
            case REDUCE -> across(OpKind.RECV, sides.firstOther(), room(collective, sides.others()));
            case SCATTER -> others.forEach(peer -> block(OpKind.ISEND, peer, 0, sent));
            case SCATTERV -> others.forEach(peer -> block(OpKind.ISEND, peer, 0, scattered.applyAsLong(peer)));
            default -> others.forEach(peer -> block(OpKind.IRECV, peer, 0, room(collective, sides.others())));
        }
    }

    private void oppositeRoot(Collective collective, ArchiveCommunicators.Sides sides, int root) {
        switch (collective) {
            case BCAST -> {
                if (sides.place() == 0) {
                    across(OpKind.RECV, root, event.received());
                }
                ops.add(Ops.collective(collective, sides.own(), event.received()));
            }
            case REDUCE -> {
                ops.add(Ops.collective(collective, sides.own(), event.bytes()));
                if (sides.place() == 0) {
                    across(OpKind.SEND, root, event.bytes());
                }
            }
            case SCATTER, SCATTERV -> block(OpKind.IRECV, root, 0, event.received());
            default -> block(OpKind.ISEND, root, 0, event.bytes());
        }
    }

    private void across(OpKind kind, int peer, long bytes) {
        ops.add(Ops.message(kind, comm, peer, LIBRARY_TAG, bytes));
    }

    private void block(OpKind kind, int peer, int direction, long bytes) {
        Op op = Ops.message(kind, comm, peer, LIBRARY_TAG - direction, bytes);
        op.request = newRequest.getAsLong();
        open.add(op.request);
        ops.add(op);
    }

    void awaitBlocks() {
        long[] requests = takeRequests();
        if (requests.length > 0) {
            ops.add(Ops.waitAll(requests));
        }
    }

    /** The requests of the blocks that nothing waits for yet. */
    long[] takeRequests() {
        long[] requests = open.stream().mapToLong(key -> key).toArray();
        open.clear();
        return requests;
    }
}
