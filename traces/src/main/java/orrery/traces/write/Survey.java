package orrery.traces.write;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;

/** What a line needs to know of other ranks, from a first pass over the workload. */
final class Survey {
    /** Stands for the tag of the messages that make up a collective. */
    static final int COLLECTIVE_TAG = -2;

    private static final int FIRST_OWN_TAG = 1_000_000;

    private final Map<Channel, Long> largest = new HashMap<>();
    private final Set<Integer> worldTags = new HashSet<>();
    private final Map<List<Integer>, Integer> ownTags = new HashMap<>();
    private final Map<Integer, Boolean> likeWorld = new HashMap<>();
    private final int ranks;

    /** For each gatherv and alltoallv on all ranks that lacks its receive sizes, what each rank sends. */
    private final Map<Long, long[][]> sent = new HashMap<>();

    private final BitSet getsOtherMessages = new BitSet();
    private int nextTag = FIRST_OWN_TAG;

    private record Channel(int source, int destination, int tag) {}

    private Survey(int ranks) {
        this.ranks = ranks;
    }

    static Survey of(Workload workload, JobLayout layout) {
        int ranks = layout.ranks();
        Survey survey = new Survey(ranks);
        Op op = new Op();
        try (OpStream stream = workload.open(layout)) {
            for (int rank = 0; rank < ranks; rank++) {
                long collectives = 0;
                while (stream.next(rank, op)) {
                    switch (op.kind) {
                        case SEND, ISEND, SENDRECV -> survey.send(rank, op);
                        case COLLECTIVE, ICOLLECTIVE -> {
                            if (survey.isLikeWorld(op.comm)) {
                                survey.collective(collectives++, rank, op);
                            } else if (op.comm.size() > 1) {
                                survey.expand(rank, op);
                            }
                        }
                        case COMPUTE,
                                SLEEP,
                                PARALLEL,
                                RECV,
                                IRECV,
                                WAIT,
                                WAITALL,
                                WAITANY,
                                TEST,
                                TO_GPU,
                                FROM_GPU,
                                KERNEL,
                                GPU_EVENT,
                                GPU_COLLECTIVE,
                                GPU_SEND,
                                GPU_RECV,
                                GPU_SENDRECV,
                                GPU_GROUP_START,
                                GPU_GROUP_END,
                                GPU_WAIT,
                                PUT,
                                GET,
                                LOCK,
                                UNLOCK,
                                FILE_READ,
                                FILE_WRITE,
                                FILE_IREAD,
                                FILE_IWRITE,
                                TAKE_ITEM -> {}
                    }
                }
            }
        }
        return survey;
    }

    private void send(int rank, Op op) {
        int destination = op.comm.member(op.peer);
        if (op.comm.isWorld()) {
            worldTags.add(op.tag);
        } else {
            getsOtherMessages.set(destination);
        }
        for (int source : new int[] {rank, Op.ANY}) {
            largest.merge(new Channel(source, destination, op.tag), op.bytes, Math::max);
            largest.merge(new Channel(source, destination, Op.ANY), op.bytes, Math::max);
        }
    }

    private void expand(int rank, Op op) {
        getsOtherMessages.set(rank);
        new Expansion() {
            @Override
            protected void postSend(int peer, long size) {
                largest.merge(new Channel(rank, op.comm.member(peer), COLLECTIVE_TAG), size, Math::max);
            }
        }.expand(op, rank);
    }

    private void collective(long index, int rank, Op op) {
        if (op.collective == Collective.GATHERV) {
            sent.computeIfAbsent(index, key -> new long[ranks][])[rank] = new long[] {op.bytes};
        } else if (op.collective == Collective.ALLTOALLV && op.receiveSizes == null) {
            sent.computeIfAbsent(index, key -> new long[ranks][])[rank] = op.sizes != null
                    ? op.sizes
                    : LongStream.generate(() -> op.bytes).limit(ranks).toArray();
        }
    }

    int ranks() {
        return ranks;
    }

    /** Whether it has all the ranks in their order, so that its collectives can be the world's. */
    boolean isLikeWorld(Communicator comm) {
        return comm.isWorld()
                || likeWorld.computeIfAbsent(
                        comm.id(),
                        id -> comm.size() == ranks && IntStream.range(0, ranks).allMatch(i -> comm.member(i) == i));
    }

    /** Whether messages of other communicators come to this rank, which a wildcard tag would take for the world's. */
    boolean getsOtherMessages(int rank) {
        return getsOtherMessages.get(rank);
    }

    long largestMessage(int source, int destination, int tag) {
        return largest.getOrDefault(new Channel(source, destination, tag), 0L);
    }

    /** A tag that keeps a communicator's messages apart from all others'. */
    int tag(Communicator comm, int tag) {
        if (comm.isWorld()) {
            return tag;
        }
        return ownTags.computeIfAbsent(List.of(comm.id(), tag), key -> {
            while (worldTags.contains(nextTag)) {
                nextTag++;
            }
            return nextTag++;
        });
    }

    /** Entry {@code column} of what each rank sends in the world's collective of that index. */
    long[] received(long index, int column) {
        long[][] rows = sent.getOrDefault(index, new long[ranks][]);
        return Arrays.stream(rows)
                .mapToLong(row -> row == null || column >= row.length ? 0 : row[column])
                .toArray();
    }
}
