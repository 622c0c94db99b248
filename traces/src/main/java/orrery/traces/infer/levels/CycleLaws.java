package orrery.traces.infer.levels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import orrery.core.input.Location;
import orrery.language.skeleton.spec.Field;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/** The conditions and numbers of a cycle's steps, as formulas that hold for the runs and are settled on one target. */
final class CycleLaws {
    /** What the runs leave open on the target. */
    static final class Undecided extends Exception {
        private static final long serialVersionUID = 1;

        final transient Location location;

        /** Whether a run more like the target would settle it. */
        final boolean wantsRun;

        Undecided(Location location, String cause, boolean wantsRun) {
            super(cause);
            this.location = location;
            this.wantsRun = wantsRun;
        }
    }

    /** {@code numbers} lacks a size that is the same on every level, such as the room of a buffer. */
    record Described(Slot slot, String condition, Map<Field, String> numbers) {}

    /** So many working ranks at each end of an axis are tried on the target. */
    private static final int TRIED_AT_EACH_END = 3;

    final Coordinates names;
    final int bottom;
    final Map<Leg, List<Described>> steps = new EnumMap<>(Leg.class);

    private final Legs legs;
    private final Cycles cycles;
    private final Hierarchy hierarchy;
    private final ProcessGrid target;

    CycleLaws(Legs legs, ProcessGrid target) throws Undecided {
        this.legs = legs;
        this.target = target;
        cycles = legs.cycles;
        hierarchy = cycles.hierarchy;
        names = Legs.names(hierarchy);
        names.define("levels", levels());
        bottom = (int) names.at("levels", new RankOfRun(-1, target, 0));
        if (bottom < 1 || !hierarchy.suits(target, bottom)) {
            throw new Undecided(
                    legs.location(),
                    "its cells can't be shared among " + target + " ranks and halved from level to level",
                    false);
        }
        for (Leg leg : List.of(Leg.HAND_DOWN, Leg.HAND_UP, Leg.DOWN, Leg.BOTTOM, Leg.UP)) {
            requireSeen(leg, targets(leg));
        }
        for (Leg leg : Leg.values()) {
            List<RankOfRun> targets = targets(leg);
            List<Described> own = new ArrayList<>();
            for (Slot slot : legs.slots(leg)) {
                own.add(describe(leg, slot, targets));
            }
            steps.put(leg, own);
        }
    }

    /** The law of the coarsest level: it is fixed, or lies a level deeper for each doubling of a side. */
    private String levels() throws Undecided {
        List<String> sides =
                IntStream.range(0, hierarchy.axes()).mapToObj(names::side).toList();
        List<String> terms = new ArrayList<>(List.of("0"));
        if (sides.size() > 1) {
            Stream.of("max", "min")
                    .forEach(which -> terms.add("log2(" + which + "(" + String.join(", ", sides) + "))"));
        }
        Stream.concat(sides.stream(), Stream.of("ranks")).distinct().forEach(side -> terms.add("log2(" + side + ")"));
        Map<RankOfRun, Double> bottoms = new LinkedHashMap<>();
        List<ProcessGrid> grids = cycles.traffic.grids;
        IntStream.range(0, grids.size())
                .forEach(run -> bottoms.put(new RankOfRun(run, grids.get(run), 0), (double) cycles.bottoms.get(run)));
        RankOfRun first = bottoms.keySet().iterator().next();
        List<String> laws = terms.stream()
                .map(term -> term.equals("0")
                        ? cycles.bottoms.get(0).toString()
                        : Formula.plus(term, cycles.bottoms.get(0) - names.at(term, first)))
                .filter(law -> names.gives(law, bottoms))
                // The levels of a fixed problem are its own, whichever side happens to be the same in all runs.
                .limit(hierarchy.fixedProblem() && new HashSet<>(cycles.bottoms).size() == 1 ? 1 : terms.size())
                .toList();
        return agreed(laws, List.of(new RankOfRun(-1, target, 0)), legs.location(), "number of levels");
    }

