package orrery.traces.infer.scaling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.traces.infer.fold.Series;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;
import orrery.traces.infer.laws.CallLaws;
import orrery.traces.infer.runs.Runs;

/** One point of the program on ranks that share a law. */
final class TimedRegion {
    /** Noisy times are taken to grow only if they add this part of a rank's computing between the runs. */
    private static final double NOTABLE_GROWTH = 0.02;

    /** They must also grow by so many times the noise. */
    private static final double CLEAR_GROWTH = 7;

    /** Seconds. Cold caches and the clock's own cost move a timed gap by up to about this much. */
    private static final double RESOLVED = 5e-6;

    /**
     * What all regions share.
     *
     * @param stated null unless the user has named the kind of law
     * @param wholes a mean rank's computing in each run
     * @param noise the relative error of a run's mean time at one point
     * @param clocked whether a clock measured the times
     */
    @SuppressWarnings("ArrayRecordComponent") // Settings are never compared.
    record Setting(
            Runs runs,
            CallLaws laws,
            Imbalance imbalance,
            @Nullable Scaling stated,
            double[] wholes,
            double noise,
            boolean clocked) {}

    private final Setting setting;
    private final Runs runs;
    private final CallLaws laws;
    private final Imbalance imbalance;
    private final double noise;
    private final double variation;
    private final TreeNode node;
    private final Series series;

    /** The ranks in each run, and a sample of the target's. */
    private final Map<Integer, List<RankOfRun>> places = new HashMap<>();

    private final Map<RankOfRun, Double> levels = new LinkedHashMap<>();
    private final List<TreeNode> growing;
    private final boolean lopsided;

    /** The imbalance of each class of ranks. */
    final Map<Integer, Double> factors;

    private final List<Trend.Point> points = new ArrayList<>();

    TimedRegion(Setting setting, TreeNode node, Series series, List<RankOfRun> group, RoundVariation variation) {
        runs = setting.runs;
        laws = setting.laws;
        imbalance = setting.imbalance;
        noise = setting.noise;
        this.setting = setting;
        this.node = node;
        this.series = series;
        this.variation = variation.size();
        places.putAll(group.stream().collect(Collectors.groupingBy(RankOfRun::run)));
        growing = node.loopsOf(series).stream().filter(laws::growsWithGrid).toList();
        group.forEach(place -> levels.put(place, variation.levels.getOrDefault(place, 0.0)));
        factors = imbalance.factors(levels);
        Map<RankOfRun, Double> perCell = new LinkedHashMap<>();
        levels.forEach((place, level) -> perCell.put(place, level / part(place)));
        lopsided = !imbalance.isPeriodic()
                && !factors.isEmpty()
                && places.values().stream().allMatch(run -> isLopsided(run, levels) && isLopsided(run, perCell));
        places.forEach((run, own) ->
                points.add(new Trend.Point(run, runs.grids.get(run).ranks(), level(own))));
        points.removeIf(point -> !(point.value() > 0));
        points.sort(Comparator.comparingInt(Trend.Point::ranks));
        places.put(Trend.Term.TARGET, runs.targetsLike(group));
    }

    /** The slowest of more ranks is slower by chance alone, so it takes a clear lead, and in every run. */
    private boolean isLopsided(List<RankOfRun> run, Map<RankOfRun, Double> times) {
        DoubleSummaryStatistics own = run.stream()
                .mapToDouble(place -> times.getOrDefault(place, 0.0))
                .summaryStatistics();
        return own.getMax() > (1.1 + CLEAR_GROWTH * noise) * own.getAverage();
    }

    /**
     * The time that the factors multiply. Where a few ranks have far more work, their share of the mean falls with
     * the rank count though their time does not, so the law follows the slowest.
     */
    private double level(List<RankOfRun> run) {
        DoubleSummaryStatistics own = run.stream()
                .mapToDouble(place -> levels.getOrDefault(place, 0.0))
                .summaryStatistics();
        if (lopsided) {
            return series.mean(run) * own.getMax() / own.getAverage() / Collections.max(factors.values());
        }
        return series.mean(run) / (imbalance.isPeriodic() ? meanFactor(run) : 1);
    }

