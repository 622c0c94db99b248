package orrery.traces.read.recorded;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.traces.io.Line;
import orrery.traces.io.Vocabulary;

/** What a line of a recording says. */
record Word(Kind kind, Collective collective) {
    static final String DAMAGED = "The file is damaged; copy or record it again. docs/trace-format.md describes it.";

    /** Those from {@link #SEND} on are calls, whose lines start with a compute time. */
    enum Kind {
        MODULE,
        SITE,
        COMM,
        NODE,
        END,
        SEND,
        SSEND,
        BSEND,
        RECV,
        ISEND,
        ISSEND,
        IRECV,
        RECVANY,
        IRECVANY,
        SENDRECV,
        WAIT,
        WAITALL,
        POLLED,
        PROBE,
        PUT,
        GET,
        LOCK,
        UNLOCK,
        SPUN,
        READ,
        WRITE,
        IREAD,
        IWRITE,
        NEWCOMM,
        VOID,
        UNMODELLED,
        FINALIZE,
        COLLECTIVE,
        ICOLLECTIVE
    }

    private static final Vocabulary<Word> ALL = new Vocabulary<>();

    static {
        for (Kind kind : Kind.values()) {
            if (kind != Kind.COLLECTIVE && kind != Kind.ICOLLECTIVE) {
                add(new Word(kind, Collective.BARRIER));
            }
        }
        for (Collective collective : Collective.values()) {
            add(new Word(Kind.COLLECTIVE, collective));
            add(new Word(Kind.ICOLLECTIVE, collective));
        }
    }

    private static void add(Word word) {
        ALL.put(word.text(), word);
    }

    static @Nullable Word find(Line line) {
        return ALL.get(line.word());
    }

    String text() {
        return switch (kind) {
            case COLLECTIVE -> collective.key();
            case ICOLLECTIVE -> "i" + collective.key();
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }

    boolean sends() {
        return switch (kind) {
            case SEND, SSEND, BSEND, ISEND, ISSEND, SENDRECV -> true;
            default -> false;
        };
    }

    /** Whether the first number of this call's line is a site. */
    boolean hasSite(Line line) {
        return kind != Kind.UNMODELLED && line.count() > 0;
    }

    boolean isCall() {
        return kind.compareTo(Kind.SEND) >= 0;
    }
}
