package orrery.models.mpi.rounds;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.models.collective.CollectiveCall;
import orrery.models.collective.NodeLayout;
import orrery.models.mpi.cost.MessageCost;
import orrery.models.mpi.message.Contexts;
import orrery.models.mpi.message.Endpoint;
import orrery.models.mpi.message.GpuBuffers;
import orrery.models.mpi.message.Messaging;
import orrery.models.mpi.message.Request;
import orrery.models.mpi.message.Wait;
import orrery.models.transport.TrafficPattern;

/** One rank's way through the rounds of a collective. */
abstract class CollectiveRun extends CollectiveCall {
    final Endpoint owner;
    final JobCollectives job;

    private @Nullable CallPlan plan;
    private int tag;
    private int round;
    private int rounds;

    /** Its working set and its nodes hold for all the messages of the call. */
    private TrafficPattern traffic = TrafficPattern.LONE;

    /** Whether the step states its arithmetic as flop, which then takes the place of the library's. */
    private boolean statesArithmetic;

    /** Whether a block of no bytes is left out, as real libraries do where blocks may differ. */
    private boolean skipsEmpty;

    /**
     * Whether its messages are those of GPU buffers. A library that is not GPU-aware stages the whole buffers instead,
     * but for what the root of a gatherv receives.
     */
    private boolean onGpu;

    CollectiveRun(JobCollectives job, Endpoint owner) {
        this.job = job;
        this.owner = owner;
    }

    final void begin(Op op, int index) {
        load(op, index);
        CollectiveOrder.FirstCall call = job.order(op.comm).join(owner, op, index);
        tag = call.tag;
        plan = call.plan();
        traffic = plan.traffic(plan.scale, plan.workingSet(op, index), plan.nodesExchanging(op), false, false);
        statesArithmetic = op.flop > 0;
        skipsEmpty = job.isReal()
                && (op.collective == Collective.GATHERV
                        || op.collective == Collective.SCATTERV
                        || op.collective == Collective.ALLTOALLV);
        GpuBuffers gpu = owner.gpu();
        onGpu = op.gpuBuffer && gpu != null && (gpu.isAware() || op.collective == Collective.GATHERV);

        repeats = plan.scale;
        round = 0;
        rounds = plan.algorithm.rounds(this);
    }

    /** Whether it is an all-to-all among several nodes. */
    final boolean exchangesAmongNodes() {
        return traffic.nodes() > 1;
    }

    public final boolean hasRounds() {
        return round < rounds;
    }

    final void postRound() {
        GpuBuffers gpu = owner.gpu();
        if (gpu != null) {
            gpu.use(onGpu);
        }
        requireNonNull(plan).algorithm.post(this, round++);
    }

    /** Where the messages of a round are waited for. */
    abstract Wait waiting();

    abstract long clock();

    abstract void spendUntil(long time);

    @Override
    protected final NodeLayout layout() {
        return requireNonNull(plan).layout;
    }

    @Override
    protected final long[] sumsOfSizes() {
        return requireNonNull(plan).sums(requireNonNull(sizes));
    }

    @Override
    public final void rearrange(long blocks, long size) {
        spendUntil(Time.plus(clock(), job.messaging.costs().packing(blocks, size, repeats)));
    }

    /** An empty block still goes, at no cost, since its receiver may not know that it is empty. */
    @Override
    protected final void postSend(int member, long size) {
        Messaging messaging = job.messaging;
        Communicator comm = requireNonNull(plan).comm;
        int to = comm.member(member);
        TrafficPattern kind = requireNonNull(plan)
                .traffic(
                        skipsEmpty && size == 0 ? 0 : repeats,
                        traffic.workingSet(),
                        traffic.nodes(),
                        reducing && !statesArithmetic,
                        buffered);
        MessageCost cost = messaging.costs().of(messaging.route(owner, to), kind, size, false);
        long start = messaging.costs().startSend(owner.index(), cost, clock());
        spendUntil(start);
        Request request = messaging.send(owner, to, cost, Contexts.ofCollectives(comm), tag, start);
        spendUntil(Time.plus(start, cost.sending));
        if (request != null) {
            waiting().add(request);
        }
    }

    @Override
    protected final void postReceive(int member, long size) {
        Messaging messaging = job.messaging;
        Communicator comm = requireNonNull(plan).comm;
        int from = comm.member(member);
        Request request = messaging.receive(owner, Contexts.ofCollectives(comm), from, tag, Op.UNKNOWN_SIZE, clock());
        if (skipsEmpty && size == 0) {
            messaging.abandon(request);
            return;
        }
        waiting().add(request);
        long posting = buffered ? 0 : messaging.costs().posting(owner.index(), from);
        if (posting > 0) {
            spendUntil(Time.plus(clock(), Time.ofPicoseconds((double) posting * repeats)));
        }
    }
}