    private String agreed(List<String> laws, List<RankOfRun> targets, Location location, String what) throws Undecided {
        if (laws.isEmpty()) {
            throw new Undecided(location, "the runs show no law for its " + what, false);
        }
        for (String rival : laws) {
            if (targets.stream().anyMatch(place -> names.at(rival, place) != names.at(laws.get(0), place))) {
                throw new Undecided(
                        location,
                        "its " + what + " could be '" + laws.get(0) + "' or '" + rival
                                + "', which agree on the runs but not on " + target,
                        true);
            }
        }
        return laws.get(0);
    }

    /** On each level of a leg: working ranks near the ends of each axis, and in a handover an idle one. */
    private List<RankOfRun> targets(Leg leg) {
        List<RankOfRun> all = new ArrayList<>();
        for (int level : leg.levels(bottom)
                .filter(each -> !leg.isHandover() || hierarchy.merging(target, each) != 0)
                .toArray()) {
            List<Integer> ranks = List.of(0);
            for (int axis = 0; axis < target.axes(); axis++) {
                int stride = hierarchy.stride(target, axis, level);
                int working = target.side(axis) / stride;
                int step = target.stride(axis);
                int[] positions = IntStream.concat(
                                IntStream.range(0, working)
                                        .filter(at -> at < TRIED_AT_EACH_END || at >= working - TRIED_AT_EACH_END)
                                        .map(at -> at * stride + hierarchy.keeper(stride)),
                                leg.isHandover() && stride > 1
                                        ? IntStream.of(stride - 1 - hierarchy.keeper(stride))
                                        : IntStream.empty())
                        .toArray();
                ranks = ranks.stream()
                        .flatMap(rank -> Arrays.stream(positions).mapToObj(at -> rank + at * step))
                        .toList();
            }
            ranks.forEach(rank -> all.add(Pass.place(-1, target, rank, level)));
        }
        return all;
    }

    /** A rank in a position that no run has might make calls that no run has. */
    private void requireSeen(Leg leg, List<RankOfRun> targets) throws Undecided {
        List<RankOfRun> seen = cycles.passes(leg).stream().map(Pass::place).toList();
        Set<Integer> merges = seen.stream()
                .map(place -> hierarchy.merging(place.grid(), place.round(0)))
                .collect(Collectors.toSet());
        for (RankOfRun place : leg.isHandover() ? targets : List.<RankOfRun>of()) {
            int merging = hierarchy.merging(target, place.round(0));
            if (merges.stream().noneMatch(known -> (known & merging) == merging)) {
                throw new Undecided(
                        legs.location(),
                        "on " + target + " ranks fall idle along "
                                + IntStream.range(0, target.axes())
                                        .filter(axis -> (merging >> axis & 1) == 1)
                                        .mapToObj(names::position)
                                        .collect(Collectors.joining(", "))
                                + " on one level, and in no run do they",
                        true);
            }
        }
        for (int each = 0; each < target.axes(); each++) {
            int axis = each;
            Set<Integer> known =
                    seen.stream().map(place -> position(leg, place, axis)).collect(Collectors.toSet());
            // How soon ranks fall idle along an axis shows only in a run in which they do.
            boolean untried = leg.isHandover()
                    && merges.stream().noneMatch(some -> (some >> axis & 1) == 1)
                    && cycles.traffic.grids.stream().allMatch(grid -> grid.side(axis) < target.side(axis));
            if (untried || targets.stream().anyMatch(place -> !known.contains(position(leg, place, axis)))) {
                throw new Undecided(
                        legs.location(),
                        "no run shows what a rank does " + leg.where + " with neighbours along " + names.position(axis)
                                + " as on " + target,
                        true);
            }
        }
    }

    /** On which sides a rank has other working ranks along an axis. In a handover that matters only where they merge. */
    private int position(Leg leg, RankOfRun place, int axis) {
        ProcessGrid grid = place.grid();
        int level = place.round(0);
        int stride = hierarchy.stride(grid, axis, level);
        int at = place.coordinate(axis);
        int sides = hierarchy.periodic().get(axis)
                ? (stride < grid.side(axis) ? 3 : 0)
                : (at >= stride ? 1 : 0) + (at + stride < grid.side(axis) ? 2 : 0);
        if (!leg.isHandover()) {
            return sides;
        }
        boolean merges = (hierarchy.merging(grid, level) >> axis & 1) == 1;
        return merges ? sides + 4 * (at / stride % 2) : -1;
    }

