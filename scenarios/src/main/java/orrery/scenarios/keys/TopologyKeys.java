package orrery.scenarios.keys;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import orrery.core.input.Limits;
import orrery.core.units.Dimension;
import orrery.language.keys.Figures;
import orrery.language.keys.Key;
import orrery.language.keys.Keys;
import orrery.language.keys.Kind;
import orrery.language.keys.Rating.Part;
import orrery.language.keys.Section;
import orrery.models.fabric.topology.Adaptive;
import orrery.models.fabric.topology.Cascade;
import orrery.models.fabric.topology.Dragonfly;
import orrery.models.fabric.topology.FatTree;
import orrery.models.fabric.topology.Limited;
import orrery.models.fabric.topology.LinkSpec;
import orrery.models.fabric.topology.Star;
import orrery.models.fabric.topology.TopologySpec;
import orrery.models.fabric.topology.Torus;

/** The keys of {@code cluster.network} that say how the nodes are wired. */
final class TopologyKeys {
    /** Reads one topology's keys. Its special links default to {@code ordinary}. */
    private interface Reader {
        TopologySpec read(Section network, LinkSpec ordinary);
    }

    private static final Map<String, Reader> TOPOLOGIES = new LinkedHashMap<>();

    static {
        TOPOLOGIES.put("star", (network, ordinary) -> limited(star(network), network));
        TOPOLOGIES.put("fat-tree", (network, ordinary) -> limited(fatTree(network), network));
        TOPOLOGIES.put("torus", (network, ordinary) -> limited(torus(network), network));
        TOPOLOGIES.put("dragonfly", TopologyKeys::dragonfly);
        TOPOLOGIES.put("cascade", TopologyKeys::cascade);
    }

    private static final Kind<Integer> SOME = Kind.integer(1, Limits.NODES);
    private static final Kind<Double> RATE = Figures.bandwidth(Part.NETWORK);
    private static final Kind<Double> LATENCY = Figures.latency(Part.NETWORK);
    private static final Kind<Double> RATIO = Kind.positive(Dimension.NONE);

    static final Keys KEYS = new Keys("topology");
    private static final Key<String> TOPOLOGY = KEYS.add(
            "topology", Kind.choice(List.copyOf(TOPOLOGIES.keySet())), "star", "Flow: how the nodes are wired.");
    private static final Key<Double> BACKBONE_BANDWIDTH = KEYS.add(
            "backbone_bandwidth", RATE, "Star: what all traffic shares. There is no backbone if it is not stated.");
    private static final Key<Double> BACKBONE_LATENCY =
            KEYS.add("backbone_latency", LATENCY, "0 s", "Star: of the backbone.");
    private static final Key<Integer> NODES_PER_LEAF =
            KEYS.add("nodes_per_leaf", SOME, "Fat tree: the nodes on each leaf switch.");
    private static final Key<Double> OVERSUBSCRIPTION =
            KEYS.add("oversubscription", RATIO, "1", "Fat tree: a leaf's links down for each link up.");
    private static final Key<Integer> LEAVES_PER_POD =
            KEYS.add("leaves_per_pod", SOME, "Fat tree: gives it a third level, above pods of this many leaves.");
    private static final Key<Double> POD_OVERSUBSCRIPTION = KEYS.add(
            "pod_oversubscription", RATIO, "1", "Fat tree: the links down for each link up, at the switches of a pod.");
    private static final Key<Integer> PARALLEL_CABLES =
            KEYS.add("parallel_cables", SOME, "1", "Fat tree: how many of a leaf's links up lead to the same switch.");
    private static final Key<Boolean> RAILS = KEYS.add(
            "rails",
            Kind.flag(),
            "false",
            "Fat tree: whether it is rail-optimised. Each of a node's adapters then has a leaf of its own, shared with the same adapter of its neighbours.");
    private static final Key<List<Integer>> DIMENSIONS =
            KEYS.add("dimensions", Kind.list(SOME), "Torus: its size along each axis, such as [8, 8, 4].");
    private static final Key<Integer> GROUPS = KEYS.add("groups", SOME, "Dragonfly, cascade: the groups of routers.");
    private static final Key<Integer> ROUTERS_PER_GROUP =
            KEYS.add("routers_per_group", SOME, "Dragonfly: the routers of a group, which are all joined.");
    private static final Key<Integer> NODES_PER_ROUTER =
            KEYS.add("nodes_per_router", SOME, "Dragonfly, cascade: the nodes on each router.");
    private static final Key<Integer> GLOBAL_LINKS =
            KEYS.add("global_links", SOME, "1", "Dragonfly: the links between each pair of groups.");
    private static final Key<Double> GLOBAL_BANDWIDTH = KEYS.add(
            "global_bandwidth", RATE, "Dragonfly, cascade: of a link between groups. By default link_bandwidth.");
    private static final Key<Double> GLOBAL_LATENCY = KEYS.add(
            "global_latency", LATENCY, "Dragonfly, cascade: of a link between groups. By default link_latency.");

