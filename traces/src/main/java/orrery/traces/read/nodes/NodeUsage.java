package orrery.traces.read.nodes;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;

/**
 * What a recording does that depends on which ranks share a node, from a pass over all of it. The anchors are the
 * collectives that every rank makes, on the world or within its node. They tell where a call of the nodes' leaders belongs
 * among the calls of a rank that was no leader.
 */
final class NodeUsage {
    /** Programs find their nodes as they start, so a replay looks only so far into one rank's ops for that. */
    private static final int START_UP = 100_000;

    /** Among leaders, the size of any other collective would change with the ranks on a node. */
    private static final Set<Collective> OF_FIXED_SIZE = EnumSet.of(
            Collective.BARRIER,
            Collective.BCAST,
            Collective.REDUCE,
            Collective.ALLREDUCE,
            Collective.SCAN,
            Collective.EXSCAN);

    /**
     * @param anchors how many come before it
     * @param beforeNext whether it comes just before the next anchor, rather than just after the last
     */
    record LeadersCall(Op op, int anchors, boolean beforeNext) {}

    private final List<LeadersCall> leadersCalls = new ArrayList<>();

    /** For each rank, its place in the communicator of its recorded node. */
    private final int[] places;

    private final Map<Communicator, Integer> rows = new HashMap<>();
    private int nodes;
    private int onFirstNode;
    private boolean matches;
    private boolean used;
    private @Nullable Location obstacle;

    private NodeUsage(JobLayout layout) {
        places = new int[layout.ranks()];
        matches = layout.nodes() == JobLayout.Nodes.PLACED;
    }

    /** Null if rank 0 makes no communicator of its node. */
    static @Nullable NodeUsage read(Supplier<NodeSource> open, JobLayout layout) {
        NodeUsage usage = new NodeUsage(layout);
        Map<Integer, Long> ranksOnNode = IntStream.range(0, layout.ranks())
                .boxed()
                .collect(Collectors.groupingBy(layout::node, Collectors.counting()));
        try (NodeSource stream = open.get()) {
            if (!findsNodes(stream, usage.matches ? START_UP : Long.MAX_VALUE)) {
                return null;
            }
            Op op = new Op();
            for (int rank = 0; rank < layout.ranks(); rank++) {
                Communicator node = stream.communicators().nodeOf(rank);
                while (node == null && stream.next(rank, op)) {
                    node = stream.communicators().nodeOf(rank);
                }
                usage.place(
                        rank,
                        node,
                        layout,
                        ranksOnNode.getOrDefault(layout.node(rank), 0L),
                        stream.locate(rank, op.line));
            }
        }
        if (!usage.matches) {
            try (NodeSource stream = open.get()) {
                int anchors = usage.survey(stream, 0);
                // New leaders repeat rank 0's calls, which it has only if it was one.
                usage.require(usage.wasLeader(0) || !usage.used, stream.locate(0, 0));
                for (int rank = 1; rank < layout.ranks() && usage.obstacle == null; rank++) {
                    usage.require(usage.survey(stream, rank) == anchors, stream.locate(rank, 0));
                }
            }
        }
        return usage;
    }

    /** Reads rank 0 up to its first communicator of a node, and returns whether it has one. */
    private static boolean findsNodes(NodeSource stream, long mostOps) {
        Op op = new Op();
        long read = 0;
        while (stream.communicators().nodeOf(0) == null && read < mostOps && stream.next(0, op)) {
            read++;
        }
        return stream.communicators().nodeOf(0) != null;
    }

    private void place(int rank, @Nullable Communicator node, JobLayout layout, long onItsNode, Location location) {
        require(node != null, location);
        if (node != null) {
            places[rank] = node.indexOf(rank);
            onFirstNode = rank == 0 ? node.size() : onFirstNode;
            nodes += places[rank] == 0 ? 1 : 0;
            matches &= node.size() == onItsNode && layout.node(node.member(0)) == layout.node(rank);
        }
    }

