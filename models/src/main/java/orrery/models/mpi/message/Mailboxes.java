package orrery.models.mpi.message;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Op;

/**
 * For each rank of a job, its unmatched receives and the unmatched sends to it, hashed so that matching takes constant
 * time. Requests with the same communicator, source and tag form a queue, which is a ring held by its last request. A chain
 * is a list of the queues whose hashes collide.
 *
 * <p>A rank starts with a few chains in one flat array, so that a sender reaches them in a single step. It gets a table of
 * its own when a chain grows long. From its first wildcard on it needs one order across all sources and tags, and has a
 * single queue for each side. If a search of that queue is long, it gets a {@link WildcardIndex} until it has nothing unmatched.
 */
final class Mailboxes {
    private static final int SENDS = 0;
    private static final int RECEIVES = 1;

    /** A rank of a job with more ranks than this starts with half the chains, since memory then counts for more than time. */
    private static final int MANY_RANKS = 1 << 18;

    private static final int USUAL_FIRST_CHAINS = 8;
    private static final int MOST_CHAINS = 1 << 20;
    private static final int LONG_CHAIN = 4;
    private static final int LONG_SEARCH = 32;

    /** In any table, chain c of a side is at 2c + side from the rank's start. */
    private final @Nullable Request[] common;

    private final @Nullable Request[] @Nullable [] own;
    /** By rank, for the few that have one. */
    private final Map<Integer, WildcardIndex> indices = new HashMap<>();

    private final int firstChains;
    private long sequence;
    private long unmatched;

    /** Whether the call under way has met a long chain. */
    private boolean crowded;

    Mailboxes(int ranks) {
        firstChains = ranks > MANY_RANKS ? USUAL_FIRST_CHAINS / 2 : USUAL_FIRST_CHAINS;
        common = new Request[Math.multiplyExact(ranks, 2 * firstChains)];
        own = new Request[ranks][];
    }

    /** Removes and returns the oldest receive of a rank that takes this send. If none does, the send is kept. */
    @Nullable
    Request offerSend(int rank, Request send) {
        @Nullable Request[] table = table(rank);
        WildcardIndex wildcards = wildcards(rank, table);
        if (wildcards != null) {
            Request taken = wildcards.takeReceive(send);
            if (taken == null) {
                count(send);
                wildcards.add(send);
            }
            return taken(rank, wildcards, taken);
        }
        int index = index(rank, table, send.context, send.source, send.tag);
        Request receive = take(table, index + RECEIVES, send.context, send.source, send.tag);
        if (receive == null) {
            count(send);
            append(table, index + SENDS, send);
        }
        spreadIfCrowded(rank);
        return receive;
    }

    /** Removes and returns the oldest send to a rank that such a receive takes. */
    @Nullable
    Request takeSend(int rank, int context, int source, int tag) {
        if ((source == Op.ANY || tag == Op.ANY) && !isSingleQueue(table(rank))) {
            rechain(rank, 1);
            crowded = false;
        }
        @Nullable Request[] table = table(rank);
        WildcardIndex wildcards = wildcards(rank, table);
        if (wildcards != null) {
            return taken(rank, wildcards, wildcards.takeSend(context, source, tag));
        }
        Request send = take(table, index(rank, table, context, source, tag) + SENDS, context, source, tag);
        spreadIfCrowded(rank);
        return send;
    }

    void addReceive(int rank, Request receive) {
        count(receive);
        WildcardIndex wildcards = wildcards(rank, table(rank));
        if (wildcards != null) {
            wildcards.add(receive);
            return;
        }
        chain(rank, receive);
        spreadIfCrowded(rank);
    }

    private @Nullable WildcardIndex wildcards(int rank, @Nullable Request[] table) {
        return isSingleQueue(table) && !indices.isEmpty() ? indices.get(rank) : null;
    }

    private @Nullable Request taken(int rank, WildcardIndex wildcards, @Nullable Request request) {
        if (request != null) {
            unmatched--;
            if (wildcards.isEmpty()) {
                indices.remove(rank);
            }
        }
        return request;
    }

    private void count(Request request) {
        request.sequence = sequence++;
        unmatched++;
    }

    boolean areEmpty() {
        return unmatched == 0;
    }

