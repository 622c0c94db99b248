package orrery.traces.infer.levels;

import java.util.stream.IntStream;

/** The parts of a V-cycle. A handover belongs to the finer of its two levels. */
enum Leg {
    DOWN("on the way down"),
    HAND_DOWN("as ranks hand over their cells"),
    BOTTOM("on the coarsest level"),
    HAND_UP("as ranks get their cells back"),
    UP("on the way up");

    /** For messages. */
    final String where;

    Leg(String where) {
        this.where = where;
    }

    boolean isHandover() {
        return this == HAND_DOWN || this == HAND_UP;
    }

    /** The levels on which it comes, in a cycle whose coarsest is {@code bottom}. The finest is the outer program's. */
    IntStream levels(int bottom) {
        return this == BOTTOM
                ? IntStream.of(bottom).filter(level -> level > 0)
                : IntStream.range(isHandover() ? 0 : 1, bottom);
    }
}
