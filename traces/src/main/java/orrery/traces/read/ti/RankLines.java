package orrery.traces.read.ti;

import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.language.ops.Op;
import orrery.traces.io.FilePool;
import orrery.traces.io.Line;
import orrery.traces.io.LineReader;

/** One rank's place in its lines, and what its earlier lines have set. */
final class RankLines {
    final int rank;
    private final LineReader reader;
    private final boolean spooled;

    /** The bytes of an element where a line names no type. */
    int defaultType = 1;

    /** Up to SimGrid 3.19 the open requests were a stack; a request's key is then its depth. */
    int depth;

    /** The read or write of a collective call, which follows its barrier. */
    @Nullable
    Op transfer;

    int site;
    boolean initialised;
    boolean finalised;
    boolean ended;

    RankLines(Layout layout, int rank, FilePool pool) {
        this.rank = rank;
        reader = layout.open(rank, pool);
        spooled = layout instanceof SharedFile;
    }

    LineReader reader() {
        return reader;
    }

    boolean advance(Line line) {
        long previous = reader.number();
        if (!line.read(reader)) {
            return false;
        }
        if (spooled) {
            reader.renumber(previous + line.lead());
        } else if (line.lead() != rank) {
            throw foreign(line);
        }
        return true;
    }

    private InputException foreign(Line line) {
        return line.lead() == Line.NO_LEAD
                ? line.error("the line does not start with a rank", "A line is RANK ACTION ARGUMENTS.")
                : line.error(
                        "a line of rank " + line.lead() + " is in the file for rank " + rank,
                        "The files are mixed up, or one is missing. An index lists them in rank order, from rank 0.");
    }
}
