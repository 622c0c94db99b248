package orrery.benchmarks.track;

/** The networks of the races, each in Orrery's words and in SimGrid's. Links have 12.5 GB/s and 1 us. */
public enum Fabric {
    STAR("star"),
    FAT_TREE("fat tree"),
    LOGGP("loggp");

    /** LogGP's latency, overhead and gap in picoseconds, and the time of a byte. */
    public static final int LATENCY = 2_000_000;

    public static final int OVERHEAD = 200_000;
    public static final int GAP = 200_000;
    public static final int PER_BYTE = 80;

    private static final int NODES_PER_LEAF = 32;

    public final String label;

    Fabric(String label) {
        this.label = label;
    }

    /** With links, messages follow the rules under which SimGrid is fastest: none is eager. */
    public String scenario(int nodes) {
        String links = "link_bandwidth: 12.5 GB/s, link_latency: 1 us";
        String network = switch (this) {
            case STAR -> links;
            case FAT_TREE -> "topology: fat-tree, nodes_per_leaf: " + NODES_PER_LEAF + ", " + links;
            case LOGGP ->
                "model: loggp, latency: " + LATENCY + " ps, overhead: " + OVERHEAD + " ps, gap: " + GAP
                        + " ps, per_byte: " + PER_BYTE + " ps";
        };
        return "cluster:\n  nodes: " + nodes + "\n  node: {cores: 1, core_speed: 1 Gflop/s}\n  network: {" + network
                + "}\n"
                + "mpi:\n  library: textbook\n  collectives: {allreduce: recursive-doubling, alltoall: pairwise}\n"
                + (this == LOGGP ? "" : "  eager_limit: 0 B\n  header: 16 B\n");
    }

    public String platform(int nodes) {
        String tree = " topology='FAT_TREE' topo_parameters='2;" + NODES_PER_LEAF + "," + nodes / NODES_PER_LEAF + ";1,"
                + NODES_PER_LEAF + ";1,1'";
        return "<?xml version='1.0'?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n<platform version='4.1'>\n"
                + "<cluster id='c' prefix='n' suffix='' radical='0-" + (nodes - 1)
                + "' speed='1Gf' bw='12.5GBps' lat='1us'"
                + " sharing_policy='SPLITDUPLEX'" + (this == FAT_TREE ? tree : "") + "/>\n</platform>\n";
    }
}
