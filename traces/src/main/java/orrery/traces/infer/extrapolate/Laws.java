package orrery.traces.infer.extrapolate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import orrery.core.units.Dimension;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.Step;
import orrery.traces.infer.fold.Describer;
import orrery.traces.infer.fold.Series;
import orrery.traces.infer.fold.StepMaker;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.RankOfRun;
import orrery.traces.infer.grid.Tables;
import orrery.traces.infer.laws.CallLaws;
import orrery.traces.infer.levels.CycleSteps;
import orrery.traces.infer.levels.Multigrid;
import orrery.traces.infer.runs.Runs;
import orrery.traces.infer.scaling.ComputeEstimate;
import orrery.traces.infer.scaling.ComputeLaw;

/** Describes all runs at once: their calls by exact laws, and their times by estimates. */
final class Laws implements Describer {
    final CallLaws calls;
    private @Nullable ComputeLaw compute;
    private final @Nullable CycleSteps cycle;
    private final Runs runs;
    private final Tables tables;
    private final Map<TreeNode, String> counts = new HashMap<>();
    private final Map<List<Object>, String> numbers = new HashMap<>();
    private final Map<List<Set<Integer>>, String> conditions = new HashMap<>();

    Laws(Runs runs, List<TreeNode> tree, @Nullable Multigrid multigrid) {
        this.runs = runs;
        tables = new Tables(runs.names, runs.parity);
        calls = new CallLaws(runs, tree);
        cycle = multigrid == null ? null : new CycleSteps(multigrid, runs.names);
        calls.knowExtents(multigrid == null ? Set.of() : multigrid.extents());
    }

    @Override
    public @Nullable List<Step> expansion(TreeNode node, StepMaker maker) {
        return cycle == null || !Multigrid.standsForCycle(node.call())
                ? null
                : cycle.steps(maker, values -> calls.size(node, values), compute == null ? null : ComputeLaw.SCALE);
    }

    /** Adds the computing inside multigrid cycles to that of the outer program. */
    ComputeEstimate withCycles(ComputeEstimate outer) {
        if (cycle == null) {
            return outer;
        }
        Dimension dimension = outer.dimension();
        List<Double> errors = new ArrayList<>();
        for (int run = 0; run < runs.grids.size(); run++) {
            errors.add(error(cycle, run, outer.errors().get(run), dimension, false));
        }
        return new ComputeEstimate(
                outer.scaling(),
                outer.computing() + cycle.onTarget(runs.largest(), dimension),
                dimension,
                outer.low(),
                outer.high(),
                errors,
                error(cycle, runs.largest(), outer.heldOut(), dimension, true),
                outer.variation());
    }

    private double error(CycleSteps inner, int run, double ofOuter, Dimension dimension, boolean heldOut) {
        double outer = runs.recordings.get(run).ranks().stream()
                .mapToDouble(
                        rank -> Arrays.stream(dimension.equals(Dimension.FLOP) ? rank.flopBefore() : rank.timeBefore())
                                .sum())
                .average()
                .orElse(0);
        double recorded = outer + inner.recorded(run, dimension);
        return recorded == 0
                ? ofOuter
                : (outer * (1 + ofOuter) + inner.modelled(run, dimension, heldOut)) / recorded - 1;
    }

    /** From now on the steps have times. Most readings fail on their calls, and are spared that work. */
    void addTimes(ComputeLaw law) {
        compute = law;
    }

    @Override
    public boolean keepsComputing() {
        return compute != null;
    }

    /** A role takes a step if any of its ranks does: on the others, a loop around it had too few rounds. */
    @Override
    public String condition(Set<RankOfRun> chosen, Set<RankOfRun> all) {
        Set<Integer> roles = roles(chosen);
        return conditions.computeIfAbsent(List.of(roles, roles(all)), unknown -> {
            Set<RankOfRun> alike = all.stream()
                    .filter(place -> roles.contains(runs.role(place)))
                    .collect(Collectors.toSet());
            return alike.size() == all.size() ? "" : tables.condition(alike, all, List.of());
        });
    }

    private Set<Integer> roles(Set<RankOfRun> places) {
        return places.stream().map(runs::role).collect(Collectors.toSet());
    }

    @Override
    public String count(TreeNode loop) {
        return counts.computeIfAbsent(loop, calls::count);
    }

    @Override
    public @Nullable String number(TreeNode node, Field field) {
        return numbers.computeIfAbsent(List.of(node, field), unknown -> calls.number(node, field));
    }

    @Override
    public String sizes(TreeNode node, Field field) {
        throw runs.refusal(
                node,
                "its blocks differ from rank to rank, and so most likely with the data",
                "Record the size that you need.");
    }

    @Override
    public String measured(TreeNode node, Series series) {
        return compute == null ? "0" : compute.describe(node, series);
    }
}
