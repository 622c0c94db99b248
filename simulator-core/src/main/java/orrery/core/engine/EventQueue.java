package orrery.core.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A radix heap with one byte for a digit. Times never go back, so an event is filed under the highest byte in which its
 * time differs from the present, and moves down only when the present reaches that byte. The cost of an event does not
 * grow with the number pending. Events of one time leave in the order they came.
 */
public final class EventQueue {
    private static final int DIGIT_BITS = 8;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int BUCKETS = Long.BYTES * DIGITS;

    private final Bucket[] buckets = new Bucket[BUCKETS];
    private final long[] occupied = new long[BUCKETS / Long.SIZE];
    private long occupiedWords;

    /** Emptied blocks. Buckets share them, so memory follows the events pending and not each bucket's peak. */
    private @Nullable Block spare;

    private final Bucket present = new Bucket();
    private int taken;
    private long time;

    /** The time of the event removed last. */
    public long time() {
        return time;
    }

    public boolean isEmpty() {
        return occupiedWords == 0 && !hasMoreAtThisTime();
    }

    public boolean hasMoreAtThisTime() {
        return present.first != null;
    }

    public void add(long at, Event event) {
        if (at < time) {
            throw new IllegalArgumentException("an event at " + at + " ps is before the present, " + time + " ps");
        }
        file(at, event);
    }

    /** Removes the earliest event, and moves the present to its time. */
    public Event remove() {
        if (present.first == null) {
            Object lone = advance();
            if (lone != null) {
                return (Event) lone;
            }
        }
        Block block = requireNonNull(present.first);
        Event event = (Event) block.events[taken++];
        if (taken == block.size) {
            taken = 0;
            present.first = block.next;
            if (block.next == null) {
                present.last = null;
            }
            recycle(block);
        }
        return event;
    }

    private void file(long at, Object event) {
        if (at == time) {
            append(present, at, event);
            return;
        }
        int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros(at ^ time)) / DIGIT_BITS;
        int index = level * DIGITS + (int) ((at >>> (level * DIGIT_BITS)) & (DIGITS - 1));
        Bucket bucket = buckets[index];
        if (bucket == null) {
            bucket = new Bucket();
            buckets[index] = bucket;
        }
        if (bucket.first == null && bucket.lone == null) {
            occupied[index >>> 6] |= 1L << index;
            occupiedWords |= 1L << (index >>> 6);
            bucket.earliest = at;
            bucket.latest = at;
            bucket.lone = event;
            return;
        }
        if (bucket.lone != null) {
            append(bucket, bucket.earliest, bucket.lone);
            bucket.lone = null;
        }
        bucket.earliest = Math.min(bucket.earliest, at);
        bucket.latest = Math.max(bucket.latest, at);
        append(bucket, at, event);
    }

    private void append(Bucket bucket, long at, Object event) {
        Block block = bucket.last;
        if (block == null || block.size == Block.CAPACITY) {
            Block fresh = emptyBlock();
            if (block == null) {
                bucket.first = fresh;
            } else {
                block.next = fresh;
            }
            bucket.last = fresh;
            block = fresh;
        }
        block.times[block.size] = at;
        block.events[block.size++] = event;
    }

    /** Moves the present to the earliest event. If that was alone in its bucket, it is returned and not filed again. */
    private @Nullable Object advance() {
        int word = Long.numberOfTrailingZeros(occupiedWords);
        Bucket bucket = buckets[word * Long.SIZE + Long.numberOfTrailingZeros(occupied[word])];
        occupied[word] &= occupied[word] - 1;
        if (occupied[word] == 0) {
            occupiedWords &= occupiedWords - 1;
        }
        time = bucket.earliest;
        Object lone = bucket.lone;
        if (lone != null) {
            bucket.lone = null;
            return lone;
        }
        Block block = bucket.first;
        if (bucket.latest == time) {
            present.first = block;
            present.last = bucket.last;
            block = null;
        }
        bucket.first = null;
        bucket.last = null;
        while (block != null) {
            for (int i = 0; i < block.size; i++) {
                file(block.times[i], block.events[i]);
            }
            Block next = block.next;
            recycle(block);
            block = next;
        }
        return null;
    }

    private Block emptyBlock() {
        Block block = spare;
        if (block == null) {
            return new Block();
        }
        spare = block.next;
        block.next = null;
        return block;
    }

    private void recycle(Block block) {
        block.size = 0;
        block.next = spare;
        spare = block;
    }

    private static final class Bucket {
        @Nullable
        Block first;

        @Nullable
        Block last;

        /** Its event while it has only one, which then needs no block. */
        @Nullable
        Object lone;

        long earliest;
        long latest;
    }

    private static final class Block {
        static final int CAPACITY = 32;

        final long[] times = new long[CAPACITY];

        /** Not an array of events, which would check the class of each one stored, and so fetch it from memory. */
        final Object[] events = new Object[CAPACITY];

        int size;

        @Nullable
        Block next;
    }
}
