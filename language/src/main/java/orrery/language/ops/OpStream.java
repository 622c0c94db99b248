package orrery.language.ops;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;

/** One pass over a workload. Ranks are read in any interleaving, each at its own pace, by one thread. */
public interface OpStream extends AutoCloseable {
    /** The name of phase 0, which holds the steps outside any phase. */
    String NO_PHASE = "(no phase)";

    /**
     * Fills in the rank's next op, or returns false at its end.
     *
     * @throws InputException if the step is wrong, or the rank's trace ends too soon
     */
    boolean next(int rank, Op op);

    /**
     * Has the rank perform as many of its next ops as this stream can give that way, which may be none.
     *
     * @return false if the rank could take no more; true if its next op must come from {@link #next}
     */
    default boolean drive(int rank, Performer performer) {
        return true;
    }

    /** Whether it is known beforehand to have an op whose outcome depends on which rank came first. */
    default boolean dependsOnOrder() {
        return false;
    }

    /** The stream to use in place of this one where all the ranks advance together, as they do in a simulation. */
    default OpStream sideBySide() {
        return this;
    }

    /**
     * Where the ranks sit on a machine whose nodes are all alike, with a GPU for each rank.
     *
     * @param island the same number for the ranks whose GPUs reach each other without the network
     * @param cardsApart whether the GPUs of a node share no link, so that only their own traffic can slow them
     */
    record Seating(IntUnaryOperator card, IntUnaryOperator island, boolean cardsApart) {}

    /**
     * For each rank, the first rank that is sure to take the same steps at the same times; null if none has such a twin, or
     * if that can't be told. Only the ranks that stand for themselves need then be read, and each collective need wait only
     * for them.
     */
    default int @Nullable [] standIns(Seating seating) {
        return null;
    }

    /** Whether the ops would be others if other ranks shared the layout's nodes. */
    default boolean dependsOnNodes() {
        return false;
    }

    /** The file and line of an op of this rank. */
    Location locate(int rank, long line);

    /** The phases met so far, starting with {@link #NO_PHASE}. */
    default List<String> phases() {
        return List.of(NO_PHASE);
    }

    default String siteName(int site) {
        return "";
    }

    /** What the rank allocates, apart from the workload's variables. */
    default Footprint memory(int rank) {
        return Footprint.NONE;
    }

    /** The part of the work that has been read, from 0 to 1. It is asked a few times a second. */
    double progress();

    /** What the user should know about the ops read so far. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    default void close() {}
}
