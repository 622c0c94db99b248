package orrery.models.mpi.message;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.models.mpi.cost.MessageCost;

/**
 * Under LogGP, the messages of an all-to-all that reach a rank before it has come to their round. It takes them in between two of its
 * rounds, in the order of their arrival. So ranks that are ahead hold up the sends of those behind, and each round passes that on.
 */
public final class EarlyArrivals {
    /** Requests are pooled, so the sequence number tells whether it is still that message, and still unmatched. */
    private record Early(Request send, long sequence, long time, int source) implements Comparable<Early> {
        @Override
        public int compareTo(Early other) {
            return time != other.time ? Long.compare(time, other.time) : Integer.compare(source, other.source);
        }
    }

    /** By rank, made when first needed. */
    private final List<@Nullable PriorityQueue<Early>> waiting = new ArrayList<>();

    private final int ranks;

    EarlyArrivals(int ranks) {
        this.ranks = ranks;
    }

    /** Notes an eager send that no receive was waiting for. */
    void add(Request send) {
        if (waiting.isEmpty()) {
            waiting.addAll(Collections.nCopies(ranks, null));
        }
        PriorityQueue<Early> queue = waiting.get(send.peer);
        if (queue == null) {
            queue = new PriorityQueue<>();
            waiting.set(send.peer, queue);
        }
        // Taking it in ends no sooner than a receive that had been waiting for it would.
        long ready = send.doneAt + send.cost().receiving - busy(send.cost());
        queue.add(new Early(send, send.sequence, ready, send.source));
    }

    /**
     * Takes in what has arrived by the end of the rank's round. The scheduler must have reached {@code end}, so that all such messages
     * have been sent.
     *
     * @param idleSince when the rank began to wait in that round
     * @param paid what its own receives cost it there
     * @return when the rank is free again
     */
    public long takeIn(int rank, long idleSince, long paid, long end) {
        long afterOwn = Math.max(end, Time.plus(takeIn(rank, idleSince, end - paid), paid));
        return takeIn(rank, afterOwn, end);
    }

    private long takeIn(int rank, long freeAt, long arrivedBy) {
        PriorityQueue<Early> queue = waiting.isEmpty() ? null : waiting.get(rank);
        long free = freeAt;
        while (queue != null && !queue.isEmpty() && queue.peek().time() <= arrivedBy) {
            Early early = queue.remove();
            Request send = early.send();
            if (send.sequence == early.sequence()) {
                free = Time.plus(Math.max(free, early.time()), busy(send.cost()));
                send.takenIn = true;
            }
        }
        return free;
    }

    /** The receiver takes in one message at a time, and spends its overhead meanwhile. */
    private static long busy(MessageCost cost) {
        return Math.max(cost.gap, cost.receiving);
    }
}
