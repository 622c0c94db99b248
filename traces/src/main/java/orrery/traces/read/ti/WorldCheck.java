package orrery.traces.read.ti;

import java.util.Arrays;
import java.util.regex.Pattern;
import orrery.language.ops.Collective;
import orrery.language.ops.Op;
import orrery.traces.io.Line;
import orrery.traces.read.format.Omissions;

/**
 * Looks for signs that a collective was not on all ranks. SimGrid writes one on a sub-communicator as if it were, and its
 * tracer has no line for making a communicator.
 */
final class WorldCheck {
    /** How the tracer names a rank's file: the time at which it started, and the rank's process. */
    private static final Pattern TRACERS_NAME = Pattern.compile("\\d+\\.\\d+_rank-\\d+\\.txt(\\.gz)?");

    /** So many of each rank's first collectives are compared here. A simulation compares all, but can't give the cause. */
    private static final int MOST_COMPARED = 1 << 20;

    private static final String REMEDY = "A TI trace does not record communicators. `orrery trace record` does.";

    private final Line line;
    private final Omissions omissions;
    private final boolean byTracer;

    /** How many collectives each rank has made, and whether it has split a communicator. */
    private final long[] made;

    private final boolean[] split;

    /** A hash of what all ranks must agree on, for each call, as the first rank to come to it made it. */
    private long[] calls = new long[16];

    private long most;

    /** The collectives of the first rank that reached {@code finalize}; -1 until one has. */
    private long total = -1;

    WorldCheck(Layout layout, Line line, Omissions omissions) {
        this.line = line;
        this.omissions = omissions;
        byTracer = TRACERS_NAME
                .matcher(String.valueOf(layout.file(0).getFileName()))
                .matches();
        made = new long[layout.ranks()];
        split = new boolean[layout.ranks()];
    }

    void split(int rank) {
        split[rank] = true;
    }

    /** The tracer never leaves out a root or a type, so a line that seems to has a shorter list of counts. */
    void requireWholeLists(TiAction action) {
        int ranks = made.length;
        int whole = switch (action.collective()) {
            case GATHERV, SCATTERV -> ranks + 4;
            case ALLGATHERV -> ranks + 3;
            case ALLTOALLV -> 2 * ranks + 4;
            default -> 0;
        };
        if (byTracer && line.count() < whole) {
            throw line.error(
                    action.name() + " has counts for fewer than the " + ranks
                            + " ranks, so it is on a sub-communicator",
                    REMEDY);
        }
    }

    void collective(int rank, Op op) {
        long index = made[rank]++;
        if (split[rank]) {
            refuse("collectives after a comm_split, which may be on a sub-communicator,");
        } else if (index == 0 && byTracer && made.length > 1) {
            omissions.note(
                    "ranks make collectives, which are taken to be on all ranks since SimGrid does not record communicators",
                    line.location());
        }
        if (index == most) {
            most++;
            remember(index, hash(op));
        }
        if ((total >= 0 && index >= total) || (index < MOST_COMPARED && calls[(int) index] != hash(op))) {
            refuseDifference();
        }
    }

    private void remember(long index, long hash) {
        if (index < MOST_COMPARED) {
            calls = index < calls.length ? calls : Arrays.copyOf(calls, 2 * calls.length);
            calls[(int) index] = hash;
        }
    }

    private static long hash(Op op) {
        Collective collective = op.collective;
        boolean commonList = collective == Collective.ALLGATHERV || collective == Collective.REDUCE_SCATTER;
        long size = commonList && op.sizes != null
                ? Arrays.hashCode(op.sizes)
                : commonList || collective.hasOneSize() ? op.bytes : 0;
        return ((size * 1_000_003 + op.root) * 31 + collective.key().hashCode()) * 2 + (op.kind.opensRequest() ? 1 : 0);
    }

    /** In a wait for a non-blocking collective, the tracer writes one less than the rank in its communicator. */
    void waitOrTest(int rank) {
        boolean forCollective =
                byTracer && line.count() == 3 && line.value(2) < 0 && line.value(2) != Arguments.ANY_TAG;
        if (forCollective && line.value(0) != (rank == 0 ? Arguments.UNDEFINED : rank - 1)) {
            refuse("non-blocking collectives whose waits show a sub-communicator");
        }
    }

    void finalise(int rank) {
        if (made[rank] < most) {
            refuseDifference();
        }
        total = total < 0 ? made[rank] : total;
    }

    private void refuseDifference() {
        refuse("collectives that differ between ranks, as those on sub-communicators may,");
    }

    private void refuse(String what) {
        omissions.refuse(what + " are taken to be on all ranks", line.location(), REMEDY);
    }
}
