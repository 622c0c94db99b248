package orrery.traces.infer.fold;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.language.expr.Expression;
import orrery.language.ops.Collective;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.spec.Binding;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.Step;
import orrery.language.skeleton.spec.Verb;
import orrery.traces.infer.calls.Argument;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.grid.Coordinates;
import orrery.traces.infer.grid.Formula;
import orrery.traces.infer.grid.RankOfRun;

/** Turns a merged tree into steps. */
public final class StepMaker {
    private static final Pattern NAME = Pattern.compile("[a-z]\\w*");

    /** What a field without a {@link Binding} is when a step leaves it out. */
    private static final Map<Field, String> DEFAULTS = Map.of(Field.TAG, "0", Field.ROOT, "0", Field.FLOP, "0 flop");

    private final Describer describer;
    private final Set<String> used = new HashSet<>();

    private StepMaker(Describer describer) {
        this.describer = describer;
    }

    /** The steps, inside a {@code let} of the grid's names that they use. */
    public static List<Step> steps(List<TreeNode> tree, Set<RankOfRun> places, Describer describer, Coordinates names) {
        StepMaker maker = new StepMaker(describer);
        return maker.withNames(maker.sequence(tree, places, OpStream.NO_PHASE), names.definitions());
    }

    /**
     * One loop over all of a rank's calls, in which {@code order} gives the index of the step that each round takes.
     *
     * @param order a formula over the loop's counter
     */
    public static List<Step> inOrder(
            List<TreeNode> nodes, String calls, String order, Describer describer, Coordinates names) {
        StepMaker maker = new StepMaker(describer);
        List<Step> choices = new ArrayList<>();
        for (int index = 0; index < nodes.size(); index++) {
            TreeNode node = nodes.get(index);
            List<Step> steps = maker.sequence(List.of(node), node.places(), OpStream.NO_PHASE);
            if (!steps.isEmpty()) {
                choices.add(new Step.Let(Map.of(), steps, Expression.of("step == " + index), Location.UNKNOWN));
            }
        }
        Step chosen = new Step.Let(Map.of("step", maker.expression(order)), choices, null, Location.UNKNOWN);
        return maker.withNames(
                List.of(new Step.Repeat(
                        maker.expression(calls), Coordinates.counter(0), List.of(chosen), null, Location.UNKNOWN)),
                names.definitions());
    }

    /** The steps inside a {@code let} of those of some names that have been used. Each name may use those before it. */
    public List<Step> withNames(List<Step> steps, Map<String, String> names) {
        List<Map.Entry<String, String>> definitions = new ArrayList<>(names.entrySet());
        for (int i = definitions.size() - 1; i >= 0; i--) {
            if (used.contains(definitions.get(i).getKey())) {
                expression(definitions.get(i).getValue());
            }
        }
        Map<String, Expression> values = new LinkedHashMap<>();
        definitions.stream()
                .filter(each -> used.contains(each.getKey()))
                .forEach(each -> values.put(each.getKey(), Expression.of(each.getValue())));
        used.removeAll(names.keySet());
        return values.isEmpty() ? steps : List.of(new Step.Let(values, steps, null, Location.UNKNOWN));
    }

    private List<Step> sequence(List<TreeNode> nodes, Set<RankOfRun> places, String outerPhase) {
        List<Step> steps = new ArrayList<>();
        List<Step> inPhase = steps;
        String phase = outerPhase;
        for (TreeNode node :
                nodes.stream().filter(each -> !each.visitors().isEmpty()).toList()) {
            if (!node.call().phase().equals(phase)) {
                phase = node.call().phase();
                inPhase = phase.equals(outerPhase) ? steps : new ArrayList<>();
                if (!phase.equals(outerPhase)) {
                    steps.add(new Step.Phase(phase, inPhase, null, Location.UNKNOWN));
                }
            }
            compute(node, node.before, () -> when(node.before.time().places(), places), inPhase);
            if (node.isLoop()) {
                inPhase.addAll(loop(node, when(node.places(), places)));
            } else if (!node.call().isPause()) {
                Expression when = when(node.places(), places);
                List<Step> expansion = describer.expansion(node, this);
                inPhase.addAll(
                        expansion == null
                                ? List.of(action(node, when))
                                : when == null
                                        ? expansion
                                        : List.of(new Step.Let(Map.of(), expansion, when, Location.UNKNOWN)));
            }
        }
        return steps;
    }

