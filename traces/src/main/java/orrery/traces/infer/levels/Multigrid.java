package orrery.traces.infer.levels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.ProcessGrid;

/** Runs that have V-cycles with idle ranks, and the laws of those cycles on a target. */
public final class Multigrid {
    /** By so many levels one axis of a problem may be shorter or longer than another. */
    private static final List<Integer> OFFSETS = List.of(0, 1, -1, 2, -2);

    final Legs legs;
    final CycleLaws laws;
    final ProcessGrid target;

    private Multigrid(Legs legs, ProcessGrid target) {
        this.legs = legs;
        this.target = target;
        try {
            laws = new CycleLaws(legs, target);
        } catch (CycleLaws.Undecided open) {
            ProcessGrid deciding = decidingRun();
            throw new InputException(
                    open.location,
                    "can't extrapolate this multigrid cycle: " + open.getMessage(),
                    !open.wantsRun
                            ? "Choose a grid whose sides are like the runs' times powers of two, or record the size that you need."
                            : deciding.equals(target)
                                    ? "No smaller run of this shape shows it. Record " + target
                                            + "; with that run, larger sizes can be extrapolated."
                                    : "Add a run on " + deciding.ranks() + " ranks (" + deciding
                                            + "), the smallest of the target's shape that shows it.");
        }
    }

    /** Null if the runs have no such cycles on these grids. If they do, but leave the target open, it throws {@link InputException}. */
    public static @Nullable Multigrid find(
            List<Recording> recordings, List<ProcessGrid> grids, Supplier<ProcessGrid> target) {
        RunMessages traffic = RunMessages.of(recordings, grids);
        if (traffic == null) {
            return null;
        }
        for (List<Integer> offsets : offsets(grids.get(0).axes())) {
            for (boolean bySite : List.of(false, true)) {
                for (Hierarchy hierarchy : hierarchies(traffic, offsets, bySite)) {
                    Cycles cycles = Cycles.of(traffic, hierarchy, bySite);
                    Legs legs = cycles == null ? null : Legs.of(cycles);
                    if (legs != null) {
                        return new Multigrid(legs, target.get());
                    }
                }
            }
        }
        return null;
    }

    /** The depths of the axes, less that of the first; the most alike first. */
    private static List<List<Integer>> offsets(int axes) {
        List<List<Integer>> all = List.of(List.of(0));
        for (int axis = 1; axis < axes; axis++) {
            all = all.stream()
                    .flatMap(before -> OFFSETS.stream()
                            .map(offset -> Stream.concat(before.stream(), Stream.of(offset))
                                    .toList()))
                    .toList();
        }
        return all.stream()
                .sorted(Comparator.comparingInt(
                        offsets -> offsets.stream().mapToInt(Math::abs).sum()))
                .toList();
    }

    /** Along the axis whose ranks fall idle first, the largest run's halos have a size for each level on which all work. */
    private static List<Hierarchy> hierarchies(RunMessages traffic, List<Integer> offsets, boolean bySite) {
        ProcessGrid grid = Collections.max(traffic.grids, Comparator.comparingInt(ProcessGrid::ranks));
        List<Hierarchy> all = new ArrayList<>();
        for (boolean fixed : List.of(true, false)) {
            Hierarchy shifted = new Hierarchy(fixed, offsets, false, traffic.periodic);
            int first = IntStream.range(0, grid.axes())
                    .boxed()
                    .min(Comparator.comparingInt(axis -> shifted.dense(grid, axis)))
                    .orElseThrow();
            int shift = traffic.mostSizes(traffic.grids.indexOf(grid), first, bySite) - 1 - shifted.dense(grid, first);
            for (boolean lastKeeps : List.of(false, true)) {
                all.add(new Hierarchy(
                        fixed, offsets.stream().map(offset -> offset + shift).toList(), lastKeeps, traffic.periodic));
            }
        }
        return all;
    }

    /** Halves the target's sides in turn, for as long as the runs still leave the result open. */
    private ProcessGrid decidingRun() {
        boolean ascending = Stream.concat(legs.cycles.traffic.grids.stream(), Stream.of(target))
                .allMatch(grid -> grid.side(0) <= grid.side(grid.axes() - 1));
        int largest = legs.cycles.traffic.grids.stream()
                .mapToInt(ProcessGrid::ranks)
                .max()
                .orElseThrow();
        ProcessGrid deciding = target;
        List<Integer> sides = new ArrayList<>(target.sides());
        for (int longest = Collections.max(sides); longest % 2 == 0; longest = Collections.max(sides)) {
            sides.set(ascending ? sides.indexOf(longest) : sides.lastIndexOf(longest), longest / 2);
            ProcessGrid smaller = new ProcessGrid(List.copyOf(sides));
            boolean likeTarget = new HashSet<>(sides).size() == 1
                    || new HashSet<>(target.sides()).size() > 1
                    || legs.cycles.traffic.grids.stream().anyMatch(grid -> new HashSet<>(grid.sides()).size() > 1);
            if (2 * smaller.ranks() > largest && likeTarget && isOpen(smaller)) {
                deciding = smaller;
            }
        }
        return deciding;
    }

    private boolean isOpen(ProcessGrid grid) {
        try {
            return new CycleLaws(legs, grid).bottom < 1;
        } catch (CycleLaws.Undecided open) {
            return open.wantsRun;
        }
    }

    /** The runs with one call in place of each cycle. */
    public List<Recording> outer() {
        return legs.cycles.outer;
    }

    /** The runs as they were recorded. */
    public List<Recording> whole() {
        return legs.cycles.traffic.recordings;
    }

    /** The cells of a fixed problem along its axes, where the levels show them. */
    public Set<Integer> extents() {
        return legs.extents();
    }

    public static boolean standsForCycle(Call call) {
        return call.communicator().equals(Cycles.STAND_IN.communicator());
    }
}