    /** All that is unmatched at a rank, oldest first. */
    List<Request> contents(int rank) {
        List<Request> all = new ArrayList<>();
        @Nullable Request[] table = table(rank);
        WildcardIndex wildcards = wildcards(rank, table);
        if (wildcards != null) {
            all.addAll(wildcards.contents());
        }
        int start = start(rank, table);
        for (int i = 0; i < 2 * chains(rank); i++) {
            for (Request last = table[start + i]; last != null; last = last.nextQueue) {
                Request request = last;
                do {
                    request = request.nextInQueue;
                    all.add(request);
                } while (request != last);
            }
        }
        all.sort(Comparator.comparingLong(request -> request.sequence));
        return all;
    }

    private @Nullable Request take(@Nullable Request[] table, int index, int context, int source, int tag) {
        Request last = queue(table, index, context, source, tag);
        if (last == null) {
            return null;
        }
        Request before = last;
        Request found = last.nextInQueue;
        int passed = 0;
        while (isSingleQueue(table)
                && !(found.context == context && agree(found.source, source) && agree(found.tag, tag))) {
            crowded |= ++passed > LONG_SEARCH;
            if (found == last) {
                return null;
            }
            before = found;
            found = found.nextInQueue;
        }
        before.nextInQueue = found.nextInQueue;
        if (found == before) {
            table[index] = last.nextQueue;
        } else if (found == last) {
            before.nextQueue = last.nextQueue;
            table[index] = before;
        }
        unmatched--;
        return found;
    }

    /** The last request of the queue for such messages, which is now the first queue of its chain; null if there is none. */
    private @Nullable Request queue(@Nullable Request[] table, int index, int context, int source, int tag) {
        Request first = table[index];
        if (first == null || isFor(first, context, source, tag) || isSingleQueue(table)) {
            return first;
        }
        int passed = 0;
        for (Request before = first; before.nextQueue != null; before = before.nextQueue) {
            Request last = before.nextQueue;
            crowded |= ++passed > LONG_CHAIN;
            if (isFor(last, context, source, tag)) {
                before.nextQueue = last.nextQueue;
                last.nextQueue = first;
                table[index] = last;
                return last;
            }
        }
        return null;
    }

    private static boolean isFor(Request request, int context, int source, int tag) {
        return request.source == source && request.tag == tag && request.context == context;
    }

    private static boolean isSingleQueue(@Nullable Request[] table) {
        return table.length == 2;
    }

    private static boolean agree(int one, int other) {
        return one == other || one == Op.ANY || other == Op.ANY;
    }

    private void chain(int rank, Request request) {
        @Nullable Request[] table = table(rank);
        int side = request.role == Request.Role.RECEIVE ? RECEIVES : SENDS;
        append(table, index(rank, table, request.context, request.source, request.tag) + side, request);
    }

    private void append(@Nullable Request[] table, int index, Request request) {
        Request last = queue(table, index, request.context, request.source, request.tag);
        if (last == null) {
            request.nextInQueue = request;
            request.nextQueue = table[index];
        } else {
            request.nextInQueue = last.nextInQueue;
            request.nextQueue = last.nextQueue;
            last.nextInQueue = request;
        }
        table[index] = request;
    }

    private void spreadIfCrowded(int rank) {
        if (crowded) {
            if (isSingleQueue(table(rank))) {
                WildcardIndex wildcards = new WildcardIndex();
                contents(rank).forEach(wildcards::add);
                Arrays.fill(table(rank), null);
                indices.put(rank, wildcards);
            } else if (chains(rank) < MOST_CHAINS) {
                rechain(rank, 2 * chains(rank));
            }
            crowded = false;
        }
    }

    private void rechain(int rank, int chains) {
        List<Request> all = contents(rank);
        own[rank] = new Request[2 * chains];
        for (Request request : all) {
            chain(rank, request);
        }
    }

    private @Nullable Request[] table(int rank) {
        @Nullable Request[] table = own[rank];
        return table == null ? common : table;
    }

    private int start(int rank, @Nullable Request[] table) {
        return table == common ? rank * 2 * firstChains : 0;
    }

    private int chains(int rank) {
        return own[rank] == null ? firstChains : table(rank).length / 2;
    }

    private int index(int rank, @Nullable Request[] table, int context, int source, int tag) {
        long hash = (source * 0x9E3779B97F4A7C15L + tag * 0xC2B2AE3D27D4EB4FL + context * 0x165667B19E3779F9L)
                >>> Integer.SIZE;
        long chains = table == common ? firstChains : table.length / 2;
        return start(rank, table) + 2 * (int) ((hash * chains) >>> Integer.SIZE);
    }
}
