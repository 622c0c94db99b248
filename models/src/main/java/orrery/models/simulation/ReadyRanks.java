package orrery.models.simulation;

import java.util.Arrays;

/**
 * The ranks that can go on, by number. Their order changes no result, but decides how often the processor finds a rank, its
 * mailbox and its messages in the cache. All of these lie in memory in the order of the ranks.
 */
final class ReadyRanks {
    /** A stack, of which the part from {@link #ordered} up has been added since the last {@link #take}. */
    private int[] ranks = new int[16];

    private int size;
    private int ordered;
    private int previous;

    void add(int rank) {
        if (size == ranks.length) {
            ranks = Arrays.copyOf(ranks, 2 * size);
        }
        ranks[size++] = rank;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Those added since the last call go first, in order from the end that is nearer to the rank taken then. */
    int take() {
        if (size - ordered > 1) {
            orderNewcomers();
        }
        previous = ranks[--size];
        ordered = size;
        return previous;
    }

    private void orderNewcomers() {
        if (size - ordered > 2) {
            Arrays.sort(ranks, ordered, size);
        } else {
            // Two are the commonest, and not worth a call.
            int lower = Math.min(ranks[ordered], ranks[size - 1]);
            ranks[size - 1] = Math.max(ranks[ordered], ranks[size - 1]);
            ranks[ordered] = lower;
        }
        if (Math.abs(ranks[ordered] - previous) <= Math.abs(ranks[size - 1] - previous)) {
            for (int low = ordered, high = size - 1; low < high; low++, high--) {
                int rank = ranks[low];
                ranks[low] = ranks[high];
                ranks[high] = rank;
            }
        }
    }
}