    private double meanFactor(List<RankOfRun> some) {
        return some.stream()
                .mapToDouble(place -> factors.getOrDefault(imbalance.classOf(place), 1.0))
                .average()
                .orElse(1);
    }

    private List<RankOfRun> in(int run) {
        return places.getOrDefault(run, List.of());
    }

    private ProcessGrid grid(int run) {
        return run == Trend.Term.TARGET ? runs.target : runs.grids.get(run);
    }

    private double part(RankOfRun place) {
        return runs.names.at("part", place);
    }

    private double meanPart(int run) {
        return in(run).stream().mapToDouble(this::part).average().orElse(0);
    }

    /** A block's faces, one for each axis, as a part of a face of a problem that is square or cubic. */
    private double faces(int run) {
        ProcessGrid grid = grid(run);
        return (double) IntStream.range(0, runs.names.axes()).map(grid::side).sum() / grid.ranks();
    }

    /** The rounds of the loops around it whose counts follow the grid. */
    private double rounds(int run) {
        return growing.stream()
                // The computing between a loop's rounds comes once less than they do.
                .mapToDouble(loop -> Math.max(1, laws.rounds(loop, in(run)) - (loop.equals(node) ? 1 : 0)))
                .reduce(1, (a, b) -> a * b);
    }

    private Trend.Term term(String name, Scaling kind, IntToDoubleFunction at) {
        Map<Integer, Double> known = new HashMap<>();
        return new Trend.Term(name, kind, run -> known.computeIfAbsent(run, at::applyAsDouble));
    }

    /** The ways to share a fixed problem out, the plain one first. */
    private List<Trend.Term> shares() {
        Trend.Term block = term("1/p", Scaling.STRONG, this::meanPart);
        List<Trend.Term> shares = new ArrayList<>(List.of(block));
        // On one axis a block's halo is a fixed part.
        if (runs.names.axes() > 1) {
            shares.add(block.withHalo(this::faces));
        }
        if (!growing.isEmpty()) {
            // Stages that share a rank's part among them.
            shares.add(term("1/p over its rounds", Scaling.STRONG, run -> meanPart(run) / rounds(run)));
        }
        if (laws.hasStages()) {
            Trend.Term stage = term(
                    "1/p over a side",
                    Scaling.STRONG,
                    run -> meanPart(run) / grid(run).side(0));
            shares.add(stage);
            // A stage's block is cut along all three axes, so its faces fall as 1/p.
            shares.add(stage.withHalo(block.at()));
        }
        return shares;
    }

    private List<List<Trend.Term>> kinds(List<Trend.Point> known) {
        List<Trend.Term> shares = shares();
        List<Trend.Term> growth = List.of(
                term("log p", Scaling.GROWING, run -> Math.log(grid(run).ranks())),
                term("p", Scaling.GROWING, run -> grid(run).ranks()),
                term(
                        "p log p",
                        Scaling.GROWING,
                        run -> grid(run).ranks() * Math.log(grid(run).ranks())));
        List<Trend.Term> surfaces = List.of(
                term("p^(-2/3)", Scaling.STRONG, run -> Math.pow(grid(run).ranks(), -2.0 / 3)),
                term("p^(-1/2)", Scaling.STRONG, run -> Math.pow(grid(run).ranks(), -0.5)));
        List<Trend.Term> constant = List.of(Trend.Term.NONE);
        Scaling stated = setting.stated;
        double[] wholes = setting.wholes;
        if (stated != null) {
            return stated == Scaling.WEAK
                    ? List.of(constant)
                    : stated == Scaling.STRONG ? List.of(shares, surfaces) : List.of(constant, growth);
        }
        if (known.size() == 1) {
            return List.of(Tally.falls(runs, wholes) ? shares.subList(0, 1) : constant);
        }
        Trend.Point last = known.get(known.size() - 1);
        double added = (last.value() - known.get(0).value()) * visits(last.run()) * Tally.weight(series.dimension());
        // Among many noisy points some always seem to grow, so one must do so clearly, or along with the whole.
        boolean grows = last.value() > (1 + CLEAR_GROWTH * noise) * known.get(0).value()
                || wholes[last.run()]
                        > (1 + CLEAR_GROWTH / 2 * noise) * wholes[known.get(0).run()];
        // One interrupt can be most of a short gap's mean, so a clock must show the growth in a typical round too.
        boolean resolved =
                !setting.clocked || typical(last.run()) - typical(known.get(0).run()) > RESOLVED;
        return noise == Trend.ROUNDING || (grows && resolved && added > NOTABLE_GROWTH * wholes[last.run()])
                ? List.of(constant, shares, growth, surfaces)
                : List.of(constant, shares, surfaces);
    }

