package orrery.models.mpi.rounds;

import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.models.collective.Algorithm;
import orrery.models.collective.NodeLayout;
import orrery.models.collective.catalog.Algorithms;
import orrery.models.collective.catalog.CallShape;
import orrery.models.mpi.cost.Costs;
import orrery.models.mpi.spec.MpiSpec;

/** Chooses how the collectives of one communicator run: as the scenario names them, or else as the library would. */
final class Planner {
    /** A program's loop has few kinds of call, so few plans are kept. */
    private static final int KEPT = 8;

    private final MpiSpec spec;
    private final Communicator comm;
    private final Costs costs;
    private final @Nullable CallPlan[] latest = new CallPlan[KEPT];
    private int made;
    private @Nullable NodeLayout layout;

    Planner(MpiSpec spec, Communicator comm, Costs costs) {
        this.spec = spec;
        this.comm = comm;
        this.costs = costs;
    }

    private NodeLayout layout() {
        if (layout == null) {
            layout = new NodeLayout(comm.size(), new IntUnaryOperator() {
                @Override
                public int applyAsInt(int member) {
                    return costs.node(comm.member(member));
                }
            });
        }
        return layout;
    }

    CallPlan plan(Op op) {
        for (CallPlan plan : latest) {
            if (plan != null && plan.suits(op)) {
                return plan;
            }
        }
        CallShape shape = CallShape.of(
                op, layout().nodes(), layout().widest(), spec.collectives().exactUpTo());
        long size = op.collective == Collective.BARRIER ? 0 : shape.bytes();
        String named = spec.collectives().name(op.collective, size);
        Algorithm algorithm = named == null
                ? spec.library().choose(op.collective, shape)
                : Algorithms.build(op.collective, named, shape, spec.library());
        CallPlan plan = new CallPlan(
                op, layout(), shape, algorithm, spec.collectives().scale(op.collective, size, shape.nodes()));
        latest[made++ % KEPT] = plan;
        return plan;
    }
}
