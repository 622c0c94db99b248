package orrery.models.mpi.cost;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.language.ops.Op;
import orrery.models.mpi.spec.CollectivesSpec;
import orrery.models.mpi.spec.MpiSpec;
import orrery.models.result.Assumption;
import orrery.models.transport.Arrival;
import orrery.models.transport.Route;
import orrery.models.transport.Side;
import orrery.models.transport.TrafficPattern;
import orrery.models.transport.Transport;

/** Which way the messages of one job go, and what they cost there. Ranks are the job's. */
public final class Costs {
    /** The costs of the latest messages are kept in so many slots, since a program has few kinds. */
    private static final int SLOT_BITS = 8;

    private final MpiSpec spec;
    private final Transport transport;

    /** The end of the job's rank 0; the others follow it. */
    private final int firstEnd;

    private final @Nullable MessageCost[] known = new MessageCost[1 << SLOT_BITS];
    private final Set<Assumption.Use> uses = EnumSet.noneOf(Assumption.Use.class);

    /** The earliest start of each rank's next send, under LogGP. */
    private final long[] nextSend;

    /** Whether any route has handling, so that posting a receive may take time. */
    private final boolean hasHandling;

    private @Nullable MessageCost latest;
    private @Nullable Route postedOn;
    private long posting;

    public Costs(MpiSpec spec, int ranks, int firstEnd, Transport transport) {
        this.spec = spec;
        this.firstEnd = firstEnd;
        this.transport = transport;
        nextSend = new long[ranks];
        hasHandling = spec.library().isReal() && spec.receiveOverhead() == null;
    }

    public long eagerLimit() {
        return spec.eagerLimit();
    }

    public int node(int rank) {
        return transport.ends().node(firstEnd + rank);
    }

    public boolean shareNode(int one, int other) {
        return node(one) == node(other);
    }

    public Route route(int from, int to) {
        return transport.route(firstEnd + from, firstEnd + to);
    }

    public Route route(int from, Side fromSide, int to, Side toSide) {
        return transport.route(firstEnd + from, fromSide, firstEnd + to, toSide);
    }

    public MessageCost of(Route route, TrafficPattern traffic, long bytes, boolean synchronous) {
        boolean eager = (bytes < spec.eagerLimit() && !synchronous) || traffic.buffered() || traffic.repeats() == 0;
        MessageCost cost = latest;
        if (cost == null || !cost.isOf(route, traffic, bytes, eager)) {
            cost = find(route, traffic, bytes, eager);
            latest = cost;
        }
        return cost;
    }

    private MessageCost find(Route route, TrafficPattern traffic, long bytes, boolean eager) {
        long key = 8 * (bytes + 31 * (traffic.workingSet() + 31 * (long) (4 * traffic.repeats())))
                + (transport.leavesNode(route) ? 1 : 0)
                + (traffic.reduces() ? 2 : 0)
                + (traffic.buffered() ? 4 : 0);
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
        MessageCost cost = known[slot];
        if (cost == null || !cost.isOf(route, traffic, bytes, eager)) {
            // The slot's neighbour keeps the cost before, so that two kinds which alternate don't evict each other.
            MessageCost before = known[slot ^ 1];
            known[slot ^ 1] = cost;
            cost = before != null && before.isOf(route, traffic, bytes, eager)
                    ? before
                    : price(route, traffic, bytes, eager);
            known[slot] = cost;
        }
        return cost;
    }

    private MessageCost price(Route route, TrafficPattern traffic, long bytes, boolean eager) {
        boolean leaves = transport.leavesNode(route);
        if (leaves || route.handling(bytes) > 0 || route.latency(bytes) > 0 || route.copying(bytes) > 0) {
            note(leaves ? Assumption.Use.MESSAGES_BETWEEN_NODES : Assumption.Use.MESSAGES_WITHIN_NODES);
        }
        if (leaves && traffic.nodes() > 2) {
            note(Assumption.Use.ALL_TO_ALL_AMONG_NODES);
        }
        if (traffic.reduces() && bytes > 0) {
            note(Assumption.Use.REDUCTIONS);
        }
        return new MessageCost(spec, route, traffic, bytes, eager);
    }

    /** When a send that is ready at {@code time} starts: once it has had its turn, and has paid what comes before it. */
    public long startSend(int from, MessageCost cost, long time) {
        long start = time;
        if (cost.gap > 0) {
            start = Math.max(time, nextSend[from]);
            nextSend[from] = Time.plus(start, cost.gap);
        }
        return Time.plus(start, cost.beforeSending);
    }

    /** What posting a receive costs. For any source, it is that of a message within the node. */
    public long posting(int at, int source) {
        if (!hasHandling) {
            return 0;
        }
        Route route = route(source == Op.ANY ? at : source, at);
        if (route != postedOn) {
            postedOn = route;
            posting = MessageCost.posting(spec, route);
        }
        return posting;
    }

    /** What moving so many blocks, of so many bytes in all, within a rank's own memory costs. */
    public long packing(long blocks, long bytes, double repeats) {
        note(Assumption.Use.PACKING);
        CollectivesSpec collectives = spec.collectives();
        return Time.ofSeconds(repeats
                * ((double) blocks * collectives.packOverhead() + (double) bytes / collectives.packBandwidth()));
    }

    /** Starts a message's transfer. It returns its end, or {@link Time#NEVER} if {@code arrival} will be told. */
    public long transfer(MessageCost cost, int from, int to, long start, Arrival arrival) {
        return cost.flight >= 0
                ? Time.plus(start, cost.flight)
                : cost.route.transfer(firstEnd + from, firstEnd + to, cost.shipment, start, arrival);
    }

    private void note(Assumption.Use use) {
        uses.add(use);
    }

    /** What the job's messages have done so far. */
    public Set<Assumption.Use> uses() {
        return Collections.unmodifiableSet(uses);
    }
}
