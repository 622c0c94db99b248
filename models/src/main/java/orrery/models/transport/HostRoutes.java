package orrery.models.transport;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import orrery.models.fabric.LinkTraffic;
import orrery.models.fabric.Links;
import orrery.models.fabric.NetworkSpec;
import orrery.models.fabric.SharedMemorySpec;
import orrery.models.fabric.topology.Adapters;

/** The routes between host memories: one across the network, and one within each node. */
public final class HostRoutes {
    private static final Route FREE = new Route() {
        @Override
        public long transfer(int from, int to, long bytes, long start, Arrival arrival) {
            return start;
        }

        @Override
        public long fixedFlight(Shipment message) {
            return 0;
        }
    };

    private final Transfers transfers;
    private final Ends ends;
    private final IdentityHashMap<SharedMemorySpec, Route> memoryRoutes = new IdentityHashMap<>();
    private final Route betweenNodes;
    private final IntFunction<@Nullable SharedMemorySpec> sharedMemory;
    private final @Nullable Route[] withinNodes;
    private final @Nullable Route[] withinProcesses;
    private final IntUnaryOperator ranksOnNode;
    private final boolean hasBandwidth;
    private boolean usedFreeMemory;
    private boolean loopedBack;
    private boolean threadsLackedPath;

    /** {@code header} is added to each message on the links of a flow network. */
    public HostRoutes(
            NetworkSpec spec,
            Adapters adapters,
            Ends ends,
            IntFunction<@Nullable SharedMemorySpec> sharedMemory,
            IntUnaryOperator ranksOnNode,
            long header,
            Transfers transfers) {
        this.transfers = transfers;
        this.ends = ends;
        this.sharedMemory = sharedMemory;
        this.ranksOnNode = ranksOnNode;
        hasBandwidth = spec instanceof NetworkSpec.Flows flows && flows.linkBandwidth() != null;
        withinNodes = new Route[adapters.nodes()];
        withinProcesses = new Route[adapters.nodes()];
        if (spec instanceof NetworkSpec.Flows flows) {
            betweenNodes = new FlowRoute(flows, new Links(flows, adapters), ends, header, transfers);
        } else if (spec instanceof NetworkSpec.LogGp logGp) {
            betweenNodes = new LogGpRoute(logGp);
        } else {
            betweenNodes = FREE;
        }
    }

    Route betweenNodes() {
        return betweenNodes;
    }

    /** Between ranks that are threads of one process. {@code toSelf} tells that a rank sends to itself. */
    Route withinProcess(int node, boolean toSelf) {
        Route route = withinProcesses[node];
        if (route == null) {
            SharedMemorySpec spec = sharedMemory.apply(node);
            SharedMemorySpec direct = spec == null ? null : spec.betweenThreads();
            if (direct == null) {
                threadsLackedPath |= spec != null && !toSelf;
                return withinNode(node, toSelf);
            }
            route = memoryRoute(direct);
            withinProcesses[node] = route;
        }
        return route;
    }

    /** Between the processes of a node. {@code toSelf} tells that a rank sends to itself. */
    Route withinNode(int node, boolean toSelf) {
        Route route = withinNodes[node];
        if (route == null) {
            SharedMemorySpec spec = sharedMemory.apply(node);
            route = spec == null ? unstatedPath(node) : memoryRoute(spec);
            withinNodes[node] = route;
        }
        usedFreeMemory |= route == FREE && !toSelf;
        return route;
    }

    private Route memoryRoute(SharedMemorySpec spec) {
        Route route = memoryRoutes.get(spec);
        if (route == null) {
            route = new MemoryRoute(spec, ends, withinNodes.length, ranksOnNode, transfers);
            memoryRoutes.put(spec, route);
        }
        return route;
    }

    /** A rank that has a node to itself, with no other path stated, reaches itself through its adapter, as in SimGrid. */
    private Route unstatedPath(int node) {
        boolean loopsBack = hasBandwidth && ranksOnNode.applyAsInt(node) == 1;
        loopedBack |= loopsBack;
        return loopsBack ? betweenNodes : FREE;
    }

    List<LinkTraffic> busiestLinks(int count) {
        return betweenNodes instanceof FlowRoute flows ? flows.links().busiest(count) : List.of();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (usedFreeMemory) {
            warnings.add("Messages between ranks of one node took no time, because cluster.node.shared_memory is not"
                    + " stated. Give its latency and bandwidth.");
        }
        if (loopedBack) {
            warnings.add("Messages from a rank to itself went out through its adapter and back, because"
                    + " cluster.node.shared_memory is not stated. Give its latency and bandwidth.");
        }
        if (threadsLackedPath) {
            warnings.add(
                    "Messages between ranks that are threads took as long as between processes, because"
                            + " cluster.node.shared_memory.threads is not stated. They need one copy in place of two, so they are usually faster.");
        }
        return warnings;
    }
}
