package orrery.traces.infer.laws;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.RankOfRun;
import orrery.traces.infer.runs.Runs;

/**
 * Laws for sizes that are a multiple of one block of a fixed problem, or of the product of two, each with its ghost cells.
 * In the loop over the levels of a multigrid, the cells halve or double from round to round.
 */
final class BlockProducts {
    private static final int MOST_CELLS = 1 << 11;

    /** Two axes of different lengths are searched only so far. */
    private static final int MOST_CELLS_OF_A_PAIR = 1 << 8;

    private static final int WIDEST_MARGIN = 12;
    private static final int WIDEST_MARGIN_OF_A_FACE = 6;
    private static final int WITNESSES = 6;

    /** A level's block that doubles from a fixed size starts below this. */
    private static final int SMALLEST_BLOCKS = 17;

    private static final int MOST_RIVALS = 24;

    private static final BlockRule[] RULES = BlockRule.values();

    private final Runs runs;
    private final Set<String> warnings;
    private final Coordinates names;
    private final RankOfRun[] places;
    private final long[] sizes;

    /** By axis and place. */
    private final int[][] sides;

    private final int[][] positions;

    /** The depth of the loop whose rounds matter, or -1. */
    private final int depth;

    /** Each with the cells along its first axis. */
    private final Map<String, Integer> laws = new LinkedHashMap<>();

    private final Map<String, String> nonEmpty = new HashMap<>();

    /** If any, the only cells along an axis that are tried. */
    private Set<Integer> only = Set.of();

    /** How a level's cells follow from those of another. */
    private enum Level {
        SAME,
        HALVED,
        DOUBLED,

        /** The block itself starts at a fixed size, whatever the problem's. */
        BLOCK_DOUBLED
    }

    private record Block(int axis, int cells, int margin) {}

    private BlockProducts(Runs runs, Map<RankOfRun, Double> values, int depth, Set<String> warnings) {
        this.runs = runs;
        this.warnings = warnings;
        names = runs.names;
        this.depth = depth;
        // Places with new values come first, so that a wrong law fails at once.
        Set<Double> seen = new HashSet<>();
        Map<Boolean, List<RankOfRun>> isNew =
                values.keySet().stream().collect(Collectors.partitioningBy(place -> seen.add(values.get(place))));
        places = Stream.of(true, false)
                .flatMap(key -> requireNonNull(isNew.get(key)).stream())
                .toArray(RankOfRun[]::new);
        sizes = Arrays.stream(places)
                .mapToLong(place -> requireNonNull(values.get(place)).longValue())
                .toArray();
        sides = new int[names.axes()][];
        positions = new int[names.axes()][];
        Arrays.setAll(
                sides,
                axis -> Arrays.stream(places)
                        .mapToInt(place -> place.grid().side(axis))
                        .toArray());
        Arrays.setAll(
                positions,
                axis -> Arrays.stream(places)
                        .mapToInt(place -> place.coordinate(axis))
                        .toArray());
    }

    /**
     * The plainest that fit. Three different values are the fewest that are any evidence, two with known cells, and four on levels.
     *
     * @param known cells along an axis that other sizes have shown, which decide between rivals
     * @param nonEmpty gets, for each law, the condition that every rank has cells
     */
    static List<String> fitting(
            Runs runs,
            Map<RankOfRun, Double> values,
            Set<Integer> known,
            Set<String> warnings,
            Map<String, String> nonEmpty) {
        List<Integer> depths = Observed.depths(values.keySet());
        Set<Double> different = new HashSet<>(values.values());
        if (depths.size() > 1
                || different.size() < (!depths.isEmpty() ? 4 : known.isEmpty() ? 3 : 2)
                || different.contains(0.0)) {
            return List.of();
        }
        BlockProducts search = new BlockProducts(runs, values, depths.isEmpty() ? -1 : depths.get(0), warnings);
        search.only = different.size() < 3 ? known : Set.of();
        search.singles();
        if (search.laws.isEmpty()) {
            search.pairs(true);
        }
        // Two lengths and two margins are four free numbers.
        if (search.laws.isEmpty() && different.size() > 5 && depths.isEmpty()) {
            search.pairs(false);
        }
        if (search.laws.values().stream().anyMatch(known::contains)) {
            search.laws.values().retainAll(known);
        }
        nonEmpty.putAll(search.nonEmpty);
        return List.copyOf(search.laws.keySet());
    }

    /** The cells along an axis that the first few sizes allow. Those of a level are known only in the first round. */
    private int[] possible(int axis, int most) {
        BitSet cells = new BitSet();
        cells.set(1, most + 1);
        for (int at = 0; at < Math.min(places.length, WITNESSES); at++) {
            int side = places[at].grid().side(axis);
            if (places[at].round(Math.max(0, depth)) <= 0) {
                BitSet own = BlockRule.possibleCells(
                        sizes[at], side, places[at].coordinate(axis) == side - 1, WIDEST_MARGIN, most);
                own.set(0, depth < 0 ? 0 : SMALLEST_BLOCKS);
                cells.and(own);
            }
        }
        return cells.stream()
                .filter(each -> only.isEmpty() || only.contains(each))
                .toArray();
    }

