package orrery.language.skeleton;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.units.Dimension;
import orrery.language.expr.Evaluator;
import orrery.language.expr.Expression;
import orrery.language.expr.Parameters;
import orrery.language.expr.Scope;
import orrery.language.expr.Term;
import orrery.language.expr.Value;
import orrery.language.ops.Collective;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.language.skeleton.spec.Step;
import orrery.language.skeleton.spec.Verb;

/** Holds the compiled program equal to a plain walk over the steps, which evaluates each expression where it stands. */
class HoistingTest {
    private static final int RANKS = 5;
    private static final String FAILURE = "fails";

    @Property(seed = "11", tries = 400)
    void aCompiledSkeletonMakesTheOpsOfPlainEvaluationAndFailsOnlyWhereThatDoes(@ForAll long seed) {
        compareTheFirstRanks(seed, RANKS);
    }

    @Property(seed = "12", tries = 20)
    void soDoesOneOnAMillionRanksWhoseCheapTermsAreNotHoisted(@ForAll long seed) {
        compareTheFirstRanks(seed, 1_000_000);
    }

    private static void compareTheFirstRanks(long seed, int ranks) {
        Random random = new Random(seed);
        List<Step> steps = new Generator(random).steps(List.of("rank", "ranks", "node"), 4);
        List<List<String>> compiled = interleaved(steps, ranks, random);
        for (int rank = 0; rank < RANKS; rank++) {
            List<String> plain = new ArrayList<>();
            if (!walk(steps, Map.of("rank", (double) rank, "ranks", (double) ranks, "node", (double) rank), plain)) {
                plain.add(FAILURE);
            }
            assertThat(compiled.get(rank)).as("%s", steps).isEqualTo(plain);
        }
    }

    private static List<List<String>> interleaved(List<Step> steps, int ranks, Random random) {
        OpStream stream = new Skeleton(SkeletonSpec.of(steps), Parameters.NONE, OptionalInt.empty())
                .open(JobLayout.standalone(ranks));
        List<List<String>> ops = new ArrayList<>();
        List<Integer> running = new ArrayList<>();
        for (int rank = 0; rank < RANKS; rank++) {
            ops.add(new ArrayList<>());
            running.add(rank);
        }
        Op op = new Op();
        while (!running.isEmpty()) {
            Integer rank = running.get(random.nextInt(running.size()));
            try {
                if (stream.next(rank, op)) {
                    ops.get(rank).add(op.line + ":" + op.peer + ":" + op.bytes);
                    continue;
                }
            } catch (InputException e) {
                ops.get(rank).add(FAILURE);
            }
            running.remove(rank);
        }
        return ops;
    }

    /** Returns false at a value that fails. */
    private static boolean walk(List<Step> steps, Map<String, Double> names, List<String> ops) {
        for (Step step : steps) {
            double when = step.when() == null ? 1 : evaluate(step.when(), names);
            if (Double.isNaN(when) || (when != 0 && !take(step, new HashMap<>(names), ops))) {
                return false;
            }
        }
        return true;
    }

    private static boolean take(Step step, Map<String, Double> names, List<String> ops) {
        if (step instanceof Step.Action action) {
            double to = evaluate(action.fields().get(Field.TO), names);
            double size = evaluate(action.fields().get(Field.SIZE), names);
            return !Double.isNaN(to + size) && ops.add(step.location().line() + ":" + (int) to + ":" + (long) size);
        }
        if (step instanceof Step.Let let) {
            let.values().forEach((name, value) -> names.put(name, evaluate(value, names)));
            return walk(let.steps(), names, ops);
        }
        Step.Repeat repeat = (Step.Repeat) step;
        double count = evaluate(repeat.count(), names);
        for (int i = 0; i < count; i++) {
            names.put(repeat.as(), (double) i);
            if (!walk(repeat.steps(), names, ops)) {
                return false;
            }
        }
        return !Double.isNaN(count);
    }

    /** Every name is a variable here, so nothing that depends on one is folded. */
    private static double evaluate(Expression expression, Map<String, Double> values) {
        List<String> names = List.copyOf(values.keySet());
        Value value = expression.check(new Scope() {
            @Override
            public Value find(String name) {
                return new Value.Quantity(Term.variable(names.indexOf(name)), Dimension.NONE);
            }

            @Override
            public Collection<String> names() {
                return names;
            }
        });
        return new Evaluator(names.stream().mapToDouble(values::get).toArray(), null)
                .evaluate(((Value.Quantity) value).term());
    }

    private static final class Generator {
        private final Random random;
        private int line;

        Generator(Random random) {
            this.random = random;
        }

        List<Step> steps(List<String> names, int depth) {
            return IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(i -> step(names, depth))
                    .toList();
        }

        private Step step(List<String> names, int depth) {
            Expression when = random.nextBoolean() ? null : Expression.of(number(names, 2));
            Location location = new Location("a.yaml", ++line);
            String name = "v" + random.nextInt(4);
            List<String> more = Stream.concat(names.stream(), Stream.of(name)).toList();
            return switch (depth == 0 ? 0 : random.nextInt(4)) {
                case 0 ->
                    new Step.Action(
                            Verb.of(OpKind.SEND, Collective.BARRIER),
                            Map.of(
                                    Field.TO,
                                    Expression.of(number(names, 2) + " % ranks"),
                                    Field.SIZE,
                                    Expression.of(number(names, 3) + " % 1000 * 1 B")),
                            Map.of(),
                            when,
                            location);
                case 1 ->
                    new Step.Let(Map.of(name, Expression.of(number(names, 2))), steps(more, depth - 1), when, location);
                default ->
                    new Step.Repeat(
                            Expression.of(number(names, 1) + " % 4"), name, steps(more, depth - 1), when, location);
            };
        }

        private String number(List<String> names, int depth) {
            if (depth == 0) {
                return random.nextInt(4) == 0 ? "" + random.nextInt(5) : names.get(random.nextInt(names.size()));
            }
            String a = number(names, random.nextInt(depth));
            String b = number(names, depth - 1);
            return switch (random.nextInt(24)) {
                case 0 -> "(" + a + " // " + b + ")";
                case 1 -> "[3, " + a + ", 1, 2][" + b + " % 5]";
                case 2, 3 -> "if(" + a + " != 0, " + b + " // " + a + ", 1)";
                case 4, 5 -> "max(" + a + ", " + b + ")";
                default ->
                    "(" + a
                            + List.of(" + ", " - ", " * ", " + ", " < ", " and ", " or ")
                                    .get(random.nextInt(7)) + b + ")";
            };
        }
    }
}
