package orrery.traces.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.output.AtomicFiles;
import orrery.core.output.Draft;
import orrery.core.output.OutputFolder;
import orrery.core.output.Outputs;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.traces.read.format.TraceInfo;

/**
 * Writes {@code trace.txt} and one file for each rank.
 *
 * @param coreSpeed flop per second, for computing that the workload gives as a time
 * @param approximate whether to write the nearest thing for a step that the format cannot hold, or to refuse it
 * @param ranksPerNode how SimGrid's host file is to place the ranks; needed only where the calls depend on that
 */
public record TiExport(double coreSpeed, boolean approximate, OptionalInt ranksPerNode) {
    public static final String INDEX = "trace.txt";

    private static final String FILES = "trace.txt_files";

    /** Returns what the user should know about the result. */
    public List<String> write(Workload workload, Path folder, Outputs outputs) {
        OutputFolder output = outputs.folder(folder, "trace for SimGrid")
                .replacedWhole(name -> name.equals(INDEX) || name.equals(FILES));
        int ranks = TraceInfo.ranksOf(workload);
        JobLayout layout = layout(workload, ranks);
        Survey survey = Survey.of(workload, layout);
        try (Draft draft = output.draft();
                OpStream stream = workload.open(layout)) {
            Losses losses = new Losses(stream, approximate);
            Path files = Files.createDirectory(draft.path().resolve(FILES));
            try (Writer index = Files.newBufferedWriter(draft.path().resolve(INDEX))) {
                Op op = new Op();
                for (int rank = 0; rank < ranks; rank++) {
                    String name = "rank-" + rank + ".txt";
                    index.write(FILES + "/" + name + "\n");
                    try (Writer out = Files.newBufferedWriter(files.resolve(name))) {
                        RankWriter writer = new RankWriter(new Lines(rank, out), survey, losses, coreSpeed);
                        while (stream.next(rank, op)) {
                            writer.write(op);
                        }
                        writer.finish();
                    }
                }
            }
            draft.commit();
            return Stream.concat(stream.warnings().stream(), losses.warnings().stream())
                    .toList();
        } catch (IOException e) {
            throw AtomicFiles.unwritable(folder, e);
        } catch (UncheckedIOException e) {
            throw AtomicFiles.unwritable(folder, requireNonNull(e.getCause()));
        }
    }

    private JobLayout layout(Workload workload, int ranks) {
        if (ranksPerNode.isPresent()) {
            return JobLayout.inBlocks(ranks, ranksPerNode.getAsInt(), JobLayout.Nodes.PLACED);
        }
        JobLayout any = JobLayout.onAnyNodes(ranks);
        try (OpStream stream = workload.open(any)) {
            if (stream.dependsOnNodes()) {
                throw new InputException(
                        new Location(stream.locate(0, 0).file(), 0),
                        "the calls depend on which ranks share a node, and a TI trace can't follow other nodes",
                        "Give --ranks-per-node N, and a host file for SimGrid that has each host N times in a row.");
            }
        }
        return any;
    }
}
