package orrery.traces.infer.extrapolate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.input.Problems;
import orrery.core.units.Dimension;
import orrery.core.units.Quantities;
import orrery.core.yaml.Yaml;
import orrery.language.expr.Expression;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.Skeleton;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.language.skeleton.file.SkeletonWriter;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.language.skeleton.spec.Step;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.calls.NodeSteps;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.fold.StepMaker;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.laws.OpenCount;
import orrery.traces.infer.levels.Multigrid;
import orrery.traces.infer.runs.Runs;
import orrery.traces.infer.scaling.ComputeEstimate;
import orrery.traces.infer.scaling.ComputeLaw;
import orrery.traces.infer.scaling.Scaling;

/** Puts the laws together as a skeleton, and checks it: against each input call for call, and on the target. */
final class Assembly {
    private static final String ORIGIN = "the extrapolated skeleton";

    /** The target's messages are matched only if it has about so many calls at most. */
    private static final long MOST_MATCHED = 100_000_000;

    private final Runs runs;

    /** The runs as they were recorded, their multigrid cycles included. */
    private final List<Recording> recordings;

    private final Laws laws;
    private final List<TreeNode> tree;
    private List<Step> steps;
    private final Map<String, Expression> timeParameters = new LinkedHashMap<>();
    private final boolean gridIsGuessed;

    /** Finds the laws of the calls and checks them, or throws {@link InputException}. */
    Assembly(Runs runs, List<TreeNode> tree, @Nullable Multigrid multigrid, boolean gridIsGuessed) {
        recordings = multigrid == null ? runs.recordings : multigrid.whole();
        this.runs = runs;
        this.gridIsGuessed = gridIsGuessed;
        laws = new Laws(runs, tree, multigrid);
        this.tree = tree;
        steps = StepMaker.steps(tree, runs.places, laws, runs.names);
        IntStream.range(0, runs.grids.size()).forEach(this::checkAgainst);
        checkTarget(read(text(runs.target, count -> count.recorded().get(runs.largest()), List.of())));
    }

    int openCounts() {
        return laws.calls.openCounts().size();
    }

    /** Adds the times. It refuses if they are in too much doubt, which no other reading of the calls would mend. */
    Extrapolation finish(@Nullable Scaling scaling) {
        Optional<String> shape = UnseenShape.assumption(runs);
        ComputeLaw compute = new ComputeLaw(runs, tree, laws.calls, scaling);
        laws.addTimes(compute);
        steps = StepMaker.steps(tree, runs.places, laws, runs.names);
        timeParameters.put(ComputeLaw.SCALE, Expression.of(1));
        timeParameters.putAll(compute.parameters());
        ComputeEstimate estimate = laws.withCycles(compute.estimate());
        Set<String> warnings = new LinkedHashSet<>();
        String low = Quantities.format(estimate.low(), Dimension.NONE, 3);
        String high = Quantities.format(estimate.high(), Dimension.NONE, 3);
        warnings.add("this workload is extrapolated to " + runs.target + " ranks from runs on " + grids()
                + (low.equals(high)
                        ? ""
                        : ". Its computing may be " + low + " to " + high + " times as much, which --set "
                                + ComputeLaw.SCALE + " tries"));
        if (gridIsGuessed && new HashSet<>(runs.target.sides()).size() > 1) {
            warnings.add("the grid " + runs.target + " is shaped like the runs'; --grid names another");
        }
        shape.ifPresent(warnings::add);
        warnings.addAll(laws.calls.warnings());
        for (OpenCount count : laws.calls.openCounts()) {
            warnings.add("the parameter " + count.name() + " is an iteration count that depends on the data; it was "
                    + String.join("; ", count.recorded()) + " in those runs"
                    + (count.estimate() == null ? "" : ", and its default is an estimate"));
        }
        // The runs mostly have the same warnings, but for where each first applies.
        Map<String, String> ofRuns = new LinkedHashMap<>();
        runs.recordings.forEach(recording ->
                recording.warnings().forEach(text -> ofRuns.put(text.replaceFirst(" \\(\\d.*", ""), text)));
        warnings.addAll(ofRuns.values());
        List<Extrapolation.Run> checked = IntStream.range(0, runs.grids.size())
                .mapToObj(run -> new Extrapolation.Run(
                        recordings.get(run).name(),
                        runs.grids.get(run),
                        recordings.get(run).calls()))
                .toList();
        String text = text(
                runs.target,
                count -> Objects.requireNonNullElse(count.estimate(), count.unstated()),
                List.copyOf(warnings));
        return new Extrapolation(text, runs.target, estimate, checked, laws.calls.openCounts(), List.copyOf(warnings));
    }

