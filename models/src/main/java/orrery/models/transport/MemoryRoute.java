package orrery.models.transport;

import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.core.resource.Flow;
import orrery.core.resource.SharedResource;
import orrery.models.fabric.SharedMemorySpec;

/** The way between the ranks of a node, for all nodes of one type. What misses a node's caches shares its memory bandwidth. */
final class MemoryRoute implements Route {
    /** A reduction reads the message and the receiver's own data, and writes the result. A copy only reads and writes. */
    private static final double REDUCTION_TRAFFIC = 1.5;

    /** Where there is a cache, messages don't count as traffic if one from each of a node's ranks would hold the bus for only this part of their latency. */
    private static final double NEGLIGIBLE = 0.01;

    private final SharedMemorySpec spec;
    private final Ends ends;
    private final IntUnaryOperator ranksOnNode;
    private final Transfers transfers;

    /** By node, made when first used. */
    private final @Nullable SharedResource[] buses;

    /** The most ranks on any node; 0 until it is needed. */
    private int fullestNode;

    MemoryRoute(SharedMemorySpec spec, Ends ends, int nodes, IntUnaryOperator ranksOnNode, Transfers transfers) {
        this.spec = spec;
        this.ends = ends;
        this.ranksOnNode = ranksOnNode;
        this.transfers = transfers;
        buses = new SharedResource[Double.isInfinite(spec.totalBandwidth()) ? 0 : nodes];
    }

    @Override
    public long transfer(int from, int to, long bytes, long start, Arrival arrival) {
        return transfer(from, to, Shipment.plain(bytes), start, arrival);
    }

    @Override
    public long transfer(int from, int to, Shipment message, long start, Arrival arrival) {
        long bytes = message.bytes();
        TrafficPattern traffic = message.pattern();
        double repeats = traffic.repeats();
        long firstByte = Time.plus(start, lead(message));
        double bandwidth = spec.bandwidth().at(bytes);
        double size = (double) bytes * repeats;
        double missed = buses.length == 0 || size == 0
                ? 0
                : size * missRate(ranksOnNode.applyAsInt(ends.node(from)), bytes, traffic);
        if (missed == 0) {
            return Time.plus(firstByte, Time.ofSeconds(size / bandwidth));
        }
        Flow flow = transfers.open(arrival);
        flow.cross(bus(ends.node(from)));
        // The bytes that hit the cache go first, at the core's own pace.
        transfers.start(
                flow, Time.plus(firstByte, Time.ofSeconds(Math.max(0, size - missed) / bandwidth)), missed, bandwidth);
        return Time.NEVER;
    }

    @Override
    public long fixedFlight(Shipment message) {
        if (buses.length > 0 && fullestNode == 0) {
            for (int node = 0; node < buses.length; node++) {
                fullestNode = Math.max(fullestNode, ranksOnNode.applyAsInt(node));
            }
        }
        double size = (double) message.bytes() * message.pattern().repeats();
        return buses.length > 0 && size > 0 && missRate(fullestNode, message.bytes(), message.pattern()) > 0
                ? -1
                : Time.plus(
                        lead(message), Time.ofSeconds(size / spec.bandwidth().at(message.bytes())));
    }

    /** The time until its first byte moves. */
    private long lead(Shipment message) {
        return Math.max(
                0,
                Time.ofSeconds(spec.latency().at(message.bytes())
                                * message.pattern().repeats())
                        - message.spared());
    }

    /** The traffic to memory for each byte of a message, if the node's other ranks have as much in use as its sender. */
    private double missRate(int ranks, long bytes, TrafficPattern traffic) {
        if (spec.cache() > 0
                && (double) bytes * ranks / spec.totalBandwidth()
                        <= NEGLIGIBLE * spec.latency().at(bytes)) {
            return 0;
        }
        double inUse = Math.max((double) traffic.workingSet(), 2.0 * (double) bytes) * ranks;
        double rate = Math.max(0, 1 - (double) spec.cache() / inUse);
        return traffic.reduces() && spec.occupancy() > 0 ? rate * REDUCTION_TRAFFIC : rate;
    }

    private SharedResource bus(int node) {
        SharedResource bus = buses[node];
        if (bus == null) {
            bus = new SharedResource(spec.totalBandwidth());
            buses[node] = bus;
        }
        return bus;
    }

    @Override
    public long latency(long bytes) {
        return Time.ofSeconds(spec.latency().at(bytes));
    }

    @Override
    public long handling(long bytes) {
        return Time.ofSeconds(spec.occupancy() * spec.latency().at(bytes));
    }

    @Override
    public long copying(long bytes) {
        return spec.occupancy() == 0
                ? 0
                : Time.ofSeconds((double) bytes / spec.bandwidth().at(bytes));
    }
}
