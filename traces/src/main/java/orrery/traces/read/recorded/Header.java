package orrery.traces.read.recorded;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import orrery.core.input.InputException;
import orrery.core.input.Limits;
import orrery.core.input.Location;
import orrery.traces.read.format.TraceFile;

/**
 * The first three lines of a rank's file.
 *
 * @param run the same in all files of one recording
 * @param clock what measured the compute times: wall, solo, cpu or blocks
 */
record Header(Path file, int version, int rank, int ranks, long run, String clock) {
    static final int LINES = 3;

    /** Each version has only added words, so one reader serves them all. */
    private static final int VERSION = 2;

    private static final Pattern MAGIC = Pattern.compile("(?i)\\s*orrery-trace\\h+(\\d{1,9})\\s");
    private static final Pattern REST = Pattern.compile(
            "(?i)\\s*rank\\h+(\\d{1,9})\\h+(\\d{1,9})\\h+(\\d{1,18})\\h*\\n\\s*clock\\h+(wall|solo|cpu|blocks)\\h*\\n");

    static boolean startsWithMagic(TraceFile file) {
        return MAGIC.matcher(file.text()).lookingAt();
    }

    /** Whether the number before each call counts basic blocks, and not nanoseconds. */
    boolean isCounted() {
        return clock.equals("blocks");
    }

    String textWith(String otherClock) {
        return "orrery-trace " + VERSION + "\nrank " + rank + " " + ranks + " " + run + "\nclock " + otherClock + "\n";
    }

    static Header read(Path file) {
        String text = TraceFile.of(file).text();
        Matcher magic = MAGIC.matcher(text);
        boolean known = magic.lookingAt();
        int version = known ? Integer.parseInt(magic.group(1)) : VERSION;
        if (version < 1 || version > VERSION) {
            throw new InputException(
                    new Location(file.toString(), 1),
                    "the recording is in version " + magic.group(1)
                            + " of the format, and this Orrery reads versions 1 to " + VERSION,
                    "Use a later Orrery, or record it again with this one.");
        }
        Matcher rest = REST.matcher(text).region(known ? magic.end() : 0, text.length());
        if (known && rest.lookingAt()) {
            int rank = Integer.parseInt(rest.group(1));
            int ranks = Integer.parseInt(rest.group(2));
            if (rank < ranks && ranks <= Limits.RANKS) {
                return new Header(
                        file,
                        version,
                        rank,
                        ranks,
                        Long.parseLong(rest.group(3)),
                        rest.group(4).toLowerCase(Locale.ROOT));
            }
        }
        throw new InputException(
                new Location(file.toString(), 2),
                "the header is truncated or damaged",
                "Its second and third lines are 'rank RANK RANKS RUN' and 'clock wall', solo, cpu or blocks.");
    }
}
