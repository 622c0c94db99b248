package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.language.skeleton.spec.Field;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.ProcessGrid;

/** The messages of the runs on some grids, with what they show of the levels before any {@link Hierarchy} is assumed. */
final class RunMessages {
    /** With fewer working ranks along an axis, a halo goes one way just as a handover does. */
    private static final int FEWEST_WITNESSES = 3;

    /**
     * @param channel the innermost site of the sending call, and whether it blocks. Its kind may change on an edge
     * @param steps the receiver's position less the sender's along each axis, the shorter way round
     */
    record Message(int run, int from, long size, int tag, String channel, List<Integer> steps) {
        /** The axes along which it goes. */
        IntStream axes() {
            return IntStream.range(0, steps.size()).filter(axis -> steps.get(axis) != 0);
        }

        int distance(int axis) {
            return Math.abs(steps.get(axis));
        }

        boolean isAdjacent() {
            return axes().allMatch(axis -> distance(axis) == 1);
        }
    }

    private record Envelope(int from, int to, int tag, String communicator) {}

    final List<Recording> recordings;
    final List<ProcessGrid> grids;
    final List<Boolean> periodic;

    /** By run and rank, what each call sends, or else receives. */
    private final List<List<@Nullable Message[]>> messages = new ArrayList<>();

    private final Set<Message> distinct = new LinkedHashSet<>();
    private final Set<Message> handovers = new HashSet<>();
    private final Map<List<Object>, TreeSet<Long>> sizes = new HashMap<>();

    private RunMessages(List<Recording> recordings, List<ProcessGrid> grids) {
        this.recordings = recordings;
        this.grids = grids;
        periodic = new ArrayList<>(Collections.nCopies(grids.get(0).axes(), false));
    }

    /** Null unless all partners lie a power of two apart, and some ranks have more distant ones than others. */
    static @Nullable RunMessages of(List<Recording> recordings, List<ProcessGrid> grids) {
        RunMessages traffic = new RunMessages(recordings, grids);
        if (!traffic.hasIdleRanks() || !IntStream.range(0, grids.size()).allMatch(traffic::match)) {
            return null;
        }
        traffic.findHandovers();
        for (Message message : traffic.distinct) {
            for (boolean bySite :
                    traffic.isHandover(message) || !message.isAdjacent() ? List.<Boolean>of() : List.of(false, true)) {
                traffic.sizes
                        .computeIfAbsent(halo(message, bySite), first -> new TreeSet<>())
                        .add(message.size);
            }
        }
        return traffic;
    }

    private boolean hasIdleRanks() {
        boolean idle = false;
        for (int run = 0; run < grids.size(); run++) {
            ProcessGrid grid = grids.get(run);
            Set<Integer> farthest = new HashSet<>();
            for (int rank = 0; rank < grid.ranks(); rank++) {
                int distances = 0;
                for (int partner : calls(run, rank).stream()
                        .mapToInt(Call::partner)
                        .filter(each -> each >= 0)
                        .distinct()
                        .toArray()) {
                    List<Integer> steps = grid.displacement(rank, partner);
                    for (int axis = 0; axis < grid.axes(); axis++) {
                        if (Integer.bitCount(Math.abs(steps.get(axis))) > 1) {
                            return false;
                        }
                        distances |= Math.abs(steps.get(axis));
                        periodic.set(
                                axis,
                                periodic.get(axis)
                                        || steps.get(axis)
                                                != grid.coordinate(partner, axis) - grid.coordinate(rank, axis));
                    }
                }
                farthest.add(Integer.highestOneBit(distances));
            }
            idle |= farthest.size() > 1 && Collections.max(farthest) > 1;
        }
        return idle;
    }

    List<Call> calls(int run, int rank) {
        return recordings.get(run).ranks().get(rank).calls();
    }

    /** Gives each receive its message, by MPI's rule of order. False if one takes any source or tag. */
    private boolean match(int run) {
        Map<Envelope, Deque<Message>> queues = new HashMap<>();
        List<@Nullable Message[]> ranks = new ArrayList<>();
        messages.add(ranks);
        for (int rank = 0; rank < grids.get(run).ranks(); rank++) {
            ranks.add(sent(run, rank, queues));
        }
        for (int rank = 0; rank < ranks.size(); rank++) {
            List<Call> calls = calls(run, rank);
            for (int at = 0; at < calls.size(); at++) {
                Call call = calls.get(at);
                if (call.arguments().containsKey(Field.FROM)) {
                    int tag = (int)
                            number(call, call.arguments().containsKey(Field.RECV_TAG) ? Field.RECV_TAG : Field.TAG);
                    Deque<Message> queue =
                            queues.get(new Envelope((int) number(call, Field.FROM), rank, tag, call.communicator()));
                    if (queue == null || queue.isEmpty()) {
                        return false;
                    }
                    Message received = queue.remove();
                    ranks.get(rank)[at] = call.arguments().containsKey(Field.TO) ? ranks.get(rank)[at] : received;
                }
            }
        }
        return true;
    }

