package orrery.traces.infer.calls;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.traces.read.format.TraceStream;

/**
 * Takes the luck out of receives from any source. Those that follow each other at one site get their messages in the order
 * of the senders' ranks, which is an order in which they could have come. The computing between them stays in its place.
 */
final class AnySource implements Recording.Source {
    private final OpStream stream;
    private final Recording.Source source;
    private final Deque<Op> ready = new ArrayDeque<>();
    private boolean ended;

    /** {@code turn} counts the earlier messages of the same sender, so that rounds of a gather stay apart. */
    private record Arrival(int turn, int peer, int tag) {}

    /** {@code source} gives the ops of {@code stream}, a rank at a time. */
    AnySource(OpStream stream, Recording.Source source) {
        this.stream = stream;
        this.source = source;
    }

    static Set<Integer> sites(OpStream stream) {
        return stream instanceof TraceStream trace ? trace.sitesOfAnySource() : Set.of();
    }

    @Override
    public boolean next(int rank, Op op) {
        if (ready.isEmpty() && !ended) {
            ended = !readOn(rank, op);
        }
        if (ready.isEmpty()) {
            ended = false;
            return false;
        }
        op.copy(ready.remove());
        return true;
    }

    /** Reads up to a call that is no such receive. False at the rank's end. */
    private boolean readOn(int rank, Op op) {
        List<Op> stretch = new ArrayList<>();
        while (source.next(rank, op)) {
            Op copy = new Op().copy(op);
            ready.add(copy);
            if ((op.kind == OpKind.RECV || op.kind == OpKind.IRECV)
                    && op.peer >= 0
                    && sites(stream).contains(op.site)) {
                if (!stretch.isEmpty()
                        && (stretch.get(0).site != op.site
                                || !stretch.get(0).comm.equals(op.comm))) {
                    sort(stretch);
                }
                stretch.add(copy);
            } else if (op.kind != OpKind.COMPUTE) {
                sort(stretch);
                return true;
            }
        }
        sort(stretch);
        return false;
    }

    /** It leaves the list empty. */
    private static void sort(List<Op> stretch) {
        Map<Integer, Integer> turns = new HashMap<>();
        List<Arrival> arrivals = new ArrayList<>();
        stretch.forEach(op -> arrivals.add(new Arrival(turns.merge(op.peer, 1, Integer::sum), op.peer, op.tag)));
        arrivals.sort(Comparator.comparingInt(Arrival::turn).thenComparingInt(Arrival::peer));
        for (int at = 0; at < arrivals.size(); at++) {
            stretch.get(at).peer = arrivals.get(at).peer;
            stretch.get(at).tag = arrivals.get(at).tag;
        }
        stretch.clear();
    }
}
