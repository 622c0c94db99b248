package orrery.traces.infer.laws;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import orrery.core.units.Dimension;
import orrery.core.units.Quantities;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.Peers;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;
import orrery.traces.infer.runs.Runs;

/**
 * Finds laws for sizes, counts and tags: a constant, a multiple of one term of the grid and the rounds, or that plus a
 * constant. Where none fits, it tries the products of blocks and the laws of a multipartition.
 */
final class Amounts {
    /** A loop that is cut at another call than its first has a round or two fewer. */
    private static final int SMALL_OFFSET = 2;

    /** A term of the grid, as a fraction. */
    private record Basis(String numerator, String divisor) {
        Basis(String numerator) {
            this(numerator, "1");
        }
    }

    private final Runs runs;
    private final Set<String> warnings;
    private final Set<Integer> cells = new HashSet<>();

    /** For each law of blocks, the condition that every rank has cells. */
    private final Map<String, String> nonEmpty = new HashMap<>();

    private final Coordinates names;
    private final Set<String> sides = new LinkedHashSet<>(List.of("ranks"));
    private final List<Basis> bases = new ArrayList<>();

    Amounts(Runs runs, Extents extents, Set<String> warnings) {
        this.warnings = warnings;
        this.runs = runs;
        names = runs.names;
        Set<String> factors = new LinkedHashSet<>(extents.terms());
        for (int axis = 0; axis < names.axes(); axis++) {
            sides.add(names.side(axis));
            factors.addAll(List.of(names.position(axis), names.side(axis) + " - 1 - " + names.position(axis)));
        }
        factors.add("rank");
        for (String side : sides) {
            factors.addAll(List.of(side, side + " - 1", "log2(" + side + ")"));
        }
        // The rounds of a tree that is built by hand: on its root, and on a rank that has as many children as low zero
        // bits.
        factors.add("log2(" + Peers.lowestBit("rank") + ")");
        factors.forEach(factor -> bases.add(new Basis(factor)));
        Set<String> divisors = new LinkedHashSet<>(sides);
        divisors.add("(ranks * ranks)");
        if (names.axes() == ProcessGrid.MOST_AXES) {
            divisors.addAll(List.of("(px * py)", "(px * pz)", "(py * pz)"));
        }
        // Where the extent along an axis is known, its blocks say the same, and also what becomes of a remainder.
        extents.sides().forEach(divisors::remove);
        divisors.forEach(divisor -> bases.add(new Basis("1", divisor)));
        if (names.axes() == 2) {
            bases.add(new Basis("px - 1", "ranks"));
        }
    }

    void knowExtents(Set<Integer> known) {
        cells.addAll(known);
    }

    private List<Basis> withRounds(List<Integer> depths) {
        List<Basis> all = new ArrayList<>(bases);
        for (int depth : depths) {
            String round = Coordinates.counter(depth);
            all.add(new Basis(round));
            for (int base : new int[] {2, 4, 8}) {
                all.add(new Basis("pow(" + base + ", " + round + ")"));
                all.add(new Basis("1", "pow(" + base + ", " + round + ")"));
            }
            String doubled = "pow(2, " + round + ")";
            for (String side : sides) {
                all.addAll(List.of(
                        new Basis("log2(" + side + ") - " + round),
                        new Basis(side + " - " + round),
                        new Basis(doubled, side),
                        new Basis(side, doubled),
                        new Basis("1", "(" + side + " * " + doubled + ")")));
            }
        }
        return all;
    }

