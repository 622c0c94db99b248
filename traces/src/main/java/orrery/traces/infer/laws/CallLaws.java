package orrery.traces.infer.laws;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.Peers;
import orrery.traces.infer.grid.RankOfRun;
import orrery.traces.infer.runs.Runs;

/** Describes the calls of all runs at once, by formulas over the grid and the rounds that also hold for the target. */
public final class CallLaws {
    /** A law of a count with a larger constant than this, as in {@code px + 46}, is likelier to be chance. */
    private static final Pattern LARGE_OFFSET = Pattern.compile("(?!.*log2).* [-+] ([3-9]|\\d\\d+)");

    private final Runs runs;
    private final Coordinates names;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Candidates candidates;
    private final AxisCommunicators communicators;
    private final Extents extents;
    private final Amounts amounts;
    private final OpenCounts open;
    private final Set<TreeNode> openLoops = new HashSet<>();

    private final List<TreeNode> tree;
    private final Map<Field, Set<String>> shown = new EnumMap<>(Field.class);
    private boolean stages;

    /** Most steps ask what another has asked. */
    private final Map<List<Object>, String> answers = new HashMap<>();

    public CallLaws(Runs runs, List<TreeNode> tree) {
        this.runs = runs;
        this.tree = tree;
        names = runs.names;
        communicators = new AxisCommunicators(runs);
        candidates = new Candidates(runs);
        extents = new Extents(runs, tree, warnings);
        amounts = new Amounts(runs, extents, warnings);
        open = new OpenCounts(runs);
    }

    /** Takes note of the cells along the axes of a fixed problem, which something other than these sizes has shown. */
    public void knowExtents(Set<Integer> cells) {
        amounts.knowExtents(cells);
    }

    /** The law of a size that the places have at or inside a step. */
    public String size(TreeNode node, Map<RankOfRun, Double> values) {
        return amount(node, Field.SIZE.key(), values, List.of());
    }

    public Set<String> warnings() {
        return warnings;
    }

    public List<SkeletonSpec.Group> communicators() {
        return communicators.groups();
    }

    public List<OpenCount> openCounts() {
        return open.all();
    }

    /** A formula in proportion to a rank's part of a fixed problem. */
    public String part() {
        return extents.part();
    }

    /** Whether the count of a loop follows from the grid, and changes with it. */
    public boolean growsWithGrid(TreeNode loop) {
        return !candidates.count(loop).fixed() && !openLoops.contains(loop);
    }

    /** How many times the largest run's rounds the loops with open counts among these are estimated to have. */
    public double estimatedGrowth(List<TreeNode> loops) {
        return loops.stream().mapToDouble(open::growth).reduce(1, (a, b) -> a * b);
    }

    /** Whether a loop so far has a round for each rank along an axis, as the stages of a multipartition do. */
    public boolean hasStages() {
        return stages;
    }

    /** The mean count of such a loop on a grid, over those of these places that enter it. */
    public double rounds(TreeNode loop, Collection<RankOfRun> places) {
        return places.stream()
                .mapToDouble(place -> names.at(candidates.count(loop).formula(), place))
                .filter(count -> count > 0)
                .average()
                .orElse(1);
    }

    public String count(TreeNode loop) {
        Map<RankOfRun, Double> values = Observed.values(loop, loop::count);
        boolean fixed = isFixed(values);
        String law = candidates.find(
                loop, "count", values, (own, targets) -> amounts.fitting("count", own, targets, List.of()));
        String parameter = law == null || LARGE_OFFSET.matcher(law).matches() ? open.formula(loop, values) : null;
        if (parameter != null) {
            openLoops.add(loop);
            candidates.define(loop, new Candidates.Count(Formula.number(Collections.max(values.values())), false));
            return parameter;
        }
        String formula = amount(loop, "count", values, List.of());
        stages |= formula.matches("p[xyz]( - \\d)?");
        candidates.define(loop, new Candidates.Count(formula, fixed));
        return formula;
    }

    private boolean isFixed(Map<RankOfRun, Double> counts) {
        Map<List<Object>, Double> byRole = new HashMap<>();
        return counts.entrySet().stream()
                .allMatch(each -> byRole.computeIfAbsent(
                                List.of(runs.role(each.getKey()), each.getKey().rounds()), first -> each.getValue())
                        .equals(each.getValue()));
    }

