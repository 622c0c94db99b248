package orrery.models.fabric.topology;

import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;

/**
 * A dragonfly whose groups have two dimensions, as Cray's XC has and as SimGrid describes it. A router is joined to the
 * others of its chassis, and to those in the same slot of the group's other chassis. Router h of a group leads to group h.
 * Routes are minimal, and within a group change slot before chassis.
 *
 * @param slot joins two routers of a chassis, as {@code chassis} joins two chassis and {@code global} two groups
 * @param limiter the bytes per second that each node and each router passes in all directions together; infinite if
 *     there is no such limit
 * @param simGridRoutes whether a route goes on from its group's first chassis once it has changed slot, as SimGrid's do
 */
public record Cascade(
        int groups,
        int chassisPerGroup,
        int routersPerChassis,
        int nodesPerRouter,
        LinkSpec slot,
        LinkSpec chassis,
        LinkSpec global,
        double limiter,
        boolean simGridRoutes)
        implements TopologySpec {

    @Override
    public Topology build(Adapters adapters, Location location) {
        double routers = (double) groups * chassisPerGroup * routersPerChassis;
        LinkLimit.require(
                routers * (routersPerChassis + chassisPerGroup) + (double) groups * groups,
                "cascade",
                "Use fewer groups or routers.",
                location);
        adapters.requireRoom((long) (routers * nodesPerRouter), "cascade", location);
        return new Wiring(adapters, (int) routers);
    }

    /** After the adapters' links come those between slots, chassis and groups, then the routers' and the nodes' limiters. */
    private final class Wiring implements Topology {
        private final Adapters adapters;
        private final int perGroup = chassisPerGroup * routersPerChassis;
        private final int firstSlot;
        private final int firstChassis;
        private final int firstGlobal;
        private final int firstRouter;
        private final int firstNode;

        Wiring(Adapters adapters, int routers) {
            this.adapters = adapters;
            firstSlot = adapters.links();
            firstChassis = firstSlot + routers * routersPerChassis;
            firstGlobal = firstChassis + routers * chassisPerGroup;
            firstRouter = firstGlobal + groups * groups;
            firstNode = firstRouter + routers;
        }

        @Override
        public int links() {
            return firstNode + adapters.nodes();
        }

        @Override
        public int diameter() {
            // Seven links, six routers and two nodes.
            return 15;
        }

        @Override
        public int route(int from, int to, int[] links) {
            links[0] = Adapters.out(from);
            links[1] = Adapters.in(to);
            int hops = limit(firstNode + adapters.node(to), links, limit(firstNode + adapters.node(from), links, 2));
            int at = adapters.node(from) / nodesPerRouter;
            int end = adapters.node(to) / nodesPerRouter;
            int fromGroup = at / perGroup;
            int toGroup = end / perGroup;
            if (fromGroup != toGroup) {
                hops = within(at, fromGroup * perGroup + toGroup % perGroup, false, links, hops);
                links[hops++] = firstGlobal + fromGroup * groups + toGroup;
                at = toGroup * perGroup + fromGroup % perGroup;
            }
            return within(at, end, simGridRoutes && fromGroup == toGroup, links, hops);
        }

        private int within(int from, int to, boolean viaFirstChassis, int[] links, int before) {
            int hops = limit(firstRouter + from, links, before);
            int corner = from - from % routersPerChassis + to % routersPerChassis;
            if (corner != from) {
                links[hops++] = firstSlot + from * routersPerChassis + to % routersPerChassis;
                corner = viaFirstChassis ? from - from % perGroup + to % routersPerChassis : corner;
                hops = limit(firstRouter + corner, links, hops);
            }
            if (corner != to) {
                links[hops++] = firstChassis + corner * chassisPerGroup + to % perGroup / routersPerChassis;
                hops = limit(firstRouter + to, links, hops);
            }
            return hops;
        }

        private int limit(int link, int[] links, int hops) {
            if (Double.isInfinite(limiter)) {
                return hops;
            }
            links[hops] = link;
            return hops + 1;
        }

        @Override
        public String name(int link) {
            if (link < firstSlot) {
                return adapters.linkName(link);
            }
            if (link < firstChassis) {
                return "router " + (link - firstSlot) / routersPerChassis + " to slot "
                        + (link - firstSlot) % routersPerChassis;
            }
            if (link < firstGlobal) {
                return "router " + (link - firstChassis) / chassisPerGroup + " to chassis "
                        + (link - firstChassis) % chassisPerGroup;
            }
            if (link < firstRouter) {
                return "group " + (link - firstGlobal) / groups + " to " + (link - firstGlobal) % groups;
            }
            return (link < firstNode ? "router " + (link - firstRouter) : "node " + (link - firstNode)) + " limiter";
        }

        @Override
        public @Nullable LinkSpec figures(int link) {
            if (link < firstSlot) {
                return null;
            }
            if (link < firstGlobal) {
                return link < firstChassis ? slot : chassis;
            }
            return link < firstRouter ? global : new LinkSpec(limiter, 0);
        }
    }
}
