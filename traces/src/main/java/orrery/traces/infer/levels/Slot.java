package orrery.traces.infer.levels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.language.skeleton.spec.Field;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/** One step of a leg, with the calls that the passes make there. */
final class Slot {
    /** A call, and its position in its pass. */
    record Use(Pass pass, int index) {
        Call call() {
            return pass.calls().get(index);
        }
    }

    /**
     * What aligns a call with others. A direction is a step of -1, 0 or 1 working ranks along each axis, and each set of
     * them is a bit mask: with two working ranks on a periodic axis, the same peer lies both ways.
     *
     * @param partner the directions of its partner, or of its request's
     * @param source those of the rank from which it receives
     */
    record Shape(String form, int tag, int partner, int source) {
        static Shape of(Hierarchy hierarchy, RankOfRun place, Call call) {
            return new Shape(
                    call.form(),
                    call.tag(),
                    directions(hierarchy, place, call.partner()),
                    directions(hierarchy, place, (int) RunMessages.number(call, Field.FROM)));
        }

        /** False if a peer is no working neighbour. */
        boolean isPossible() {
            return partner != 0 && source != 0;
        }

        Shape and(Shape other) {
            return new Shape(form, tag, partner & other.partner, source & other.source);
        }

        /** 0 if the two can't be one step. */
        int likeness(Shape other) {
            return !form.equals(other.form) || !and(other).isPossible() ? 0 : tag == other.tag ? 5 : 4;
        }
    }

    private static final int[] POWERS = {1, 3, 9, 27};

    final List<Use> uses = new ArrayList<>();
    Shape shape;

    private Slot(Shape shape) {
        this.shape = shape;
    }

    /** The step of a direction along an axis. */
    static int step(int direction, int axis) {
        return (direction / POWERS[axis] + 1) % 3 - 1;
    }

    /** The rank that lies in a direction, or -1. */
    static int peer(Hierarchy hierarchy, RankOfRun place, int direction) {
        ProcessGrid grid = place.grid();
        int peer = 0;
        for (int axis = 0; axis < grid.axes(); axis++) {
            int at = place.coordinate(axis) + step(direction, axis) * hierarchy.stride(grid, axis, place.round(0));
            if (!hierarchy.periodic().get(axis) && (at < 0 || at >= grid.side(axis))) {
                return -1;
            }
            peer += Math.floorMod(at, grid.side(axis)) * grid.stride(axis);
        }
        return peer;
    }

    /** A call without such a peer has the one direction that goes nowhere. */
    private static int directions(Hierarchy hierarchy, RankOfRun place, int peer) {
        return peer < 0
                ? 1
                : IntStream.range(0, POWERS[hierarchy.axes()])
                        .filter(direction -> peer(hierarchy, place, direction) == peer)
                        .map(direction -> 1 << direction)
                        .sum();
    }

    /** The directions of a mask, those along the fewest axes first. */
    static List<Integer> plainestFirst(int mask) {
        return IntStream.range(0, Integer.SIZE)
                .filter(direction -> (mask >> direction & 1) == 1)
                .boxed()
                .sorted(Comparator.comparingLong(direction -> IntStream.range(0, ProcessGrid.MOST_AXES)
                        .filter(axis -> step(direction, axis) != 0)
                        .count()))
                .toList();
    }

    /** The use in the largest run, which messages name. */
    Use example() {
        return Collections.max(
                uses, Comparator.comparingInt(use -> use.pass.place().grid().ranks()));
    }

    /** The steps of which each pass takes some, in order; null if a pass has a peer that is no working neighbour. */
    static @Nullable List<Slot> merge(Hierarchy hierarchy, List<Pass> passes) {
        Map<List<Shape>, List<Pass>> kinds = passes.stream()
                .collect(Collectors.groupingBy(
                        pass -> pass.calls().stream()
                                .map(call -> Shape.of(hierarchy, pass.place(), call))
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        if (!kinds.keySet().stream().flatMap(List::stream).allMatch(Shape::isPossible)) {
            return null;
        }
        // The others are mostly parts of the longest, and doubtful directions are settled by those that are not.
        Comparator<List<Shape>> order = Comparator.<List<Shape>>comparingInt(shapes -> -shapes.size())
                .thenComparingInt(shapes -> shapes.stream()
                        .mapToInt(shape -> Integer.bitCount(shape.partner))
                        .sum());
        List<Slot> slots = new ArrayList<>();
        kinds.keySet().stream().sorted(order).forEach(shapes -> add(slots, shapes, requireNonNull(kinds.get(shapes))));
        return slots;
    }

    /** A step that is new goes right after the one before it. */
    private static void add(List<Slot> slots, List<Shape> shapes, List<Pass> passes) {
        List<Slot> old = List.copyOf(slots);
        int[][] best = new int[old.size() + 1][shapes.size() + 1];
        for (int i = old.size() - 1; i >= 0; i--) {
            for (int j = shapes.size() - 1; j >= 0; j--) {
                best[i][j] = Math.max(
                        best[i + 1][j + 1] + old.get(i).shape.likeness(shapes.get(j)),
                        Math.max(best[i + 1][j], best[i][j + 1]));
            }
        }
        slots.clear();
        int i = 0;
        for (int j = 0; j < shapes.size(); ) {
            int likeness = i < old.size() ? old.get(i).shape.likeness(shapes.get(j)) : 0;
            boolean same = likeness > 0 && best[i][j] == best[i + 1][j + 1] + likeness;
            if (!same && best[i][j] != best[i][j + 1]) {
                slots.add(old.get(i++));
                continue;
            }
            Slot slot = same ? old.get(i++) : new Slot(shapes.get(j));
            slot.shape = slot.shape.and(shapes.get(j));
            for (Pass pass : passes) {
                slot.uses.add(new Use(pass, j));
            }
            slots.add(slot);
            j++;
        }
        slots.addAll(old.subList(i, old.size()));
    }
}
