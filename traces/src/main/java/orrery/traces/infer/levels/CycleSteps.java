package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.core.units.Dimension;
import orrery.language.expr.Expression;
import orrery.language.ops.Collective;
import orrery.language.ops.OpKind;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.Step;
import orrery.language.skeleton.spec.Verb;
import orrery.traces.infer.fold.StepMaker;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/** Writes a V-cycle as steps: a loop down the levels, the coarsest, and a loop back up. */
public final class CycleSteps {
    private static final List<Dimension> DIMENSIONS = List.of(Dimension.TIME, Dimension.FLOP);

    private final Multigrid multigrid;
    private final CycleLaws laws;
    private final Coordinates outer;
    private final Map<List<Object>, String> rooms = new HashMap<>();
    private final Map<List<Object>, LevelTimes> times = new HashMap<>();
    private final Map<List<Object>, Optional<String>> timeLaws = new HashMap<>();

    /** {@code outer} has the names of the outer program. */
    public CycleSteps(Multigrid multigrid, Coordinates outer) {
        this.multigrid = multigrid;
        this.outer = outer;
        laws = multigrid.laws;
    }

    /**
     * The steps of one cycle, on all its levels.
     *
     * @param room finds the law of a size that is the same on every level
     * @param scale the name by which every time is multiplied; null for the calls alone
     */
    public List<Step> steps(StepMaker maker, Function<Map<RankOfRun, Double>, String> room, @Nullable String scale) {
        outer.definitions().forEach(laws.names::define);
        for (Leg leg : Leg.values()) {
            for (CycleLaws.Described step : described(leg)) {
                for (Field field : step.slot().example().call().arguments().keySet()) {
                    Map<RankOfRun, Double> values = multigrid.legs.room(step.slot(), field);
                    if (values != null) {
                        rooms.computeIfAbsent(List.of(step.slot(), field), first -> room.apply(values));
                    }
                }
            }
        }
        Expression levels =
                maker.expression(requireNonNull(laws.names.definitions().get("levels")));
        List<Step> down = level(maker, "down", scale, Leg.DOWN, Leg.HAND_DOWN);
        List<Step> up = level(maker, "levels - 1 - up", scale, Leg.HAND_UP, Leg.UP);
        List<Step> all = new ArrayList<>();
        if (!down.isEmpty()) {
            all.add(new Step.Repeat(Expression.of("levels"), "down", down, null, Location.UNKNOWN));
        }
        all.addAll(level(maker, "levels", scale, Leg.BOTTOM));
        if (!up.isEmpty()) {
            all.add(new Step.Repeat(Expression.of("levels"), "up", up, null, Location.UNKNOWN));
        }
        return List.of(new Step.Let(Map.of("levels", levels), all, null, Location.UNKNOWN));
    }

    private List<CycleLaws.Described> described(Leg leg) {
        return requireNonNull(laws.steps.get(leg));
    }

    /** Some legs on one level, inside a {@code let} of the names that they use. */
    private List<Step> level(StepMaker maker, String level, @Nullable String scale, Leg... legs) {
        List<Step> steps = new ArrayList<>();
        for (Leg leg : legs) {
            List<Step> own = new ArrayList<>();
            for (int index = 0; index < described(leg).size(); index++) {
                CycleLaws.Described step = described(leg).get(index);
                if (scale != null) {
                    compute(maker, leg, index, scale, own);
                }
                own.add(maker.action(
                        step.slot().example().call(),
                        field -> Formula.quantity(
                                requireNonNull(rooms.getOrDefault(
                                        List.of(step.slot(), field),
                                        step.numbers().get(field))),
                                field.range().dimension),
                        step.condition().isEmpty() ? null : maker.expression(step.condition())));
            }
            if (!own.isEmpty()) {
                String when = leg.isHandover() ? "merges" : leg == Leg.BOTTOM ? "busy" : "level > 0 and busy";
                steps.add(new Step.Let(Map.of(), own, maker.expression(when), Location.UNKNOWN));
            }
        }
        Map<String, String> definitions = new LinkedHashMap<>(Map.of("level", level));
        definitions.putAll(multigrid.legs.cycles.hierarchy.definitions(outer));
        return steps.isEmpty() ? steps : maker.withNames(steps, definitions);
    }

    private void compute(StepMaker maker, Leg leg, int index, String scale, List<Step> steps) {
        for (Dimension dimension : DIMENSIONS) {
            String law = timeLaw(leg, index, dimension, -1);
            if (law != null) {
                String amount = Formula.factor(law) + (dimension.equals(Dimension.FLOP) ? " * 1 flop" : " * 1 us")
                        + times(leg, dimension).variation(index) + " * " + scale;
                steps.add(new Step.Action(
                        Verb.of(OpKind.COMPUTE, Collective.BARRIER),
                        Map.of(Field.COMPUTE, maker.expression(amount)),
                        Map.of(),
                        leg.isHandover() ? maker.expression("busy") : null,
                        Location.UNKNOWN));
            }
        }
    }

    private LevelTimes times(Leg leg, Dimension dimension) {
        return times.computeIfAbsent(
                List.of(leg, dimension), first -> new LevelTimes(multigrid.legs, laws.names, leg, dimension));
    }

    private @Nullable String timeLaw(Leg leg, int index, Dimension dimension, int left) {
        String room = rooms.get(List.of(described(leg).get(index).slot(), Field.SIZE));
        return timeLaws.computeIfAbsent(
                        List.of(leg, index, dimension, left),
                        first -> Optional.ofNullable(times(leg, dimension).law(index, room, left)))
                .orElse(null);
    }

    /** What a mean rank of a run computed inside its cycles. */
    public double recorded(int run, Dimension dimension) {
        return Arrays.stream(Leg.values())
                .mapToDouble(leg -> times(leg, dimension).recorded(run))
                .sum();
    }

    /**
     * What the laws give a mean rank inside the cycles of a run.
     *
     * @param heldOut whether the laws are found without that run
     */
    public double modelled(int run, Dimension dimension, boolean heldOut) {
        Cycles cycles = multigrid.legs.cycles;
        return cycles.counts.get(run)
                * perCycle(cycles.traffic.grids.get(run), cycles.bottoms.get(run), dimension, heldOut ? run : -1);
    }

    /** The same on the target, with as many cycles as a run has. */
    public double onTarget(int run, Dimension dimension) {
        return multigrid.legs.cycles.counts.get(run) * perCycle(multigrid.target, laws.bottom, dimension, -1);
    }

    private double perCycle(ProcessGrid grid, int bottom, Dimension dimension, int left) {
        double sum = 0;
        for (Leg leg : Leg.values()) {
            for (int index = 0; index < described(leg).size(); index++) {
                String law = timeLaw(leg, index, dimension, left);
                sum += law == null ? 0 : times(leg, dimension).perCycle(law, grid, bottom);
            }
        }
        return sum;
    }
}
