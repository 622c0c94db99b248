package orrery.models.mpi.cost;

import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.models.fabric.Piecewise;
import orrery.models.mpi.spec.MpiSpec;
import orrery.models.transport.Route;
import orrery.models.transport.Shipment;
import orrery.models.transport.TrafficPattern;

/**
 * What one kind of message costs its two ranks, in picoseconds. A route's handling, its copying and the handshake are all part of the
 * time that the route states for a lone message. They matter because a rank can do only one of them at a time.
 */
public final class MessageCost {
    /** Reading a flag in a shared buffer costs about this part of a message's handling, since nothing is queued or matched. */
    private static final double BUFFERED_HANDLING = 0.25;

    /** The part of a receive's handling that goes into posting it. */
    private static final int POSTING_DIVISOR = 3;

    final Route route;
    public final TrafficPattern traffic;
    public final long bytes;
    public final boolean eager;

    /** How long after the start of this send the rank's next may start, and its receiver may take in another. */
    public final long gap;

    /** The sender's time before the message starts, and then beside it. */
    public final long beforeSending;

    public final long sending;

    /** The sender's time when it completes a rendezvous. */
    public final long completingSend;

    /** The receiver's time when it completes the message, the reduction's arithmetic included. */
    public final long receiving;

    /** The flight of the request to send, and of the answer to it. */
    public final long handshakeLeg;

    /** What the route is given. It is spared the part of its latency that the times above account for. */
    final Shipment shipment;

    /** How long after the transfer's start the cores can begin to copy; negative if they must wait for its end. */
    public final long copyLead;

    /** How long after its start an eager message arrives, whatever its ends and the other traffic; otherwise negative. */
    public final long flight;

    MessageCost(MpiSpec mpi, Route route, TrafficPattern traffic, long bytes, boolean eager) {
        this.route = route;
        this.traffic = traffic;
        this.bytes = bytes;
        this.eager = eager;
        long handling = traffic.buffered()
                ? Math.round(BUFFERED_HANDLING * (double) route.handling(bytes))
                : route.handling(bytes);
        long copying = route.copying(bytes);
        long sendHandling = mpi.sendOverhead() != null || traffic.buffered() ? 0 : handling;
        long receiveHandling = mpi.receiveOverhead() != null
                ? 0
                : handling - (traffic.buffered() ? 0 : Math.min(handling, posting(mpi, route)));
        long arithmetic = traffic.reduces()
                ? Time.ofSeconds((double) bytes / mpi.collectives().reduceBandwidth())
                : 0;
        long latency = Math.max(0, route.latency(bytes) - receiveHandling);
        // A rendezvous crosses three times. Large messages may state a longer latency, but the two short crossings
        // don't grow with it.
        long leg = eager || !mpi.library().isReal() ? 0 : Math.min(latency / 3, route.latency(0));
        gap = repeated(route.gap(bytes));
        beforeSending = repeated(overhead(mpi.sendOverhead()));
        sending = repeated(sendHandling + (eager && !traffic.buffered() ? copying : 0));
        completingSend = repeated(eager ? 0 : copying);
        // From a shared buffer a reduction reads its operand in place.
        long moving = traffic.buffered() ? Math.max(copying, arithmetic) : Time.plus(copying, arithmetic);
        receiving = repeated(Time.plus(overhead(mpi.receiveOverhead()), Time.plus(receiveHandling, moving)));
        handshakeLeg = repeated(leg);
        long spared = repeated(Math.min(route.latency(bytes), receiveHandling + 2 * leg));
        shipment = new Shipment(bytes, traffic, spared, eager && mpi.library().isReal());
        flight = eager ? route.fixedFlight(shipment) : -1;
        copyLead = copying > 0 ? repeated(latency - 2 * leg) : -1;
    }

    /** What posting a receive for this route costs. It doesn't depend on the size, which the receiver may not know yet. */
    static long posting(MpiSpec mpi, Route route) {
        return mpi.receiveOverhead() != null || !mpi.library().isReal() ? 0 : route.handling(0) / POSTING_DIVISOR;
    }

    private long overhead(@Nullable Piecewise ofLibrary) {
        return Time.plus(route.overhead(bytes), ofLibrary == null ? 0 : Time.ofSeconds(ofLibrary.at(bytes)));
    }

    private long repeated(long time) {
        return traffic.repeats() == 1 ? time : Time.ofPicoseconds((double) time * traffic.repeats());
    }

    @SuppressWarnings("ReferenceEquality") // Equal patterns are shared, and a miss only prices the message again.
    boolean isOf(Route way, TrafficPattern pattern, long size, boolean isEager) {
        return bytes == size && route == way && traffic == pattern && eager == isEager;
    }
}