    private @Nullable Message[] sent(int run, int rank, Map<Envelope, Deque<Message>> queues) {
        Recording recording = recordings.get(run);
        List<Call> calls = calls(run, rank);
        @Nullable Message[] own = new Message[calls.size()];
        Map<List<Object>, Message> shared = new HashMap<>();
        for (int at = 0; at < own.length; at++) {
            Call call = calls.get(at);
            int site = recording.ranks().get(rank).sites()[at];
            if (call.arguments().containsKey(Field.TO)) {
                Message message = shared.computeIfAbsent(
                        List.of(call, site),
                        first -> new Message(
                                run,
                                rank,
                                number(call, Field.SIZE),
                                call.tag(),
                                call.verb().kind().opensRequest() + " "
                                        + recording.stream().siteName(site).replaceFirst(" < .*", ""),
                                grids.get(run).displacement(rank, call.partner())));
                own[at] = message;
                distinct.add(message);
                queues.computeIfAbsent(
                                new Envelope(rank, call.partner(), call.tag(), call.communicator()),
                                first -> new ArrayDeque<>())
                        .add(message);
            }
        }
        return own;
    }

    /** -1 for a field that the call lacks, or that is {@code any}. */
    static long number(Call call, Field field) {
        return call.arguments().get(field) instanceof Argument.Amount amount ? (long) amount.value() : -1;
    }

    /**
     * A handover goes only from the odd working ranks of an axis to the even ones, or only back. Where too few are left to
     * show that, a message is one if those from its site, or else with its tag or size, are all handovers elsewhere.
     */
    private void findHandovers() {
        Map<Message, Boolean> shown = new HashMap<>();
        Map<List<Object>, List<Message>> alike = distinct.stream()
                .collect(Collectors.groupingBy(
                        message -> List.of(message.run, message.steps, message.size, message.tag)));
        for (List<Message> group : alike.values()) {
            Message any = group.get(0);
            any.axes()
                    .filter(axis -> grids.get(any.run).side(axis) >= FEWEST_WITNESSES * any.distance(axis))
                    .findFirst()
                    .ifPresent(axis -> judge(group, axis, shown));
        }
        List<Function<Message, Object>> keys = List.of(
                Message::channel,
                message -> List.of(message.channel, message.tag),
                message -> List.of(message.channel, message.size));
        List<Map<Object, Set<Boolean>>> verdicts = keys.stream()
                .map(key -> shown.keySet().stream()
                        .collect(Collectors.groupingBy(
                                key,
                                Collectors.mapping(message -> shown.getOrDefault(message, false), Collectors.toSet()))))
                .toList();
        for (Message message : distinct) {
            boolean elsewhere = IntStream.range(0, keys.size())
                    .anyMatch(key -> Set.of(true)
                            .equals(verdicts.get(key).get(keys.get(key).apply(message))));
            if (shown.getOrDefault(message, elsewhere)
                    && message.axes().findAny().isPresent()) {
                handovers.add(message);
            }
        }
    }

    /** Ranks that take turns send a halo from two sites, each of one parity. A handover has no such twin. */
    private void judge(List<Message> group, int axis, Map<Message, Boolean> shown) {
        Map<String, Integer> parities = new HashMap<>();
        group.forEach(message -> parities.merge(message.channel, 1 << parity(message, axis), (a, b) -> a | b));
        for (Message message : group) {
            int own = 1 << parity(message, axis);
            shown.put(message, parities.getOrDefault(message.channel, 0) == own && !parities.containsValue(3 - own));
        }
    }

    /** That of the sender among the working ranks. */
    int parity(Message message, int axis) {
        return grids.get(message.run).coordinate(message.from, axis) / message.distance(axis) % 2;
    }

    private static List<Object> halo(Message message, boolean bySite) {
        return List.of(message.run, message.from, message.steps, bySite ? message.channel : "");
    }

    /** What each call of a rank sends, or else receives. */
    @Nullable
    Message[] of(int run, int rank) {
        return messages.get(run).get(rank);
    }

    boolean isHandover(Message message) {
        return handovers.contains(message);
    }

    /** The sizes of the halos that go from its sender to the same adjacent rank: one for each level, as a rule. */
    SortedSet<Long> sizesLike(Message message, boolean bySite) {
        return requireNonNull(sizes.get(halo(message, bySite)));
    }

    /** The most sizes that the halos of a run have along an axis. */
    int mostSizes(int run, int axis, boolean bySite) {
        return distinct.stream()
                .filter(message -> message.run == run
                        && message.isAdjacent()
                        && message.distance(axis) == 1
                        && !isHandover(message))
                .mapToInt(message -> sizesLike(message, bySite).size())
                .max()
                .orElse(1);
    }
}
