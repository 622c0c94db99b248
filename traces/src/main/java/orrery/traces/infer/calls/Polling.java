package orrery.traces.infer.calls;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.traces.read.format.TraceStream;

/**
 * Takes the luck out of polling. Which test completes a request, and in what order, differs from round to round, so no
 * two rounds would fold. Here tests that follow each other become one wait for all their requests. Where the program
 * sometimes has to wait for such a request further on, the wait always stands there.
 */
public final class Polling {
    /** A wait that comes more calls than this after its request's start is not taken for the fallback of a test. */
    private static final int FARTHEST = 256;

    /** The sites that start requests which a test has completed. */
    private final Set<String> polled = new HashSet<>();

    /** For each site that starts requests, the calls that were seen to come before a plain wait for one. */
    private final Map<String, Stretch> stretches = new HashMap<>();

    private static final class Stretch {
        final Set<String> sites = new HashSet<>();
        int length;
    }

    /** An open request: the site that started it, and how many calls its rank had made by then. */
    private record Start(long request, String site, int position) {}

    private Polling() {}

    /** The same runs, with their polling folded into waits by one rule, and their receives from {@link AnySource} in order. */
    public static List<Recording> fold(List<Recording> recordings) {
        if (recordings.stream().noneMatch(Recording::polls)) {
            return recordings.stream()
                    .map(each -> AnySource.sites(each.stream()).isEmpty()
                            ? each
                            : each.readAgain(stream -> new AnySource(stream, stream::next)))
                    .toList();
        }
        Polling polling = new Polling();
        recordings.forEach(polling::learn);
        return recordings.stream()
                .map(each -> each.readAgain(stream -> new AnySource(stream, polling.new Waits(stream))))
                .toList();
    }

    private void learn(Recording recording) {
        int ranks = recording.ranks().size();
        Op op = new Op();
        try (OpStream stream = recording.workload().open(JobLayout.onAnyNodes(ranks))) {
            for (int rank = 0; rank < ranks; rank++) {
                List<String> sites = new ArrayList<>();
                Map<Long, Start> open = new HashMap<>();
                while (stream.next(rank, op)) {
                    if (op.kind == OpKind.COMPUTE) {
                        continue;
                    }
                    for (Start start : close(op, open)) {
                        if (wasPolled(stream)) {
                            polled.add(start.site);
                        } else if (sites.size() - start.position <= FARTHEST) {
                            Stretch stretch = stretches.computeIfAbsent(start.site, first -> new Stretch());
                            stretch.sites.addAll(sites.subList(start.position, sites.size()));
                            stretch.length = Math.max(stretch.length, sites.size() - start.position);
                        }
                    }
                    sites.add(stream.siteName(op.site));
                    open(op, stream, sites.size(), open);
                }
            }
        }
    }

    static boolean wasPolled(OpStream stream) {
        return stream instanceof TraceStream trace && trace.wasPolled();
    }

    private static void open(Op op, OpStream stream, int position, Map<Long, Start> open) {
        if (op.kind.opensRequest() && op.request != Op.UNNAMED) {
            open.put(op.request, new Start(op.request, stream.siteName(op.site), position));
        }
    }

    private static List<Start> close(Op op, Map<Long, Start> open) {
        long[] keys = op.kind == OpKind.WAIT ? new long[] {op.request} : op.kind == OpKind.WAITALL ? op.requests : null;
        return keys == null
                ? List.of()
                : Arrays.stream(keys)
                        .mapToObj(open::remove)
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** A stream whose ranks are read one after the other, with its polls folded. */
    private final class Waits implements Recording.Source {
        private final OpStream stream;
        private final Deque<Op> ready = new ArrayDeque<>();
        private final Map<Long, Start> open = new HashMap<>();

        /** Requests that are complete in the recording, and not yet waited for here. */
        private final List<Start> due = new ArrayList<>();

        /** The computing since the first of them completed, which may need their data. */
        private final List<Op> held = new ArrayList<>();

        private final Op wait = new Op();
        private boolean mayComeLater;
        private int position;

        Waits(OpStream stream) {
            this.stream = stream;
        }

        @Override
        public boolean next(int rank, Op op) {
            while (ready.isEmpty() && stream.next(rank, op)) {
                take(new Op().copy(op));
            }
            if (ready.isEmpty()) {
                settle();
            }
            if (ready.isEmpty()) {
                open.clear();
                return false;
            }
            op.copy(ready.remove());
            return true;
        }

        private void take(Op op) {
            if (op.kind == OpKind.COMPUTE) {
                (due.isEmpty() ? ready : held).add(op);
                return;
            }
            List<Start> closed = close(op, open);
            List<Start> lucky =
                    closed.stream().filter(start -> polled.contains(start.site)).toList();
            if (!lucky.isEmpty()) {
                mayComeLater = (due.isEmpty() || mayComeLater) && wasPolled(stream);
                due.addAll(lucky);
                wait.copy(op);
                op.requests = closed.stream()
                        .filter(start -> !polled.contains(start.site))
                        .mapToLong(Start::request)
                        .toArray();
                if (op.requests.length == 0) {
                    return;
                }
            }
            String site = stream.siteName(op.site);
            if (!mayComeLater || !due.stream().allMatch(start -> mayPass(start, site))) {
                settle();
            }
            ready.addAll(held);
            held.clear();
            ready.add(op);
            open(op, stream, ++position, open);
        }

        private boolean mayPass(Start start, String site) {
            Stretch stretch = stretches.get(start.site);
            return stretch != null && stretch.sites.contains(site) && position - start.position < stretch.length;
        }

        private void settle() {
            if (!due.isEmpty()) {
                wait.kind = OpKind.WAITALL;
                wait.requests = due.stream().mapToLong(Start::request).sorted().toArray();
                ready.add(new Op().copy(wait));
                ready.addAll(held);
                due.clear();
                held.clear();
            }
        }
    }
}
