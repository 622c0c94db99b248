package orrery.models.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import orrery.core.input.InputException;
import orrery.core.random.RandomStreams;
import umontreal.ssj.rng.RandomPermutation;

/** The node of each rank of each job. Jobs take free cores in the order in which they are listed, and keep them. A job with GPU
 * work keeps to the cards that no earlier job has, if it fits on those. */
public final class Placement {
    private final ClusterSpec cluster;
    private final int[] ranksOnNode;
    private final int[] threadsOnNode;

    /** How many ranks with GPU work each node has. */
    private final int[] gpuUsersOnNode;

    private boolean hasGpuUsers;
    private final List<Placed> jobs = new ArrayList<>();

    /** For each rank of a job: its node, and there its index within the job, among all ranks and among all threads. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes them.
    private record Placed(int[] node, int[] localRank, int[] slot, int[] firstThread) {}

    public Placement(ClusterSpec cluster, List<JobSpec> specs, RandomStreams random) {
        this(cluster);
        for (JobSpec job : specs) {
            jobs.add(occupy(job, nodesOfRanks(job, random)));
        }
    }

    /** One job, on the nodes that it is given for each rank. */
    public Placement(ClusterSpec cluster, JobSpec job, int[] nodes) {
        this(cluster);
        jobs.add(occupy(job, nodes));
    }

    private Placement(ClusterSpec cluster) {
        this.cluster = cluster;
        ranksOnNode = new int[cluster.nodes()];
        threadsOnNode = new int[cluster.nodes()];
        gpuUsersOnNode = new int[cluster.nodes()];
    }

    public int node(int job, int rank) {
        return jobs.get(job).node[rank];
    }

    /** The rank's index among its job's ranks on its node. */
    public int localRank(int job, int rank) {
        return jobs.get(job).localRank[rank];
    }

    /** The rank's index among all jobs' ranks on its node. */
    public int slot(int job, int rank) {
        return jobs.get(job).slot[rank];
    }

    /** The index of its first thread among all the threads of its node. */
    public int firstThread(int job, int rank) {
        return jobs.get(job).firstThread[rank];
    }

    public int ranksOn(int node) {
        return ranksOnNode[node];
    }

    public int threadsOn(int node) {
        return threadsOnNode[node];
    }

    /** Which of its node's {@code devices}, such as adapters, a rank gets. */
    public int device(int job, int rank, int devices) {
        return block(slot(job, rank), ranksOn(node(job, rank)), devices);
    }

    /** The device of the rank at {@code slot}, when so many ranks are dealt to so many devices in even blocks. */
    public static int block(int slot, int ranks, int devices) {
        return ranks <= devices ? slot : (int) ((long) slot * devices / ranks);
    }

    private Placed occupy(JobSpec job, int[] nodes) {
        int[] localRank = new int[nodes.length];
        // Where these are the same, a million ranks are spared their copies.
        int[] slot = jobs.isEmpty() ? localRank : new int[nodes.length];
        int[] firstThread = jobs.isEmpty() && job.threadsPerRank() == 1 ? localRank : new int[nodes.length];
        int[] ofJob = new int[ranksOnNode.length];
        int usesGpu = job.workload().usesGpu() ? 1 : 0;
        hasGpuUsers |= usesGpu > 0;
        for (int rank = 0; rank < nodes.length; rank++) {
            int node = nodes[rank];
            gpuUsersOnNode[node] += usesGpu;
            localRank[rank] = ofJob[node]++;
            slot[rank] = ranksOnNode[node]++;
            firstThread[rank] = threadsOnNode[node];
            threadsOnNode[node] += job.threadsPerRank();
        }
        return new Placed(nodes, localRank, slot, firstThread);
    }

