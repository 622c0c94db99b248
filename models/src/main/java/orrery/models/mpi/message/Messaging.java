package orrery.models.mpi.message;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Pool;
import orrery.core.engine.Scheduler;
import orrery.core.engine.Time;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Op;
import orrery.language.ops.OpStream;
import orrery.models.mpi.cost.Arrivals;
import orrery.models.mpi.cost.Costs;
import orrery.models.mpi.cost.MessageCost;
import orrery.models.rank.JobFailure;
import orrery.models.rank.Observer;
import orrery.models.rank.Rank;
import orrery.models.rank.StreamBlocker;
import orrery.models.rank.Trail;
import orrery.models.transport.Route;
import orrery.models.transport.Side;

/**
 * Matches the sends and receives of one job and moves their data. Each carries the time at which it was posted, so
 * without wildcards the outcome is the same in whatever order the ranks run.
 */
public final class Messaging {
    final Scheduler scheduler;
    /** Null unless receivers take in one message at a time. */
    final @Nullable Intake intake;

    private final @Nullable EarlyArrivals earlyArrivals;
    final Leftovers leftovers = new Leftovers();
    final Costs costs;
    final Mailboxes mailboxes;
    final Arrivals arrivals = new Arrivals();
    /** Null unless some messages may take that short cut. */
    @Nullable
    Parcels parcels;

    private final Endpoint[] endpoints;
    private final @Nullable Observer observer;
    private final Pool<Request> requests;
    private final OpStream steps;
    private long posted;
    private long messages;
    private long payload;

    /** {@code steps} serves only to name lines in messages. */
    public Messaging(
            Costs costs,
            int ranks,
            boolean queuesIntake,
            Scheduler scheduler,
            OpStream steps,
            @Nullable Observer observer) {
        this.costs = costs;
        this.scheduler = scheduler;
        this.steps = steps;
        intake = queuesIntake ? new Intake(ranks) : null;
        earlyArrivals = queuesIntake ? new EarlyArrivals(ranks) : null;
        endpoints = new Endpoint[ranks];
        this.observer = observer;
        requests = new Pool<>(number -> new Request(number, endpoints[0]));
        mailboxes = new Mailboxes(endpoints.length);
    }

    /** Connects a rank. All must be connected before any makes a call. */
    public Endpoint connect(Rank rank, @Nullable GpuBuffers gpu) {
        endpoints[rank.index()] = new Endpoint(this, rank, gpu);
        return endpoints[rank.index()];
    }

    /** Lets messages travel as {@link Parcels}. Ranks must be free to run ahead, and unobserved. */
    public void allowParcels() {
        parcels = new Parcels(this, endpoints.length);
    }

    public Endpoint endpoint(int rank) {
        return endpoints[rank];
    }

    /** Null unless receivers take in one message at a time. */
    public @Nullable EarlyArrivals earlyArrivals() {
        return earlyArrivals;
    }

    public Costs costs() {
        return costs;
    }

    /** A send is routed as if the receiver's buffer were like its own, since only a rendezvous learns otherwise in time. */
    public Route route(Endpoint from, int to) {
        return from.gpu != null && from.gpu.sendsFromCard() && endpoints[to].gpu != null
                ? costs.route(from.index, Side.CARD, to, Side.CARD)
                : costs.route(from.index, to);
    }

    /** Posts a send that starts at {@code time}. Returns the request to wait for, or null if it is eager. */
    public @Nullable Request send(Endpoint from, int to, MessageCost cost, int context, int tag, long time) {
        Request send = post(from, to, cost, context, tag, time);
        return cost.eager ? null : send;
    }

    private Request post(Endpoint from, int to, MessageCost cost, int context, int tag, long time) {
        Request send = open(cost.eager ? Request.Role.EAGER_SEND : Request.Role.RENDEZVOUS_SEND, from, time);
        address(send, context, from.index, tag, cost.bytes);
        send.peer = to;
        send.cost = cost;
        if (cost.eager) {
            transfer(send, time);
        }
        Request receive = mailboxes.offerSend(to, send);
        if (receive != null) {
            match(send, receive);
        } else if (earlyArrivals != null && cost.eager && cost.gap > 0 && cost.traffic.nodes() > 0) {
            earlyArrivals.add(send);
        }
        return send;
    }

    /** Posts a send that had been a parcel, and was counted then. No receive is waiting for it. */
    void sendAgain(int from, int to, MessageCost cost, int tag, long time, long line) {
        post(endpoints[from], to, cost, Contexts.OF_WORLD, tag, time).line = line;
        posted--;
    }

    /** Posts the receive in which a rank has been waiting for a parcel. */
    void receiveAgain(int rank, int source, int tag, long room) {
        Endpoint at = endpoints[rank];
        long time = at.rank.clock() - costs.posting(rank, source);
        at.blocking().awaitInsteadOfParcel(receive(at, Contexts.OF_WORLD, source, tag, room, time));
        posted--;
    }

    /** Counts a send or a receive that needed no request. */
    void countParcel() {
        posted++;
    }

    /** Lets a receive take its message without anyone waiting for it. */
    public void abandon(Request receive) {
        if (receive.isKnown()) {
            close(receive);
        } else {
            receive.waiter = this::close;
        }
    }

    /** Posts a receive, and returns the request to wait for. */
    public Request receive(Endpoint at, int context, int source, int tag, long room, long time) {
        Request send = mailboxes.takeSend(at.index, context, source, tag);
        if (send != null
                && send.role == Request.Role.EAGER_SEND
                && (room == Op.UNKNOWN_SIZE || send.bytes <= room)
                && send.isKnown()) {
            return adopt(send, at);
        }
        Request receive = open(Request.Role.RECEIVE, at, time);
        address(receive, context, source, tag, room);
        if (send == null) {
            mailboxes.addReceive(at.index, receive);
        } else {
            match(send, receive);
        }
        return receive;
    }

