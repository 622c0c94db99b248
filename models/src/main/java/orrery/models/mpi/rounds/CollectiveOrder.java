package orrery.models.mpi.rounds;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.models.mpi.message.Endpoint;
import orrery.models.rank.JobFailure;

/** Checks that the members of one communicator call the same collectives in the same order. */
final class CollectiveOrder {
    final Planner planner;
    private final Communicator comm;

    /** How many collectives each member has called. */
    private final int[] called;

    /** A ring of the calls that some member has made and some has not, from number {@code oldest} to {@code next}. */
    private @Nullable FirstCall[] ring = new FirstCall[2];

    private int oldest;
    private int next;
    private @Nullable String unevenScatter;

    CollectiveOrder(Communicator comm, Planner planner) {
        this.planner = planner;
        this.comm = comm;
        called = new int[comm.size()];
    }

    /** Records a member's call, and returns what all members share of it. */
    FirstCall join(Endpoint caller, Op op, int index) {
        int number = called[index]++;
        if (number == next) {
            FirstCall call = append();
            call.set(caller, op);
            call.tag = number & Integer.MAX_VALUE;
            call.plan = planner.plan(op);
        }
        FirstCall first = at(number);
        if (!first.agreesWith(op)) {
            FirstCall second = new FirstCall();
            second.set(caller, op);
            throw new JobFailure("mismatched collectives: call " + (number + 1) + " on communicator " + comm.name()
                    + " differs between ranks\n  " + first + "\n  " + second);
        }
        if (op.collective == Collective.SCATTERV) {
            first.countBlocks(op, index);
        }
        if (++first.joined == comm.size()) {
            oldest++;
            if (first.scattered != first.expected && unevenScatter == null) {
                unevenScatter =
                        first + ", which sends the others " + first.scattered + " B, but they expect " + first.expected
                                + " B. The root's sizes were simulated. In a skeleton, write the size over peer, not rank.";
            }
        }

        return first;
    }

    /** A warning about the first scatterv whose root sent other sizes than the ranks expected. */
    @Nullable
    String unevenScatter() {
        return unevenScatter;
    }

    /** Fails if a member has ended without making a call that another made. */
    void requireAllJoined(IntFunction<Endpoint> endpoints) {
        for (int index = 0; oldest != next && index < called.length; index++) {
            if (called[index] == oldest) {
                throw new JobFailure("mismatched collectives: "
                        + endpoints.apply(comm.member(index)).rank().name() + " ends without call " + (oldest + 1)
                        + " on communicator " + comm.name() + "\n  " + at(oldest));
            }
        }
    }

    private FirstCall at(int number) {
        return requireNonNull(ring[number & (ring.length - 1)]);
    }

    private FirstCall append() {
        if (next - oldest == ring.length) {
            FirstCall[] larger = new FirstCall[2 * ring.length];
            for (int number = oldest; number != next; number++) {
                larger[number & (larger.length - 1)] = at(number);
            }
            ring = larger;
        }
        int slot = next & (ring.length - 1);
        if (ring[slot] == null) {
            ring[slot] = new FirstCall();
        }
        return at(next++);
    }

    /** A call as its first member made it. It stays valid until the last has joined. */
    static final class FirstCall {
        /** Tells its messages from those of other calls. */
        int tag;

        private @Nullable CallPlan plan;

        @Nullable
        Endpoint caller;

        long line;
        Collective collective = Collective.BARRIER;
        boolean blocking;
        int root;
        long bytes;
        long @Nullable [] sizes;
        int joined;

        /** Of a scatterv: the bytes that leave the root, and those that the others expect. */
        long scattered;

        long expected;

        void set(Endpoint by, Op op) {
            caller = by;
            line = op.line;
            collective = op.collective;
            blocking = op.kind == OpKind.COLLECTIVE;
            root = op.root;
            bytes = op.bytes;
            sizes = hasCommonSizes() ? op.sizes : null;
            joined = 0;
            scattered = 0;
            expected = 0;
        }

        CallPlan plan() {
            return requireNonNull(plan);
        }

        void countBlocks(Op op, int index) {
            if (index == root) {
                scattered = CollectiveBuffers.sent(op, index) - CollectiveBuffers.received(op, index);
            } else {
                expected += CollectiveBuffers.received(op, index);
            }
        }

        private boolean hasCommonSizes() {
            return collective == Collective.ALLGATHERV || collective == Collective.REDUCE_SCATTER;
        }

        private boolean hasOneSize() {
            return collective.hasOneSize() || (hasCommonSizes() && sizes == null);
        }

        boolean agreesWith(Op op) {
            return collective == op.collective
                    && blocking == (op.kind == OpKind.COLLECTIVE)
                    && (root == op.root || !collective.hasRoot())
                    && (bytes == op.bytes || !hasOneSize())
                    && (!hasCommonSizes() || Arrays.equals(sizes, op.sizes));
        }

        @Override
        public String toString() {
            return requireNonNull(caller).where(line) + " calls " + (blocking ? "" : "i") + collective.key()
                    + (hasOneSize() ? " of " + bytes + " B" : "")
                    + (sizes == null ? "" : " of " + Arrays.stream(sizes).sum() + " B in all")
                    + (collective.hasRoot() ? " with root " + root : "");
        }
    }
}