    private int[] nodesOfRanks(JobSpec job, RandomStreams random) {
        int[] room = room(job);
        int[] order = new int[room.length];
        for (int node = 0; node < order.length; node++) {
            order[node] = node;
        }
        if (job.placement() == JobSpec.Order.RANDOM) {
            Shuffle.of(order, random, jobs.size());
        }
        int[] nodes = new int[job.ranks()];
        int rank = 0;
        int used = 0;
        for (; rank < nodes.length; used++) {
            int end = (int) Math.min(nodes.length, (long) rank + room[order[used]]);
            Arrays.fill(nodes, rank, end, order[used]);
            rank = end;
        }
        if (job.placement() == JobSpec.Order.ROUND_ROBIN) {
            deal(nodes, room, job.ranksPerNode() == 0 ? room.length : used);
        } else if (job.placement() == JobSpec.Order.RANDOM) {
            Shuffle.of(nodes, random, jobs.size());
        }
        return nodes;
    }

    private static void deal(int[] nodes, int[] room, int among) {
        int rank = 0;
        for (int node = 0; rank < nodes.length; node = (node + 1) % among) {
            if (room[node] > 0) {
                room[node]--;
                nodes[rank++] = node;
            }
        }
    }

    /** How many of the job's ranks each node may take. They add up to its ranks at least. */
    private int[] room(JobSpec job) {
        int[] room = new int[ranksOnNode.length];
        int largest = 0;
        for (int node = job.firstNode(); node < room.length; node++) {
            room[node] = (cluster.node(node).cpu().cores() - threadsOnNode[node]) / job.threadsPerRank();
            largest = Math.max(largest, room[node]);
        }
        if (hasGpuUsers && job.workload().usesGpu()) {
            room = onFreeCardsIfItFits(job, room);
        }
        int perNode = job.ranksPerNode();
        if (perNode == 0) {
            perNode = Math.min(largest, (job.ranks() - 1) / Math.max(1, room.length - job.firstNode()) + 1);
            while (perNode < largest && places(room, perNode) < job.ranks()) {
                perNode++;
            }
        } else if (perNode > largest) {
            throw tooFewCores(job, perNode + " ranks a node", "the nodes have cores for " + largest + " at most");
        }
        for (int node = 0; node < room.length; node++) {
            room[node] = job.ranksPerNode() > room[node] ? 0 : Math.min(room[node], perNode);
        }
        if (places(room, perNode) < job.ranks()) {
            String limit = job.ranksPerNode() == 0 ? "" : " at " + perNode + " a node";
            throw tooFewCores(job, job.ranks() + " ranks", "the cluster's cores hold " + places(room, perNode) + limit);
        }
        return room;
    }

    /** A node whose cards are all free keeps its room, since the job may mean to share them among its own ranks. */
    private int[] onFreeCardsIfItFits(JobSpec job, int[] room) {
        int[] free = new int[room.length];
        long places = 0;
        for (int node = 0; node < room.length; node++) {
            int cards = Math.max(0, cluster.node(node).gpus().count() - gpuUsersOnNode[node]);
            free[node] = cards > 0 && gpuUsersOnNode[node] == 0 ? room[node] : Math.min(room[node], cards);
            if (free[node] >= job.ranksPerNode()) {
                places += job.ranksPerNode() == 0 ? free[node] : job.ranksPerNode();
            }
        }
        return places >= job.ranks() ? free : room;
    }

    private static long places(int[] room, int perNode) {
        long places = 0;
        for (int each : room) {
            places += Math.min(each, perNode);
        }
        return places;
    }

    private InputException tooFewCores(JobSpec job, String wanted, String held) {
        String threads = job.threadsPerRank() > 1 ? " of " + job.threadsPerRank() + " threads each" : "";
        return new InputException(
                job.location(),
                "the job has " + wanted + threads + ", but " + held
                        + (jobs.isEmpty() ? "" : " beside the jobs before it"),
                "Raise cluster.nodes or cluster.node.cores, or change job.ranks, job.ranks_per_node or job.threads_per_rank.");
    }

    /** Apart, so that only a random placement loads SSJ. */
    private static final class Shuffle {
        private Shuffle() {}

        static void of(int[] values, RandomStreams random, int job) {
            RandomPermutation.shuffle(values, random.stream(job));
        }
    }
}
