package orrery.traces.infer.grid;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.Recording;

/** Who talks to whom in a recording, which shows the grid: the right one makes partners near each other. */
public final class Neighbours {
    private final int ranks;
    private final boolean shapeless;
    private final Set<List<Integer>> pairs = new HashSet<>();

    public Neighbours(Recording recording) {
        ranks = recording.ranks().size();
        for (int rank = 0; rank < ranks; rank++) {
            for (int partner : recording.ranks().get(rank).calls().stream()
                    .mapToInt(Call::partner)
                    .distinct()
                    .toArray()) {
                if (partner >= 0) {
                    pairs.add(List.of(rank, partner));
                }
            }
        }
        shapeless =
                pairs.stream().filter(pair -> !pair.get(0).equals(pair.get(1))).count() == ranks * (ranks - 1L)
                        || pairs.stream().allMatch(pair -> pair.contains(0));
        // One rank that talks to all the others, as in a gather by hand, says nothing of the grid.
        Map<Integer, Long> partners =
                pairs.stream().collect(Collectors.groupingBy(pair -> pair.get(0), Collectors.counting()));
        Set<Integer> hubs = partners.keySet().stream()
                .filter(rank -> ranks > 9 && partners.getOrDefault(rank, 0L) == ranks - 1)
                .collect(Collectors.toSet());
        pairs.removeIf(pair -> hubs.contains(pair.get(0)) || hubs.contains(pair.get(1)));
        recording.communicators().values().stream()
                .flatMap(List::stream)
                .filter(members -> members.size() < ranks)
                .forEach(members -> {
                    for (int i = 1; i < members.size(); i++) {
                        pairs.add(List.of(members.get(i - 1), members.get(i)));
                    }
                });
    }

    public int ranks() {
        return ranks;
    }

    public boolean isEmpty() {
        return pairs.isEmpty();
    }

    /** The mean number of hops between partners. */
    public double distance(ProcessGrid grid) {
        long hops = 0;
        for (List<Integer> pair : pairs) {
            for (int step : grid.displacement(pair.get(0), pair.get(1))) {
                hops += Math.abs(step);
            }
        }
        return (double) hops / Math.max(1, pairs.size());
    }

    /** Whether no partner is more than one step away along any axis. */
    public boolean areAdjacent(ProcessGrid grid) {
        return pairs.stream()
                .flatMap(pair -> grid.displacement(pair.get(0), pair.get(1)).stream())
                .allMatch(step -> Math.abs(step) <= 1);
    }

    /** The grids of so many axes, the likeliest first. */
    public List<ProcessGrid> likeliest(int axes) {
        Map<ProcessGrid, Double> distances = new LinkedHashMap<>();
        ProcessGrid.all(axes, ranks).forEach(grid -> distances.put(grid, distance(grid)));
        return distances.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The likeliest grid, with as few axes as do as well. A grid on which partners are far apart explains nothing. */
    public ProcessGrid best() {
        ProcessGrid best = new ProcessGrid(List.of(ranks));
        for (int axes = 2; axes <= ProcessGrid.MOST_AXES; axes++) {
            ProcessGrid grid = likeliest(axes).get(0);
            best = distance(grid) < Math.min(0.9 * distance(best), axes) ? grid : best;
        }
        return best;
    }

    /** Whether every rank talks to every other, or only to the first, which says nothing of a grid. */
    public boolean isShapeless() {
        return shapeless;
    }
}
