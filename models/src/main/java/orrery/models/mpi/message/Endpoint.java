package orrery.models.mpi.message;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.models.mpi.cost.MessageCost;
import orrery.models.rank.Activity;
import orrery.models.rank.Rank;
import orrery.models.rank.Trail;
import orrery.models.transport.TrafficPattern;

/** One rank's point-to-point calls. A call posts what it can, and leaves what it must wait for in {@link #blocking}. */
public final class Endpoint {
    /** As the peer of a request that {@link #newUnmatched} makes. */
    public static final int FILE_SYSTEM = -2;

    final Messaging messaging;
    final Rank rank;
    final int index;
    final @Nullable GpuBuffers gpu;

    /** The line of its latest call. */
    long line;

    /** While a non-blocking collective posts a round: its trail, which stands in for the rank's. */
    @Nullable
    Trail backgroundTrail;

    /** The collective that it called last, which a deadlock report names. */
    Collective collective = Collective.BARRIER;

    private final RankWait blocking = new RankWait(this);
    private @Nullable OpenRequests open;

    private @Nullable WaitAny waitAny;

    Endpoint(Messaging messaging, Rank rank, @Nullable GpuBuffers gpu) {
        this.gpu = gpu;

        this.messaging = messaging;
        this.rank = rank;
        index = rank.index();
    }

    /** Announces the next call: its line, and whether its buffers are on the GPU. */
    public void beginCall(long ofLine, boolean onGpu) {
        line = ofLine;
        if (gpu != null) {
            gpu.use(onGpu);
        }
    }

    /** Announces a collective, and returns the rank's index in its communicator. */
    public int beginCollective(Op op) {
        beginCall(op.line, op.gpuBuffer);
        if (op.kind == OpKind.COLLECTIVE) {
            collective = op.collective;
        }
        if (op.collective.hasRoot()) {
            member(op.comm, op.root);
        }
        int place = op.comm.indexOf(index);
        if (place < 0) {
            throw new InputException(
                    messaging.locate(this, op.line),
                    rank.name() + " calls " + op.collective.key() + " on communicator " + op.comm.name()
                            + ", of which it is no member",
                    "Guard the step with `when`.");
        }
        return place;
    }

    public Rank rank() {
        return rank;
    }

    /** Its rank in the job. */
    public int index() {
        return index;
    }

    /** Null if the rank uses no card. */
    public @Nullable GpuBuffers gpu() {
        return gpu;
    }

    public RankWait blocking() {
        return blocking;
    }

    /** A request that a background operation will complete. It brings {@code bytes} if its buffers are on the GPU. */
    public Request newHandle(long bytes) {
        Request handle = messaging.open(Request.Role.HANDLE, this, rank.clock());
        handle.bytes = handle.onGpu ? bytes : 0;
        handle.peer = Math.max(0, handle.peer);
        return handle;
    }

    /** A request that no other rank's call matches, for the caller to {@link #complete}. It counts as a message if it has bytes. */
    public Request newUnmatched(int peer, long bytes) {
        Request handle = newHandle(0);
        handle.peer = peer;
        if (bytes > 0) {
            messaging.count(bytes);
        }
        return handle;
    }

    public void complete(Request unmatched, long time) {
        unmatched.complete(time);
    }

    /** Leaves a request open for a later wait to name. */
    public void keep(Request request, long key) {
        open().add(request, key);
    }

    /** Whether the outcome of a point-to-point op depends on what other ranks have done by the time of the call. */
    public static boolean dependsOnOrder(Op op) {
        return switch (op.kind) {
            case RECV, IRECV -> op.peer == Op.ANY;
            case SENDRECV -> op.source == Op.ANY;
            default -> op.kind.dependsOnOrder();
        };
    }

    /** Makes a point-to-point call. Returns false if the rank is blocked until it is resumed. */
    public boolean perform(Op op) {
        if (op.kind.hasBuffer()) {
            beginCall(op.line, op.gpuBuffer);
        }
        switch (op.kind) {
            case SEND -> send(op.comm, op.peer, op.tag, op.bytes, op.synchronous);
            case ISEND -> isend(op.comm, op.peer, op.tag, op.bytes, op.synchronous, op.request);
            case RECV -> receive(op.comm, op.peer, op.tag, op.bytes);
            case IRECV -> ireceive(op.comm, op.peer, op.tag, op.bytes, op.request);
            case SENDRECV -> sendReceive(op);
            case WAIT -> waitFor(op.request);
            case WAITALL -> waitForAll(op.requests);
            case TEST -> test(op.request);
            case WAITANY -> {
                return !waitForAny(op.requests);
            }
            default -> throw new IllegalArgumentException(op.kind + " is no point-to-point call");
        }
        return true;
    }

    /** Returns whether it has left nothing to wait for, as does {@link #receive}. */
    public boolean send(Communicator comm, int peer, int tag, long bytes, boolean synchronous) {
        Request request = postSend(comm, peer, tag, bytes, synchronous);
        if (request != null) {
            blocking.add(request);
        }
        return request == null;
    }