    /** An eager send whose arrival is known has done its part, so it serves as its own receive. */
    private Request adopt(Request send, Endpoint at) {
        posted++;
        send.role = Request.Role.RECEIVE;
        send.sequence = -1;
        send.owner = at;
        send.line = at.line;
        send.onGpu = at.usesGpuBuffers();
        send.peer = send.source;
        send.peerPostedAt = send.postedAt;

        return send;
    }

    private void address(Request request, int context, int source, int tag, long bytes) {
        request.context = context;
        request.source = source;
        request.tag = tag;
        request.bytes = bytes;
        posted++;
    }

    private void match(Request send, Request receive) {
        if (send.bytes > receive.bytes && receive.bytes != Op.UNKNOWN_SIZE) {
            throw truncation(send, receive);
        }
        receive.bytes = send.bytes;
        receive.peer = send.source;
        receive.peerPostedAt = send.postedAt;
        receive.cost = send.cost;
        receive.copyableAt = send.copyableAt;
        if (send.trail != null) {
            send.trail = send.role == Request.Role.EAGER_SEND ? send.trail : Trail.later(send.trail, receive.trail);
            receive.trail = send.trail;
        }
        if (send.isKnown()) {
            receive.complete(send.doneAt);
            close(send);
            return;
        }
        send.receive = receive;
        if (send.role == Request.Role.RENDEZVOUS_SEND) {
            send.peerPostedAt = receive.postedAt;
            if (send.onGpu != receive.onGpu) {
                routeBetweenHostAndCard(send, receive);
            }
            long leg = send.cost().handshakeLeg;
            transfer(send, Time.plus(Math.max(Time.plus(send.postedAt, leg), receive.postedAt), leg));
        }
    }

    /** A rendezvous between a host buffer and a card's takes the PCIe link, unless the library stages through the host. */
    private void routeBetweenHostAndCard(Request send, Request receive) {
        GpuBuffers onCard = send.onGpu ? send.owner.gpu : receive.owner.gpu;
        if (onCard != null && onCard.isAware()) {
            Route route = costs.route(
                    send.source, send.onGpu ? Side.CARD : Side.HOST, send.peer, receive.onGpu ? Side.CARD : Side.HOST);
            send.cost = costs.of(route, send.cost().traffic, send.bytes, true);
        }
    }

    private void transfer(Request send, long start) {
        MessageCost cost = send.cost();
        if (cost.copyLead >= 0) {
            send.copyableAt = Time.plus(start, cost.copyLead);
        }
        long end = costs.transfer(cost, send.source, send.peer, start, send);
        if (end != Time.NEVER) {
            delivered(send, end);
        }
    }

    void delivered(Request send, long time) {
        if (observer != null && send.cost().traffic.repeats() > 0) {
            long start = Math.max(send.postedAt, send.peerPostedAt);
            observer.message(
                    send.owner.rank.id(),
                    endpoints[send.peer].rank.id(),
                    Math.round((double) send.bytes * send.cost().traffic.repeats()),
                    Contexts.isCollective(send.context),
                    start,
                    time);
        }
        Request receive = send.receive;
        send.complete(time);
        if (receive != null) {
            send.receive = null;
            receive.copyableAt = send.copyableAt;
            receive.complete(time);
            if (send.role == Request.Role.EAGER_SEND) {
                close(send);
            }
        }
    }

    Request open(Request.Role role, Endpoint owner, long time) {
        Request request = requests.take();
        request.owner = owner;
        request.role = role;
        request.line = owner.line;
        request.onGpu = owner.usesGpuBuffers();
        request.postedAt = time;
        request.peerPostedAt = 0;
        request.copyableAt = Time.NEVER;
        request.takenIn = false;
        request.doneAt = Time.NEVER;
        if (observer != null) {
            request.trail = owner.backgroundTrail != null ? owner.backgroundTrail : owner.rank.trail();
        }
        return request;
    }

    void close(Request request) {
        requests.release(request.number);
    }

    /** The sends and receives so far, those within collectives included. */
    public long posted() {
        return posted;
    }

    private static JobFailure truncation(Request send, Request receive) {
        return new JobFailure("message truncated: " + receive.owner.where(receive.line) + " has room for "
                + receive.bytes + " B, but gets " + send.bytes + " B from " + send.owner.where(send.line)
                + "\nMPI stops a job there, with MPI_ERR_TRUNCATE. Enlarge the receive, or leave its size out.");
    }

    /** Counts one of the program's own point-to-point messages. */
    void count(long bytes) {
        messages++;
        payload += bytes;
        if (payload < 0) {
            throw new InputException(
                    Location.UNKNOWN, "the messages hold more than 9 EB in all", "Check the units of their sizes.");
        }
    }

    public long messages() {
        return messages;
    }

    /** The bytes of the program's own point-to-point messages. */
    public long payload() {
        return payload;
    }

    Location locate(Endpoint at, long line) {
        return steps.locate(at.index, line);
    }

    /**
     * Says who waits for what, when nothing can happen any more and some ranks have not ended. {@code onStreams} gives the calls that hold
     * each rank's GPU streams.
     */
    public JobFailure deadlock(IntFunction<List<StreamBlocker>> onStreams) {
        return new JobFailure(new DeadlockReport(List.of(endpoints), onStreams, costs.eagerLimit()).text());
    }

    /** Warnings about what is left once all ranks have ended. */
    public List<String> finish() {
        if (parcels != null) {
            parcels.finish();
        }
        return leftovers.warnings(mailboxes, endpoints);
    }
}
