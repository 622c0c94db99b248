package orrery.language.skeleton.program;

import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.language.skeleton.spec.Binding;

/** The operands from which an op is filled in. Steps of one family, such as all that send, have the same kind of payload. */
public sealed interface OpPayload {
    /** Computing, sleeping or a copy. */
    record Work(Operand time, Operand flop, Operand bytes) implements OpPayload {}

    /** A kernel, which has at most one of the two shapes. */
    record Kernel(
            Work work,
            @Nullable OperandList matmul,
            @Nullable OperandList attention) implements OpPayload {}

    /** A parallel region. {@code accesses} has a count for each of the workload's variables. */
    record Region(Work work, @Nullable OperandList accesses) implements OpPayload {}

    /** A send or a receive. {@code groups} is null for the world. */
    record Message(
            @Nullable Groups groups,
            boolean gpuBuffer,
            Operand peer,
            Operand tag,
            Operand bytes,
            Operand request,
            Operand synchronous)
            implements OpPayload {}

    /** A send and a receive at once. */
    record Exchange(Message send, Operand source, Operand sourceTag, Operand receiveBytes) implements OpPayload {}

    /** A wait for one request, or a test of it. */
    record OneRequest(Operand request) implements OpPayload {}

    /** A read or a write that does not block. */
    record Started(Operand bytes, Operand request) implements OpPayload {}

    /** A wait for several requests; for all that are open if the list is null. */
    record ManyRequests(@Nullable OperandList requests) implements OpPayload {}

    /** A collective. {@code bytes} counts only where {@code sizes} is null. */
    record Joint(
            Collective collective,
            @Nullable Groups groups,
            boolean gpuBuffer,
            Operand root,
            Operand bytes,
            Operand flop,
            Operand request,
            @Nullable PeerSizes sizes,
            @Nullable PeerSizes receiveSizes)
            implements OpPayload {}

    /** A request for a work item on demand. */
    record Ask(Share share) implements OpPayload {}

    /** What every step on a GPU has beside its payload. */
    record Queueing(
            Operand stream, Operand record, @Nullable OperandList after, boolean recorded, Operand dispatch) {}

    /** The value of a field that sets one value of the op. */
    record Bound(Binding binding, Operand value, boolean stated) {}

    /**
     * Operands whose values go into an op as one array. The array that was handed out last is kept, and handed out again
     * while it is right, which saves allocating.
     */
    final class OperandList {
        public final Operand[] operands;
        public double[] lastValues = {};
        public long[] lastRequests = {};
        public int[] lastEvents = {};

        public OperandList(Operand[] operands) {
            this.operands = operands;
        }
    }

    /** The size of each rank's block in a v-collective. */
    final class PeerSizes {
        public final Operand size;

        /** The variable {@code peer}. */
        public final Operand peer;

        /** The length of the list that gave the sizes, or -1. */
        public final int listed;

        /** Whether the sizes depend on nothing but {@code peer}. */
        public final boolean fixed;

        /** Whether the op gets one size for all peers, and no array. */
        public boolean single;

        /** The array that was handed out last. */
        public long[] last = {};

        public PeerSizes(Operand size, Operand peer, int listed, boolean fixed) {
            this.size = size;
            this.peer = peer;
            this.listed = listed;
            this.fixed = fixed;
        }
    }
}
