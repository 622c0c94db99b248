package orrery.scenarios.study.calibrate.tls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.models.threads.TlsScheme;
import orrery.scenarios.load.FirstGuesses;
import orrery.scenarios.study.calibrate.FitText;

/** What each scheme adds to an access, from the rounds of the micro-benchmark. */
public record TlsMeasurement(int rounds, List<Cost> costs) {
    /** In the order of the benchmark's columns, after the direct access. */
    private static final List<TlsScheme> SCHEMES =
            List.of(TlsScheme.STANDARD, TlsScheme.EXTENDED, TlsScheme.EXTENDED_OPTIMISED);

    /** The part of the dearest cost by which the two halves of the rounds may disagree on any cost. */
    private static final double UNSTEADY = 0.3;

    /**
     * What a scheme takes beyond a direct access.
     *
     * @param seconds between the fastest rounds of the two, since other work only ever slows a round; never below zero
     * @param median of the rounds' differences
     * @param doubt by how much the earlier and the later half of the rounds disagree on {@code seconds}
     */
    public record Cost(TlsScheme scheme, double seconds, double median, double doubt) {}

    static TlsMeasurement of(String output) {
        List<double[]> rounds = output.lines()
                .filter(line -> line.matches("\\d+\\.\\d+( \\d+\\.\\d+){3}"))
                .map(line -> Arrays.stream(line.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        if (rounds.isEmpty()) {
            throw new InputException(
                    new Location("calibrate tls", 0),
                    "the benchmark printed no timings",
                    "Name a C compiler with --cc.");
        }
        List<Cost> costs = new ArrayList<>();
        for (TlsScheme scheme : SCHEMES) {
            int column = costs.size() + 1;
            double[] extra = rounds.stream()
                    .mapToDouble(round -> 1e-9 * (round[column] - round[0]))
                    .toArray();
            int half = rounds.size() / 2;
            double earlier = cost(rounds.subList(0, Math.max(1, half)), column);
            double later = cost(rounds.subList(half, rounds.size()), column);
            costs.add(
                    new Cost(scheme, cost(rounds, column), StatUtils.percentile(extra, 50), Math.abs(earlier - later)));
        }
        return new TlsMeasurement(rounds.size(), List.copyOf(costs));
    }

    private static double cost(List<double[]> rounds, int column) {
        return Math.max(0, fastest(rounds, column) - fastest(rounds, 0));
    }

    private static double fastest(List<double[]> rounds, int column) {
        return 1e-9 * rounds.stream().mapToDouble(round -> round[column]).min().orElseThrow();
    }

    public double cost(TlsScheme scheme) {
        return costs.get(SCHEMES.indexOf(scheme)).seconds();
    }

    /** Whether the costs came out alike twice, and the dearest scheme cost anything at all. */
    boolean isSteady() {
        double dearest = costs.stream().mapToDouble(Cost::seconds).max().orElse(0);
        return costs.stream().allMatch(cost -> cost.doubt() < UNSTEADY * dearest);
    }

    /** A file for a scenario to include. */
    public String yaml() {
        List<FitText.Entry> entries = new ArrayList<>(List.of(FitText.Entry.of("version", "1", "")));
        for (Cost cost : costs) {
            entries.add(FitText.Entry.of(
                    "cluster.node.tls_access." + cost.scheme().key(),
                    nanoseconds(cost.seconds()),
                    "the median of " + rounds + " rounds was " + nanoseconds(cost.median())));
        }
        return FitText.of(
                "Written by 'orrery calibrate tls': what an access through each scheme takes beyond a direct one.",
                entries,
                "tls",
                entries.stream()
                        .skip(1)
                        .map(entry -> FirstGuesses.Guess.unknown(entry.key()))
                        .toList());
    }

    private static String nanoseconds(double seconds) {
        return String.format(Locale.ROOT, "%.3f ns", 1e9 * seconds);
    }
}