    private void require(boolean holds, Location location) {
        obstacle = holds || obstacle != null ? obstacle : location;
    }

    /** Returns the rank's anchors. */
    private int survey(NodeSource stream, int rank) {
        TracedCommunicators comms = stream.communicators();
        Op op = new Op();
        NodeTotals totals = new NodeTotals();
        int anchors = 0;
        boolean justAfterAnchor = false;
        boolean awaitsAnchor = false;
        while (stream.next(rank, op)) {
            if (op.kind == OpKind.COMPUTE) {
                continue;
            }
            totals.add(op, usesCommunicator(op) && comms.isNode(op.comm));
            boolean blocksAtFirst = op.kind == OpKind.COLLECTIVE && op.root == 0;
            boolean follows;
            if (isAmongLeaders(op, comms)) {
                follows = blocksAtFirst && OF_FIXED_SIZE.contains(op.collective);
                awaitsAnchor = !justAfterAnchor;
                used = true;
                if (rank == 0) {
                    leadersCalls.add(new LeadersCall(new Op().copy(op), anchors, awaitsAnchor));
                }
            } else {
                boolean anchor = isAnchor(op, comms);
                if (!usesCommunicator(op) || !comms.followsNode(op.comm)) {
                    follows = true;
                } else if (comms.isNode(op.comm)) {
                    used = true;
                    follows = blocksAtFirst && (op.collective == Collective.BARRIER || op.collective.hasOneSize());
                } else {
                    follows = !comms.isWithinNode(op.comm) && row(op.comm) < 0;
                }
                follows &= anchor || !awaitsAnchor;
                anchors += anchor ? 1 : 0;
                justAfterAnchor = anchor;
                awaitsAnchor = false;
            }
            if (!follows) {
                require(false, stream.locate(rank, op.line));
            }
        }
        totals.firstUse().ifPresent(line -> require(false, stream.locate(rank, line)));
        require(!awaitsAnchor, stream.locate(rank, op.line));
        return anchors;
    }

    private static boolean usesCommunicator(Op op) {
        return op.kind.hasBuffer() || op.kind.isOneSided();
    }

    boolean isAnchor(Op op, TracedCommunicators comms) {
        return op.kind == OpKind.COLLECTIVE && (op.comm.size() == places.length || comms.isNode(op.comm));
    }

    boolean isAmongLeaders(Op op, TracedCommunicators comms) {
        return usesCommunicator(op)
                && comms.followsNode(op.comm)
                && !comms.isNode(op.comm)
                && !comms.isWithinNode(op.comm)
                && row(op.comm) == 0;
    }

    /** The place on their nodes that a communicator's ranks share, if it has one of each node; otherwise -1. */
    private int row(Communicator comm) {
        return rows.computeIfAbsent(comm, first -> {
            int place = places[comm.member(0)];
            boolean isRow = comm.size() == nodes
                    && IntStream.range(0, nodes).allMatch(index -> places[comm.member(index)] == place);
            // With one rank on each node, the leaders can't be told from a copy of the world.
            return !isRow ? -1 : nodes == places.length ? Integer.MAX_VALUE : place;
        });
    }

    /** Whether the replay puts the same ranks together as the recording did. */
    boolean matches() {
        return matches;
    }

    /** Whether any call is made within a node or among the leaders. It is known only if the nodes do not match. */
    boolean isUsed() {
        return used;
    }

    boolean wasLeader(int rank) {
        return places[rank] == 0;
    }

    /** For messages, such as "4 ranks". */
    String ranksOnFirstNode() {
        return onFirstNode + (onFirstNode == 1 ? " rank" : " ranks");
    }

    /** The first call that can't follow other nodes. */
    @Nullable
    Location obstacle() {
        return obstacle;
    }

    List<LeadersCall> leadersCalls() {
        return leadersCalls;
    }
}
