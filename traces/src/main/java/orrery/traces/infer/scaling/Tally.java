package orrery.traces.infer.scaling;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.units.Dimension;
import orrery.core.units.Quantities;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.runs.Runs;

/** Adds up what the laws of all points of the program give for a mean rank, on the runs and on the target. */
final class Tally {
    /** Computing that changes by less than this factor between the smallest run and the target counts as weak scaling. */
    private static final double STEADY = 1.25;

    /** Laws that are not exact on the runs are not trusted closer than this on the target. */
    private static final double INEXACT = 0.01;

    private final Runs runs;
    private final double[] recorded;
    private final double[] modelled;
    private double heldOut;
    private double target;
    private double inFlop;
    private double varying;

    /** The least and the most by the rival laws, and by those with the noise as well. */
    private final double[] rivals = new double[2];

    private final double[] tilted = new double[2];

    private @Nullable Doubt worst;

    /** The point whose rival laws differ most on the target. */
    private record Doubt(TreeNode node, Trend.Law least, Trend.Law most, double difference) {}

    Tally(Runs runs) {
        this.runs = runs;
        recorded = new double[runs.grids.size()];
        modelled = new double[runs.grids.size()];
    }

    /** Flop are weighed against seconds as on a core of 1 Gflop/s, which matters only in a trace that has both. */
    static double weight(Dimension dimension) {
        return dimension.equals(Dimension.FLOP) ? 1e-9 : 1;
    }

    /** Whether a rank's computing falls from the smallest run to the largest. */
    static boolean falls(Runs runs, double[] wholes) {
        return wholes[runs.largest()] * STEADY < wholes[smallest(runs)];
    }

    private static int smallest(Runs runs) {
        return runs.grids.indexOf(Collections.min(runs.grids, Comparator.comparingInt(ProcessGrid::ranks)));
    }

    /** {@code ratio} is the law's time over the recorded, and {@code variation} that from round to round. */
    void addRun(int run, double computing, double ratio, double variation) {
        varying += computing * variation;
        recorded[run] += computing;
        modelled[run] += computing * ratio;
    }

    void addHeldOut(double computing, double ratio) {
        heldOut += computing * ratio;
    }

    /** {@code visits} are those of a mean rank of the target. */
    void addTarget(TreeNode node, Dimension dimension, double visits, Trend trend) {
        ToDoubleFunction<Trend.Law> total = law -> law.at(Trend.Term.TARGET) * visits * weight(dimension);
        Comparator<Trend.Law> order = Comparator.comparingDouble(total);
        target += total.applyAsDouble(trend.law());
        inFlop += dimension.equals(Dimension.FLOP) ? total.applyAsDouble(trend.law()) : 0;
        Trend.Law least = Collections.min(trend.rivals(), order);
        Trend.Law most = Collections.max(trend.rivals(), order);
        rivals[0] += total.applyAsDouble(least);
        rivals[1] += total.applyAsDouble(most);
        tilted[0] += total.applyAsDouble(Collections.min(trend.tilted(), order));
        tilted[1] += total.applyAsDouble(Collections.max(trend.tilted(), order));
        double difference = total.applyAsDouble(most) - total.applyAsDouble(least);
        if (worst == null || difference > worst.difference) {
            worst = new Doubt(node, least, most, difference);
        }
    }

    /** {@code noise} is how far a run on the target may differ from its law by chance. */
    ComputeEstimate estimate(@Nullable Scaling stated, double mostDoubt, double noise) {
        int largest = runs.largest();
        if (worst != null && rivals[1] > mostDoubt * rivals[0]) {
            long deciding = Math.min(
                    runs.target.ranks(),
                    Math.max(
                            2L * runs.grids.get(largest).ranks(),
                            Math.round(
                                    Math.sqrt((double) runs.grids.get(largest).ranks() * runs.target.ranks()))));
            throw new InputException(
                    runs.locate(worst.node),
                    "can't extrapolate the computing before this call: it could follow "
                            + worst.least.term().name()
                            + " or " + worst.most.term().name() + " over the rank count p. The runs allow both, and on "
                            + runs.target + " the whole computing would differ by a factor of "
                            + Quantities.format(rivals[1] / rivals[0], Dimension.NONE, 2),
                    "Add a run on about " + deciding + " ranks, which would decide. If you know that each rank's work"
                            + " stays the same, and the growth is noise, give --scaling weak.");
        }
        boolean up = runs.target.ranks() >= runs.grids.get(largest).ranks();
        double change = up ? target / modelled[smallest(runs)] : modelled[largest] / modelled[smallest(runs)];
        Scaling found = change > STEADY ? Scaling.GROWING : change < 1 / STEADY ? Scaling.STRONG : Scaling.WEAK;
        boolean flop = inFlop > target / 2;
        long sizes = runs.grids.stream().map(ProcessGrid::ranks).distinct().count();
        double missed = sizes < 3 ? Double.NaN : error(heldOut, recorded[largest]);
        // Laws that miss the run left out may miss the target by as much again.
        double again = Double.isNaN(missed) ? 0 : Math.log1p(Math.abs(missed));
        double more = Math.max(again, noise) > Trend.ROUNDING ? Math.hypot(again, Math.max(noise, INEXACT)) : 0;
        return new ComputeEstimate(
                stated != null ? stated : found,
                flop ? target / weight(Dimension.FLOP) : target,
                flop ? Dimension.FLOP : Dimension.TIME,
                target == 0 ? 1 : Math.exp(-Math.hypot(Math.log(tilted[0] / target), more)),
                target == 0 ? 1 : Math.exp(Math.hypot(Math.log(tilted[1] / target), more)),
                IntStream.range(0, recorded.length)
                        .mapToObj(run -> error(modelled[run], recorded[run]))
                        .toList(),
                missed,
                varying == 0 ? 0 : varying / Arrays.stream(recorded).sum());
    }

    private static double error(double law, double real) {
        return real == 0 ? 0 : law / real - 1;
    }
}