    /** Null if the field is a list of blocks. */
    public @Nullable String number(TreeNode node, Field field) {
        Map<RankOfRun, Double> values = values(node, field);
        if (values.containsValue(Double.NaN)) {
            return null;
        }
        if (Peers.isPeer(field)) {
            return peer(node, field, values);
        }
        // Programs often build a tag from the peer.
        boolean varies = field.key().endsWith("tag") && new HashSet<>(values.values()).size() > 1;
        List<String> peers = Stream.of(Field.TO, Field.FROM)
                .filter(peer -> varies && node.call().arguments().get(peer) instanceof Argument.Amount)
                .map(peer -> peer(node, peer, values(node, peer)))
                .toList();
        return amount(node, field.key(), values, peers);
    }

    private static Map<RankOfRun, Double> values(TreeNode node, Field field) {
        return Observed.values(
                node,
                (place, visit) -> node.call(place, visit).arguments().get(field) instanceof Argument.Amount amount
                        ? amount.value()
                        : Double.NaN);
    }

    private String remembered(TreeNode node, Object question, Map<RankOfRun, Double> values, Supplier<String> answer) {
        List<Candidates.Count> counts = Observed.depths(values.keySet()).isEmpty()
                ? List.of()
                : node.loops().stream().map(candidates::count).toList();
        return answers.computeIfAbsent(List.of(question, values, counts), unknown -> answer.get());
    }

    private String amount(TreeNode node, String what, Map<RankOfRun, Double> values, List<String> moreTerms) {
        return remembered(node, List.of(what, moreTerms), values, () -> {
            Candidates.Search search = (own, targets) -> amounts.fitting(what, own, targets, moreTerms);
            String formula = candidates.find(node, what, values, search);
            if (formula == null) {
                formula = candidates.choose(
                        node,
                        what,
                        values,
                        (own, targets) -> shown(what).stream()
                                .filter(law -> names.gives(law, own))
                                .toList());
            }
            amounts.check(node, what, formula, values, candidates.targets(node, values.keySet()));
            return formula;
        });
    }

    /**
     * The laws that the size, or the tag, of some message shows by itself. A step that only inner ranks take occurs in few runs,
     * and may have no more evidence than that it follows one of these.
     */
    private Set<String> shown(String what) {
        Field field = what.endsWith("size") ? Field.SIZE : what.endsWith("tag") ? Field.TAG : null;
        return field == null
                ? Set.of()
                : shown.computeIfAbsent(field, first -> {
                    Set<Map<RankOfRun, Double>> all = new LinkedHashSet<>();
                    collect(tree, field, all);
                    return all.stream()
                            .flatMap(
                                    values -> amounts
                                            .fitting(field.key(), values, runs.targetsLike(values.keySet()), List.of())
                                            .stream())
                            .collect(Collectors.toCollection(LinkedHashSet::new));
                });
    }

    private static void collect(List<TreeNode> nodes, Field field, Set<Map<RankOfRun, Double>> all) {
        for (TreeNode node : nodes) {
            collect(node.body(), field, all);
            if (!node.isLoop()
                    && !node.visitors().isEmpty()
                    && node.call().partner() >= 0
                    && node.call().arguments().get(field) instanceof Argument.Amount) {
                Map<RankOfRun, Double> values = values(node, field);
                if (Observed.depths(values.keySet()).isEmpty()) {
                    all.add(values);
                }
            }
        }
    }

    private String peer(TreeNode node, Field field, Map<RankOfRun, Double> values) {
        AxisCommunicators.Line line = communicators.line(node.call().communicator());
        List<String> counters = Observed.depths(values.keySet()).stream()
                .map(Coordinates::counter)
                .toList();
        Candidates.Search search = (own, targets) -> Stream.of(Peers.Family.values())
                .map(family -> {
                    Peers peers = new Peers(names, family, counters);
                    return (line.position().equals("rank")
                                    ? peers.inJob(own)
                                    : peers.onLine(own, line.position(), line.length()))
                            .stream()
                                    .filter(formula -> targets.stream().allMatch(place -> exists(formula, line, place)))
                                    .toList();
                })
                .filter(fitting -> !fitting.isEmpty())
                .findFirst()
                .orElse(List.of());
        return remembered(
                node,
                line,
                values,
                () -> candidates.choose(node, field == Field.ROOT ? "root" : "peer", values, search));
    }

    private boolean exists(String formula, AxisCommunicators.Line line, RankOfRun place) {
        double peer = names.at(formula, place);
        return peer >= 0 && peer % 1 == 0 && peer < names.at(line.length(), place);
    }
}
