package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.language.ops.Collective;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.Verb;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.RankCalls;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/** The runs cut into their V-cycles, and the outer program, in which one call stands for each cycle. */
final class Cycles {
    /** The call that stands for a cycle. No recording has a communicator of this name. */
    static final Call STAND_IN = new Call(
            Verb.of(OpKind.COLLECTIVE, Collective.BARRIER),
            OpStream.NO_PHASE,
            "",
            false,
            Map.of(Field.COMM, new Argument.Word("levels")),
            -1,
            0);

    final RunMessages traffic;
    final Hierarchy hierarchy;
    final Map<Leg, List<Pass>> passes = new EnumMap<>(Leg.class);
    final List<Recording> outer = new ArrayList<>();

    /** The coarsest level of each run. */
    final List<Integer> bottoms = new ArrayList<>();

    /** How many cycles each run has. */
    final List<Integer> counts = new ArrayList<>();

    private record Stage(Leg leg, int level) {}

    private Cycles(RunMessages traffic, Hierarchy hierarchy) {
        this.traffic = traffic;
        this.hierarchy = hierarchy;
        Arrays.stream(Leg.values()).forEach(leg -> passes.put(leg, new ArrayList<>()));
    }

    /**
     * Null if the calls are not V-cycles on this hierarchy, all alike.
     *
     * @param bySite whether only the halos from one site are compared by size
     */
    static @Nullable Cycles of(RunMessages traffic, Hierarchy hierarchy, boolean bySite) {
        Cycles cycles = new Cycles(traffic, hierarchy);
        return traffic.grids.stream().allMatch(grid -> hierarchy.suits(grid, 0))
                        && IntStream.range(0, traffic.grids.size()).allMatch(run -> cycles.cut(run, bySite))
                ? cycles
                : null;
    }

    private boolean cut(int run, boolean bySite) {
        ProcessGrid grid = traffic.grids.get(run);
        IdentityHashMap<RunMessages.Message, Depths.Range> ranges = new IdentityHashMap<>();
        List<Depths> ranks = new ArrayList<>();
        for (int rank = 0; rank < grid.ranks(); rank++) {
            ranks.add(new Depths(traffic, hierarchy, bySite, new RankOfRun(run, grid, rank), ranges));
            if (!ranks.get(rank).find()) {
                return false;
            }
        }
        int bottom = (ranks.stream()
                                .flatMapToInt(own -> Arrays.stream(own.depths))
                                .max()
                                .orElse(0)
                        + 1)
                / 2;
        bottoms.add(bottom);
        Recording recording = traffic.recordings.get(run);
        List<RankCalls> rest = new ArrayList<>();
        Set<Long> cycles = new HashSet<>();
        for (int rank = 0; rank < grid.ranks(); rank++) {
            if (!addPasses(new RankOfRun(run, grid, rank), ranks.get(rank), bottom)) {
                return false;
            }
            rest.add(outer(recording.ranks().get(rank), ranks.get(rank).depths));
            cycles.add(rest.get(rank).calls().stream().filter(STAND_IN::equals).count());
        }
        counts.add(cycles.iterator().next().intValue());
        outer.add(recording.withCalls(rest));
        return cycles.size() == 1 && bottom > 0 && hierarchy.suits(grid, bottom);
    }

    private boolean addPasses(RankOfRun place, Depths own, int bottom) {
        List<Call> calls = traffic.calls(place.run(), place.rank());
        Map<Stage, Pass> found = new HashMap<>();
        List<Call> first = List.of();
        for (int from = 0, to; from < calls.size(); from = to + 1) {
            to = from;
            while (to < calls.size() && own.depths[to] > 0) {
                to++;
            }
            first = first.isEmpty() ? calls.subList(from, to) : first;
            if (to > from
                    && !(first.equals(calls.subList(from, to)) && addCycle(place, own, from, to, bottom, found))) {
                return false;
            }
        }
        for (Leg leg : Leg.values()) {
            for (int level : leg.levels(bottom).toArray()) {
                Pass pass = found.get(new Stage(leg, level));
                if (leg.isHandover()
                        ? hierarchy.merging(place.grid(), level) != 0
                        : hierarchy.isBusy(place.grid(), place.rank(), level)) {
                    passes(leg)
                            .add(pass != null ? pass : new Pass(place.inRounds(List.of(level)), List.of(), List.of()));
                } else if (pass != null) {
                    return false;
                }
            }
        }
        return first.stream().noneMatch(call -> call.timed() || call.isPause());
    }

    /** False unless the depths fall once and rise once. */
    private boolean addCycle(RankOfRun place, Depths own, int from, int to, int bottom, Map<Stage, Pass> found) {
        int deepest = Arrays.stream(own.depths, from, to).max().orElseThrow();
        int reached = 0;
        int progress = 0;
        for (int start = from, end = from; start < to; start = end) {
            int depth = own.depths[start];
            while (end < to && own.depths[end] == depth && own.handsBack[end] == own.handsBack[start]) {
                end++;
            }
            boolean up = depth % 2 == 1 ? own.handsBack[start] : reached > depth;
            Leg leg = depth % 2 == 1
                    ? (up ? Leg.HAND_UP : Leg.HAND_DOWN)
                    : depth == 2 * bottom ? Leg.BOTTOM : up ? Leg.UP : Leg.DOWN;
            int position = up ? 4 * bottom - depth : depth;
            if (position <= progress || (leg == Leg.DOWN && depth == deepest)) {
                return false;
            }
            progress = position;
            reached = Math.max(reached, depth);
            List<Call> calls = traffic.calls(place.run(), place.rank()).subList(start, end);
            found.computeIfAbsent(
                            new Stage(leg, depth / 2),
                            first -> new Pass(place.inRounds(List.of(depth / 2)), calls, new ArrayList<>()))
                    .starts()
                    .add(start);
        }
        return true;
    }

    /** The computing before a cycle's first call is the finest level's, so it stays in the outer program. */
    private static RankCalls outer(RankCalls calls, int[] depths) {
        int[] kept = IntStream.range(0, depths.length)
                .filter(at -> depths[at] == 0 || at == 0 || depths[at - 1] == 0)
                .toArray();
        UnaryOperator<double[]> pick =
                all -> Arrays.stream(kept).mapToDouble(at -> all[at]).toArray();
        return new RankCalls(
                Arrays.stream(kept)
                        .mapToObj(at -> depths[at] == 0 ? calls.calls().get(at) : STAND_IN)
                        .toList(),
                pick.apply(calls.timeBefore()),
                pick.apply(calls.flopBefore()),
                pick.apply(calls.duration()),
                pick.apply(calls.dispatch()),
                Arrays.stream(kept).mapToLong(at -> calls.lines()[at]).toArray(),
                Arrays.stream(kept)
                        .map(at -> depths[at] == 0 ? calls.sites()[at] : 0)
                        .toArray());
    }

    List<Pass> passes(Leg leg) {
        return requireNonNull(passes.get(leg));
    }

    /** Where one of a pass's calls stands in its trace. */
    Location locate(Pass pass, int call) {
        return traffic.recordings
                .get(pass.place().run())
                .locate(pass.place().rank(), pass.starts().get(0) + call);
    }
}
