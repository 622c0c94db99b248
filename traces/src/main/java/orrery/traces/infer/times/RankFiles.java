package orrery.traces.infer.times;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.output.AtomicFiles;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.recorded.RankText;
import orrery.traces.read.recorded.RecordedFormat;
import orrery.traces.read.recorded.SourceLines;

/** The files of a recording that is to be copied with other times. */
final class RankFiles {
    private RankFiles() {}

    static String name(int rank) {
        return "rank-" + rank + ".trace";
    }

    /** Whether a file of this name is part of a recording. */
    static boolean belongs(String name) {
        return name.matches("rank-\\d+\\.trace(\\.gz)?") || name.equals(SourceLines.FILE);
    }

    /** The ranks' files in order, once the recording is found sound and is not the output itself. */
    static List<Path> of(Path recording, Path output) {
        TraceFormats.Found found = TraceFormats.find(recording);
        if (!(found.format() instanceof RecordedFormat)
                || found.info().ranks() != found.files().size()) {
            throw new InputException(
                    Location.of(recording),
                    "this is not the folder of a recording",
                    "Give a folder that `orrery trace record` wrote.");
        }
        try {
            if (Files.exists(output) && Files.isSameFile(recording, output)) {
                throw new InputException(
                        Location.of(output), "the output would replace this recording", "Give another folder with -o.");
            }
        } catch (IOException e) {
            throw AtomicFiles.unwritable(output, e);
        }
        SortedMap<Integer, Path> byRank = new TreeMap<>();
        for (Path file : found.files()) {
            try (RankText text = new RankText(file)) {
                if (text.isCounted()) {
                    throw new InputException(
                            new Location(file.toString(), 3),
                            "this recording counts blocks, and has no times",
                            "Record with another --clock. Counts are the same in every run, and need no repeats.");
                }
                byRank.put(text.rank(), file);
            }
        }
        return List.copyOf(byRank.values());
    }
}
