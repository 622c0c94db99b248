package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.units.Dimension;
import orrery.traces.infer.calls.RankCalls;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/**
 * The computing before the steps of one leg. Each time is a fixed part and multiples of the rank's block, of its surface
 * and of the step's buffer, fitted on all levels of all runs. The target's blocks are mostly those of other levels of the runs.
 */
final class LevelTimes {
    /** A law with a term more must miss by less than this part of what the plainer one does. */
    private static final double BETTER = 0.7;

    /** Variation below this part of the mean is left out. */
    private static final double SLIGHT = 0.01;

    /** The times at one step on one level of one run. */
    private static final class Sample {
        final RankOfRun place;
        long count;
        double sum;
        double squares;

        Sample(RankOfRun place) {
            this.place = place;
        }

        double mean() {
            return sum / count;
        }
    }

    private final Cycles cycles;
    private final Coordinates names;
    private final Leg leg;
    private final List<Slot> slots;
    private final Dimension dimension;

    /** For each step, by run and level. */
    private final List<Map<List<Integer>, Sample>> samples = new ArrayList<>();

    LevelTimes(Legs legs, Coordinates names, Leg leg, Dimension dimension) {
        cycles = legs.cycles;
        this.names = names;
        this.leg = leg;
        this.dimension = dimension;
        slots = legs.slots(leg);
        double[] usual = slots.stream()
                .mapToDouble(slot -> slot.uses.stream()
                        .mapToDouble(use -> gap(use.pass(), use.index(), 0))
                        .average()
                        .orElseThrow())
                .toArray();
        Map<RankOfRun, List<Integer>> taken = new HashMap<>();
        for (int step = 0; step < slots.size(); step++) {
            samples.add(new LinkedHashMap<>());
            for (Slot.Use use : slots.get(step).uses) {
                taken.computeIfAbsent(use.pass().place(), first -> new ArrayList<>())
                        .add(step);
            }
        }
        for (Pass pass : cycles.passes(leg)) {
            if (!pass.calls().isEmpty()
                    && cycles.hierarchy.isBusy(pass.place().grid(), pass.place().rank(), pass.level())) {
                add(pass, requireNonNull(taken.get(pass.place())), usual);
            }
        }
    }

    private double gap(Pass pass, int call, int cycle) {
        RankCalls calls = cycles.traffic
                .recordings
                .get(pass.place().run())
                .ranks()
                .get(pass.place().rank());
        return (dimension.equals(Dimension.FLOP) ? calls.flopBefore() : calls.timeBefore())
                [pass.starts().get(cycle) + call];
    }

    /** Whether the computing before a leg's first call is the finest level's, which the outer program has. */
    private boolean opensCycle(int level) {
        return leg == Leg.HAND_DOWN ? level == 0 : (leg == Leg.DOWN || leg == Leg.BOTTOM) && level == 1;
    }

    /** A rank on an edge skips steps. What it computes meanwhile goes before the one of them that usually has the most. */
    private void add(Pass pass, List<Integer> taken, double[] usual) {
        int[] calls = new int[slots.size()];
        Arrays.fill(calls, -1);
        for (int call = 0; call < taken.size(); call++) {
            calls[
                    call == 0
                            ? 0
                            : IntStream.rangeClosed(taken.get(call - 1) + 1, taken.get(call))
                                    .boxed()
                                    .max(Comparator.comparingDouble(step -> usual[step]))
                                    .orElseThrow()] = call;
        }
        for (int step = opensCycle(pass.level()) ? 1 : 0; step < calls.length; step++) {
            Sample sample = samples.get(step)
                    .computeIfAbsent(List.of(pass.place().run(), pass.level()), first -> new Sample(pass.place()));
            for (int cycle = 0; cycle < pass.starts().size(); cycle++) {
                double gap = calls[step] < 0 ? 0 : gap(pass, calls[step], cycle);
                sample.count++;
                sample.sum += gap;
                sample.squares += gap * gap;
            }
        }
    }

    /**
     * The mean time before a step in the unit of {@link #exponent}, as a formula over a level's names; null if there is none.
     *
     * @param room the formula of the step's buffer, if it has one
     * @param left a run that is left out, or -1
     */
    @Nullable
    String law(int step, @Nullable String room, int left) {
        List<Sample> all = samples.get(step).values().stream()
                .filter(sample -> sample.place.run() != left)
                .toList();
        List<String> terms = new ArrayList<>(List.of("1", "cells"));
        if (cycles.hierarchy.axes() > 1) {
            terms.add("pow(cells, " + (cycles.hierarchy.axes() - 1) + " / " + cycles.hierarchy.axes() + ")");
        }
        if (room != null) {
            terms.add(Formula.factor(room));
        }
        String law = fit(all, terms);
        if (step == 0 && !leg.isHandover()) {
            // After a handover, part of the work between two levels is behind it.
            String merged = leg == Leg.UP ? "merges" : "merged";
            Map<Boolean, List<Sample>> parts =
                    all.stream().collect(Collectors.partitioningBy(sample -> names.at(merged, sample.place) != 0));
            List<Sample> after = parts.getOrDefault(true, List.of());
            if (law != null && !after.isEmpty() && after.size() < all.size()) {
                law = "if(" + merged + ", " + Objects.requireNonNullElse(fit(after, terms), "0") + ", "
                        + Objects.requireNonNullElse(fit(parts.getOrDefault(false, List.of()), terms), "0") + ")";
            }
        }
        boolean mayOpen = step == 0 && leg != Leg.UP && leg != Leg.HAND_UP;
        return law != null && mayOpen ? "(level > " + (leg.isHandover() ? 0 : 1) + ") * " + Formula.factor(law) : law;
    }

