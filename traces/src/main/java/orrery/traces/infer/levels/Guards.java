package orrery.traces.infer.levels;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.RankOfRun;

/**
 * Says which ranks take a step of a leg. A rank's state is the set of some plain tests that hold for it on a level, as a bit
 * mask. A state that no run has is decided only if every conjunction of tests that fits the runs decides it alike.
 */
final class Guards {
    private final Coordinates names;
    private final List<String> tests = new ArrayList<>();
    private final Map<RankOfRun, Long> states = new HashMap<>();
    private final List<Pass> passes;
    private final Set<Long> seen = new LinkedHashSet<>();

    /** The bit of {@code busy}, if a rank that is idle along one axis is seen to hand over along another. */
    private final long waived;

    Guards(Hierarchy hierarchy, Coordinates names, Leg leg, List<Pass> passes) {
        this.names = names;
        this.passes = passes;
        if (leg.isHandover()) {
            tests.add("busy");
        }
        for (int axis = 0; axis < hierarchy.axes(); axis++) {
            String suffix = Hierarchy.name("", axis);
            List<String> own = new ArrayList<>(
                    leg.isHandover()
                            ? List.of("merges_ and stays_", "works_ and not stays_", "stays_", "merges_", "not merges_")
                            : List.of("last_ > 0", "last_ == 0", "at_ % 2 == 0", "at_ % 2 == 1"));
            if (!hierarchy.periodic().get(axis)) {
                own.addAll(
                        0,
                        leg.isHandover() ? List.of() : List.of("at_ > 0", "at_ < last_", "at_ == 0", "at_ == last_"));
                own.addAll(leg.isHandover() ? List.of("at_ > 0", "at_ < last_") : List.of());
            }
            own.forEach(test -> tests.add(test.replace("_", suffix)));
        }
        passes.forEach(pass -> seen.add(state(pass.place())));
        waived = leg.isHandover()
                        && passes.stream().anyMatch(pass -> !pass.calls().isEmpty() && (state(pass.place()) & 1) == 0)
                ? 1
                : 0;
    }

    private long state(RankOfRun place) {
        return states.computeIfAbsent(
                place,
                first -> IntStream.range(0, tests.size())
                        .filter(test -> names.at(tests.get(test), place) != 0)
                        .mapToLong(test -> 1L << test)
                        .sum());
    }

    private Set<Long> taking(Slot slot) {
        return slot.uses.stream()
                .map(use -> state(use.pass().place()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether all passes of one state take the step, or none. */
    boolean decide(Slot slot) {
        Set<Long> taking = taking(slot);
        return passes.stream()
                        .filter(pass -> taking.contains(state(pass.place())))
                        .count()
                == slot.uses.size();
    }

    /** The condition of a step, which is empty if it needs none; null if the runs leave it open for one of the targets. */
    @Nullable
    String condition(Slot slot, List<RankOfRun> targets) {
        Set<Long> yes = taking(slot);
        Set<Long> no = new LinkedHashSet<>(seen);
        no.removeAll(yes);
        long all = yes.stream().reduce(-1L, (a, b) -> a & b);
        long common = admits(all & ~waived, no) ? all : all & ~waived;
        Set<Long> unseen = targets.stream()
                .map(this::state)
                .filter(state -> !seen.contains(state))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Long> refusing = List.copyOf(no);
        for (long state : unseen) {
            boolean takes = (state & common) == common;
            if (admits(common, refusing) || (!takes && !admits(common & state, refusing))) {
                return null;
            }
            (takes ? yes : no).add(state);
        }
        return text(yes, no);
    }

    /** Whether a conjunction holds in any of these states. */
    private static boolean admits(long conjunction, Collection<Long> some) {
        return some.stream().anyMatch(state -> (state & conjunction) == conjunction);
    }

    /** One conjunction if that will do, and else several. Each drops what tests it can, the last first. */
    private String text(Set<Long> yes, Set<Long> no) {
        List<String> terms = new ArrayList<>();
        List<Long> left = new ArrayList<>(yes);
        while (!left.isEmpty()) {
            long conjunction = left.get(0);
            for (long state : left) {
                conjunction = admits(conjunction & state, no) ? conjunction : conjunction & state;
            }
            for (int test = tests.size() - 1; test >= 0; test--) {
                long without = conjunction & ~(1L << test);
                conjunction = admits(without, no) ? conjunction : without;
            }
            long kept = conjunction;
            left.removeIf(state -> (state & kept) == kept);
            terms.add(IntStream.range(0, tests.size())
                    .filter(test -> (kept >> test & 1) == 1)
                    .mapToObj(tests::get)
                    .collect(Collectors.joining(" and ")));
        }
        return String.join(" or ", terms);
    }
}
