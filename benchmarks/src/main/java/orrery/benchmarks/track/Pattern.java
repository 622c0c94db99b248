package orrery.benchmarks.track;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The communication patterns of {@code benchmarks/patterns}. */
public enum Pattern {
    WAVEFRONT(2),
    HALO(3),
    ALLTOALL(2);

    private final int dimensions;

    Pattern(int dimensions) {
        this.dimensions = dimensions;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The pattern's parameters for the squarest grid of so many ranks. */
    public Map<String, Integer> parameters(int ranks, int iterations) {
        Map<String, Integer> parameters = new LinkedHashMap<>();

        int left = ranks;
        for (int axis = dimensions - 1; axis >= 0; axis--) {
            int size = (int) (Math.pow(left, 1.0 / (axis + 1)) + 1e-9);
            while (left % size != 0) {
                size--;
            }
            parameters.put("p" + "xyz".charAt(axis), size);
            left /= size;
        }
        parameters.put("iterations", iterations);
        return parameters;
    }

    /** The iterations that come nearest to so many sends, receives and computations. */
    public int iterationsFor(double operations, int ranks) {
        double perRank = switch (this) {
            case WAVEFRONT -> 80;
            case HALO -> 13 + 2 * Math.log(ranks) / Math.log(2);
            case ALLTOALL -> 2.0 * ranks - 1;
        };
        return (int) Math.max(1, Math.round(operations / perRank / ranks));
    }
}
