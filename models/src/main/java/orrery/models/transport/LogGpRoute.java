package orrery.models.transport;

import orrery.core.engine.Time;
import orrery.core.input.InputException;
import orrery.models.fabric.NetworkSpec;
import orrery.models.fabric.Piecewise;

/** The way between nodes under LogGP, in which nothing is shared. The flight of the latest size is kept, since sizes repeat. */
final class LogGpRoute implements Route {
    private final NetworkSpec.LogGp spec;
    private long size = -1;
    private long flight;

    LogGpRoute(NetworkSpec.LogGp spec) {
        this.spec = spec;
    }

    @Override
    public long transfer(int from, int to, long bytes, long start, Arrival arrival) {
        return transfer(from, to, Shipment.plain(bytes), start, arrival);
    }

    @Override
    public long transfer(int from, int to, Shipment message, long start, Arrival arrival) {
        return Time.plus(start, fixedFlight(message));
    }

    @Override
    public long fixedFlight(Shipment message) {
        long bytes = message.bytes();
        TrafficPattern traffic = message.pattern();
        if (bytes != size) {
            flight = Time.ofSeconds(spec.latency().at(bytes) + streaming(bytes));
            size = bytes;
        }
        long all = traffic.repeats() == 1 ? flight : Time.ofPicoseconds((double) flight * traffic.repeats());
        return Math.max(0, all - message.spared());
    }

    @Override
    public long latency(long bytes) {
        return Time.ofSeconds(spec.latency().at(bytes));
    }

    @Override
    public long handling(long bytes) {
        return Time.ofSeconds(spec.messageCost().at(bytes));
    }

    @Override
    public long overhead(long bytes) {
        return Time.ofSeconds(spec.overhead().at(bytes));
    }

    @Override
    public long gap(long bytes) {
        return Time.ofSeconds(spec.gap().at(bytes) + streaming(bytes));
    }

    private double streaming(long bytes) {
        Piecewise perByte = spec.perByte();
        if (perByte == null && bytes > 1) {
            throw new InputException(
                    spec.location(),
                    "the workload sends bytes between nodes, but loggp has no per_byte",
                    "State cluster.network.per_byte, such as 1 / 12.5 GB/s, or take a preset. 0 s makes a message's size free.");
        }
        return perByte == null ? 0 : (double) Math.max(bytes - 1, 0) * perByte.at(bytes);
    }
}
