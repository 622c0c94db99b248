package orrery.language.ops;

import java.util.Locale;

/** The collective operations. {@code bytes}, {@code sizes} and {@code receiveSizes} are fields of {@link Op}. */
public enum Collective {
    BARRIER,
    /** {@code bytes} is the whole buffer, on every rank. So it is for the reductions and scans. */
    BCAST,
    REDUCE,
    ALLREDUCE,
    SCAN,
    EXSCAN,
    /** {@code bytes} is one rank's block, on every rank. So it is up to {@link #ALLTOALL}. */
    GATHER,
    SCATTER,
    ALLGATHER,
    ALLTOALL,
    /** {@code bytes} is the caller's own block. {@code sizes} may give every rank's, or be null. */
    GATHERV,
    /** {@code sizes} has every rank's block at the root; elsewhere it may be null, and {@code bytes} is the caller's. */
    SCATTERV,
    /** {@code sizes} has every rank's block. */
    ALLGATHERV,
    /**
     * {@code sizes} has what the caller sends to each rank; in a call of MPI it may be null at all ranks, and each then gets {@code bytes}. {@code
     * receiveSizes} may give what the caller gets, or be null.
     */
    ALLTOALLV,
    /** {@code sizes} has each rank's block of the result; if it is null, every block has {@code bytes}. */
    REDUCE_SCATTER;

    /** Its name in scenarios. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasRoot() {
        return switch (this) {
            case BCAST, REDUCE, GATHER, SCATTER, GATHERV, SCATTERV -> true;
            case BARRIER, ALLREDUCE, SCAN, EXSCAN, ALLGATHER, ALLTOALL, ALLGATHERV, ALLTOALLV, REDUCE_SCATTER -> false;
        };
    }

    /** Whether every rank must give the same {@code bytes}. */
    public boolean hasOneSize() {
        return switch (this) {
            case BARRIER, GATHERV, SCATTERV, ALLGATHERV, ALLTOALLV, REDUCE_SCATTER -> false;
            case BCAST, REDUCE, ALLREDUCE, SCAN, EXSCAN, GATHER, SCATTER, ALLGATHER, ALLTOALL -> true;
        };
    }
}