    /** A typical round's time on the middle rank of a run, or on the slowest if the law follows that. */
    private double typical(int run) {
        double[] sorted = in(run).stream()
                .mapToDouble(place -> levels.getOrDefault(place, 0.0))
                .sorted()
                .toArray();
        return sorted[lopsided ? sorted.length - 1 : sorted.length / 2];
    }

    private double visits(int run) {
        return in(run).stream().mapToInt(series::count).average().orElse(0);
    }

    /** The time in units of ten to the {@code exponent}. What its law gives is added to the tally. */
    String formula(int exponent, Tally tally) {
        if (points.isEmpty()) {
            return "0";
        }
        Trend trend = Trend.of(points, kinds(points), noise);
        List<Trend.Point> smaller = points.stream()
                .filter(point -> point.ranks() < runs.grids.get(runs.largest()).ranks())
                .toList();
        Trend.Point last = points.get(points.size() - 1);
        for (Trend.Point point : points) {
            double recorded = in(point.run()).stream().mapToDouble(series::sum).sum()
                    * Tally.weight(series.dimension())
                    / point.ranks();
            tally.addRun(point.run(), recorded, trend.law().at(point.run()) / point.value(), variation);
            if (point.run() == runs.largest()) {
                tally.addHeldOut(
                        recorded,
                        smaller.isEmpty()
                                ? 1
                                : Trend.of(smaller, kinds(smaller), noise).law().at(point.run()) / point.value());
            }
        }
        double onTarget = visits(last.run())
                * laws.estimatedGrowth(node.loopsOf(series))
                * rounds(Trend.Term.TARGET)
                / rounds(last.run())
                * runs.shareOfTarget(in(last.run()))
                * (imbalance.isPeriodic() ? meanFactor(in(last.run())) : 1);
        tally.addTarget(node, series.dimension(), onTarget, trend);
        Trend.Law law = trend.law();
        // Only a rank's part of the problem differs within the target, and only if the blocks are known.
        double unshared = law.rest(Trend.Term.TARGET);
        double shared = law.at(Trend.Term.TARGET) - unshared;
        double part = meanPart(Trend.Term.TARGET);
        if (law.term().name().startsWith("1/p")
                && shared > 0
                && part > 0
                && in(Trend.Term.TARGET).stream()
                                .mapToDouble(this::part)
                                .distinct()
                                .count()
                        > 1) {
            // The factors would count the larger blocks a second time.
            Map<RankOfRun, Double> rest = new LinkedHashMap<>();
            points.forEach(point -> in(point.run())
                    .forEach(place -> rest.put(
                            place,
                            levels.getOrDefault(place, 0.0)
                                    / (law.rest(point.run())
                                            + (law.at(point.run()) - law.rest(point.run()))
                                                    * part(place)
                                                    / meanPart(point.run())))));
            factors.putAll(imbalance.factors(rest));
            return (unshared == 0 ? "" : Formula.scaled(unshared, exponent) + " + ")
                    + Formula.scaled(shared / part, exponent) + " * part";
        }
        return Formula.scaled(law.at(Trend.Term.TARGET), exponent);
    }
}