    private Described describe(Leg leg, Slot slot, List<RankOfRun> all) throws Undecided {
        Slot.Use example = slot.example();
        Location location = cycles.locate(example.pass(), example.index());
        String verb = example.call().verb().key();
        String condition = legs.guards(leg).condition(slot, all);
        if (condition == null) {
            throw new Undecided(
                    location,
                    "the runs do not show which ranks of " + target + " make this " + verb + " " + leg.where
                            + (leg.isHandover()
                                    ? ": no run has ranks that are idle along one axis while others merge in the same way"
                                    : ""),
                    true);
        }
        List<RankOfRun> targets = all.stream()
                .filter(place -> condition.isEmpty() || names.at(condition, place) != 0)
                .toList();
        Map<Field, String> numbers = new EnumMap<>(Field.class);
        for (Map.Entry<Field, Argument> argument : example.call().arguments().entrySet()) {
            Field field = argument.getKey();
            if (argument.getValue() instanceof Argument.Word) {
                continue;
            }
            List<String> laws = field == Field.TO || field == Field.FROM
                    ? peers(field == Field.TO ? slot.shape.partner() : slot.shape.source(), targets)
                    : Legs.isSize(field) ? legs.sizes(leg, slot, field, targets) : amounts(slot, field, targets);
            if (!legs.isRoom(slot, field)) {
                numbers.put(field, agreed(laws, targets, location, verb + "'s " + field.key() + " " + leg.where));
            }
        }
        return new Described(slot, condition, numbers);
    }

    private List<String> peers(int directions, List<RankOfRun> targets) {
        return Slot.plainestFirst(directions).stream()
                .filter(direction -> targets.stream().allMatch(place -> Slot.peer(hierarchy, place, direction) >= 0))
                .map(this::peer)
                .toList();
    }

    private String peer(int direction) {
        StringBuilder formula = new StringBuilder("rank");
        for (int axis = 0; axis < hierarchy.axes(); axis++) {
            String sign = Slot.step(direction, axis) < 0 ? " - " : " + ";
            String stride = Hierarchy.name("stride", axis);
            String own = names.position(axis);
            if (Slot.step(direction, axis) != 0) {
                formula.append(
                        hierarchy.periodic().get(axis)
                                ? " + "
                                        + names.strided(
                                                "(" + own + sign + stride + ") % " + names.side(axis) + " - " + own,
                                                axis)
                                : sign + names.strided(stride, axis));
            }
        }
        return formula.toString();
    }

    /** A tag may count the levels from either end, or be made of a stride. */
    private List<String> amounts(Slot slot, Field field, List<RankOfRun> targets) {
        Map<RankOfRun, Double> values = Legs.values(slot, field);
        List<Map.Entry<RankOfRun, Double>> points = List.copyOf(values.entrySet());
        Map.Entry<RankOfRun, Double> first = points.get(0);
        Optional<Map.Entry<RankOfRun, Double>> other = points.stream()
                .filter(point -> !point.getValue().equals(first.getValue()))
                .findFirst();
        List<String> terms = new ArrayList<>(List.of("level", "(levels - level)"));
        IntStream.range(0, hierarchy.axes()).forEach(axis -> terms.add(Hierarchy.name("stride", axis)));
        Set<String> laws = new LinkedHashSet<>(other.isEmpty() ? List.of(Formula.number(first.getValue())) : List.of());
        for (String term : terms) {
            double at = names.at(term, first.getKey());
            // One value shows no slope, and is in doubt only where the program's other tags change with the level.
            double slope = other.map(
                            point -> (point.getValue() - first.getValue()) / (names.at(term, point.getKey()) - at))
                    .orElse(
                            field.key().endsWith("tag") && legs.tagsVary() && term.equals("level") && !targets.isEmpty()
                                    ? 1.0
                                    : 0);
            if (slope != 0 && slope % 1 == 0) {
                laws.add(Formula.plus(
                        slope == 1 ? term : Formula.number(slope) + " * " + term, first.getValue() - slope * at));
            }
        }
        // With few levels a stride can fit by chance where the level does too.
        List<String> fitting =
                laws.stream().filter(law -> names.gives(law, values)).toList();
        return fitting.stream().anyMatch(law -> law.contains("level")) && legs.levelsOf(slot) > 2
                ? fitting.stream().filter(law -> law.contains("level")).toList()
                : fitting;
    }
}
