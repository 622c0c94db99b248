package orrery.models.mpi.rounds;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.models.collective.Algorithm;
import orrery.models.collective.CollectiveCall;
import orrery.models.mpi.cost.Arrivals;
import orrery.models.mpi.cost.Costs;
import orrery.models.mpi.cost.MessageCost;
import orrery.models.rank.Activity;
import orrery.models.rank.Rank;
import orrery.models.transport.Arrival;
import orrery.models.transport.TrafficPattern;

/**
 * Runs a collective for all the members of a communicator at once, round by round over flat arrays, with no request and
 * no matching. It gives the same times as {@link RankCollectives} if no rank can leave before all have come, and
 * transfers don't slow each other.
 *
 * <p>It relies on two rules of an aligned {@link Algorithm}: a message is sent and received in the same round, and a round's receives
 * are posted before its sends. So a send alone tells all about its message.
 */
final class Lockstep extends CollectiveCall {
    private static final int NONE = -1;
    private static final Arrival KNOWN_AT_ONCE = time -> {
        throw new IllegalStateException("a collective ran in lockstep on shared links");
    };

    private final JobCollectives job;
    private final Costs costs;
    private final Arrivals arrivals = new Arrivals();
    private final Communicator comm;

    /** By member: when the round began, how far its sends have taken it, and its time spent waiting for peers. */
    private final long[] roundStart;

    private final long[] clock;
    private final long[] waited;

    /** By member: the latest completion that it waits for in this round. */
    private final int[] latest;

    /** By completion: its time, its overhead, when its peer posted, and the member's one before. */
    private long[] completions;

    private @Nullable CallPlan plan;
    private TrafficPattern traffic = TrafficPattern.LONE;
    private @Nullable MessageCost timed;
    private long flight;
    private int filled;
    private int sender;
    private int present;
    private long messages;

    Lockstep(JobCollectives job, Costs costs, Communicator comm) {
        this.job = job;
        this.costs = costs;
        this.comm = comm;
        roundStart = new long[comm.size()];
        clock = new long[comm.size()];
        waited = new long[comm.size()];
        latest = new int[comm.size()];
        completions = new long[4 * comm.size()];
        Arrays.fill(latest, NONE);
    }

    static boolean suits(Op op) {
        return op.comm.size() > 1
                && switch (op.collective) {
                    case BARRIER, ALLREDUCE, ALLGATHER, ALLGATHERV, ALLTOALL, REDUCE_SCATTER -> true;
                    default -> false;
                };
    }

    /** A member has come and is blocked. The last one runs the collective, and resumes them all. */
    void join(Op op, CallPlan ofCall, int index, long time) {
        clock[index] = time;
        roundStart[index] = time;
        if (++present < comm.size()) {
            return;
        }
        present = 0;
        messages = 0;
        load(op, index);
        plan = ofCall;
        Algorithm algorithm = ofCall.algorithm;
        int rounds = algorithm.rounds(this);
        for (int round = 0; round < rounds; round++) {
            postRound(algorithm, round);
            endRound();
        }
        job.countInLockstep(messages);
        for (int member = comm.size() - 1; member >= 0; member--) {
            Rank rank = job.messaging.endpoint(comm.member(member)).rank();
            rank.spend(Activity.WAITING_FOR_PEER, waited[member]);
            rank.spendUntil(Activity.COMMUNICATING, clock[member]);
            waited[member] = 0;
            rank.resume();
        }
    }

    private void postRound(Algorithm algorithm, int round) {
        filled = 0;
        for (sender = 0; sender < clock.length; sender++) {
            callAs(sender);
            algorithm.post(this, round);
        }
    }

    private void endRound() {
        for (int member = 0; member < clock.length; member++) {
            int first = latest[member];
            long end;
            if (first != NONE && completions[first + 3] == NONE) {
                // Most rounds wait for one message, which needs no sorting.
                long ready = Math.max(clock[member], completions[first]);
                end = Time.plus(ready, completions[first + 1]);
                waited[member] += Math.max(0, Math.min(completions[first + 2], ready) - clock[member]);
            } else {
                arrivals.begin(clock[member]);
                for (int at = first; at != NONE; at = (int) completions[at + 3]) {
                    arrivals.add(completions[at], completions[at], completions[at + 1], completions[at + 2]);
                }
                end = arrivals.end();
                waited[member] += arrivals.waitedForPeers(end);
            }
            clock[member] = end;
            roundStart[member] = end;
            latest[member] = NONE;
        }
    }

    @Override
    protected void postSend(int peer, long size) {
        int from = comm.member(sender);
        int to = comm.member(peer);
        if (traffic.repeats() != repeats) {
            traffic = requireNonNull(plan).traffic(repeats, 0, 0, false, false);
        }
        MessageCost cost = costs.of(costs.route(from, to), traffic, size, false);
        if (cost != timed) {
            // No link is shared, so all transfers of one kind take the same time.
            flight = costs.transfer(cost, from, to, 0, KNOWN_AT_ONCE);
            timed = cost;
        }
        long posted = costs.startSend(from, cost, clock[sender]);
        clock[sender] = posted;
        long end = Time.plus(cost.eager ? posted : Math.max(posted, roundStart[peer]), flight);
        complete(peer, end, cost.receiving, posted);
        if (!cost.eager) {
            complete(sender, end, 0, roundStart[peer]);
        }
        messages++;
    }

    @Override
    protected long[] sumsOfSizes() {
        return requireNonNull(plan).sums(requireNonNull(sizes));
    }

    @Override
    protected void postReceive(int peer, long size) {}

    private void complete(int member, long time, long overhead, long peerPostedAt) {
        if (filled == completions.length) {
            completions = Arrays.copyOf(completions, 2 * filled);
        }
        completions[filled] = time;
        completions[filled + 1] = overhead;
        completions[filled + 2] = peerPostedAt;
        completions[filled + 3] = latest[member];
        latest[member] = filled;
        filled += 4;
    }
}