    /** The laws with the fewest free numbers that fit, each shown by more different values than it has such numbers. */
    List<String> fitting(String what, Map<RankOfRun, Double> values, List<RankOfRun> targets, List<String> moreTerms) {
        Map<Double, RankOfRun> distinct = new LinkedHashMap<>();
        values.forEach((place, value) -> distinct.putIfAbsent(value, place));
        if (!targets.isEmpty() && !coversTarget(values.keySet())) {
            return List.of();
        }
        if (distinct.size() == 1) {
            return List.of(Formula.number(distinct.keySet().iterator().next()));
        }
        List<Basis> all = withRounds(Observed.depths(values.keySet()));
        moreTerms.forEach(term -> all.add(new Basis(term)));
        List<Map.Entry<Double, RankOfRun>> points = List.copyOf(distinct.entrySet());
        boolean counts = what.equals("count");
        List<Supplier<List<String>>> families = List.of(
                () -> linear(all, points, values, false, (slope, offset) -> true),
                () -> linear(
                        all,
                        points,
                        values,
                        true,
                        (slope, offset) -> points.size() > 2
                                || (!what.endsWith("size")
                                        && Math.abs(slope) == 1
                                        && Math.abs(offset) <= SMALL_OFFSET)),
                () -> counts
                        ? linear(
                                List.of(new Basis("ceil(log2(ranks))"), new Basis("floor(log2(ranks))")),
                                points,
                                values,
                                true,
                                (slope, offset) -> slope == 1 && Math.abs(offset) <= SMALL_OFFSET)
                        : List.of(),
                () -> what.endsWith("tag") ? Multipartition.tags(values) : List.of(),
                () -> what.endsWith("size") ? Multipartition.stageFaces(values, cells) : List.of(),
                () -> what.endsWith("size")
                        ? BlockProducts.fitting(runs, values, cells, warnings, nonEmpty)
                        : List.of(),
                () -> what.endsWith("size") && points.size() > 3 ? Multipartition.faces(values, cells) : List.of());
        return families.stream()
                .map(Supplier::get)
                .filter(laws -> !laws.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Along each axis the places must differ in the side of their grid, or else have the target's. */
    private boolean coversTarget(Set<RankOfRun> places) {
        return IntStream.range(0, names.axes()).allMatch(axis -> {
            Set<Integer> seen =
                    places.stream().map(place -> place.grid().side(axis)).collect(Collectors.toSet());
            return seen.size() > 1 || seen.contains(runs.target.side(axis));
        });
    }

    private List<String> linear(
            List<Basis> terms,
            List<Map.Entry<Double, RankOfRun>> points,
            Map<RankOfRun, Double> values,
            boolean withOffset,
            BiPredicate<Double, Double> believable) {
        Map.Entry<Double, RankOfRun> first = points.get(0);
        Map.Entry<Double, RankOfRun> second = points.get(1);
        List<String> laws = new ArrayList<>();
        for (Basis basis : terms) {
            double a = term(basis, first.getValue());
            double b = term(basis, second.getValue());
            double exact = withOffset
                    ? (second.getKey() - first.getKey()) / (b - a)
                    : a != 0 ? first.getKey() / a : second.getKey() / b;
            double slope = Math.rint(exact);
            double offset = withOffset ? Math.rint(first.getKey() - slope * a) : 0;
            if (Math.abs(exact - slope) < 1e-6
                    && slope != 0
                    && believable.test(slope, offset)
                    && values.entrySet().stream()
                            .allMatch(each ->
                                    Math.abs(slope * term(basis, each.getKey()) + offset - each.getValue()) < 1e-4)) {
                laws.add(Formula.plus(product(slope, basis), offset));
            }
        }
        return laws;
    }

    private static String product(double slope, Basis basis) {
        String times = Formula.number(slope);
        if (basis.divisor.equals("1")) {
            return slope == 1 ? basis.numerator : times + " * " + Formula.factor(basis.numerator);
        }
        return (basis.numerator.equals("1") ? times : times + " * " + Formula.factor(basis.numerator)) + " / "
                + basis.divisor;
    }

    private double term(Basis basis, RankOfRun place) {
        return names.at(basis.numerator, place) / names.at(basis.divisor, place);
    }

    /** Refuses a law whose value on the target can't be the program's. */
    void check(TreeNode node, String what, String formula, Map<RankOfRun, Double> values, List<RankOfRun> targets) {
        if (new HashSet<>(values.values()).size() == 1) {
            return;
        }
        // A size is a whole number of elements.
        double element = what.endsWith("size")
                ? IntStream.of(8, 4, 1)
                        .filter(size -> values.values().stream().allMatch(value -> value % size == 0))
                        .findFirst()
                        .orElse(1)
                : 1;
        for (RankOfRun place : targets) {
            if (names.at(nonEmpty.getOrDefault(formula, "1"), place) == 0) {
                throw runs.refusal(
                        node,
                        "its " + what + " is '" + formula + "' in the runs, which leaves ranks of " + runs.target
                                + " without cells. No run shows what those do",
                        "Choose fewer ranks. If this is a coarse level of a multigrid, add a run so large that ranks fall idle on it.");
            }
            double value = names.at(formula, place);
            if (value % element != 0 || value < 0) {
                throw runs.refusal(
                        node,
                        "its " + what + " is '" + formula + "' in the runs, which gives "
                                + Quantities.format(value, Dimension.NONE, 6) + " for " + Runs.name(place),
                        value < 0
                                ? "The problem is too small for so many ranks."
                                : "The problem does not divide among so many ranks. Choose a count that it does, or add"
                                        + " a run that shows where remainders go.");
            }
        }
        if (formula.matches(".* / \\(?(ranks|p[xyz])\\b(?!\\)).*")) {
            requireLikelyToDivide(node, what, formula);
            warnings.add("every run divides the problem evenly among its ranks, and " + runs.target
                    + " is assumed to do so too");
        }
    }

    /** Runs on 2 and 4 ranks suggest that 16 will divide the problem, but say nothing of 5. */
    private void requireLikelyToDivide(TreeNode node, String what, String formula) {
        BigInteger seen = runs.grids.stream()
                .map(grid -> BigInteger.valueOf(grid.ranks()))
                .reduce(BigInteger.ONE, BigInteger::multiply);
        if (seen.modPow(BigInteger.valueOf(Integer.SIZE), BigInteger.valueOf(runs.target.ranks()))
                        .signum()
                != 0) {
            throw runs.refusal(
                    node,
                    "its " + what + " is '" + formula
                            + "' in the runs, which all divide the problem evenly, and nothing shows that "
                            + runs.target + " would",
                    "Add a run whose grid does not divide the problem, so that its size and the remainders show.");
        }
    }
}
