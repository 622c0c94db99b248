package orrery.language.ops;

import orrery.core.random.RandomStreams;

/** What a workload may know about where its ranks run. */
public interface JobLayout {
    int ranks();

    int node(int rank);

    /** Its index among the job's ranks on its node. */
    int localRank(int rank);

    boolean hasGpu(int rank);

    int threadsPerRank();

    /** For the workload's own random draws, with one substream for each rank. */
    RandomStreams random();

    /** What a layout's nodes stand for. */
    enum Nodes {
        /** Those on which the ranks run. */
        PLACED,

        /** Nothing: a trace keeps those that it was recorded on. */
        AS_RECORDED,

        /** Whichever a later run has, so a trace must be able to follow them. */
        ANY
    }

    default Nodes nodes() {
        return Nodes.PLACED;
    }

    /** For reading a workload without a cluster: each rank alone on a node, with a GPU. */
    static JobLayout standalone(int ranks) {
        return inBlocks(ranks, 1, Nodes.AS_RECORDED);
    }

    /** As {@link #standalone}, for turning a workload into another that is to run on any nodes. */
    static JobLayout onAnyNodes(int ranks) {
        return inBlocks(ranks, 1, Nodes.ANY);
    }

    /** Consecutive ranks fill one node before the next, and each has a GPU. */
    static JobLayout inBlocks(int ranks, int perNode, Nodes nodes) {
        RandomStreams random = new RandomStreams(0, 0, "steps");
        return new JobLayout() {
            @Override
            public int ranks() {
                return ranks;
            }

            @Override
            public int node(int rank) {
                return rank / perNode;
            }

            @Override
            public Nodes nodes() {
                return nodes;
            }

            @Override
            public int localRank(int rank) {
                return rank % perNode;
            }

            @Override
            public boolean hasGpu(int rank) {
                return true;
            }

            @Override
            public int threadsPerRank() {
                return 1;
            }

            @Override
            public RandomStreams random() {
                return random;
            }
        };
    }
}
