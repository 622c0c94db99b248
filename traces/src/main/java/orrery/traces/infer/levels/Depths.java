package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.OpKind;
import orrery.language.skeleton.spec.Field;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/**
 * Finds where in the hierarchy each call of one rank stands. Its depth is twice its level, and one more for a handover to
 * or from the level below. A message to a distant rank shows its level by the distance, and one to an adjacent rank by its size.
 */
final class Depths {
    private static final int UNKNOWN = -1;

    final int[] depths;

    /** Whether a handover goes from the rank that kept working. */
    final boolean[] handsBack;

    private final RunMessages traffic;
    private final Hierarchy hierarchy;
    private final ProcessGrid grid;
    private final int rank;
    private final List<Call> calls;
    private final RunMessages.@Nullable Message[] messages;
    private final IdentityHashMap<RunMessages.Message, Range> ranges;
    private final boolean bySite;

    /** The sets of axes, as bits, in the order in which an exchange takes them. */
    private final List<Integer> order = new ArrayList<>();

    /** The depths that a message may have. None is left if the hierarchy is not the program's. */
    record Range(int least, int most) {}

    /** {@code ranges} remembers those of the messages from rank to rank. */
    Depths(
            RunMessages traffic,
            Hierarchy hierarchy,
            boolean bySite,
            RankOfRun place,
            IdentityHashMap<RunMessages.Message, Range> ranges) {
        this.traffic = traffic;
        this.hierarchy = hierarchy;
        this.bySite = bySite;
        this.ranges = ranges;
        grid = place.grid();
        rank = place.rank();
        calls = traffic.calls(place.run(), rank);
        messages = traffic.of(place.run(), rank);
        depths = new int[calls.size()];
        handsBack = new boolean[calls.size()];
    }

    /** False if the hierarchy has no place for some message. */
    boolean find() {
        int known = -1;
        for (int at = 0; at < depths.length; at++) {
            RunMessages.Message message = messages[at];
            if (message == null) {
                continue;
            }
            Range range = ranges.computeIfAbsent(message, this::range);
            if (range.least > range.most) {
                return false;
            }
            if (!order.contains(axes(message, 0))) {
                order.add(axes(message, 0));
            }
            if (range.least == range.most) {
                depths[at] = range.least;
                handsBack[at] = traffic.isHandover(message)
                        && message.axes().allMatch(axis -> traffic.parity(message, axis) == hierarchy.keeper(2));
                fill(known, at);
                known = at;
            }
        }
        fill(known, depths.length);
        return true;
    }

    private Range range(RunMessages.Message message) {
        boolean handover = traffic.isHandover(message);
        int least = 0;
        int most = Integer.MAX_VALUE / 2;
        for (int axis : message.axes().toArray()) {
            int level = hierarchy.dense(grid, axis) + Hierarchy.log2(message.distance(axis));
            least = Math.max(least, handover || message.distance(axis) > 1 ? level : 0);
            most = Math.min(most, level);
        }
        if (message.axes().findAny().isEmpty()) {
            // A rank is its own neighbour once it is the only one that works along some axis.
            least = IntStream.range(0, grid.axes())
                    .map(axis ->
                            grid.side(axis) == 1 ? 0 : hierarchy.dense(grid, axis) + Hierarchy.log2(grid.side(axis)))
                    .min()
                    .orElseThrow();
        }
        if (handover) {
            return new Range(2 * least + 1, 2 * most + 1);
        }
        if (message.isAdjacent() && message.axes().findAny().isPresent()) {
            SortedSet<Long> sizes = traffic.sizesLike(message, bySite);
            least = sizes.tailSet(message.size() + 1).size();
            int firstSparse = IntStream.range(0, grid.axes())
                    .map(axis -> hierarchy.dense(grid, axis))
                    .min()
                    .orElseThrow();
            // A face stops shrinking once the ranks across it merge, and a corner never shrinks.
            boolean mayStay = sizes.first() == message.size() && (least >= firstSparse || sizes.size() == 1);
            most = mayStay ? most : Math.min(most, least);
        }
        return new Range(2 * least, 2 * most);
    }

    /** A message to the rank itself goes along an axis that has one working rank left. */
    private int axes(RunMessages.Message message, int level) {
        int axes = message.axes().map(axis -> 1 << axis).sum();
        return axes != 0
                ? axes
                : IntStream.range(0, grid.axes())
                        .filter(axis -> hierarchy.stride(grid, axis, level) == grid.side(axis))
                        .map(axis -> 1 << axis)
                        .findFirst()
                        .orElse(0);
    }

    /** The depth of the work just before or after a message whose own is known. */
    private int beside(int at, boolean after) {
        if (at < 0 || at == depths.length) {
            return 0;
        }
        int depth = depths[at];
        if (depth % 2 == 0) {
            return depth;
        }
        return handsBack[at] == after ? depth - 1 : hierarchy.isBusy(grid, rank, depth / 2 + 1) ? depth + 1 : UNKNOWN;
    }

    /** Gives depths to the calls between two whose own are known. */
    private void fill(int from, int to) {
        if (from + 1 == to) {
            return;
        }
        int before = beside(from, true);
        int after = beside(to, false);
        int cut = before == after || from < 0 ? to : nextExchange(from, to);
        for (int at = from + 1; at < to; at++) {
            RunMessages.Message message = messages[at];
            if (message != null) {
                Range range = ranges.computeIfAbsent(message, this::range);
                depths[at] = Math.max(range.least, Math.min(range.most, at < cut ? before : after));
            } else if (at > 0 && (closesRequests(at) || Math.min(before, after) == UNKNOWN)) {
                depths[at] = depths[at - 1];
                handsBack[at] = handsBack[at - 1];
            } else {
                depths[at] = Math.max(0, Math.min(before, after));
            }
        }
    }

    /** A rank that has no neighbours left may still wait for all of no requests. */
    private boolean closesRequests(int at) {
        if (calls.get(at).verb().kind() != OpKind.WAITALL
                || calls.get(at).arguments().containsKey(Field.REQUESTS)) {
            return calls.get(at).isWait();
        }
        int before = at - 1;
        while (before >= 0
                && !calls.get(before).verb().kind().opensRequest()
                && calls.get(before).verb().kind() != OpKind.WAITALL) {
            before--;
        }
        return before >= 0 && calls.get(before).verb().kind().opensRequest();
    }

    /** Where the exchange that is under way ends: with the wait for all if it has diagonals, and else as its axes start again. */
    private int nextExchange(int from, int to) {
        int level = depths[from] / 2;
        int[] sent =
                IntStream.range(from, to).filter(at -> messages[at] != null).toArray();
        if (order.stream().anyMatch(axes -> Integer.bitCount(axes) > 1)) {
            return IntStream.range(from, to)
                    .filter(at -> calls.get(at).verb().kind() == OpKind.WAITALL)
                    .findFirst()
                    .orElse(to);
        }
        for (int at = 1; at < sent.length; at++) {
            if (order.indexOf(axes(requireNonNull(messages[sent[at]]), level))
                    < order.indexOf(axes(requireNonNull(messages[sent[at - 1]]), level))) {
                return sent[at];
            }
        }
        return to;
    }
}
