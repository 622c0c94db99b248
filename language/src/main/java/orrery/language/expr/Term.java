package orrery.language.expr;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A checked numeric expression in base units, over numbered variables. Terms that compute alike are equal. */
public final class Term {
    private static final Term[] NO_OPERANDS = {};
    private static final double[] NO_TABLE = {};

    final Operator operator;
    final Term[] operands;
    final double value;
    final int variable;
    final double[] table;
    private final boolean random;
    private final int hash;

    private Term(Operator operator, Term[] operands, double value, int variable, double[] table) {
        this.operator = operator;
        this.operands = operands;
        this.value = value;
        this.variable = variable;
        this.table = table;
        boolean draws = operator.isRandom();
        for (Term operand : operands) {
            draws |= operand.random;
        }
        random = draws;
        hash = Objects.hash(operator.name(), Arrays.hashCode(operands), value, variable, table.length);
    }

    public static Term constant(double value) {
        return new Term(Operator.CONSTANT, NO_OPERANDS, value, -1, NO_TABLE);
    }

    public static Term variable(int number) {
        return new Term(Operator.VARIABLE, NO_OPERANDS, 0, number, NO_TABLE);
    }

    /** Applies an operator, and folds the result if it is known. One that fails stays, since it may never be needed. */
    public static Term of(Operator operator, Term... operands) {
        return new Term(operator, operands, 0, -1, NO_TABLE).folded();
    }

    /** An entry of a table that nobody changes afterwards. */
    public static Term lookup(double[] table, Term index) {
        return new Term(Operator.LOOKUP, new Term[] {index}, 0, -1, table).folded();
    }

    private Term folded() {
        if (operands[0].isConstant()) {
            boolean holds = operands[0].value != 0;
            if (operator == Operator.IF) {
                return operands[holds ? 1 : 2];
            }
            if (operator == (holds ? Operator.OR : Operator.AND)) {
                return constant(holds ? 1 : 0);
            }
        }
        for (Term operand : operands) {
            if (!operand.isConstant()) {
                return this;
            }
        }
        double result = random ? Double.NaN : new Evaluator(NO_TABLE, null).evaluate(this);
        return Double.isFinite(result) ? constant(result) : this;
    }

    public boolean isConstant() {
        return operator == Operator.CONSTANT;
    }

    public boolean isVariable() {
        return operator == Operator.VARIABLE;
    }

    /** Whether evaluating it draws a random number. */
    public boolean isRandom() {
        return random;
    }

    /** The value of a constant. */
    public double value() {
        return value;
    }

    /** The number of a variable, or -1. */
    public int variableNumber() {
        return variable;
    }

    public List<Term> operands() {
        return List.of(operands);
    }

    /** The same operation on changed operands. */
    public Term map(UnaryOperator<Term> change) {
        if (operands.length == 0) {
            return this;
        }
        Term[] changed = new Term[operands.length];
        for (int i = 0; i < changed.length; i++) {
            changed[i] = change.apply(operands[i]);
        }
        return new Term(operator, changed, value, variable, table);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Term term
                && hash == term.hash
                && operator == term.operator
                && Double.compare(value, term.value) == 0
                && variable == term.variable
                && Arrays.equals(operands, term.operands)
                && Arrays.equals(table, term.table);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** Whether it is at most two sums or products, which take about as long as reading their result from memory. */
    public boolean isCheap() {
        return isCheap(2);
    }

    private boolean isCheap(int most) {
        if (isConstant() || isVariable()) {
            return true;
        }
        if (most == 0
                || !(operator == Operator.ADD || operator == Operator.SUBTRACT || operator == Operator.MULTIPLY)) {
            return false;
        }
        Term left = operands().get(0);
        Term right = operands().get(1);
        return (left.isCheap(0) && right.isCheap(most - 1)) || (right.isCheap(0) && left.isCheap(most - 1));
    }
}
