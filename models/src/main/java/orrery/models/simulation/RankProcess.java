package orrery.models.simulation;

import org.jspecify.annotations.Nullable;
import orrery.core.engine.Event;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.Performer;
import orrery.models.cpu.Computer;
import orrery.models.cpu.CpuSpec;
import orrery.models.mpi.message.Endpoint;
import orrery.models.mpi.rounds.RankCollectives;
import orrery.models.rank.Activity;
import orrery.models.rank.Rank;

/** Takes one rank through its ops, and hands each to the model that it belongs to. */
final class RankProcess extends Rank implements Event, Performer {
    /** A turn ends after so many ops, so that a rank that never blocks can't pile up messages or hold up progress. */
    private static final int OPS_PER_TURN = 256;

    private final Job job;
    private final Endpoint mpi;
    private final CpuSpec cpu;
    private final @Nullable RankGpu gpu;
    private @Nullable Computer computer;
    private @Nullable RankCollectives collectives;
    private long line;

    /** The arithmetic of the collective under way, in picoseconds. */
    private long afterCollective;

    /** Whether an op that it took as a {@link Performer} has left it blocked on its cores. */
    private boolean onCores;

    private boolean outOfSteps;

    RankProcess(Job job, int index) {
        super(job.firstRank + index, index, job.node(index), job.ledger, job.start);
        this.job = job;
        cpu = job.machine.cluster.node(node()).cpu();
        gpu = job.machine.gpus.connect(job, this);
        mpi = job.mpi.messaging().connect(this, gpu == null ? null : gpu.buffers);
        computer = job.computing.computerIfNeeded(this);
    }

    @Override
    public void fire() {
        try {
            takeTurn();
        } catch (InputException mistake) {
            throw mistake.orAt(location());
        }
    }

    private void takeTurn() {
        Dispatcher dispatcher = job.machine.dispatcher;
        if (computer != null) {
            computer.settle(dispatcher.now());
        }
        onCores = false;
        for (job.opsLeftInTurn = OPS_PER_TURN; mpi.blocking().settle(); job.opsLeftInTurn--) {
            if (job.opsLeftInTurn <= 0 || dispatcher.holdsBack(clock())) {
                dispatcher.resumeAt(clock(), this);
                return;
            }
            if (!advance()) {
                return;
            }
        }
    }

    /** Takes one step. Returns false if the rank has ended, or is blocked on something other than messages. */
    private boolean advance() {
        if (collectives != null && collectives.hasRounds()) {
            if (collectives.postRound(job.machine.dispatcher.now())) {
                return true;
            }
            job.machine.dispatcher.resumeAt(clock(), this);
            return false;
        }
        if (afterCollective > 0) {
            long time = afterCollective;
            afterCollective = 0;
            return work(time, 0);
        }
        if (gpu != null && gpu.stagesIn()) {
            return false;
        }
        if (gpu != null && gpu.takeWaitingCall()) {
            return perform(gpu.op);
        }
        if (outOfSteps) {
            if (gpu == null || gpu.context.awaitAll()) {
                closeBooks();
                job.rankEnded();
            }
            return false;
        }
        if (!job.steps.drive(index(), this)) {
            return !onCores;
        }
        Op op = gpu == null ? job.op : gpu.op;
        if (!job.steps.next(index(), op)) {
            outOfSteps = true;
            mpi.finish();
            if (gpu != null) {
                gpu.nccl.finish();
            }
            return true;
        }
        at(op.phase, op.line);
        if (gpu == null && op.gpuBuffer && op.kind.hasBuffer()) {
            throw job.machine.gpuSeats.missing(this);
        }
        return (gpu == null || !gpu.stagesOut(index())) && perform(op);
    }

