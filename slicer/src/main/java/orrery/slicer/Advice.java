package orrery.slicer;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import orrery.slicer.files.OwnFiles;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.live.AssumedCondition;
import orrery.slicer.live.Liveness;
import orrery.slicer.live.Slice;
import orrery.slicer.source.Place;
import orrery.slicer.source.SourceFile;
import orrery.slicer.source.SourceStatement;
import orrery.slicer.source.Warnings;
import orrery.slicer.trips.TripFinder;

/** Warns of what a slice takes on trust, and names the options that would make it much smaller. */
record Advice(Slicer.Request request, Attempt chosen, Warnings warnings) {
    /** With less than this share of another's work, a slice is much smaller. */
    private static final double MUCH_SMALLER = 0.7;

    /** @param separated the program with copies of its wrappers, which tell collectives apart once they are aligned */
    void add(Attempt separated, Map<AssumedCondition, Set<Place>> assumed) {
        Slice slice = chosen.slice();
        Place main = slice.graph().program().main().unit().place();
        if (slice.graph().nodes().allMatch(node -> node.effects().payload() == null)
                && slice.linked().isEmpty()) {
            warnings.add(main, "the program makes no MPI call; are files or -D options missing?");
        }
        threads(slice);
        new OwnFiles(slice)
                .unseen()
                .ifPresent(first -> warnings.add(
                        first.place(),
                        "the slice " + first.what() + ", which may change files, so it runs only in a folder that is"
                                + " marked as its own: copy the inputs to one, and there run touch "
                                + OwnFiles.MARKER));
        assumed.forEach(
                (assumption, places) -> adviseOn(assumption, places.iterator().next()));
        if (!request.aligned()
                && slice.sendsLiveValues()
                && isMuchSmaller(Liveness.slice(separated.slice().graph(), true))) {
            warnings.add(
                    main,
                    "much is kept only because different collective calls might match each other;"
                            + " if all ranks make each one from the same place, say --aligned-collectives");
        }
        if (!request.trips().find()) {
            TripFinder.suspects(slice).stream()
                    .limit(1)
                    .forEach(
                            test -> warnings.add(
                                    test.place(),
                                    "this test depends on the computed data, and so keeps the arrays; with --trips the slice takes its outcomes from a small run"));
        }
    }

    /** OpenMP matters only where the threads communicate, or decide what is communicated. */
    private void threads(Slice slice) {
        String oneThread = ": the slice makes the calls of a run with one thread a rank";
        Set<Place> communicating = slice.graph().procedures().stream()
                .flatMap(procedure -> procedure.seeds().stream())
                .map(FlowNode::place)
                .collect(Collectors.toSet());
        for (SourceFile file : slice.graph().program().files()) {
            int depth = 0;
            for (SourceStatement statement : file.statements()) {
                // A combined directive such as PARALLEL DO needs no END, and covers the loop after it.
                String text = statement.text();
                depth += text.startsWith(SourceStatement.DIRECTIVE + "parallel") ? 1 : 0;
                depth -= depth > 0 && text.startsWith(SourceStatement.DIRECTIVE + "endparallel") ? 1 : 0;
                depth = text.matches("end((subroutine|function|program).*)?") ? 0 : depth;
                if (depth > 0 && communicating.contains(statement.place())) {
                    warnings.add(statement.place(), "this may communicate inside an OpenMP region" + oneThread);
                }
            }
        }
    }

    private void adviseOn(AssumedCondition assumption, Place place) {
        if (!assumption.checked()) {
            warnings.add(
                    place,
                    "'" + assumption.text()
                            + "' is trusted, not checked: where it is false, the slice's calls are wrong");
            return;
        }
        List<AssumedCondition> trusting = request.assumptions().stream()
                .map(each ->
                        each.equals(assumption) ? new AssumedCondition(each.text(), each.condition(), false) : each)
                .toList();
        if (isMuchSmaller(chosen.assuming(trusting))) {
            warnings.add(
                    place,
                    "checking '" + assumption.text()
                            + "' takes the computation that it was to remove; give it as --trust to do without the check");
        }
    }

    private boolean isMuchSmaller(Slice other) {
        return Attempt.work(other) < MUCH_SMALLER * Attempt.work(chosen.slice());
    }
}
