package orrery.traces.infer.scaling;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.core.units.Dimension;
import orrery.core.units.Quantities;
import orrery.language.expr.Expression;
import orrery.traces.infer.calls.RankCalls;
import orrery.traces.infer.fold.Series;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.RankOfRun;
import orrery.traces.infer.grid.Tables;
import orrery.traces.infer.laws.CallLaws;
import orrery.traces.infer.runs.Runs;
import orrery.traces.read.format.TraceStream;

/**
 * Extrapolates measured times. Each is a {@link Trend} over the runs, times the rank's {@link Imbalance}, times a draw from
 * its {@link RoundVariation}. Times are noisy, so these are estimates, and the law keeps count of how far they can be trusted.
 */
public final class ComputeLaw {
    /** The parameter by which a user scales every time. */
    public static final String SCALE = "compute_scale";

    /** Runs of a real machine differ by about this much, however many rounds each has. */
    private static final double BETWEEN_RUNS = 0.08;

    /** A point with less than this part of any rank's computing gets one plain time. */
    private static final double SLIGHT = 2e-4;

    /** Ranks get a law of their own if their times are this factor from the others' in every run. */
    private static final double APART = 1.5;

    /** Laws that the runs can't tell apart may differ by this factor on the target. */
    private static final double MOST_DOUBT = 1.5;

    private final Runs runs;
    private final @Nullable Scaling stated;
    private final Imbalance imbalance;
    private final Map<String, Expression> lists = new LinkedHashMap<>();
    private final Tally tally;

    /** A mean rank's computing in each run. */
    private final double[] wholes;

    private final TimedRegion.Setting setting;

    public ComputeLaw(Runs runs, List<TreeNode> tree, CallLaws laws, @Nullable Scaling stated) {
        this.runs = runs;
        this.stated = stated;
        runs.names.define("part", laws.part());
        wholes = new double[runs.grids.size()];
        Map<RankOfRun, Double> work = new LinkedHashMap<>();
        for (RankOfRun place : runs.places) {
            RankCalls calls = runs.calls(place);
            double own = Arrays.stream(calls.timeBefore()).sum()
                    + Arrays.stream(calls.duration()).sum()
                    + Arrays.stream(calls.flopBefore()).sum() * Tally.weight(Dimension.FLOP);
            wholes[place.run()] += own / place.grid().ranks();
            work.put(place, own / part(place));
        }
        imbalance = new Imbalance(runs, work);
        boolean clocked = runs.recordings.stream()
                .anyMatch(each -> each.stream() instanceof TraceStream trace
                        && trace.recordedTime().isPresent());
        double noise = Math.min(BETWEEN_RUNS, noise(tree, clocked));
        setting = new TimedRegion.Setting(
                runs,
                laws,
                imbalance,
                stated,
                wholes,
                noise > Trend.ROUNDING ? Math.max(noise, bulge()) : Trend.ROUNDING,
                clocked);
        tally = new Tally(runs);
    }

    /** The variation of the point with the most computing that has rounds to show it. A clock never shows none. */
    private double noise(List<TreeNode> tree, boolean clocked) {
        return clocked
                ? BETWEEN_RUNS
                : tree.stream()
                        .flatMap(TreeNode::series)
                        .filter(series -> series.places().stream().anyMatch(place -> series.count(place) > 2))
                        .max(Comparator.comparingDouble(series -> series.places().stream()
                                        .mapToDouble(series::sum)
                                        .sum()
                                * Tally.weight(series.dimension())))
                        .map(series ->
                                RoundVariation.of(series, series.places()).size())
                        .orElse(0.0);
    }

