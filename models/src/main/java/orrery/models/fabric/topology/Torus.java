package orrery.models.fabric.topology;

import java.util.Arrays;
import java.util.List;
import orrery.core.input.Location;

/**
 * Every node is a router with a link each way in each dimension. A message takes the shorter way round one dimension
 * after the other, and the positive way in a tie. Each further adapter of a node is a torus of its own.
 *
 * @param dimensions the first varies fastest with the node's number
 * @param simGridRoutes whether the one tie from the middle of a ring to its start goes the negative way, as in SimGrid
 */
public record Torus(List<Integer> dimensions, boolean simGridRoutes) implements TopologySpec {
    public Torus(List<Integer> dimensions) {
        this(dimensions, false);
    }

    @Override
    public Topology build(Adapters adapters, Location location) {
        int[] sizes = dimensions.stream().mapToInt(Integer::intValue).toArray();
        double routers = Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
        adapters.requireRoom((long) routers, "torus", location);
        int ports = 2 * sizes.length;
        int planes = adapters.mostPerNode();
        LinkLimit.require(routers * ports * planes, "torus", "Use smaller dimensions.", location);
        return new Topology() {
            @Override
            public int links() {
                return (int) (routers * planes * ports);
            }

            @Override
            public int shortest() {
                return 1;
            }

            @Override
            public int diameter() {
                return Arrays.stream(sizes).map(size -> size / 2).sum();
            }

            @Override
            public int route(int from, int to, int[] links) {
                int at = adapters.node(from);
                int plane = from - adapters.first(at);
                int hops = 0;
                int stride = 1;
                for (int dimension = 0; dimension < sizes.length; dimension++) {
                    int size = sizes[dimension];
                    int here = at / stride % size;
                    int there = adapters.node(to) / stride % size;
                    boolean back = simGridRoutes && there == 0 && 2 * here == size;
                    int step = 2 * Math.floorMod(there - here, size) <= size && !back ? 1 : -1;
                    while (here != there) {
                        links[hops++] = (at * planes + plane) * ports + 2 * dimension + (step > 0 ? 0 : 1);
                        int next = Math.floorMod(here + step, size);
                        at += (next - here) * stride;
                        here = next;
                    }
                    stride *= size;
                }
                return hops;
            }

            @Override
            public int stops() {
                return (int) routers;
            }

            @Override
            public int stopAfter(int link) {
                int at = link / ports / planes;
                int dimension = link % ports / 2;
                int stride = 1;
                for (int lower = 0; lower < dimension; lower++) {
                    stride *= sizes[lower];
                }
                int here = at / stride % sizes[dimension];
                return at + (Math.floorMod(here + (link % 2 == 0 ? 1 : -1), sizes[dimension]) - here) * stride;
            }

            @Override
            public String name(int link) {
                String plane = planes > 1 ? " adapter " + link / ports % planes : "";
                return "node " + link / ports / planes + plane + " axis " + link % ports / 2
                        + (link % 2 == 0 ? " +" : " -");
            }
        };
    }
}
