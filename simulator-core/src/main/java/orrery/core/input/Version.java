package orrery.core.input;

/** The product's version, and the refusal of files that a later one wrote. */
public final class Version {
    private Version() {}

    /** As in the poms; a test holds them equal. */
    public static String current() {
        return "1.1.0";
    }

    /**
     * Refuses a file whose format is later than the latest that this Orrery reads.
     *
     * @param format such as "scenario"
     */
    public static void requireReadable(String format, long version, int latest, Location location) {
        if (version > latest) {
            throw new InputException(
                    location,
                    "this " + format + " has version " + version + ", but Orrery " + current() + " reads up to version "
                            + latest,
                    "It comes from a later Orrery. Upgrade to read it.");
        }
    }
}
