package orrery.traces.infer.calls;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.expr.Expression;
import orrery.language.ops.Communicator;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.Skeleton;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.language.skeleton.spec.Step;
import orrery.traces.read.nodes.NodeFollower;

/**
 * Makes an inferred skeleton follow the nodes that it runs on. A trace is read as if each rank had a node to itself, so that
 * every rank makes the calls of the nodes' leaders and all fold alike. The skeleton then leaves those calls to the first rank
 * of each node.
 */
public final class NodeSteps {
    private static final String LEADS = "local_rank == 0";
    private static final Map<String, String> COLORS =
            Map.of(NodeFollower.ON_NODE, "node", NodeFollower.LEADERS, "if(" + LEADS + ", 0, -1)");

    private NodeSteps() {}

    /** Whether the communicator is a node's or the leaders', and so keeps its name in a skeleton. */
    static boolean follows(Communicator comm, OpStream stream) {
        return stream.dependsOnNodes() && COLORS.containsKey(comm.name());
    }

    /** Refuses a skeleton as input if its steps depend on the nodes, since they were read on stand-ins for those. */
    public static void requireFoldable(Recording input) {
        if (input.workload() instanceof Skeleton && input.stream().dependsOnNodes()) {
            throw new InputException(
                    new Location(input.name(), 0),
                    "steps that depend on node or local_rank can't be folded",
                    "This is a skeleton already; edit it instead, or start from the traces that it came from.");
        }
    }

    /** The same declarations, with those of the nodes and their leaders in terms of the run's nodes. */
    public static List<SkeletonSpec.Group> declare(List<SkeletonSpec.Group> groups) {
        return groups.stream()
                .map(group -> {
                    String color = COLORS.get(group.name());
                    return color == null
                            ? group
                            : new SkeletonSpec.Split(group.name(), Expression.of(color), Expression.of(0));
                })
                .toList();
    }

    /** The same steps, with the leaders' calls taken by them alone. */
    public static List<Step> guard(List<Step> steps) {
        return steps.stream().map(NodeSteps::guard).toList();
    }

    private static Step guard(Step step) {
        if (step instanceof Step.Repeat loop) {
            return new Step.Repeat(loop.count(), loop.as(), guard(loop.steps()), loop.when(), loop.location());
        }
        if (step instanceof Step.Phase phase) {
            return new Step.Phase(phase.name(), guard(phase.steps()), phase.when(), phase.location());
        }
        if (step instanceof Step.Let let) {
            return new Step.Let(let.values(), guard(let.steps()), let.when(), let.location());
        }
        if (step instanceof Step.Action call && isOfLeaders(call.fields().get(Field.COMM))) {
            Expression when = call.when();
            return new Step.Action(
                    call.verb(),
                    call.fields(),
                    call.accesses(),
                    Expression.of(when == null ? LEADS : LEADS + " and (" + when.text() + ")"),
                    call.location());
        }
        return step;
    }

    private static boolean isOfLeaders(@Nullable Expression comm) {
        return comm != null && comm.text().equals(NodeFollower.LEADERS);
    }
}
