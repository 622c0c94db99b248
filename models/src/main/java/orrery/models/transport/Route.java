package orrery.models.transport;

/** One way to move data between two of the {@link Ends}. Times are picoseconds. */
public interface Route {
    /**
     * Starts a transfer at a time that is not in the past.
     *
     * @return when it ends, or {@code Time.NEVER} if that depends on other traffic, and {@code arrival} will be told
     */
    long transfer(int from, int to, long bytes, long start, Arrival arrival);

    /** As the plain {@link #transfer(int, int, long, long, Arrival)}, for a message between processes. */
    default long transfer(int from, int to, Shipment message, long start, Arrival arrival) {
        double repeats = message.pattern().repeats();
        return repeats == 0
                ? start
                : transfer(from, to, Math.round((double) message.bytes() * repeats), start, arrival);
    }

    /** How long a message's transfer takes if that depends neither on its ends nor on other traffic; otherwise negative. */
    default long fixedFlight(Shipment message) {
        return -1;
    }

    /** How much of a message's latency can be spared, between any two ends that take this route. */
    default long latency(long bytes) {
        return 0;
    }

    /** The processor time at each end that is part of the latency. */
    default long handling(long bytes) {
        return 0;
    }

    /** For how long the core at each end copies the bytes while the transfer runs. */
    default long copying(long bytes) {
        return 0;
    }

    /** The processor time at each end that comes on top of the transfer. */
    default long overhead(long bytes) {
        return 0;
    }

    /** How long after the start of this message an end's next one may start. */
    default long gap(long bytes) {
        return 0;
    }
}