    private String grids() {
        return runs.grids.stream().map(ProcessGrid::toString).collect(Collectors.joining(", "));
    }

    private String text(ProcessGrid grid, Function<OpenCount, String> counts, List<String> warnings) {
        Map<String, Expression> parameters = runs.names.parameters(grid);
        List<Expression> requires = new ArrayList<>(List.of(Expression.of("ranks == " + grid.ranks())));
        parameters.forEach((side, value) -> requires.add(Expression.of(side + " == " + value.text())));
        List<String> comment = new ArrayList<>(List.of(
                "Extrapolated from "
                        + runs.recordings.stream().map(Recording::name).collect(Collectors.joining(", ")) + ".",
                "Its laws were checked for this grid alone; for another, extrapolate again."));
        for (OpenCount count : laws.calls.openCounts()) {
            parameters.put(count.name(), Expression.of(counts.apply(count)));
            requires.add(Expression.of(count.requirement()));
            comment.add(count.name() + " counts the rounds of the loop at " + count.location() + "; -1 is not stated.");
        }
        parameters.putAll(timeParameters);
        return SkeletonWriter.write(
                comment,
                parameters,
                Expression.of(grid.ranks()),
                new SkeletonSpec(
                        NodeSteps.guard(steps),
                        NodeSteps.declare(laws.calls.communicators()),
                        List.of(),
                        SkeletonSpec.Memory.NONE,
                        List.of(),
                        requires,
                        warnings));
    }

    private static Skeleton read(String text) {
        return SkeletonFile.read(Yaml.parseMap(text, ORIGIN));
    }

    private void checkAgainst(int run) {
        Recording recording = recordings.get(run);
        ProcessGrid grid = runs.grids.get(run);
        recording
                .firstDifference(Recording.read(
                        ORIGIN, read(text(grid, count -> count.recorded().get(run), List.of())), false))
                .ifPresent(location -> {
                    throw new InputException(
                            location,
                            "can't extrapolate this step: the laws that were found do not give it back",
                            "Record the size that you need.");
                });
    }

    private void checkTarget(Skeleton skeleton) {
        JobLayout layout = JobLayout.standalone(runs.target.ranks());
        Problems problems = new Problems();
        skeleton.validate(layout, problems);
        problems.throwIfAny();
        boolean wildcards = runs.recordings.stream()
                .flatMap(each -> each.ranks().stream())
                .flatMap(rank -> rank.calls().stream())
                .anyMatch(call -> Stream.of(Field.FROM, Field.TAG, Field.RECV_TAG)
                        .anyMatch(field -> call.arguments().get(field) instanceof Argument.Word));
        if (!balances(skeleton, layout, wildcards)) {
            throw new InputException(
                    new Location("--ranks " + layout.ranks(), 0),
                    "on " + runs.target + " the laws that were found give sends and receives that do not match",
                    "The program may not run on this grid. Choose one like the runs', or add a run like the target.");
        }
    }

    /** Whether each send has a receive: a sum over the ends of all messages comes to nothing. */
    private static boolean balances(Skeleton skeleton, JobLayout layout, boolean wildcards) {
        Op op = new Op();
        long balance = 0;
        long calls = 0;
        try (OpStream stream = skeleton.open(layout)) {
            for (int rank = 0; rank < layout.ranks(); rank++) {
                while (stream.next(rank, op)) {
                    if (++calls > MOST_MATCHED) {
                        return true;
                    }
                    if (op.kind == OpKind.SEND || op.kind == OpKind.ISEND || op.kind == OpKind.SENDRECV) {
                        balance += wildcards
                                ? envelope(0, op.comm.member(op.peer), 0)
                                : envelope(rank, op.comm.member(op.peer), op.tag);
                    }
                    if (op.kind == OpKind.RECV || op.kind == OpKind.IRECV || op.kind == OpKind.SENDRECV) {
                        boolean both = op.kind == OpKind.SENDRECV;
                        balance -= wildcards
                                ? envelope(0, rank, 0)
                                : envelope(
                                        op.comm.member(both ? op.source : op.peer), rank, both ? op.sourceTag : op.tag);
                    }
                }
            }
        }
        return balance == 0;
    }

    private static long envelope(int from, int to, int tag) {
        return new SplittableRandom(((long) from << 40) + ((long) to << 16) + tag * 0x9E3779B1L).nextLong();
    }
}
