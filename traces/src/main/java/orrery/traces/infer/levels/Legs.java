package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.language.skeleton.spec.Field;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.RankOfRun;

/** The steps of each leg of the cycle, and all that can be said of them before the target is known. */
final class Legs {
    /** A leg is not folded, and aligning its passes takes the square of this. */
    private static final int MOST_CALLS = 4000;

    final Cycles cycles;

    private final Map<Leg, List<Slot>> slots = new EnumMap<>(Leg.class);
    private final Map<Leg, Guards> guards = new EnumMap<>(Leg.class);
    private final LevelSizes sizes;
    private final Map<List<Object>, List<LevelSizes.Law>> laws = new HashMap<>();

    /** Each size that a rank has on every level, whatever its block there. */
    private final List<Map<RankOfRun, Double>> rooms = new ArrayList<>();

    private Set<Integer> cells = Set.of();
    private boolean tagsVary;

    private Legs(Cycles cycles) {
        this.cycles = cycles;
        sizes = new LevelSizes(cycles.hierarchy);
    }

    /** Null if ranks that stand alike make different calls, or if no level has a halo between distant ranks or a handover. */
    static @Nullable Legs of(Cycles cycles) {
        Legs legs = new Legs(cycles);
        Coordinates names = names(cycles.hierarchy);
        for (Leg leg : Leg.values()) {
            List<Pass> passes = cycles.passes(leg);
            List<Slot> own = passes.stream().anyMatch(pass -> pass.calls().size() > MOST_CALLS)
                    ? null
                    : Slot.merge(cycles.hierarchy, passes);
            Guards guards = new Guards(cycles.hierarchy, names, leg, passes);
            if (own == null || !own.stream().allMatch(guards::decide)) {
                return null;
            }
            legs.slots.put(leg, own);
            legs.guards.put(leg, guards);
        }
        // Handovers alone are a reduction along a tree, and no multigrid.
        if (Stream.of(Leg.DOWN, Leg.BOTTOM, Leg.UP)
                .flatMap(leg -> legs.slots(leg).stream())
                .allMatch(slot -> slot.example().call().partner() < 0)) {
            return null;
        }
        legs.measure();
        return legs;
    }

    /** The grid's names, and those of a level, which a place has as its only round. */
    static Coordinates names(Hierarchy hierarchy) {
        Coordinates names = new Coordinates(hierarchy.axes());
        names.define("level", Coordinates.counter(0));
        hierarchy.definitions(names).forEach(names::define);
        return names;
    }

    static boolean isSize(Field field) {
        return field == Field.SIZE || field == Field.RECV_SIZE;
    }

    static Map<RankOfRun, Double> values(Slot slot, Field field) {
        Map<RankOfRun, Double> values = new LinkedHashMap<>();
        slot.uses.forEach(use -> values.put(
                use.pass().place(),
                use.call().arguments().get(field) instanceof Argument.Amount amount ? amount.value() : Double.NaN));
        return values;
    }

    private void measure() {
        slots.forEach((leg, own) -> own.forEach(slot -> {
            tagsVary |=
                    slot.uses.stream().map(use -> use.call().tag()).distinct().count() > 1;
            for (Field field : slot.example().call().arguments().keySet().stream()
                    .filter(Legs::isSize)
                    .toList()) {
                List<LevelSizes.Law> fitting = sizes.fitting(leg, slot, field);
                laws.put(List.of(slot, field), fitting);
                Map<RankOfRun, Double> byRank = byRank(slot, field);
                if (fitting.isEmpty()
                        && byRank != null
                        && byRank.size() < slot.uses.size()
                        && !rooms.contains(byRank)) {
                    rooms.add(byRank);
                }
            }
        }));
        rooms.sort(Comparator.comparingInt(room -> -room.size()));
        cells = LevelSizes.likeliestCells(laws.values());
    }

    /** Null if a rank's value changes with the level. */
    private static @Nullable Map<RankOfRun, Double> byRank(Slot slot, Field field) {
        Map<RankOfRun, Double> byRank = new LinkedHashMap<>();
        return values(slot, field).entrySet().stream()
                        .allMatch(each -> !each.getValue().isNaN()
                                && byRank.computeIfAbsent(each.getKey().inRounds(List.of()), first -> each.getValue())
                                        .equals(each.getValue()))
                ? byRank
                : null;
    }

    /** The values of the buffer whose room a size is, with those of all ranks that use it; null if it is none. */
    @Nullable
    Map<RankOfRun, Double> room(Slot slot, Field field) {
        Map<RankOfRun, Double> own = isSize(field) && !rooms.isEmpty() ? byRank(slot, field) : null;
        return own == null
                ? null
                : rooms.stream()
                        .filter(room -> room.entrySet().containsAll(own.entrySet()))
                        .findFirst()
                        .orElse(null);
    }

    boolean isRoom(Slot slot, Field field) {
        return room(slot, field) != null;
    }

    List<String> sizes(Leg leg, Slot slot, Field field, List<RankOfRun> targets) {
        List<LevelSizes.Law> own = laws.getOrDefault(List.of(slot, field), List.of());
        List<String> plain = sizes.formulas(own, LevelSizes.withoutMultiples(cells), targets, leg.isHandover());
        return plain.isEmpty() ? sizes.formulas(own, cells, targets, leg.isHandover()) : plain;
    }

    /** The cells of a fixed problem along its axes, if ghost cells have shown them. */
    Set<Integer> extents() {
        return !cycles.hierarchy.fixedProblem() || !LevelSizes.areShown(cells)
                ? Set.of()
                : cycles.hierarchy.depths().stream()
                        .map(depth -> Collections.min(cells) << depth)
                        .collect(Collectors.toSet());
    }

    boolean tagsVary() {
        return tagsVary;
    }

    /** On how many different levels a step is taken. */
    long levelsOf(Slot slot) {
        return slot.uses.stream().mapToInt(use -> use.pass().level()).distinct().count();
    }

    List<Slot> slots(Leg leg) {
        return requireNonNull(slots.get(leg));
    }

    Guards guards(Leg leg) {
        return requireNonNull(guards.get(leg));
    }

    /** A call that stands for the whole cycle in messages: a handover if there is one. */
    Location location() {
        Slot.Use use = Stream.of(Leg.HAND_DOWN, Leg.HAND_UP, Leg.BOTTOM, Leg.DOWN, Leg.UP)
                .flatMap(leg -> slots(leg).stream())
                .findFirst()
                .orElseThrow()
                .example();
        return cycles.locate(use.pass(), use.index());
    }
}
