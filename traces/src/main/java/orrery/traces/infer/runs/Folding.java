package orrery.traces.infer.runs;

/** The ways to read a rank's loops. A trace does not say which the program has, so they are tried in turn. */
public enum Folding {
    /** Calls from one site with the same numbers are one step, and a loop may have any count. */
    SITES,

    /** As before, but a site whose numbers are the more varied the larger the run is one step, whatever its numbers. */
    VARYING_SITES,

    /** Calls from one site are one step, and their loop goes on even where its numbers come round again by chance. */
    ANY_NUMBERS,
    /** Without sites: whatever repeats exactly is a loop. */
    REPEATS,

    /** A few calls that repeat a few times may do so by chance, where a rank on an edge skips the calls between. */
    LONG_REPEATS,

    /** Rounds are alike even if the loops inside them have other counts. */
    ANY_COUNTS,

    /** As {@link #VARYING_SITES}, with the kind of a call and the axis of its partner in place of a site. */
    VARYING_CALLS;

    /** Where sites are known, a folding that does without them is a last resort. */
    public boolean isAsLikelyAs(Folding first) {
        return usesSites() == first.usesSites();
    }

    boolean usesSites() {
        return this == SITES || this == VARYING_SITES || this == ANY_NUMBERS;
    }

    boolean ignoresCounts() {
        return this != REPEATS && this != LONG_REPEATS;
    }

    boolean letsNumbersVary() {
        return this == VARYING_SITES || this == VARYING_CALLS;
    }
}
