package orrery.traces.infer.extrapolate;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.traces.infer.calls.NodeSteps;
import orrery.traces.infer.calls.Polling;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.Neighbours;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.laws.OpenCount;
import orrery.traces.infer.levels.Multigrid;
import orrery.traces.infer.scaling.ComputeEstimate;
import orrery.traces.infer.scaling.Scaling;

/**
 * A skeleton for a larger run.
 *
 * @param text the skeleton file
 * @param runs the inputs, each of whose calls the skeleton makes when set to its grid and its counts
 * @param counts the skeleton's parameters for iteration counts that depend on the data
 */
public record Extrapolation(
        String text,
        ProcessGrid grid,
        ComputeEstimate estimate,
        List<Run> runs,
        List<OpenCount> counts,
        List<String> warnings) {

    /** An input. */
    public record Run(String name, ProcessGrid grid, long calls) {}

    /**
     * Infers a skeleton, or throws {@link InputException} at the first step that the runs do not explain.
     *
     * @param grid the target's, or null to shape it like the inputs'
     * @param scaling null to tell it from the inputs
     */
    public static Extrapolation of(
            List<Recording> inputs, int ranks, @Nullable ProcessGrid grid, @Nullable Scaling scaling) {
        if (inputs.stream().map(each -> each.ranks().size()).distinct().count() < 2) {
            throw new InputException(
                    new Location(inputs.get(0).name(), 0),
                    "runs of one rank count can't show what changes with it",
                    "Give traces of at least two sizes; three or more explain more programs.");
        }
        inputs.forEach(NodeSteps::requireFoldable);
        List<Recording> recordings = Polling.fold(inputs);
        List<Neighbours> neighbours = recordings.stream().map(Neighbours::new).toList();
        boolean gridless = neighbours.stream().allMatch(Neighbours::isEmpty);
        List<GridReading> readings = GridReading.all(neighbours, gridless ? null : grid);
        Function<GridReading, Supplier<ProcessGrid>> target = reading -> () -> gridless
                ? new ProcessGrid(List.of(ranks))
                : grid != null ? grid : TargetGrid.like(reading.grids(), ranks);
        // Cycles come first: read as plain loops, the levels that the runs have could hide those that only the target
        // has.
        for (GridReading reading : readings) {
            Multigrid multigrid = Multigrid.find(recordings, reading.grids(), target.apply(reading));
            if (multigrid != null) {
                return first(new Attempts(multigrid.outer(), multigrid, grid == null), List.of(reading), target)
                        .finish(scaling);
            }
        }
        return first(new Attempts(recordings, null, grid == null), readings, target)
                .finish(scaling);
    }

    private static Assembly first(
            Attempts attempts, List<GridReading> readings, Function<GridReading, Supplier<ProcessGrid>> target) {
        for (GridReading reading : readings) {
            Assembly found = attempts.on(reading, target.apply(reading));
            if (found != null) {
                return found;
            }
        }
        throw attempts.refusal();
    }
}
