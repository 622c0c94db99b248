package orrery.traces.infer.levels;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.ProcessGrid;

/**
 * Which ranks work on which level. Level 0 is the finest. Along each axis all ranks work down to some level; below it every
 * second one does, then every fourth, until one is left.
 *
 * @param fixedProblem whether ranks fall idle a level sooner each time the side doubles
 * @param depths for each axis, the last level on which all its ranks work; with a fixed problem, that of a side of 1
 * @param lastKeeps whether the last rank of each group goes on working, and not the first
 * @param periodic for each axis, whether its ends are neighbours
 */
record Hierarchy(boolean fixedProblem, List<Integer> depths, boolean lastKeeps, List<Boolean> periodic) {
    /** A side has at most so many factors of two. */
    private static final int MOST_DOUBLINGS = 30;

    static int log2(int power) {
        return Integer.numberOfTrailingZeros(power);
    }

    /** The name of something that each axis has, such as {@code stride_x}. */
    static String name(String what, int axis) {
        return what + "_" + "xyz".charAt(axis);
    }

    int axes() {
        return depths.size();
    }

    /** The last level on which all ranks along an axis work. */
    int dense(ProcessGrid grid, int axis) {
        return depths.get(axis) - (fixedProblem ? log2(grid.side(axis)) : 0);
    }

    /** The distance between working ranks. */
    int stride(ProcessGrid grid, int axis, int level) {
        return Math.min(grid.side(axis), 1 << Math.min(MOST_DOUBLINGS, Math.max(0, level - dense(grid, axis))));
    }

    /** Whether every rank has a part of the finest level, and the working ranks halve evenly down to this one. */
    boolean suits(ProcessGrid grid, int level) {
        return IntStream.range(0, axes())
                .allMatch(axis -> dense(grid, axis) >= 0
                        && (!fixedProblem || Integer.bitCount(grid.side(axis)) == 1)
                        && IntStream.rangeClosed(0, level)
                                .allMatch(each -> grid.side(axis) % stride(grid, axis, each) == 0));
    }

    /** The position of the working rank within each group of so many. */
    int keeper(int stride) {
        return lastKeeps ? stride - 1 : 0;
    }

    boolean works(ProcessGrid grid, int rank, int axis, int level) {
        int stride = stride(grid, axis, level);
        return grid.coordinate(rank, axis) % stride == keeper(stride);
    }

    boolean isBusy(ProcessGrid grid, int rank, int level) {
        return IntStream.range(0, axes()).allMatch(axis -> works(grid, rank, axis, level));
    }

    /** The axes along which ranks fall idle between a level and the next, as bits. */
    int merging(ProcessGrid grid, int level) {
        return IntStream.range(0, axes())
                .filter(axis -> stride(grid, axis, level + 1) > stride(grid, axis, level))
                .map(axis -> 1 << axis)
                .sum();
    }

    /** A rank's block along an axis, in those of the last level on which all work. */
    double block(ProcessGrid grid, int axis, int level) {
        return Math.scalb((double) stride(grid, axis, level), dense(grid, axis) - level);
    }

    /** The formula of {@link #dense}. */
    String dense(Coordinates names, int axis) {
        return depths.get(axis) + (fixedProblem ? " - log2(" + names.side(axis) + ")" : "");
    }

    /** The names that say all this of {@code level} in a skeleton, each after those that it uses. */
    Map<String, String> definitions(Coordinates names) {
        Map<String, String> all = new LinkedHashMap<>();
        for (int axis = 0; axis < axes(); axis++) {
            String side = names.side(axis);
            String own = lastKeeps ? "(" + names.position(axis) + " + 1)" : names.position(axis);
            String past = name("past", axis);
            String stride = name("stride", axis);
            String next = name("next_stride", axis);
            all.put(past, "level - " + Formula.factor(dense(names, axis)));
            all.put(stride, "min(" + side + ", pow(2, max(0, " + past + ")))");
            all.put(next, "min(" + side + ", pow(2, max(0, " + past + " + 1)))");
            all.put(name("merges", axis), next + " > " + stride);
            all.put(name("works", axis), own + " % " + stride + " == 0");
            all.put(name("stays", axis), own + " % " + next + " == 0");
            all.put(name("at", axis), names.position(axis) + " // " + stride);
            all.put(name("last", axis), side + " // " + stride + " - 1");
            all.put(name("block", axis), stride + " / pow(2, " + past + ")");
            all.put(name("next_block", axis), next + " / pow(2, " + past + " + 1)");
        }
        all.put("busy", each("works", " and "));
        all.put("merges", each("merges", " or "));
        all.put(
                "merged",
                IntStream.range(0, axes())
                        .mapToObj(axis -> name("past", axis) + " > 0 and pow(2, " + name("past", axis) + ") <= "
                                + names.side(axis))
                        .collect(Collectors.joining(" or ")));
        all.put("cells", each("block", " * "));
        return all;
    }

    private String each(String what, String operator) {
        return IntStream.range(0, axes()).mapToObj(axis -> name(what, axis)).collect(Collectors.joining(operator));
    }
}
