package orrery.traces.infer.laws;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.RankOfRun;

/**
 * The laws of a multipartition. A cube is cut into px blocks along each axis, and each of px x px ranks owns a diagonal of
 * px blocks, so that it has one in every stage of a sweep along any axis.
 */
final class Multipartition {
    private static final int MOST_CELLS = 1 << 11;

    private Multipartition() {}

    private static boolean applies(Set<RankOfRun> places) {
        return places.stream()
                .allMatch(place -> place.grid().axes() == 2
                        && place.grid().side(0) == place.grid().side(1));
    }

    /** Tags that name a stage's block by its two other coordinates: a constant, plus one, plus px times the other. */
    static List<String> tags(Map<RankOfRun, Double> values) {
        List<Integer> depths = Observed.depths(values.keySet());
        if (!applies(values.keySet()) || depths.size() > 1) {
            return List.of();
        }
        int depth = depths.isEmpty() ? 0 : depths.get(0);
        RankOfRun[] places = values.keySet().toArray(RankOfRun[]::new);
        double[] tags = values.values().stream().mapToDouble(tag -> tag).toArray();
        List<Cyclic> digits = Cyclic.all(!depths.isEmpty(), 2);
        List<String> laws = new ArrayList<>();
        for (Cyclic low : digits) {
            for (Cyclic high : digits) {
                IntToLongFunction rest = at -> (long) tags[at]
                        - low.at(places[at], places[at].round(depth))
                        - (long) high.at(places[at], places[at].round(depth))
                                * places[at].grid().side(0);
                long base = rest.applyAsLong(0);
                int at = 1;
                while (at < places.length && rest.applyAsLong(at) == base) {
                    at++;
                }
                if (at == places.length) {
                    String counter = Coordinates.counter(depth);
                    laws.add(Formula.plus(
                            low.formula(counter) + " + " + high.formula(counter) + " * px", (double) base));
                }
            }
        }
        return laws;
    }

    /** Sizes that are a multiple of the faces of all a rank's blocks but the one at the cube's boundary. The cube's side becomes {@code known}. */
    static List<String> faces(Map<RankOfRun, Double> values, Set<Integer> known) {
        if (!applies(values.keySet()) || !Observed.depths(values.keySet()).isEmpty() || values.containsValue(0.0)) {
            return List.of();
        }
        RankOfRun[] places = values.keySet().stream()
                .sorted(Comparator.comparingInt(RankOfRun::rank))
                .toArray(RankOfRun[]::new);
        long[] sizes = Arrays.stream(places)
                .mapToLong(place -> requireNonNull(values.get(place)).longValue())
                .toArray();
        List<Cyclic> positions = Cyclic.all(false, 1);
        List<String> laws = new ArrayList<>();
        int side = places[0].grid().side(0);
        long most = Math.min(
                MOST_CELLS, side * (1 + (long) Math.sqrt(sizes[0] / (double) Float.BYTES / Math.max(1, side - 1))));
        for (int cells = 2; cells <= most && laws.isEmpty(); cells++) {
            for (int pair = 0; pair < 2 * positions.size() * positions.size(); pair++) {
                Faces faces = new Faces(
                        cells,
                        positions.get(pair / 2 / positions.size()),
                        positions.get(pair / 2 % positions.size()),
                        pair % 2 == 0);
                long factor = BlockProducts.factor(sizes, at -> faces.at(places[at]));
                if (factor > 0) {
                    laws.add(factor + " * (" + faces.formula() + ")");
                    known.add(cells);
                }
            }
        }
        return laws;
    }

    /**
     * Sizes that are a multiple of the face of a stage's block, less the cells on the cube's boundary, as in a solver that
     * passes on its lines. Only a cube whose side is {@code known} is tried.
     */
    static List<String> stageFaces(Map<RankOfRun, Double> values, Set<Integer> known) {
        List<Integer> depths = Observed.depths(values.keySet());
        if (!applies(values.keySet()) || depths.size() != 1 || values.containsValue(0.0)) {
            return List.of();
        }
        int depth = depths.get(0);
        RankOfRun[] places = values.keySet().toArray(RankOfRun[]::new);
        long[] sizes = values.values().stream().mapToLong(Double::longValue).toArray();
        List<Cyclic> positions = Cyclic.all(true, 2);
        List<String> laws = new ArrayList<>();
        for (int cells : known) {
            for (int trim = 0; trim <= 1; trim++) {
                Edge edge = new Edge(cells, trim);
                for (int pair = 0; pair < positions.size() * positions.size(); pair++) {
                    Cyclic first = positions.get(pair / positions.size());
                    Cyclic second = positions.get(pair % positions.size());
                    long factor = BlockProducts.factor(
                            sizes, at -> edge.at(first, places[at], depth) * edge.at(second, places[at], depth));
                    if (factor > 0) {
                        laws.add(factor + " * " + edge.formula(first, depth) + " * " + edge.formula(second, depth));
                    }
                }
            }
        }
        return laws;
    }

    /** The length of a block along one axis, without {@code trim} cells at each end of the cube. */
    private record Edge(int cells, int trim) {
        long at(Cyclic position, RankOfRun place, int depth) {
            int side = place.grid().side(0);
            int at = position.at(place, place.round(depth));
            return BlockRule.FIRST_RANKS.block(cells, side, at) - (at == 0 ? trim : 0) - (at == side - 1 ? trim : 0);
        }

        String formula(Cyclic position, int depth) {
            return ("(N // px + (A < N % px)" + (trim == 0 ? ")" : " - (A == 0) - (A == px - 1))"))
                    .replace("A", position.formula(Coordinates.counter(depth)))
                    .replace("N", Integer.toString(cells));
        }
    }

    /**
     * The first {@code cells % px} blocks along an axis have a cell more. A diagonal passes every block of both axes, so
     * its faces depend only on how often it meets two long ones together.
     *
     * @param first with {@code second}, the position of the block that is left out
     * @param opposed whether the diagonal runs up one axis and down the other
     */
    private record Faces(int cells, Cyclic first, Cyclic second, boolean opposed) {
        long at(RankOfRun place) {
            int side = place.grid().side(0);
            long block = cells / side;
            int longer = cells % side;
            int a = first.at(place, 0);
            int b = second.at(place, 0);
            int apart = Math.floorMod(opposed ? a + b - longer + 1 : a - b, side);
            return side * block * block
                    + 2 * block * longer
                    + Math.max(0, longer - apart)
                    + Math.max(0, longer + apart - side)
                    - (block + (a < longer ? 1 : 0)) * (block + (b < longer ? 1 : 0));
        }

        String formula() {
            return "px * Q * Q + 2 * Q * E + max(0, E - D) + max(0, E + D - px) - (Q + (A < E)) * (Q + (B < E))"
                    .replace("D", opposed ? "(A + B - E + 1) % px" : "(A - B) % px")
                    .replace("A", first.formula(""))
                    .replace("B", second.formula(""))
                    .replace("Q", "(" + cells + " // px)")
                    .replace("E", "(" + cells + " % px)");
        }
    }
}
