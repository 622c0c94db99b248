package orrery.traces.infer.times;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.output.AtomicFiles;
import orrery.core.output.Draft;
import orrery.core.output.OutputFolder;
import orrery.core.output.Outputs;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.recorded.RankText;
import orrery.traces.read.recorded.SourceLines;

/**
 * Attaches compute times to a recording of a slice. The original and the slice, both recorded at a small size, make the
 * same calls one for one: so the first tells how long each gap takes, and the second which deleted work lies in it.
 */
public final class TimeAttachment {
    /**
     * What was attached.
     *
     * @param fittedCalls those whose gap the small run never had, and that were given the sum of its marks
     */
    public record Summary(int ranks, long calls, long fittedCalls, double computeSeconds, List<String> warnings) {}

    /** One measured time, with all those of its gap. */
    private record Sample(LongSummaryStatistics gap, long nanoseconds) {}

    private final Map<Gap, LongSummaryStatistics> observed = new LinkedHashMap<>();
    private final Doubts doubts = new Doubts();
    private final Set<String> warnings = new LinkedHashSet<>();
    /** What measured the times: the original's clock. */
    private String clock = "";

    private long calls;
    private long fittedCalls;
    private long markedGaps;
    private double nanoseconds;

    private TimeAttachment() {}

    public static Summary attach(Path large, Path smallOriginal, Path smallSlice, Path folder, Outputs outputs) {
        OutputFolder output =
                outputs.folder(folder, "trace with attached times").replacedWhole(RankFiles::belongs);
        return new TimeAttachment().run(large, smallOriginal, smallSlice, output);
    }

    private Summary run(Path large, Path smallOriginal, Path smallSlice, OutputFolder output) {
        Path folder = output.path();
        List<Path> originals = RankFiles.of(smallOriginal, folder);
        List<Path> slices = RankFiles.of(smallSlice, folder);
        List<Path> targets = RankFiles.of(large, folder);
        if (originals.size() != slices.size()) {
            throw new InputException(
                    Location.of(smallSlice),
                    "this recording has " + slices.size() + " ranks, and the original's has " + originals.size(),
                    "Record the original and the slice with the same ranks and input.");
        }
        List<List<Sample>> samples = IntStream.range(0, slices.size())
                .mapToObj(rank -> observe(originals.get(rank), slices.get(rank)))
                .toList();
        TraceFormats.info(smallOriginal).omissions().forEach(omission -> warnings.add(omission.toString()));
        GapTimes times = new GapTimes(observed);
        if (!times.hasMarks()) {
            throw new InputException(
                    Location.of(smallSlice),
                    "this recording has no marks",
                    "Record a slice that was made with `orrery slice --marks`.");
        }
        List<Pace> paces = samples.stream()
                .map(rank -> new Pace(
                        rank.stream()
                                .mapToDouble(sample -> sample.gap().getAverage())
                                .toArray(),
                        rank.stream()
                                .mapToDouble(sample -> (double) sample.nanoseconds())
                                .toArray()))
                .toList();
        try (Draft draft = output.draft()) {
            for (int rank = 0; rank < targets.size(); rank++) {
                Path source = targets.get(rank);
                Pace pace = paces.get(rank % paces.size());
                draft.writeText(RankFiles.name(rank), out -> rewrite(source, times, pace, out));
            }
            if (markedGaps == 0) {
                throw new InputException(
                        Location.of(large),
                        "this recording has no marks",
                        "Record the same slice as in " + smallSlice + ".");
            }
            SourceLines.beside(targets.get(0)).write(draft.path());
            draft.commit();
        } catch (IOException e) {
            throw AtomicFiles.unwritable(folder, e);
        }
        warnings.addAll(doubts.warnings(paces, targets.size()));
        return new Summary(targets.size(), calls, fittedCalls, nanoseconds * 1e-9, List.copyOf(warnings));
    }

    private List<Sample> observe(Path originalFile, Path sliceFile) {
        List<Sample> samples = new ArrayList<>();
        try (RankText original = new RankText(originalFile);
                RankText slice = new RankText(sliceFile)) {
            clock = original.clock();
            while (true) {
                MarkedCall timed = MarkedCall.next(original);
                MarkedCall marked = MarkedCall.next(slice);
                if (timed == null && marked == null) {
                    return samples;
                }
                if (timed == null || marked == null || !timed.isLike(marked)) {
                    throw new InputException(
                            slice.location(),
                            "the slice's call is not the original's at " + original.location(),
                            "Record both with the same ranks and input, and check any --trust.");
                }
                if (!timed.gap().marks().isEmpty()) {
                    throw new InputException(
                            original.location(),
                            "this is a recording of a slice",
                            "Give the original's with --original.");
                }
                LongSummaryStatistics gap = observed.computeIfAbsent(marked.gap(), key -> new LongSummaryStatistics());
                gap.accept(timed.call().nanoseconds());
                samples.add(new Sample(gap, timed.call().nanoseconds()));
                doubts.noteSmall(marked);
            }
        }
    }

    private void rewrite(Path file, GapTimes times, Pace pace, Writer writer) throws IOException {
        Map<String, Long> messages = new TreeMap<>();
        long written = 0;
        double work = 0;
        double elapsed = 0;
        try (RankText slice = new RankText(file)) {
            writer.write(slice.headerWith(clock));
            for (MarkedCall call = MarkedCall.next(slice); call != null; call = MarkedCall.next(slice)) {
                writer.write(slice.takeDefinitions());
                work += times.timeOf(call.gap())
                        .orElseThrow(() -> new InputException(
                                slice.location(),
                                "before this call the slice passes work that the small run never did",
                                "Record the small runs with the same options, or on more ranks."));
                double time = Math.max(0, pace.timeFor(work) - elapsed);
                elapsed += time;
                writer.write(call.call().lineWith(Math.round(time)));
                written++;
                nanoseconds += time;
                fittedCalls += times.wasSeen(call.gap()) ? 0 : 1;
                markedGaps += call.gap().marks().isEmpty() ? 0 : 1;
                messages.merge(call.gap().site(), call.bytesSent(), Math::max);
            }
        }
        writer.write(RankText.end(written));
        calls += written;
        doubts.noteLarge(messages, work, pace);
    }
}