    public void isend(Communicator comm, int peer, int tag, long bytes, boolean synchronous, long key) {
        Request request = postSend(comm, peer, tag, bytes, synchronous);
        if (request == null && key == Op.UNNAMED) {
            open().finished++;
            return;
        }
        if (request == null) {
            request = newHandle(0);
            request.doneAt = rank.clock();
        }
        open().add(request, key);
    }

    public boolean receive(Communicator comm, int peer, int tag, long room) {
        Parcels parcels = messaging.parcels;
        if (parcels != null
                && comm.isWorld()
                && peer != Op.ANY
                && parcels.receive(this, member(comm, peer), tag, room)) {
            messaging.countParcel();
        } else {
            blocking.forReceive(postReceive(comm, peer, tag, room));
        }
        return !blocking.isPending();
    }

    public void ireceive(Communicator comm, int peer, int tag, long room, long key) {
        open().add(postReceive(comm, peer, tag, room), key);
    }

    private void sendReceive(Op op) {
        blocking.add(postReceive(op.comm, op.source, op.sourceTag, op.receiveBytes));
        send(op.comm, op.peer, op.tag, op.bytes, op.synchronous);
    }

    private @Nullable Request postSend(Communicator comm, int peer, int tag, long bytes, boolean synchronous) {
        int to = member(comm, peer);
        messaging.count(bytes);
        MessageCost cost = messaging.costs.of(messaging.route(this, to), TrafficPattern.LONE, bytes, synchronous);
        long start = messaging.costs.startSend(index, cost, rank.clock());
        rank.spendUntil(Activity.COMMUNICATING, start);
        Parcels parcels = messaging.parcels;
        Request request = null;
        if (parcels != null && comm.isWorld() && parcels.send(this, to, cost, tag, start)) {
            messaging.countParcel();
        } else {
            request = messaging.send(this, to, cost, Contexts.ofProgram(comm), tag, start);
        }
        if (cost.sending > 0) {
            rank.spend(Activity.COMMUNICATING, cost.sending);
        }
        return request;
    }

    private Request postReceive(Communicator comm, int from, int tag, long room) {
        int source = from == Op.ANY ? Op.ANY : member(comm, from);
        if (messaging.parcels != null && comm.isWorld()) {
            messaging.parcels.close(index);
        }
        Request request = messaging.receive(this, Contexts.ofProgram(comm), source, tag, room, rank.clock());
        payPosting(source);
        return request;
    }

    void payPosting(int source) {
        long posting = messaging.costs.posting(index, source);
        if (posting > 0) {
            rank.spend(Activity.COMMUNICATING, posting);
        }
    }

    boolean usesGpuBuffers() {
        return gpu != null && gpu.areInUse();
    }

    private int member(Communicator comm, int place) {
        if (place < 0 || place >= comm.size()) {
            throw noSuchMember(comm, place);
        }
        return comm.member(place);
    }

    private InputException noSuchMember(Communicator comm, int place) {
        return new InputException(
                messaging.locate(this, line),
                rank.name() + " names rank " + place + " of communicator " + comm.name() + ", which has " + comm.size()
                        + " ranks",
                "Ranks count from 0. Guard the step with `when` if it doesn't apply to this rank.");
    }

    private void waitFor(long key) {
        Request request = open().find(key);
        if (request != null) {
            await(request);
        }
    }

    /** Waits for the oldest request of each key, or for all if there are no keys. */
    private void waitForAll(long @Nullable [] keys) {
        if (keys != null) {
            for (long key : keys) {
                waitFor(key);
            }
        } else if (open != null) {
            open.finished = 0;
            for (Request request = open.oldest(); request != null; request = open.oldest()) {
                await(request);
            }
        }
    }

    /** The rank has no more steps, and waits for what it has left open. */
    public void finish() {
        for (Request request = open == null ? null : open.oldest(); request != null; request = request.next) {
            if (request.role == Request.Role.RECEIVE && request.key != Op.UNNAMED) {
                messaging.leftovers.noteForgotten(this, request.line);
            }
        }
        waitForAll(null);
    }

    /** Returns whether the rank is blocked until it is resumed. */
    private boolean waitForAny(long @Nullable [] keys) {
        if (keys == null && open().finished > 0) {
            open().finished--;
            return false;
        }
        if (waitAny == null) {
            waitAny = new WaitAny(this, open(), messaging.scheduler);
        }
        return waitAny.begin(keys);
    }

    private void test(long key) {
        Request request = open().find(key);
        if (request != null && request.doneAt <= rank.clock()) {
            await(request);
        }
    }

    void await(Request request) {
        open().remove(request);
        blocking.add(request);
    }

    private OpenRequests open() {
        if (open == null) {
            open = new OpenRequests();
        }
        return open;
    }

    /** The requests that keep it blocked. */
    List<Request> blockers() {
        List<Request> blockers = new ArrayList<>(waitAny == null ? List.of() : waitAny.blockers());
        for (Request request = blocking.first(); request != null; request = request.next) {
            if (!request.isKnown()) {
                blockers.add(0, request);
            }
        }
        return blockers;
    }

    /** Such as "rank 3 at halo.yaml:12". */
    public String where(long stepLine) {
        return rank.name() + " at " + messaging.locate(this, stepLine);
    }
}
