package orrery.traces.infer.times;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.output.AtomicFiles;
import orrery.core.output.Draft;
import orrery.core.output.OutputFolder;
import orrery.core.output.Outputs;
import orrery.traces.read.recorded.RankText;
import orrery.traces.read.recorded.SourceLines;

/**
 * Combines recordings of the same run into one, which has the first's calls and the least time that any took before each.
 * What disturbs a clock only ever adds time, and seldom twice at the same call, whereas the program's own imbalance is in
 * every recording. A mean or a median would not do: a replay waits for the slowest of all ranks, so it feels a
 * disturbance that is left in one time of a hundred.
 */
public final class Repeats {
    /** A result below this part of the recordings' mean computing has lost more than a quiet machine's noise. */
    private static final double EXPECTED_SHARE = 0.8;

    /**
     * Computing is that of a mean rank, in seconds.
     *
     * @param recorded the computing of each recording
     * @param kept that of the result
     */
    public record Summary(int ranks, List<Double> recorded, double kept, List<String> warnings) {}

    private final double[] recordedNanoseconds;
    private double keptNanoseconds;

    private Repeats(int recordings) {
        recordedNanoseconds = new double[recordings];
    }

    public static Summary combine(List<Path> recordings, Path folder, Outputs outputs) {
        if (recordings.size() < 2) {
            throw new InputException(
                    Location.of(recordings.get(0)),
                    "one recording has nothing to be combined with",
                    "Record the same command again into another folder; three recordings are usually enough.");
        }
        OutputFolder output = outputs.folder(folder, "combined recording").replacedWhole(RankFiles::belongs);
        List<List<Path>> files =
                recordings.stream().map(each -> RankFiles.of(each, folder)).toList();
        int ranks = files.get(0).size();
        for (int at = 1; at < files.size(); at++) {
            if (files.get(at).size() != ranks) {
                throw new InputException(
                        Location.of(recordings.get(at)),
                        "this recording has " + files.get(at).size() + " ranks, and the first has " + ranks,
                        "Combine the repeats of each size, and give the results to `orrery trace extrapolate`.");
            }
        }
        Repeats repeats = new Repeats(recordings.size());
        try (Draft draft = output.draft()) {
            for (int rank = 0; rank < ranks; rank++) {
                int own = rank;
                List<Path> ofRank = files.stream().map(each -> each.get(own)).toList();
                draft.writeText(RankFiles.name(rank), out -> repeats.combineRank(ofRank, out));
            }
            SourceLines.beside(files.get(0).get(0)).write(draft.path());
            draft.commit();
        } catch (IOException e) {
            throw AtomicFiles.unwritable(folder, e);
        }
        return repeats.summary(ranks);
    }

    private void combineRank(List<Path> files, Writer out) throws IOException {
        List<RankText> texts = new ArrayList<>();
        try {
            for (Path file : files) {
                RankText text = new RankText(file);
                texts.add(text);
                if (!text.clock().equals(texts.get(0).clock())) {
                    throw new InputException(
                            new Location(file.toString(), 3),
                            "this recording's clock is " + text.clock() + ", and the first's is "
                                    + texts.get(0).clock(),
                            "Record all with the same --clock.");
                }
            }
            RankText first = texts.get(0);
            out.write(first.headerWith(first.clock()));
            for (List<Stretch> alike = next(texts); !alike.get(0).calls().isEmpty(); alike = next(texts)) {
                write(alike, out);
            }
            out.write(first.lastLine());
        } finally {
            texts.forEach(RankText::close);
        }
    }

    /** The next stretch of each recording. */
    private List<Stretch> next(List<RankText> texts) {
        List<Stretch> alike = texts.stream().map(Stretch::next).toList();
        for (int at = 0; at < alike.size(); at++) {
            if (!alike.get(at).endsLike(alike.get(0))) {
                throw new InputException(
                        texts.get(at).location(),
                        "this call is not the first recording's at "
                                + texts.get(0).location(),
                        "Record the same program with the same input. If its calls change from run to run, use one"
                                + " recording as it is.");
            }
            recordedNanoseconds[at] += (double) alike.get(at).nanoseconds();
        }
        return alike;
    }

    private void write(List<Stretch> alike, Writer out) throws IOException {
        Stretch first = alike.get(0);
        long[] times =
                first.calls().stream().mapToLong(RankText.Call::nanoseconds).toArray();
        for (Stretch other : alike) {
            if (other.isCutLike(first)) {
                Arrays.setAll(
                        times, at -> Math.min(times[at], other.calls().get(at).nanoseconds()));
            }
        }
        // A recording that polled with other luck can only be compared as a whole.
        long sum = Arrays.stream(times).sum();
        long least = alike.stream().mapToLong(Stretch::nanoseconds).min().orElseThrow();
        for (int at = 0; at < times.length; at++) {
            long time = least < sum ? Math.round((double) times[at] * least / sum) : times[at];
            keptNanoseconds += (double) time;
            out.write(first.definitions().get(at));
            out.write(first.calls().get(at).lineWith(time));
        }
    }

    private Summary summary(int ranks) {
        double mean = Arrays.stream(recordedNanoseconds).average().orElseThrow();
        return new Summary(
                ranks,
                Arrays.stream(recordedNanoseconds)
                        .mapToObj(each -> each * 1e-9 / ranks)
                        .toList(),
                keptNanoseconds * 1e-9 / ranks,
                keptNanoseconds >= EXPECTED_SHARE * mean
                        ? List.of()
                        : List.of("the result has " + Math.round(100 * (1 - keptNanoseconds / mean))
                                + "% less computing than the mean recording. If the machine was busy, add a recording;"
                                + " if the program's work differs from run to run, the result is too short"));
    }
}
