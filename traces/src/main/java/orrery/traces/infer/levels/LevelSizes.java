package orrery.traces.infer.levels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import orrery.language.skeleton.spec.Field;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.RankOfRun;

/**
 * Laws for the sizes of a cycle: a multiple of the product of a rank's blocks along some axes, with their ghost cells. All
 * laws share one number, the cells of a block on the last level on which every rank works.
 */
final class LevelSizes {
    private static final int MOST_CELLS = 64;
    private static final int[] MARGINS = {0, 1, 2, 3, 4, 6, -1};

    /** Which block a size follows along an axis. The last two are for handovers, which lie between two levels. */
    private enum Block {
        NONE(""),
        OWN("block_"),
        NEXT("next_block_"),
        HALF("block_ / 2");

        final String formula;

        Block(String formula) {
            this.formula = formula;
        }
    }

    /** Along one axis, the blocks of a rank on its level and on the next, and whether it has cells. */
    private record Extent(double own, double next, boolean works) {}

    /** The sizes of one step, by the extents of the ranks that take it. {@code across} has a bit for each axis of its direction. */
    record Samples(Map<List<Extent>, Long> sizes, boolean handover, int across) {}

    private record Term(Block block, int margin) {}

    /** {@code plainness} is 0 for a constant, or a face or volume whose axes are alike, 1 for other faces and volumes, and else 2. */
    record Law(int cells, List<Term> terms, long factor, int plainness) {}

    private final Hierarchy hierarchy;
    private final Map<Samples, List<Law>> found = new HashMap<>();

