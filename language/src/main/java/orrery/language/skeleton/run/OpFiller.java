package orrery.language.skeleton.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.skeleton.program.CompiledSkeleton;
import orrery.language.skeleton.program.Groups;
import orrery.language.skeleton.program.Instruction;
import orrery.language.skeleton.program.OpPayload;

/** Fills in ops from instructions, for the rank that is selected in the frames. */
final class OpFiller {
    private final Frames frames;
    private final CompiledSkeleton program;
    private final Communicator world;

    OpFiller(Frames frames, CompiledSkeleton program, int ranks) {
        this.frames = frames;
        this.program = program;
        world = Communicator.world(ranks);
    }

    void fill(Instruction.Emit step, Op op) {
        op.kind = step.kind;
        op.phase = step.phase;
        op.line = step.line;
        op.site = 0;
        OpPayload payload = step.payload;
        // Messages and computing make up most of a run, so they come first.
        if (payload instanceof OpPayload.Message message) {
            message(message, op);
        } else if (payload instanceof OpPayload.Work work) {
            work(work, op);
        } else {
            other(payload, op);
        }
        if (step.queueing != null) {
            queue(step.queueing, payload, op);
        }
        for (OpPayload.Bound bound : step.bound) {
            bound.binding().set(op, frames.number(bound.value()));
        }
    }

    private void work(OpPayload.Work work, Op op) {
        op.time = frames.time(work.time());
        op.flop = frames.number(work.flop());
        op.bytes = frames.bytes(work.bytes());
    }

    private void message(OpPayload.Message message, Op op) {
        op.tag = frames.index(message.tag());
        op.bytes = frames.bytes(message.bytes());
        op.request = (long) frames.number(message.request());
        op.gpuBuffer = message.gpuBuffer();
        op.peer = frames.member(message.peer(), communicator(message.groups(), op));
        op.synchronous = frames.holds(message.synchronous());
    }

    private Communicator communicator(@Nullable Groups groups, Op op) {
        Communicator comm = groups == null ? world : own(groups, op.line);
        op.comm = comm;
        return comm;
    }

    private Communicator own(Groups groups, long line) {
        Communicator comm = groups.of(frames.rank());
        if (comm == null) {
            throw new InputException(
                    program.locate(line),
                    "rank " + frames.rank() + " is not a member of " + groups.name,
                    "Guard the step with when: " + groups.name + "_rank >= 0.");
        }
        return comm;
    }

    private void other(OpPayload payload, Op op) {
        if (payload instanceof OpPayload.Kernel kernel) {
            work(kernel.work(), op);
            op.matmul = kernel.matmul() == null ? null : values(kernel.matmul());
            op.attention = kernel.attention() == null ? null : values(kernel.attention());
        } else if (payload instanceof OpPayload.OneRequest one) {
            op.request = (long) frames.number(one.request());
        } else if (payload instanceof OpPayload.Started started) {
            op.bytes = frames.bytes(started.bytes());
            op.request = (long) frames.number(started.request());
        } else if (payload instanceof OpPayload.ManyRequests many) {
            op.requests = many.requests() == null ? null : requests(many.requests());
        } else if (payload instanceof OpPayload.Joint joint) {
            collective(joint, op);
        } else if (payload instanceof OpPayload.Exchange exchange) {
            message(exchange.send(), op);
            op.source = frames.member(exchange.source(), op.comm);
            op.sourceTag = frames.index(exchange.sourceTag());
            op.receiveBytes = frames.bytes(exchange.receiveBytes());
        } else if (payload instanceof OpPayload.Region region) {
            work(region.work(), op);
            op.accesses = region.accesses() == null ? null : values(region.accesses());
        } else {
            op.time = ((OpPayload.Ask) payload).share().cost(frames.rank());
        }
    }

    private void queue(OpPayload.Queueing queueing, OpPayload payload, Op op) {
        if (!(payload instanceof OpPayload.Work || payload instanceof OpPayload.Kernel)) {
            op.time = 0;
        }
        op.recorded = queueing.recorded();
        op.dispatch = frames.time(queueing.dispatch());
        op.stream = (int) frames.number(queueing.stream());
        op.record = (int) frames.number(queueing.record());
        op.after = queueing.after() == null ? null : events(queueing.after());
    }

    private void collective(OpPayload.Joint step, Op op) {
        Communicator comm = communicator(step.groups(), op);
        op.gpuBuffer = step.gpuBuffer();
        op.collective = step.collective();
        op.root = frames.member(step.root(), comm);
        op.flop = frames.number(step.flop());
        op.request = (long) frames.number(step.request());
        op.receiveSizes = step.receiveSizes() == null ? null : sizes(step.receiveSizes(), comm);
        OpPayload.PeerSizes blocks = step.sizes();
        op.sizes = null;
        if (blocks == null) {
            op.bytes = frames.bytes(step.bytes());
            return;
        }
        int own = comm.indexOf(frames.rank());
        if (blocks.single || (step.collective().hasRoot() && own != op.root && !blocks.fixed)) {
            op.bytes = block(blocks, own);
        } else {
            long[] sizes = sizes(blocks, comm);
            op.sizes = sizes;
            op.bytes = sizes[own];
        }
    }

    private long block(OpPayload.PeerSizes blocks, int peer) {
        frames.set(blocks.peer, peer);
        return frames.bytes(blocks.size);
    }

    // Each of these four returns the array that it made last if that is still right, and never changes one.

    private long[] sizes(OpPayload.PeerSizes blocks, Communicator comm) {
        if (blocks.listed >= 0 && blocks.listed != comm.size()) {
            throw new InputException(
                    blocks.size.source.location(),
                    blocks.size.what + " lists " + blocks.listed + " blocks, but " + comm.name() + " has " + comm.size()
                            + " ranks",
                    "Give one size for each rank, or an expression over peer.");
        }
        boolean fresh = blocks.last.length != comm.size();
        long[] sizes = fresh ? new long[comm.size()] : blocks.last;
        for (int peer = 0; (fresh || !blocks.fixed) && peer < sizes.length; peer++) {
            long size = block(blocks, peer);
            if (size != sizes[peer]) {
                sizes = fresh ? sizes : sizes.clone();
                fresh = true;
                sizes[peer] = size;
            }
        }
        blocks.last = sizes;
        return sizes;
    }

    private long[] requests(OpPayload.OperandList list) {
        double[] before = list.lastValues;
        if (values(list) != before) {
            list.lastRequests = new long[list.operands.length];
            Arrays.setAll(list.lastRequests, i -> (long) list.lastValues[i]);
        }
        return list.lastRequests;
    }

    private int[] events(OpPayload.OperandList list) {
        double[] before = list.lastValues;
        if (values(list) != before) {
            list.lastEvents = new int[list.operands.length];
            Arrays.setAll(list.lastEvents, i -> (int) list.lastValues[i]);
        }
        return list.lastEvents;
    }

    private double[] values(OpPayload.OperandList list) {
        boolean fresh = list.lastValues.length != list.operands.length;
        double[] values = fresh ? new double[list.operands.length] : list.lastValues;
        for (int i = 0; i < list.operands.length; i++) {
            double value = frames.number(list.operands[i]);
            if (value != values[i]) {
                values = fresh ? values : values.clone();
                fresh = true;
                values[i] = value;
            }
        }
        list.lastValues = values;
        return values;
    }
}