    private void singles() {
        for (int axis = 0; axis < names.axes(); axis++) {
            for (int cells : possible(axis, MOST_CELLS)) {
                for (int margin = 0; margin <= WIDEST_MARGIN; margin++) {
                    attempt(new Block(axis, cells, margin), null);
                }
            }
        }
    }

    private void pairs(boolean sameLength) {
        int most = sameLength ? MOST_CELLS : MOST_CELLS_OF_A_PAIR;
        for (int first = 0; first < names.axes(); first++) {
            for (int second = sameLength ? first : first + 1; second < names.axes(); second++) {
                int[] others = possible(second, most);
                for (int cells : possible(first, most)) {
                    for (int other : sameLength ? new int[] {cells} : others) {
                        margins(first, cells, second, other);
                    }
                }
            }
        }
    }

    /** A face has the ghost cells of both its axes, or of the one that was exchanged before it. */
    private void margins(int first, int cells, int second, int other) {
        for (int margin = 0; margin <= WIDEST_MARGIN_OF_A_FACE; margin++) {
            attempt(new Block(first, cells, margin), new Block(second, other, margin));
            if (margin > 0 && first != second) {
                attempt(new Block(first, cells, margin), new Block(second, other, 0));
                attempt(new Block(first, cells, 0), new Block(second, other, margin));
            }
        }
    }

    /** Whether any rule's block could divide the first size. Most fail here, before their partner is looked at. */
    private boolean mayDivide(Block block) {
        for (BlockRule rule : RULES) {
            long own = cells(block, Level.SAME, rule, 0);
            if (depth >= 0 || (own > 0 && sizes[0] % own == 0)) {
                return true;
            }
        }
        return false;
    }

    private void attempt(Block first, @Nullable Block second) {
        if (!mayDivide(first) || (second != null && !mayDivide(second))) {
            return;
        }
        for (Level level :
                depth < 0 ? List.of(Level.SAME) : List.of(Level.HALVED, Level.DOUBLED, Level.BLOCK_DOUBLED)) {
            BlockRule chosen = null;
            for (BlockRule rule : RULES) {
                long factor = factor(
                        sizes,
                        at -> cells(first, level, rule, at) * (second == null ? 1 : cells(second, level, rule, at)));
                if (factor > 0 && chosen == null && laws.size() < MOST_RIVALS) {
                    chosen = rule;
                    String law = factor + " * " + formula(first, level, rule)
                            + (second == null ? "" : " * " + formula(second, level, rule));
                    laws.put(law, first.cells);
                    nonEmpty.put(
                            law, hasCells(first, level) + (second == null ? "" : " and " + hasCells(second, level)));
                } else if (factor > 0 && chosen != null && laws.size() == 1 && level == Level.SAME) {
                    chosen.doubt(rule, first.cells, runs, first.axis).ifPresent(warnings::add);
                }
            }
        }
    }

    /** The whole number by which each size is its count, or 0 if there is none. */
    static long factor(long[] sizes, IntToLongFunction count) {
        long first = count.applyAsLong(0);
        long factor = first > 0 && sizes[0] % first == 0 ? sizes[0] / first : 0;
        for (int at = 1; at < sizes.length && factor > 0; at++) {
            factor = count.applyAsLong(at) * factor == sizes[at] ? factor : 0;
        }
        return factor;
    }

    private long cells(Block block, Level level, BlockRule rule, int at) {
        int round = depth < 0 ? 0 : Math.min(places[at].round(depth), Integer.SIZE);
        long cells = level == Level.HALVED ? (long) block.cells >> round : (long) block.cells << round;
        long own = level == Level.BLOCK_DOUBLED
                ? cells
                : rule.block(cells, sides[block.axis][at], positions[block.axis][at]);
        return own > 0 ? own + block.margin : 0;
    }

    private String cellsOfLevel(Block block, Level level) {
        return level == Level.SAME
                ? String.valueOf(block.cells)
                : "(" + block.cells + (level == Level.HALVED ? " // " : " * ") + "pow(2, " + Coordinates.counter(depth)
                        + "))";
    }

    private String hasCells(Block block, Level level) {
        return level == Level.BLOCK_DOUBLED ? "1" : cellsOfLevel(block, level) + " >= " + names.side(block.axis);
    }

    private String formula(Block block, Level level, BlockRule rule) {
        String cells = cellsOfLevel(block, level);
        return "("
                + Formula.plus(
                        level == Level.BLOCK_DOUBLED ? cells : rule.formula(cells, names, block.axis), block.margin)
                + ")";
    }
}
