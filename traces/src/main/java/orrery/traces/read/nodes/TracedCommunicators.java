package orrery.traces.read.nodes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.language.ops.Communicator;
import orrery.traces.read.format.Omissions;

/** Numbers the communicators of one pass over a trace, and knows how each stands to the recording's nodes. */
public final class TracedCommunicators {
    private final Omissions omissions;
    private int lastId;
    private boolean nodesAreUnforeseen;

    /** Each rank's first communicator of its node. */
    private final Map<Integer, Communicator> nodeOfRank = new HashMap<>();

    private final Set<Communicator> nodes = new HashSet<>();
    private final Set<Communicator> withinNodes = new HashSet<>();
    private final Set<Communicator> afterNodes = new HashSet<>();

    public TracedCommunicators(Omissions omissions) {
        this.omissions = omissions;
    }

    public Communicator add(String name, int[] members) {
        return Communicator.of(++lastId, name, members);
    }

    /** One that is named by its number. */
    public Communicator add(int[] members) {
        return add("comm" + (lastId + 1), members);
    }

    /** Notes that a rank has made a communicator, or a window, from another. */
    public void made(int rank, Communicator comm, Communicator parent) {
        boolean copiesSelf = parent.size() == 1 && !followsNode(parent);
        if (nodeOfRank.containsKey(rank) && !copiesSelf) {
            afterNodes.add(comm);
        }
        if (isNode(parent) && comm.size() == parent.size()) {
            nodes.add(comm);
        } else if (isNode(parent) || isWithinNode(parent)) {
            withinNodes.add(comm);
        }
    }

    /**
     * Notes that a rank has asked for the communicator of its node.
     *
     * @param whole whether that holds all the job's ranks on the node
     */
    public void madeForNode(int rank, Communicator comm, boolean whole, Location where) {
        (whole ? nodes : withinNodes).add(comm);
        afterNodes.add(comm);
        nodeOfRank.putIfAbsent(rank, comm);
        if (nodesAreUnforeseen) {
            omissions.refuse(
                    "communicators of nodes that rank 0 does not make as it starts keep the recording's ranks",
                    where,
                    "");
        }
    }

    /** From now on a communicator of a node is refused, since nothing would move it to the replay's nodes. */
    void expectNoNodes() {
        nodesAreUnforeseen = true;
    }

    /** Null until the rank has made one. */
    @Nullable
    Communicator nodeOf(int rank) {
        return nodeOfRank.get(rank);
    }

    /** Whether it holds all the ranks of a recorded node, as MPI_Comm_split_type finds them, or is a copy of such a one. */
    boolean isNode(Communicator comm) {
        return nodes.contains(comm);
    }

    /** Whether it was made from such a one, or holds only part of the job's ranks on its node. */
    boolean isWithinNode(Communicator comm) {
        return withinNodes.contains(comm);
    }

    /** Whether it was made once its ranks knew their nodes, so that its members may depend on them. */
    boolean followsNode(Communicator comm) {
        return afterNodes.contains(comm);
    }
}
