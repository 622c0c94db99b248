package orrery.traces.read.ti;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Collective;
import orrery.traces.io.Line;
import orrery.traces.io.Vocabulary;

/**
 * What a line can do: all that SimGrid replays, and the more that its tracer writes. Versions differ in letter case, which
 * is therefore ignored.
 */
record TiAction(String name, Kind kind, Collective collective) {
    enum Kind {
        INIT,
        FINALIZE,
        FREE,
        COMM_SPLIT,
        LOCATION,
        COMPUTE,
        SLEEP,
        SEND,
        SSEND,
        BSEND,
        ISEND,
        ISSEND,
        IBSEND,
        RECV,
        IRECV,
        SENDRECV,
        WAIT,
        TEST,
        WAITALL,
        WAITANY,
        COLLECTIVE,
        ICOLLECTIVE,
        IO,
        /** The line lacks what a replay needs. */
        INCOMPLETE,
        ONE_SIDED;

        boolean isNumeric() {
            return compareTo(COMPUTE) >= 0 && compareTo(ICOLLECTIVE) <= 0;
        }
    }

    private static final Vocabulary<TiAction> ALL = new Vocabulary<>();

    static {
        add(Kind.FREE, "comm_size comm_dup");
        for (Kind kind : Kind.values()) {
            switch (kind) {
                case FREE, COLLECTIVE, ICOLLECTIVE, INCOMPLETE, ONE_SIDED -> {}
                default -> add(kind, kind.name().toLowerCase(Locale.ROOT));
            }
        }
        add(Kind.INCOMPLETE, "Start Startall testall testany testsome waitsome isendRecv");
        add(Kind.ONE_SIDED, "Put Get Rput Rget Accumulate Raccumulate Get_accumulate Rget_accumulate Compare_and_swap");
        add(Kind.ONE_SIDED, "Win_fence Win_post Win_start Win_complete Win_wait Win_lock Win_unlock Win_lock_all");
        add(Kind.ONE_SIDED, "Win_unlock_all Win_flush Win_flush_local Win_flush_all Win_flush_local_all");
        for (Collective collective : Collective.values()) {
            String name = nameOf(collective);
            ALL.put(name, new TiAction(name, Kind.COLLECTIVE, collective));
            ALL.put("i" + name, new TiAction("i" + name, Kind.ICOLLECTIVE, collective));
        }
    }

    private static void add(Kind kind, String names) {
        for (String name : names.split(" ", -1)) {
            ALL.put(name, new TiAction(name, kind, Collective.BARRIER));
        }
    }

    /** Whether it is a single send or receive. */
    boolean isMessage() {
        return kind.compareTo(Kind.SEND) >= 0 && kind.compareTo(Kind.IRECV) <= 0;
    }

    static String nameOf(Collective collective) {
        return collective.key().replace("_", "");
    }

    static @Nullable TiAction named(String word) {
        return ALL.get(Vocabulary.keyOf(word));
    }

    static TiAction of(Line line) {
        TiAction action = ALL.get(line.word());
        if (action == null) {
            throw line.error(
                    line.wordText().isEmpty() ? "the line has no action" : "unknown action '" + line.wordText() + "'",
                    "A line is RANK ACTION ARGUMENTS; docs/traces.md lists the actions.");
        }
        return action;
    }
}