    private List<Step> loop(TreeNode node, @Nullable Expression when) {
        String counter = Coordinates.counter(node.loops.size());
        Expression count = expression(describer.count(node));
        used.remove(counter);
        List<Step> steps = new ArrayList<>();
        compute(
                node,
                node.between,
                () -> {
                    Expression some = when(node.between.time().places(), node.places());
                    return expression(counter + " > 0" + (some == null ? "" : " and (" + some.text() + ")"));
                },
                steps);
        steps.addAll(sequence(node.body, node.places(), node.call().phase()));
        if (steps.isEmpty() || (count.text().equals("1") && when == null && !used.contains(counter))) {
            return steps;
        }
        return List.of(new Step.Repeat(count, used.contains(counter) ? counter : null, steps, when, Location.UNKNOWN));
    }

    private void compute(TreeNode node, TreeNode.Gap gap, Supplier<@Nullable Expression> when, List<Step> steps) {
        if (!describer.keepsComputing()) {
            return;
        }
        Map<Field, Expression> fields = new EnumMap<>(Field.class);
        if (!gap.time().isZero()) {
            fields.put(
                    gap.flop().isZero() ? Field.COMPUTE : Field.TIME, expression(describer.measured(node, gap.time())));
        }
        if (!gap.flop().isZero()) {
            fields.put(
                    gap.time().isZero() ? Field.COMPUTE : Field.FLOP, expression(describer.measured(node, gap.flop())));
        }
        if (!fields.isEmpty()) {
            steps.add(new Step.Action(
                    Verb.of(OpKind.COMPUTE, Collective.BARRIER), fields, Map.of(), when.get(), Location.UNKNOWN));
        }
    }

    /** The step of a call that has no measured times of its own. {@code numbers} gives each number with its unit. */
    public Step action(Call call, Function<Field, String> numbers, @Nullable Expression when) {
        return new Step.Action(call.verb(), fields(call, numbers), Map.of(), when, Location.UNKNOWN);
    }

    private Map<Field, Expression> fields(Call call, Function<Field, String> numbers) {
        Map<Field, Expression> fields = new EnumMap<>(Field.class);
        call.arguments().forEach((field, argument) -> {
            String text = argument instanceof Argument.Word word ? word.text() : numbers.apply(field);
            boolean needed = field == Field.FLOP && call.verb().kind() == OpKind.KERNEL;
            Binding binding = field.binding();
            if (needed || !text.equals(binding == null ? DEFAULTS.get(field) : binding.text(binding.otherwise()))) {
                fields.put(field, expression(text));
            }
        });
        if (Objects.equals(fields.get(Field.RECV_TAG), fields.getOrDefault(Field.TAG, Expression.of(0)))) {
            fields.remove(Field.RECV_TAG);
        }
        return fields;
    }

    private Step action(TreeNode node, @Nullable Expression when) {
        Call call = node.call();
        Map<Field, Expression> fields = fields(call, field -> numbers(node, field));
        fields.computeIfPresent(Field.DISPATCH, (field, mark) -> expression(describer.measured(node, node.dispatch)));
        if (call.timed()) {
            fields.put(Field.TIME, expression(describer.measured(node, node.duration)));
        }
        return new Step.Action(call.verb(), fields, Map.of(), when, Location.UNKNOWN);
    }

    private String numbers(TreeNode node, Field field) {
        String formula = describer.number(node, field);
        if (formula == null) {
            return describer.sizes(node, field);
        }
        String text = Formula.quantity(formula, field.range().dimension);
        // Such a size must name peer, or it would be taken for a slip.
        boolean everyBlock = field == Field.SIZE
                && node.call().verb().hasSizePerRank()
                && node.call().verb().collective() != Collective.GATHERV
                && node.call().verb().collective() != Collective.ALLTOALLV;
        return everyBlock && !formula.matches("[0-9.]+") ? text + " * (peer >= 0)" : text;
    }

    private @Nullable Expression when(Set<RankOfRun> chosen, Set<RankOfRun> all) {
        String condition = chosen.size() == all.size() ? "" : describer.condition(chosen, all);
        return condition.isEmpty() ? null : expression(condition);
    }

    /** Takes note of the names that it uses. */
    public Expression expression(String text) {
        NAME.matcher(text).results().forEach(name -> used.add(name.group()));
        return Expression.of(text);
    }
}
