package orrery.traces.infer.extrapolate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.OpKind;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.runs.Runs;

/** A target that is longer along one axis than along another, as no run is. Some programs order their calls by that. */
final class UnseenShape {
    private static final int CORNERS = 4;

    private UnseenShape() {}

    /** The warning that the order is assumed to hold. Where the runs give reason to doubt it, it throws {@link InputException}. */
    static Optional<String> assumption(Runs runs) {
        int axes = runs.target.axes();
        for (int each = 0; each < axes * axes; each++) {
            int longer = each / axes;
            int shorter = each % axes;
            Predicate<ProcessGrid> oblong = grid -> grid.side(longer) > grid.side(shorter);
            if (oblong.test(runs.target) && runs.grids.stream().noneMatch(oblong)) {
                String unseen = runs.target + " is longer along " + runs.names.position(longer) + " than along "
                        + runs.names.position(shorter) + ", and no run is";
                roundOfCorners(runs).ifPresent(location -> {
                    throw new InputException(
                            location,
                            "can't extrapolate these sweeps: they go round the corners of the grid, and such a program may choose its way round by the longer side. "
                                    + unseen,
                            "Use runs of the target's shape, such as "
                                    + (longer < shorter ? "4x3 and 5x4." : "3x4 and 4x5."));
                });
                return Optional.of(
                        unseen
                                + ". The program is assumed to keep its order of calls on that shape; a small run of it would show that");
            }
        }
        return Optional.empty();
    }

    /**
     * Where the second sweep starts, if sweeps come from four corners and each starts beside the one before. That order
     * shortens the wait between sweeps, by how much depends on the sides. A sweep shows on an inner rank as a
     * blocking receive along each of two axes before it sends.
     */
    private static Optional<Location> roundOfCorners(Runs runs) {
        Recording recording = runs.recordings.get(runs.largest());
        ProcessGrid grid = runs.grids.get(runs.largest());
        if (grid.axes() != 2 || grid.side(0) < 3 || grid.side(1) < 3) {
            return Optional.empty();
        }
        int rank = 1 + grid.stride(1);
        List<Call> calls = recording.ranks().get(rank).calls();
        Map<List<Integer>, Integer> firstCalls = new LinkedHashMap<>();
        List<Integer> received = new ArrayList<>();
        for (int at = 0; at < calls.size(); at++) {
            OpKind kind = calls.get(at).verb().kind();
            if (kind == OpKind.RECV && calls.get(at).partner() >= 0) {
                received.add(at);
            } else if (kind == OpKind.SEND || kind == OpKind.ISEND) {
                List<Integer> corner = IntStream.range(0, 2)
                        .mapToObj(axis -> received.stream()
                                .mapToInt(call -> grid.displacement(
                                                rank, calls.get(call).partner())
                                        .get(axis))
                                .sum())
                        .toList();
                if (received.size() == 2 && !corner.contains(0)) {
                    firstCalls.putIfAbsent(corner, received.get(0));
                }
                received.clear();
            }
        }
        List<List<Integer>> corners = List.copyOf(firstCalls.keySet());
        boolean goesRound = corners.size() == CORNERS
                && IntStream.range(1, CORNERS)
                        .allMatch(at -> IntStream.range(0, 2)
                                .anyMatch(axis -> corners.get(at)
                                        .get(axis)
                                        .equals(corners.get(at - 1).get(axis))));
        return goesRound
                ? Optional.of(recording.locate(rank, requireNonNull(firstCalls.get(corners.get(1)))))
                : Optional.empty();
    }
}