    /**
     * How far a run's computing lies above the line between its two neighbours, in logarithms. No law bends that way by
     * much, so a run that does was disturbed, and the others may be as far off.
     */
    private double bulge() {
        SortedMap<Integer, Double> bySize = new TreeMap<>();
        IntStream.range(0, wholes.length)
                .forEach(run -> bySize.put(runs.grids.get(run).ranks(), Math.log(wholes[run])));
        double[] x = bySize.keySet().stream().mapToDouble(Math::log).toArray();
        double[] y = bySize.values().stream().mapToDouble(each -> each).toArray();
        return IntStream.range(1, x.length - 1)
                .mapToDouble(at ->
                        y[at] - y[at - 1] - (y[at + 1] - y[at - 1]) * (x[at] - x[at - 1]) / (x[at + 1] - x[at - 1]))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    /** The parameters that the times use. */
    public Map<String, Expression> parameters() {
        return lists;
    }

    /** Refuses if laws that fit the runs equally well differ much on the target. */
    public ComputeEstimate estimate() {
        return tally.estimate(stated, MOST_DOUBT, setting.noise());
    }

    private double part(RankOfRun place) {
        return runs.names.at("part", place);
    }

    public String describe(TreeNode node, Series series) {
        int exponent = 3 * (int) Math.floor(Math.log10(Math.max(1e-12, series.mean(series.places()))) / 3);
        Map<RankOfRun, String> formulas = new LinkedHashMap<>();
        Map<Integer, Double> factors = new TreeMap<>();
        Collection<List<RankOfRun>> groups =
                matters(series, series.places()) ? groups(series) : List.of(List.copyOf(series.places()));
        String shared = "";
        for (List<RankOfRun> group : groups) {
            // Each group has its own variation: a delay that is a thousand times a short gap is no part of a long one.
            boolean matters = matters(series, group);
            RoundVariation variation = matters ? RoundVariation.of(series, group) : RoundVariation.none(series, group);
            TimedRegion region = new TimedRegion(setting, node, series, group, variation);
            String time = region.formula(exponent, tally);
            String rest = matters && imbalance.isPeriodic() && isUneven(region.factors)
                    ? " * " + byClass(region.factors)
                    : "";
            if (variation.size() > 0.01) {
                List<Double> draws = variation.factors();
                rest += " * " + RoundVariation.draw(named("variation", draws.stream()), draws.size());
            }
            factors.putAll(matters && !imbalance.isPeriodic() ? region.factors : Map.of());
            shared = groups.size() == 1 ? rest : "";
            String formula = groups.size() == 1 || rest.isEmpty() ? time : Formula.factor(time) + rest;
            group.forEach(place -> formulas.put(place, formula));
        }
        String table = new Tables(runs.names, runs.parity).table(formulas, "0", List.of("kind"));
        String unit =
                Quantities.format(BigDecimal.ONE.scaleByPowerOfTen(exponent).doubleValue(), series.dimension());
        String text = table.matches("[0-9.]+") && unit.startsWith("1 ")
                ? table + unit.substring(1)
                : Formula.factor(table) + " * " + unit;
        return text + (isUneven(factors) ? " * " + byClass(factors) : "") + shared + " * " + SCALE;
    }

    private boolean matters(Series series, Collection<RankOfRun> places) {
        return places.stream()
                .anyMatch(
                        place -> series.sum(place) * Tally.weight(series.dimension()) >= SLIGHT * wholes[place.run()]);
    }

    private static boolean isUneven(Map<Integer, Double> factors) {
        return factors.values().stream().anyMatch(factor -> Math.abs(factor - 1) > 0.005);
    }

    /** A class that the runs lack is like the mean. */
    private String byClass(Map<Integer, Double> factors) {
        int first = Collections.min(factors.keySet());
        int last = Collections.max(factors.keySet());
        if (2 * (last - first + 1) >= imbalance.classes()) {
            return named(
                            "imbalance",
                            IntStream.range(0, imbalance.classes()).mapToObj(label -> factors.getOrDefault(label, 1.0)))
                    + "[" + Imbalance.NAME + "]";
        }
        if (first == last) {
            return "if(" + Imbalance.NAME + " == " + first + ", " + Formula.scaled(factors.getOrDefault(first, 1.0), 0)
                    + ", 1)";
        }
        // One more item at each end stands for all classes beyond it.
        String list = named(
                "imbalance",
                IntStream.rangeClosed(first - 1, last + 1).mapToObj(label -> factors.getOrDefault(label, 1.0)));
        return list + "[max(0, min(" + (last - first + 2) + ", " + Formula.plus(Imbalance.NAME, 1 - first) + "))]";
    }

    private String named(String kind, Stream<Double> factors) {
        String name = kind + (lists.size() + 1);
        lists.put(
                name,
                Expression.of(factors.map(factor -> Formula.scaled(factor, 0))
                        .toList()
                        .toString()));
        return name;
    }

    /** Whole roles, by the calls that come before and after in the largest run, and apart where their times are. */
    private Collection<List<RankOfRun>> groups(Series series) {
        Map<Integer, Integer> contexts = new HashMap<>();
        Map<Integer, Integer> sizes = new HashMap<>();
        int context = 0;
        for (List<RankOfRun> places : series.byContext()) {
            for (RankOfRun place : places) {
                if (sizes.getOrDefault(runs.role(place), 0) < place.grid().ranks()) {
                    sizes.put(runs.role(place), place.grid().ranks());
                    contexts.put(runs.role(place), context);
                }
            }
            context++;
        }
        List<List<RankOfRun>> groups = new ArrayList<>();
        for (List<RankOfRun> alike : by(series.places(), place -> contexts.getOrDefault(runs.role(place), 0))) {
            Collection<List<RankOfRun>> roles = by(alike, runs::role);
            List<RankOfRun> usual = Collections.max(roles, Comparator.comparingInt(List::size));
            Map<Boolean, List<List<RankOfRun>>> apart = roles.stream()
                    .collect(
                            Collectors.partitioningBy(role -> !imbalance.isPeriodic() && isApart(series, role, usual)));
            groups.addAll(requireNonNull(apart.get(true)));
            groups.add(requireNonNull(apart.get(false)).stream()
                    .flatMap(List::stream)
                    .toList());
        }
        return groups;
    }

    private static boolean isApart(Series series, List<RankOfRun> role, List<RankOfRun> usual) {
        double[] ratios = by(role, RankOfRun::run).stream()
                .mapToDouble(run -> series.mean(run)
                        / series.mean(usual.stream()
                                .filter(place -> place.run() == run.get(0).run())
                                .toList()))
                .filter(ratio -> !Double.isNaN(ratio))
                .toArray();
        return ratios.length > 1
                && (Arrays.stream(ratios).allMatch(ratio -> ratio > APART)
                        || Arrays.stream(ratios).allMatch(ratio -> ratio < 1 / APART));
    }

    private static Collection<List<RankOfRun>> by(Collection<RankOfRun> places, Function<RankOfRun, Integer> key) {
        return places.stream()
                .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()))
                .values();
    }
}