    LevelSizes(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    private List<Extent> extents(RankOfRun place) {
        int level = place.round(0);
        return IntStream.range(0, hierarchy.axes())
                .mapToObj(axis -> new Extent(
                        hierarchy.block(place.grid(), axis, level),
                        hierarchy.block(place.grid(), axis, level + 1),
                        hierarchy.works(place.grid(), place.rank(), axis, level)))
                .toList();
    }

    /** Every law that gives a field of a step. */
    List<Law> fitting(Leg leg, Slot slot, Field field) {
        Map<List<Extent>, Long> sizes = new LinkedHashMap<>();
        for (Slot.Use use : slot.uses) {
            long size = RunMessages.number(use.call(), field);
            if (size < 0 || sizes.computeIfAbsent(extents(use.pass().place()), first -> size) != size) {
                return List.of();
            }
        }
        int direction = Slot.plainestFirst(slot.shape.partner()).get(0);
        int across = IntStream.range(0, hierarchy.axes())
                .filter(axis -> Slot.step(direction, axis) != 0)
                .map(axis -> 1 << axis)
                .sum();
        return found.computeIfAbsent(new Samples(sizes, leg.isHandover(), across), this::search);
    }

    private List<Law> search(Samples samples) {
        List<Law> laws = new ArrayList<>();
        for (List<Term> terms : products(samples.handover)) {
            for (int cells = 1; cells <= MOST_CELLS; cells++) {
                double factor = Double.NaN;
                for (Map.Entry<List<Extent>, Long> sample : samples.sizes.entrySet()) {
                    double product = product(cells, terms, sample.getKey());
                    factor = Double.isNaN(factor) ? sample.getValue() / product : factor;
                    if (factor % 1 != 0 || factor * product != sample.getValue()) {
                        factor = Double.NaN;
                        break;
                    }
                }
                if (factor >= 0) {
                    laws.add(new Law(cells, terms, (long) factor, plainness(terms, samples.across)));
                }
            }
        }
        return laws;
    }

    /** The axes that have ghost cells have as many. */
    private Set<List<Term>> products(boolean handover) {
        Set<List<Term>> all = new LinkedHashSet<>();
        for (int margin : MARGINS) {
            Set<Term> terms = new LinkedHashSet<>(List.of(new Term(Block.NONE, 0)));
            for (Block block : handover ? List.of(Block.OWN, Block.NEXT, Block.HALF) : List.of(Block.OWN)) {
                terms.addAll(List.of(new Term(block, 0), new Term(block, margin)));
            }
            List<List<Term>> some = List.of(List.of());
            for (int axis = 0; axis < hierarchy.axes(); axis++) {
                some = some.stream()
                        .flatMap(before -> terms.stream()
                                .map(term -> Stream.concat(before.stream(), Stream.of(term))
                                        .toList()))
                        .toList();
            }
            all.addAll(some);
        }
        return all;
    }

    private int plainness(List<Term> terms, int across) {
        int absent = IntStream.range(0, terms.size())
                .filter(axis -> terms.get(axis).block == Block.NONE)
                .map(axis -> 1 << axis)
                .sum();
        long kinds = terms.stream()
                .filter(term -> term.block != Block.NONE)
                .distinct()
                .count();
        return kinds == 0 ? 0 : absent != 0 && absent != across ? 2 : kinds == 1 ? 0 : 1;
    }

    /** NaN if a block is no whole number of cells. */
    private static double product(int cells, List<Term> terms, List<Extent> extents) {
        double product = 1;
        for (int axis = 0; axis < terms.size(); axis++) {
            Term term = terms.get(axis);
            Extent extent = extents.get(axis);
            double block = switch (term.block) {
                case NONE -> 1;
                case OWN -> extent.works ? cells * extent.own : 0;
                case NEXT -> cells * extent.next;
                case HALF -> cells * extent.own / 2;
            };
            product *= block % 1 == 0 && block + term.margin >= 0 ? block + term.margin : Double.NaN;
        }
        return product;
    }

    /** The numbers of cells with which the most of these steps have a law, and then the plainest. */
    static Set<Integer> likeliestCells(Collection<List<Law>> steps) {
        int[] scores = new int[MOST_CELLS + 1];
        for (List<Law> laws : steps) {
            laws.stream()
                    .collect(Collectors.toMap(Law::cells, Law::plainness, Math::min))
                    .forEach((cells, plainness) -> scores[cells] += 8 - plainness / 2);
        }
        int best = Arrays.stream(scores).max().orElseThrow();
        return IntStream.rangeClosed(1, MOST_CELLS)
                .filter(cells -> scores[cells] == best)
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Twice the cells with twice the ghost cells say the same, so only those that are no multiple of another count. */
    static Set<Integer> withoutMultiples(Set<Integer> cells) {
        return cells.stream()
                .filter(own -> cells.stream().noneMatch(other -> other < own && own % other == 0))
                .collect(Collectors.toSet());
    }

    /** Whether ghost cells have shown the cells. Without them, any number fits. */
    static boolean areShown(Set<Integer> cells) {
        return withoutMultiples(cells).size() == 1 && cells.size() < MARGINS.length;
    }

    /** The formulas of the plainest laws with such cells: one for each way in which they differ on the targets. */
    List<String> formulas(List<Law> laws, Set<Integer> cells, List<RankOfRun> targets, boolean mayBeIdle) {
        List<List<Extent>> reached =
                targets.stream().map(this::extents).distinct().toList();
        List<Law> allowed =
                laws.stream().filter(law -> cells.contains(law.cells)).toList();
        int plainest = allowed.stream().mapToInt(Law::plainness).min().orElse(0);
        Map<List<Double>, String> different = new LinkedHashMap<>();
        for (Law law : allowed) {
            List<Double> values = reached.stream()
                    .map(extents -> law.factor * product(law.cells, law.terms, extents))
                    .toList();
            if (law.plainness == plainest && !values.contains(Double.NaN)) {
                different.computeIfAbsent(values, first -> formula(law, mayBeIdle));
            }
        }
        return List.copyOf(different.values());
    }

    private static String formula(Law law, boolean mayBeIdle) {
        StringBuilder text = new StringBuilder(Long.toString(law.factor));
        for (int axis = 0; axis < law.terms.size(); axis++) {
            Term term = law.terms.get(axis);
            if (term.block != Block.NONE) {
                String block = (law.cells == 1 ? "" : law.cells + " * ")
                        + term.block.formula
                        + (mayBeIdle && term.block == Block.OWN ? " * works_" : "");
                text.append(" * ")
                        .append(Formula.factor(
                                Formula.plus(block.replaceAll("_\\b", Hierarchy.name("", axis)), term.margin)));
            }
        }
        return text.toString();
    }
}
