package orrery.traces.infer.extract;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import orrery.core.units.Quantities;
import orrery.core.yaml.Yaml;
import orrery.language.expr.Expression;
import orrery.language.ops.Workload;
import orrery.language.skeleton.Skeleton;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.language.skeleton.file.SkeletonWriter;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.language.skeleton.spec.Step;
import orrery.traces.infer.calls.NodeSteps;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Neighbours;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/**
 * A trace folded into a skeleton.
 *
 * @param text the skeleton file
 * @param calls all that the ranks make, computing apart
 * @param kinds how many groups of ranks behave alike
 * @param variation the root mean square of what each measured time lost, over the mean time
 * @param moved the sum of the sizes of those losses, over the sum of the times
 */
public record Extraction(
        String text,
        ProcessGrid grid,
        long calls,
        int steps,
        int kinds,
        Times times,
        double variation,
        double moved,
        List<String> warnings) {
    /** Folds a workload, and checks that the skeleton makes its calls. {@code name} is where it came from. */
    public static Extraction of(String name, Workload workload, Times times) {
        Recording recording = Recording.read(name, workload, times == Times.EXACT);
        NodeSteps.requireFoldable(recording);
        ProcessGrid grid = new Neighbours(recording).best();
        Set<RankOfRun> places = new LinkedHashSet<>();
        IntStream.range(0, grid.ranks()).forEach(rank -> places.add(new RankOfRun(0, grid, rank)));
        Coordinates names = new Coordinates(grid.axes());
        names.defineKind(names.role(false), places);
        Lists lists = new Lists();
        Listing listing = new Listing(names, recording, times, lists);
        FoldedProgram program = FoldedProgram.of(recording, places, listing, lists, names);
        SkeletonSpec.Memory memory = listing.memory(places);
        Map<String, Expression> parameters = names.parameters(grid);
        List<Step> calls = program.steps().get();
        parameters.putAll(lists.parameters());
        verify(recording, text(recording, parameters, calls, memory, List.of()));
        listing.addTimes();
        List<Step> steps = program.steps().get();
        Averages averages = listing.averages();
        List<String> warnings = new ArrayList<>(recording.warnings());
        if (times == Times.MEAN && averages.variation() > 0.05) {
            warnings.add("the skeleton has mean times, without the trace's variation of "
                    + Quantities.percent(averages.variation())
                    + ". Ranks that wait for each other amplify variation, so the prediction may be too short");
        }
        if (averages.repeatsTimes()) {
            warnings.add("the trace has too many times to list, so the later rounds vary as the first ones did");
        }
        parameters.putAll(lists.parameters());
        String text = text(recording, parameters, steps, memory, warnings);
        return new Extraction(
                text,
                grid,
                recording.calls(),
                count(steps),
                program.kinds(),
                times,
                averages.variation(),
                averages.moved(),
                warnings);
    }

    private static String text(
            Recording recording,
            Map<String, Expression> parameters,
            List<Step> steps,
            SkeletonSpec.Memory memory,
            List<String> warnings) {
        int ranks = recording.ranks().size();
        SkeletonSpec spec = new SkeletonSpec(
                NodeSteps.guard(steps),
                NodeSteps.declare(communicators(recording)),
                List.of(),
                memory,
                List.of(),
                List.of(Expression.of("ranks == " + ranks)),
                warnings);
        return SkeletonWriter.write(
                List.of("Extracted from " + recording.name() + ". It makes the same calls."),
                parameters,
                Expression.of(ranks),
                spec);
    }

    private static List<SkeletonSpec.Group> communicators(Recording recording) {
        List<SkeletonSpec.Group> groups = new ArrayList<>();
        recording
                .communicators()
                .forEach((name, members) ->
                        groups.add(new SkeletonSpec.Listed(name, Expression.of(members.toString()))));
        return groups;
    }

    private static void verify(Recording recording, String text) {
        Skeleton skeleton = SkeletonFile.read(Yaml.parseMap(text, "the extracted skeleton"));
        recording
                .firstDifference(Recording.read("the extracted skeleton", skeleton, false))
                .ifPresent(location -> {
                    throw new IllegalStateException("the extracted skeleton does not make the call at " + location);
                });
    }

    private static int count(List<Step> steps) {
        return steps.stream().mapToInt(step -> 1 + count(step.steps())).sum();
    }
}
