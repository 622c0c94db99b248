package orrery.traces.read.otf2.archive;

import java.util.List;

/** A communicator's Cartesian topology. As in MPI, consecutive ranks lie along the last axis. */
public record Grid(List<Axis> axes) {
    /** One dimension of a grid. */
    public record Axis(long size, boolean periodic) {}

    /** Whether it has a place for each of so many ranks, and no more. */
    public boolean holds(int ranks) {
        return axes.stream().allMatch(axis -> axis.size > 0)
                && axes.stream().mapToDouble(Axis::size).reduce(1, (a, b) -> a * b) == ranks;
    }

    /** The ranks below and above this one along each axis in turn, with -1 beyond an edge. */
    public int[] neighbours(int rank) {
        int[] neighbours = new int[2 * axes.size()];
        int stride = 1;
        for (int index = axes.size() - 1; index >= 0; index--) {
            Axis axis = axes.get(index);
            int size = (int) axis.size;
            int at = rank / stride % size;
            for (int side = 0; side < 2; side++) {
                int to = at + 2 * side - 1;
                boolean exists = axis.periodic || (to >= 0 && to < size);
                neighbours[2 * index + side] = exists ? rank + (Math.floorMod(to, size) - at) * stride : -1;
            }
            stride *= size;
        }
        return neighbours;
    }
}
