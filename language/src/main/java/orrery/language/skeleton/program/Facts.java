package orrery.language.skeleton.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.units.Dimension;
import orrery.language.expr.Evaluator;
import orrery.language.expr.Expression;
import orrery.language.expr.Parameters;
import orrery.language.expr.Scope;
import orrery.language.expr.Term;
import orrery.language.expr.Value;
import orrery.language.ops.JobLayout;
import orrery.language.skeleton.spec.FieldRange;

/** The names whose value depends only on the rank. Each is a variable, numbered in order, on top of the parameters. */
public final class Facts implements Scope {
    /** The first variables, which the layout gives. */
    private static final int BUILT_IN = 4;

    public final Parameters parameters;
    public final int ranks;
    private final int threads;
    private final List<String> names = new ArrayList<>();
    private final List<IntToDoubleFunction> values = new ArrayList<>();

    /** What the workload's own {@code let} has named. */
    private final Map<String, Value> named = new LinkedHashMap<>();

    private final Map<Integer, Term> definitions = new HashMap<>();
    private final Map<String, InputException> wrong = new HashMap<>();

    private boolean namesNodes;

    Facts(Parameters parameters, JobLayout layout) {
        this.parameters = parameters;
        ranks = layout.ranks();
        threads = layout.threadsPerRank();
        add("rank", rank -> rank);
        add("node", layout::node);
        add("local_rank", layout::localRank);
        add("has_gpu", rank -> layout.hasGpu(rank) ? 1 : 0);
    }

    /** Returns the new variable's number. */
    int add(String name, IntToDoubleFunction value) {
        names.add(name);
        values.add(value);
        return names.size() - 1;
    }

    /** Gives a value a name. One that differs from rank to rank becomes a variable, which is worked out once for each rank. */
    void define(String name, Expression source) {
        Parameters.requireName(name, source.location());
        if (defines(name) || parameters.names().contains(name)) {
            throw new InputException(
                    source.location(), "'" + name + "' is a parameter or a built-in name", "Choose another.");
        }
        try {
            named.put(name, settled(source.check(this), source));
        } catch (InputException e) {
            // Each use repeats this mistake, and so adds no other.
            wrong.put(name, e);
            throw e;
        }
    }

    private Value settled(Value value, Expression source) {
        if (value instanceof Value.Sequence sequence) {
            return new Value.Sequence(
                    sequence.items().stream().map(item -> settled(item, source)).toList());
        }
        if (!(value instanceof Value.Quantity quantity) || quantity.term().isConstant()) {
            return value;
        }
        Term term = quantity.term();
        refuseRandom("a value of the workload's let", source, term);
        double[][] ofRanks = {null};
        int variable = add("", rank -> {
            if (ofRanks[0] == null) {
                ofRanks[0] = IntStream.range(0, ranks)
                        .mapToDouble(each -> evaluatorOf(term, each).evaluate(term))
                        .toArray();
            }
            return ofRanks[0][rank];
        });
        definitions.put(variable, term);
        return new Value.Quantity(Term.variable(variable), quantity.dimension());
    }

    /** The term that gives a variable its value, if the workload's {@code let} has made it. */
    @Nullable
    Term definition(int variable) {
        return definitions.get(variable);
    }

    /** Whether an expression so far has used a rank's node, or its place there. */
    public boolean namesNodes() {
        return namesNodes;
    }

    public int size() {
        return names.size();
    }

    public double value(int variable, int rank) {
        return values.get(variable).applyAsDouble(rank);
    }

    /** Whether the workload gives this name a meaning of its own, which hides a parameter's. */
    public boolean defines(String name) {
        return name.equals("ranks") || names.contains(name);
    }

    /** Whether it is among {@link #names}. */
    public boolean knows(String name) {
        return defines(name)
                || name.equals("threads_per_rank")
                || named.containsKey(name)
                || parameters.names().contains(name);
    }

    @Override
    public @Nullable Value find(String name) {
        if (wrong.containsKey(name)) {
            throw wrong.get(name);
        } else if (named.containsKey(name)) {
            return named.get(name);
        }
        int variable = name.isEmpty() ? -1 : names.indexOf(name);
        if (variable >= 0) {
            namesNodes |= name.equals("node") || name.equals("local_rank");
            return new Value.Quantity(Term.variable(variable), Dimension.NONE);
        }
        Value value = name.equals("ranks") ? Value.of(ranks) : parameters.find(name);
        return value == null && name.equals("threads_per_rank") ? Value.of(threads) : value;
    }

    @Override
    public Collection<String> names() {
        List<String> all = new ArrayList<>(names);
        all.addAll(List.of("ranks", "threads_per_rank"));
        all.removeIf(String::isEmpty);
        all.addAll(named.keySet());
        all.addAll(parameters.names());
        return all;
    }

    /** Checks a value of a declaration. */
    Operand operand(String what, Expression source, FieldRange range) {
        return operand(what, source, range, source.check(this));
    }

    Operand operand(String what, Expression source, FieldRange range, Value value) {
        Term term = source.require(value, range.dimension, what);
        refuseRandom(what, source, term);
        return new Operand(what, source, range, term);
    }

    private static void refuseRandom(String what, Expression source, Term term) {
        if (term.isRandom()) {
            throw new InputException(
                    source.location(),
                    what + " can't be drawn at random here",
                    "Draw it in a parameter, and use that.");
        }
    }

    /** Checks a value that is the same for all ranks. */
    Operand common(String what, Expression source, FieldRange range) {
        Operand operand = operand(what, source, range);
        if (Variables.any(operand.term, variable -> true)) {
            throw new InputException(
                    source.location(),
                    what + " " + source.quoted() + " differs from rank to rank",
                    "Use only parameters and ranks in it.");
        }
        return operand;
    }

    double evaluate(Operand operand, int rank) {
        if (operand.known) {
            return operand.constant;
        }
        Evaluator evaluator = evaluatorOf(operand.term, rank);
        double value = evaluator.evaluate(operand.term);
        return operand.range.holds(value)
                ? value
                : operand.mend(
                        value, operand.term.isConstant() ? "" : " for rank " + rank, () -> explain(operand.term, rank));
    }

    /** Why a term has no value for a rank. The reason may lie in a value of the workload's {@code let} that it uses. */
    private String explain(Term term, int rank) {
        double[] frame = new double[names.size()];
        Arrays.setAll(
                frame,
                variable -> variable < BUILT_IN || definitions.containsKey(variable) ? value(variable, rank) : 0);
        Variables.forEach(term, variable -> frame[variable] = value(variable, rank));
        return new Evaluator(frame, null).explain(term, definitions::get);
    }

    private Evaluator evaluatorOf(Term term, int rank) {
        double[] frame = new double[names.size()];
        Variables.forEach(term, variable -> frame[variable] = value(variable, rank));
        return new Evaluator(frame, null);
    }
}