    private static final Key<Integer> CHASSIS_PER_GROUP =
            KEYS.add("chassis_per_group", SOME, "Cascade: the chassis of a group.");
    private static final Key<Integer> ROUTERS_PER_CHASSIS =
            KEYS.add("routers_per_chassis", SOME, "Cascade: the routers of a chassis, which are all joined.");
    private static final Key<Double> SLOT_BANDWIDTH =
            KEYS.add("slot_bandwidth", RATE, "Cascade: between two routers of a chassis. By default link_bandwidth.");
    private static final Key<Double> CHASSIS_BANDWIDTH = KEYS.add(
            "chassis_bandwidth",
            RATE,
            "Cascade: between the routers in one slot of two chassis. By default link_bandwidth.");
    private static final Key<Double> LIMITER_BANDWIDTH = KEYS.add(
            "limiter_bandwidth",
            RATE,
            "Star, fat tree, torus, cascade: what each node and switch, but not a star's, passes in all directions together. Unlimited if not stated.");

    private static final Key<String> ROUTING = KEYS.add(
            "routing",
            Kind.choice(List.of("static", "adaptive", "simgrid")),
            "static",
            "Fat tree, dragonfly: whether a route depends on its ends alone, or on the load too. Torus, cascade: simgrid takes that simulator's static routes.");

    private TopologyKeys() {}

    static TopologySpec read(Section network, LinkSpec ordinary) {
        TopologySpec wiring =
                requireNonNull(TOPOLOGIES.get(network.get(TOPOLOGY))).read(network, ordinary);
        if (!network.has(ROUTING) || !network.get(ROUTING).equals("adaptive")) {
            return wiring;
        }
        if (!(wiring instanceof FatTree || wiring instanceof Dragonfly)) {
            network.problem(
                    ROUTING,
                    "adaptive routing is simulated on a dragonfly, or on a fat tree without limiters",
                    "Choose one of those, or remove 'routing'.");
        }
        return new Adaptive(wiring);
    }

    private static boolean routesAsSimGrid(Section network) {
        return network.has(ROUTING) && network.get(ROUTING).equals("simgrid");
    }

    private static TopologySpec limited(TopologySpec wiring, Section network) {
        return network.has(LIMITER_BANDWIDTH) ? new Limited(wiring, network.get(LIMITER_BANDWIDTH)) : wiring;
    }

    private static TopologySpec star(Section network) {
        boolean backbone = network.has(BACKBONE_BANDWIDTH) || network.has(BACKBONE_LATENCY);
        return new Star(backbone ? new LinkSpec(network.get(BACKBONE_BANDWIDTH), network.get(BACKBONE_LATENCY)) : null);
    }

    private static TopologySpec fatTree(Section network) {
        int leavesPerPod = network.find(LEAVES_PER_POD).orElse(0);
        return new FatTree(
                network.get(NODES_PER_LEAF),
                network.get(OVERSUBSCRIPTION),
                leavesPerPod,
                leavesPerPod == 0 ? 1 : network.get(POD_OVERSUBSCRIPTION),
                network.get(PARALLEL_CABLES),
                network.get(RAILS));
    }

    private static TopologySpec torus(Section network) {
        return new Torus(network.get(DIMENSIONS), routesAsSimGrid(network));
    }

    private static TopologySpec dragonfly(Section network, LinkSpec ordinary) {
        LinkSpec global =
                network.has(GLOBAL_BANDWIDTH) || network.has(GLOBAL_LATENCY) ? globalLink(network, ordinary) : null;
        return new Dragonfly(
                network.get(GROUPS),
                network.get(ROUTERS_PER_GROUP),
                network.get(NODES_PER_ROUTER),
                network.get(GLOBAL_LINKS),
                global);
    }

    private static TopologySpec cascade(Section network, LinkSpec ordinary) {
        return new Cascade(
                network.get(GROUPS),
                network.get(CHASSIS_PER_GROUP),
                network.get(ROUTERS_PER_CHASSIS),
                network.get(NODES_PER_ROUTER),
                new LinkSpec(network.find(SLOT_BANDWIDTH).orElse(ordinary.bandwidth()), ordinary.latency()),
                new LinkSpec(network.find(CHASSIS_BANDWIDTH).orElse(ordinary.bandwidth()), ordinary.latency()),
                globalLink(network, ordinary),
                network.find(LIMITER_BANDWIDTH).orElse(Double.POSITIVE_INFINITY),
                routesAsSimGrid(network));
    }

    private static LinkSpec globalLink(Section network, LinkSpec ordinary) {
        return new LinkSpec(
                network.find(GLOBAL_BANDWIDTH).orElse(ordinary.bandwidth()),
                network.find(GLOBAL_LATENCY).orElse(ordinary.latency()));
    }
}
