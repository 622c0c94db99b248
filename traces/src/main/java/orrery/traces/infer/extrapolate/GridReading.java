package orrery.traces.infer.extrapolate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.traces.infer.grid.Neighbours;
import orrery.traces.infer.grid.ProcessGrid;

/**
 * A way to give each run a grid.
 *
 * @param likely whether its failure says something about the program, and not just about the guess
 */
record GridReading(List<ProcessGrid> grids, boolean likely) {
    private static final int MOST_TIES = 8;

    /**
     * The likeliest first. A stencil shows its grid by bringing partners side by side. Partners that lie ever further
     * apart, as in a butterfly, mislead that measure, so there the squarest grids of the fewest axes come first.
     */
    static List<GridReading> all(List<Neighbours> runs, @Nullable ProcessGrid target) {
        int axes = target != null
                ? target.axes()
                : runs.stream().mapToInt(each -> each.best().axes()).max().orElseThrow();
        List<List<ProcessGrid>> nearest = nearest(runs, axes);
        List<List<ProcessGrid>> squarest = new ArrayList<>();
        for (int each = target == null ? 1 : axes; each <= axes; each++) {
            for (boolean longestFirst : List.of(true, false)) {
                int count = each;
                squarest.add(runs.stream()
                        .map(run -> TargetGrid.squarest(count, run.ranks(), longestFirst))
                        .toList());
            }
        }
        boolean stencil = IntStream.range(0, runs.size())
                .allMatch(run -> runs.get(run).areAdjacent(nearest.get(0).get(run)));
        Set<List<ProcessGrid>> order = new LinkedHashSet<>(squarest);
        order.removeIf(grids -> stencil
                && !IntStream.range(0, runs.size())
                        .allMatch(run -> grids.get(run).axes() == axes
                                && runs.get(run).distance(grids.get(run))
                                        == runs.get(run).distance(nearest.get(0).get(run))));
        order.addAll(nearest);
        squarest.stream().filter(grids -> grids.get(0).axes() == axes).forEach(order::add);
        if (target == null) {
            order.add(squarest.get(0));
        }
        List<GridReading> readings = new ArrayList<>();
        // On a few ranks, an exchange of all with all, or with the first, would pass for a stencil.
        if (target == null && runs.stream().allMatch(Neighbours::isShapeless)) {
            order.remove(squarest.get(0));
            readings.add(new GridReading(squarest.get(0), true));
        }
        order.forEach(grids -> readings.add(new GridReading(grids, readings.isEmpty() || !stencil)));
        return readings;
    }

    private static List<List<ProcessGrid>> nearest(List<Neighbours> runs, int axes) {
        List<List<ProcessGrid>> nearest = List.of(List.of());
        for (Neighbours run : runs) {
            List<ProcessGrid> grids = run.likeliest(axes);
            double least = run.distance(grids.get(0));
            List<ProcessGrid> tied = grids.stream()
                    .takeWhile(grid -> run.distance(grid) == least)
                    .sorted(Comparator.comparing(grid -> !run.areAdjacent(grid)))
                    .toList();
            nearest = nearest.stream()
                    .flatMap(before -> tied.stream()
                            .map(grid -> Stream.concat(before.stream(), Stream.of(grid))
                                    .toList()))
                    .limit(MOST_TIES)
                    .toList();
        }
        return nearest;
    }
}