    /** Hands an op to its model. Returns false if the rank is then blocked on something other than messages. */
    private boolean perform(Op op) {
        return switch (op.kind) {
            case COMPUTE -> work(duration(op.time, op.flop), op.bytes);
            case PARALLEL -> parallel(op);
            case SLEEP -> pass(Activity.IDLE, op.time);
            case SEND, ISEND, RECV, IRECV, SENDRECV, WAIT, WAITALL, WAITANY, TEST -> {
                if (Endpoint.dependsOnOrder(op)) {
                    inTimeOrder();
                }
                yield mpi.perform(op);
            }
            case COLLECTIVE -> {
                afterCollective = duration(0, op.flop);
                yield collectives().start(op);
            }
            case ICOLLECTIVE -> {
                inTimeOrder();
                collectives().startInBackground(op, duration(0, op.flop));
                yield true;
            }
            case PUT, GET, LOCK, UNLOCK -> {
                job.accesses.oneSided(mpi, op);
                yield true;
            }
            case FILE_READ, FILE_WRITE, FILE_IREAD, FILE_IWRITE -> {
                job.accesses.file(mpi, op);
                yield true;
            }
            case TAKE_ITEM -> {
                inTimeOrder();
                yield pass(Activity.COMMUNICATING, op.time);
            }
            case GPU_WAIT -> {
                inTimeOrder();
                yield gpu == null || gpu.context.await(op);
            }
            case GPU_GROUP_START, GPU_GROUP_END -> gpu == null || issueToGpu(op);
            case TO_GPU, FROM_GPU, KERNEL, GPU_EVENT, GPU_COLLECTIVE, GPU_SEND, GPU_RECV, GPU_SENDRECV ->
                issueToGpu(op);
        };
    }

    private boolean issueToGpu(Op op) {
        inTimeOrder();
        if (gpu == null) {
            throw job.machine.gpuSeats.missing(this);
        }
        if (op.kind == OpKind.KERNEL) {
            job.machine.stated.noteKernel(op);
        }
        return gpu.issue(op);
    }

    private boolean pass(Activity activity, long time) {
        spend(activity, time);
        return true;
    }

    /** The outcome of the next step depends on what the other ranks have done by now. */
    private void inTimeOrder() {
        job.machine.dispatcher.requireTimeOrder();
    }

    private RankCollectives collectives() {
        if (collectives == null) {
            collectives = new RankCollectives(job.mpi.collectives(), mpi);
        }
        return collectives;
    }

    @Override
    public void at(int phase, long ofLine) {
        line = ofLine;
        enter(phase);
    }

    @Override
    public boolean compute(long time, double flop, long bytes) {
        onCores = !work(duration(time, flop), bytes);
        return !onCores && goesOn();
    }

    @Override
    public boolean send(int peer, int tag, long bytes, boolean synchronous) {
        return goesOnIf(call().send(job.world, peer, tag, bytes, synchronous));
    }

    @Override
    public boolean isend(int peer, int tag, long bytes, boolean synchronous, long request) {
        call().isend(job.world, peer, tag, bytes, synchronous, request);
        return goesOn();
    }

    @Override
    public boolean receive(int peer, int tag, long bytes) {
        return goesOnIf(call().receive(job.world, source(peer), tag, bytes));
    }

    @Override
    public boolean ireceive(int peer, int tag, long bytes, long request) {
        call().ireceive(job.world, source(peer), tag, bytes, request);
        return goesOn();
    }

    /** Whether {@link #fire} would do nothing before the next step. Staging for a GPU needs time order, so it is covered. */
    private boolean goesOn() {
        return --job.opsLeftInTurn > 0 && job.runsAhead;
    }

    private boolean goesOnIf(boolean done) {
        return goesOn() && done;
    }

    private Endpoint call() {
        mpi.beginCall(line, false);
        return mpi;
    }

    /** What a wildcard matches depends on which message comes first. */
    private int source(int peer) {
        if (peer == Op.ANY) {
            inTimeOrder();
        }
        return peer;
    }

    private boolean work(long time, long bytes) {
        return job.computing.serial(this, computer, time, bytes);
    }

    private boolean parallel(Op op) {
        if (computer == null) {
            computer = job.computing.computer(this);
        }
        return job.computing.parallel(this, computer, op);
    }

    private long duration(long time, double flop) {
        return job.computing.duration(cpu, time, flop);
    }

    double busyBesideMaster() {
        return computer == null ? 0 : computer.busyBesideMaster();
    }

    @Override
    public void resume() {
        job.machine.dispatcher.resume(this);
    }

    @Override
    public Location location() {
        return job.steps.locate(index(), line);
    }

    @Override
    public String name() {
        return job.nameOf(index());
    }
}