    /** Least squares without negative factors, over the sets of terms. A miss counts relative to the root of the time. */
    private @Nullable String fit(List<Sample> all, List<String> terms) {
        List<Sample> known = all.stream().filter(sample -> sample.sum > 0).toList();
        String best = null;
        double least = Double.POSITIVE_INFINITY;
        // A level on which no rank had the step lowers the mean all the same.
        double share = known.stream().mapToDouble(sample -> sample.count).sum()
                / all.stream().mapToDouble(sample -> sample.count).sum();
        for (int set = 1; set < 1 << terms.size() && !known.isEmpty(); set++) {
            int chosen = set;
            List<String> some = IntStream.range(0, terms.size())
                    .filter(term -> (chosen >> term & 1) == 1)
                    .mapToObj(terms::get)
                    .toList();
            double[][] rows = new double[known.size()][];
            double[] times = new double[known.size()];
            for (int row = 0; row < rows.length; row++) {
                Sample sample = known.get(row);
                double weight = Math.sqrt(sample.count / sample.mean());
                rows[row] = some.stream()
                        .mapToDouble(term -> weight * names.at(term, sample.place))
                        .toArray();
                times[row] = weight * sample.mean();
            }
            double[] factors = some.size() > Math.max(1, rows.length - 1) ? null : solve(rows, times);
            if (factors != null && Arrays.stream(factors).allMatch(factor -> factor > 0)) {
                double scale = Arrays.stream(times).map(time -> time * time).sum();
                double miss = (Math.sqrt(IntStream.range(0, rows.length)
                                                .mapToDouble(row -> Math.pow(dot(rows[row], factors) - times[row], 2))
                                                .sum()
                                        / scale)
                                + 1e-6)
                        / Math.pow(BETTER, some.size());
                if (miss < least) {
                    least = miss;
                    best = IntStream.range(0, some.size())
                            .mapToObj(term -> Formula.scaled(factors[term] * share, exponent())
                                    + (some.get(term).equals("1") ? "" : " * " + some.get(term)))
                            .collect(Collectors.joining(" + "));
                }
            }
        }
        return best;
    }

    /** Laws are in microseconds or flop. */
    int exponent() {
        return dimension.equals(Dimension.FLOP) ? 0 : -6;
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(at -> a[at] * b[at]).sum();
    }

    /** By the normal equations; null if the terms are not independent on these rows. */
    private static double @Nullable [] solve(double[][] rows, double[] values) {
        int size = rows[0].length;
        double[][] system = new double[size][size + 1];
        for (int row = 0; row < rows.length; row++) {
            for (int i = 0; i < size; i++) {
                for (int j = 0; j <= size; j++) {
                    system[i][j] += rows[row][i] * (j == size ? values[row] : rows[row][j]);
                }
            }
        }
        double[] diagonal =
                IntStream.range(0, size).mapToDouble(i -> system[i][i]).toArray();
        for (int pivot = 0; pivot < size; pivot++) {
            if (!(system[pivot][pivot] > 1e-9 * diagonal[pivot])) {
                return null;
            }
            for (int i = 0; i < size; i++) {
                double factor = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
                for (int j = 0; j <= size; j++) {
                    system[i][j] -= factor * system[pivot][j];
                }
            }
        }
        return IntStream.range(0, size)
                .mapToDouble(i -> system[i][size] / system[i][i])
                .toArray();
    }

    /** The factor that varies a step's time as the ranks and cycles of one level do; empty if they hardly differ. */
    String variation(int step) {
        double weighted = 0;
        double total = 0;
        for (Sample sample : samples.get(step).values()) {
            weighted += sample.count
                    * Math.sqrt(Math.max(0, sample.squares / sample.count - sample.mean() * sample.mean()));
            total += sample.sum;
        }
        return weighted > SLIGHT * total ? " * lognormal(1, " + Formula.scaled(weighted / total, 0) + ")" : "";
    }

    /** What a mean rank of a run computed in this leg, in all its cycles. */
    double recorded(int run) {
        return samples.stream()
                        .flatMap(step -> step.values().stream())
                        .filter(sample -> sample.place.run() == run)
                        .mapToDouble(sample -> sample.sum)
                        .sum()
                / cycles.traffic.grids.get(run).ranks();
    }

    /** What a law gives a mean rank of a grid in one cycle, in base units. */
    double perCycle(String law, ProcessGrid grid, int bottom) {
        Hierarchy hierarchy = cycles.hierarchy;
        int keeper = hierarchy.lastKeeps() ? grid.ranks() - 1 : 0;
        return Math.pow(10, exponent())
                * leg.levels(bottom)
                        .filter(level -> !leg.isHandover() || hierarchy.merging(grid, level) != 0)
                        .mapToDouble(level -> names.at(law, Pass.place(-1, grid, keeper, level))
                                / IntStream.range(0, grid.axes())
                                        .map(axis -> hierarchy.stride(grid, axis, level))
                                        .reduce(1, (a, b) -> a * b))
                        .sum();
    }
}
