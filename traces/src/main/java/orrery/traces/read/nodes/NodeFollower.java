package orrery.traces.read.nodes;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import orrery.core.input.Location;
import orrery.language.ops.Communicator;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.format.TraceStream;

/**
 * Replays a recording on other nodes than it had. A collective on a node's communicator runs among the ranks of the
 * replay's node. One among the nodes' first ranks is made by the first ranks of the replay, whichever they are.
 */
public final class NodeFollower implements TraceStream {
    /** The name of a node's communicator in the replay. */
    public static final String ON_NODE = "on_node";

    /** The name of the communicator of the nodes' first ranks. */
    public static final String LEADERS = "leaders";

    private final NodeSource stream;
    private final NodeUsage usage;
    private final Communicator[] nodes;
    private final Communicator leaders;

    /** For each rank: how many anchors it has passed, and how many of the leaders' calls it has made. */
    private final int[] anchors;

    private final int[] made;

    /** The anchor that a rank has read, while the leaders' calls that come just before it are made. */
    private final Map<Integer, Op> held = new HashMap<>();

    private NodeFollower(NodeSource stream, NodeUsage usage, JobLayout layout) {
        this.stream = stream;
        this.usage = usage;
        nodes = new Communicator[layout.ranks()];
        anchors = new int[layout.ranks()];
        made = new int[layout.ranks()];
        Collection<List<Integer>> groups = IntStream.range(0, layout.ranks())
                .boxed()
                .collect(Collectors.groupingBy(layout::node, LinkedHashMap::new, Collectors.toList()))
                .values();
        for (List<Integer> group : groups) {
            Communicator node = stream.communicators()
                    .add(ON_NODE, group.stream().mapToInt(rank -> rank).toArray());
            group.forEach(rank -> nodes[rank] = node);
        }
        leaders = stream.communicators()
                .add(LEADERS, groups.stream().mapToInt(group -> group.get(0)).toArray());
    }

    /** The trace as it is, unless it uses communicators of nodes that are not the layout's. {@code pass} starts a new one. */
    public static TraceStream open(Supplier<NodeSource> pass, JobLayout layout) {
        if (layout.nodes() == JobLayout.Nodes.AS_RECORDED) {
            return pass.get();
        }
        NodeUsage usage = NodeUsage.read(pass, layout);
        NodeSource stream = pass.get();
        if (usage == null) {
            stream.communicators().expectNoNodes();
            return stream;
        }
        Location obstacle = usage.obstacle();
        if (usage.matches() || (obstacle == null && !usage.isUsed())) {
            return stream;
        }
        if (obstacle == null) {
            return new NodeFollower(stream, usage, layout);
        }
        stream.omissions()
                .refuse(
                        "calls that depend on which ranks share a node are kept among the recording's nodes",
                        obstacle,
                        "Only blocking collectives with root 0 and no list of blocks, within a node or among the"
                                + " nodes' first ranks, can follow other nodes, and no call that carries on all the blocks of a node. Replay or export the trace itself with"
                                + " the recording's " + usage.ranksOnFirstNode() + " on a node, or record with the"
                                + " nodes that you need.");
        return stream;
    }

    @Override
    public boolean next(int rank, Op op) {
        if (takeLeadersCall(rank, op, held.containsKey(rank))) {
            return true;
        }
        Op anchor = held.remove(rank);
        if (anchor != null) {
            anchors[rank]++;
            op.copy(anchor);
            return true;
        }
        while (stream.next(rank, op)) {
            if (usage.isAmongLeaders(op, stream.communicators())) {
                if (leads(rank) && usage.wasLeader(rank)) {
                    amongLeaders(op);
                    return true;
                }
            } else if (usage.isAnchor(op, stream.communicators())) {
                op.comm = stream.communicators().isNode(op.comm) ? nodes[rank] : op.comm;
                held.put(rank, new Op().copy(op));
                return next(rank, op);
            } else {
                return true;
            }
        }
        return false;
    }

    private boolean leads(int rank) {
        return nodes[rank].member(0) == rank;
    }

    /** The call has no site, since a rank that was no leader has none for it, and all must make it alike. */
    private void amongLeaders(Op op) {
        op.comm = leaders;
        op.site = 0;
    }

    /** Gives a new leader the next of the calls that rank 0 made as one, if it is due. */
    private boolean takeLeadersCall(int rank, Op op, boolean atAnchor) {
        if (!leads(rank)
                || usage.wasLeader(rank)
                || made[rank] == usage.leadersCalls().size()) {
            return false;
        }
        NodeUsage.LeadersCall call = usage.leadersCalls().get(made[rank]);
        if (call.anchors() != anchors[rank] || (call.beforeNext() && !atAnchor)) {
            return false;
        }
        made[rank]++;
        op.copy(call.op());
        amongLeaders(op);
        // The call stands in rank 0's file, which a negative line says.
        op.line = -call.op().line;
        return true;
    }

    @Override
    public Location locate(int rank, long line) {
        return line < 0 ? stream.locate(0, -line) : stream.locate(rank, line);
    }

    @Override
    public boolean dependsOnNodes() {
        return true;
    }

    @Override
    public Set<Integer> sitesOfAnySource() {
        return stream.sitesOfAnySource();
    }

    @Override
    public boolean wasPolled() {
        return stream.wasPolled();
    }

    @Override
    public String siteName(int site) {
        return stream.siteName(site);
    }

    @Override
    public double progress() {
        return stream.progress();
    }

    @Override
    public Omissions omissions() {
        return stream.omissions();
    }

    @Override
    public OptionalDouble recordedTime() {
        return stream.recordedTime();
    }

    @Override
    public void close() {
        stream.close();
    }
}
