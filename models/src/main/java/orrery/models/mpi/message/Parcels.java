package orrery.models.mpi.message;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Op;
import orrery.models.mpi.cost.MessageCost;

/**
 * A short cut for the commonest messages: eager ones in the world, whose flight takes a fixed time and which a blocking receive takes
 * by source and tag. Such a message is a few words in its receiver's box, and needs no {@link Request} at either end.
 *
 * <p>All of the world's messages to a rank must keep their order. So the first time that another kind of send or receive concerns a
 * rank, its box is closed for good, and what was in it goes to {@link Mailboxes}. Ranks must be free to run ahead, and unobserved.
 */
final class Parcels {
    /** A box holds the label that its rank waits for, and the room for that message. */
    private static final int WANTED = 0;

    private static final int ROOM = 1;
    private static final int BOX = 2;

    /** A rank's parcels are sorted by their sender into two rings. */
    private static final int RING_BITS = 1;

    /** In place of a wanted label. */
    private static final long NOTHING = -1;

    private static final long CLOSED = -2;

    /** A parcel is named by the index of its first word, and 0 names none. */
    private static final int LABEL = 0;

    private static final int SENT_AT = 1;
    private static final int LINE = 2;
    private static final int NEXT = 3;
    private static final int PARCEL_BITS = 2;
    private static final int PARCEL = 1 << PARCEL_BITS;

    /** A ring in which a receive passes more parcels than this is better hashed. */
    private static final int LONG_SEARCH = 32;

    private final Messaging messaging;
    private final long[] boxes;

    /** The last parcel of each ring. */
    private final int[] rings;

    private long[] words = new long[0];
    private @Nullable MessageCost[] costs = new MessageCost[0];

    /** The first of the unused parcels, which form a stack. */
    private int unused;

    private int openBoxes;

    Parcels(Messaging messaging, int ranks) {
        this.messaging = messaging;
        boxes = new long[BOX * ranks];
        rings = new int[ranks << RING_BITS];
        openBoxes = ranks;
        for (int rank = 0; rank < ranks; rank++) {
            boxes[BOX * rank + WANTED] = NOTHING;
        }
    }

    private static long label(int source, int tag) {
        return (long) source << Integer.SIZE | tag;
    }

    /** It goes by the distance, so that the ranks of a regular grid all search alike, which the processor learns. */
    private static int ring(int source, int rank) {
        return (rank << RING_BITS) | (((rank - source) * 0x9E3779B9) >>> (Integer.SIZE - RING_BITS));
    }

    /** Sends a message that starts at {@code time}, or returns false if it must go to the mailbox. */
    boolean send(Endpoint from, int to, MessageCost cost, int tag, long time) {
        int box = BOX * to;
        long wanted = boxes[box + WANTED];
        long label = label(from.index, tag);
        if (wanted == CLOSED || cost.flight < 0 || (wanted == label && cost.bytes > boxes[box + ROOM])) {
            close(to);
            return false;
        }
        if (wanted == label) {
            boxes[box + WANTED] = NOTHING;
            messaging.endpoint(to).blocking().releaseWithParcel(cost, time);
        } else {
            append(ring(from.index, to), label, cost, time, from.line);
        }
        return true;
    }

    private void append(int ring, long label, MessageCost cost, long time, long line) {
        if (unused == 0) {
            grow();
        }
        long[] all = words;
        int parcel = unused;
        unused = (int) all[parcel + NEXT];
        all[parcel + LABEL] = label;
        all[parcel + SENT_AT] = time;
        all[parcel + LINE] = line;
        // Storing a reference costs far more than comparing one.
        if (costs[parcel >>> PARCEL_BITS] != cost) {
            costs[parcel >>> PARCEL_BITS] = cost;
        }
        int last = rings[ring];
        if (last == 0) {
            all[parcel + NEXT] = parcel;
        } else {
            all[parcel + NEXT] = all[last + NEXT];
            all[last + NEXT] = parcel;
        }
        rings[ring] = parcel;
    }

    /** Makes a blocking receive, which may leave the rank waiting, or returns false if it must go to the mailbox. */
    boolean receive(Endpoint at, int source, int tag, long room) {
        int box = BOX * at.index;
        if (boxes[box + WANTED] == CLOSED || (source | tag) < 0) {
            return false;
        }
        long label = label(source, tag);
        long most = room == Op.UNKNOWN_SIZE ? Long.MAX_VALUE : room;
        long[] all = words;
        int ring = ring(source, at.index);
        int last = rings[ring];
        int before = last;
        for (int passed = 0; before != 0; passed++) {
            int parcel = (int) all[before + NEXT];
            if (all[parcel + LABEL] == label) {
                MessageCost cost = requireNonNull(costs[parcel >>> PARCEL_BITS]);
                if (cost.bytes > most) {
                    return false;
                }
                remove(ring, before, parcel);
                at.payPosting(source);
                at.blocking().takeParcel(cost, all[parcel + SENT_AT]);
                return true;
            }
            if (passed == LONG_SEARCH) {
                return false;
            }
            before = parcel == last ? 0 : parcel;
        }
        boxes[box + WANTED] = label;
        boxes[box + ROOM] = most;
        at.payPosting(source);
        at.blocking().awaitParcel();
        return true;
    }

    private void remove(int ring, int before, int parcel) {
        words[before + NEXT] = words[parcel + NEXT];
        if (parcel == rings[ring]) {
            rings[ring] = parcel == before ? 0 : before;
        }
        words[parcel + NEXT] = unused;
        unused = parcel;
    }

    /** Hands a rank's parcels, and the receive in which it waits, to its mailbox. */
    void close(int rank) {
        if (boxes[BOX * rank + WANTED] != CLOSED) {
            empty(rank);
        }
    }

    private void empty(int rank) {
        int box = BOX * rank;
        for (int ring = rank << RING_BITS; ring < (rank + 1) << RING_BITS; ring++) {
            for (int last = rings[ring]; last != 0; last = rings[ring]) {
                int parcel = (int) words[last + NEXT];
                long label = words[parcel + LABEL];
                messaging.sendAgain(
                        (int) (label >>> Integer.SIZE),
                        rank,
                        requireNonNull(costs[parcel >>> PARCEL_BITS]),
                        (int) label,
                        words[parcel + SENT_AT],
                        words[parcel + LINE]);
                remove(ring, last, parcel);
            }
        }
        long wanted = boxes[box + WANTED];
        if (wanted != NOTHING) {
            long room = boxes[box + ROOM];
            messaging.receiveAgain(
                    rank,
                    (int) (wanted >>> Integer.SIZE),
                    (int) wanted,
                    room == Long.MAX_VALUE ? Op.UNKNOWN_SIZE : room);
        }
        boxes[box + WANTED] = CLOSED;
        if (--openBoxes == 0) {
            messaging.parcels = null;
        }
    }

    /** Hands over what no rank has received. */
    void finish() {
        for (int rank = 0; rank < boxes.length / BOX; rank++) {
            close(rank);
        }
    }

    private void grow() {
        int first = Math.max(1, costs.length);
        costs = Arrays.copyOf(costs, first + Math.max(first / 2, 1 << 10));
        words = Arrays.copyOf(words, Math.multiplyExact(PARCEL, costs.length));
        for (int number = costs.length - 1; number >= first; number--) {
            words[PARCEL * number + NEXT] = unused;
            unused = PARCEL * number;
        }
    }
}
