package orrery.language.expr;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What each operator that draws nothing computes, as a method with the operator's name. A failure gives NaN, which spreads
 * to whatever needs that value. Skeletons that are translated to bytecode call these methods too.
 */
public final class Arithmetic {
    private static final double FAILS = Double.NaN;

    private Arithmetic() {}

    /** The name of a term's method here; null for a constant, a variable, a table or a draw. */
    public static @Nullable String methodOf(Term term) {
        return switch (term.operator) {
            case CONSTANT, VARIABLE, LOOKUP -> null;
            case IF -> "choose";
            case AT_MOST -> "atMost";
            case AT_LEAST -> "atLeast";
            default -> term.operator.isRandom() ? null : term.operator.name().toLowerCase(Locale.ROOT);
        };
    }

    public static double bounded(double length, double index) {
        return isIndex(index, length) ? index : FAILS;
    }

    public static double negate(double a) {
        return 0 - a;
    }

    public static double add(double a, double b) {
        return a + b;
    }

    public static double subtract(double a, double b) {
        return a - b;
    }

    public static double multiply(double a, double b) {
        return a * b;
    }

    public static double divide(double a, double b) {
        return b == 0 ? FAILS : a / b;
    }

    public static double quotient(double a, double b) {
        return floor(divide(a, b));
    }

    public static double modulo(double a, double divisor) {
        double b = Math.abs(divisor);
        if (isIndex(a, Evaluator.LARGEST_WHOLE) && b >= 1 && isIndex(b, Evaluator.LARGEST_WHOLE)) {
            return (double) ((long) a % (long) b);
        }
        return a - b * quotient(a, b) <= 0 ? 0 : a - b * Math.floor(divide(a, b));
    }

    public static double less(double a, double b) {
        return a < b ? 1 : a >= b ? 0 : FAILS;
    }

    public static double atMost(double a, double b) {
        return a <= b ? 1 : a > b ? 0 : FAILS;
    }

    public static double greater(double a, double b) {
        return less(b, a);
    }

    public static double atLeast(double a, double b) {
        return atMost(b, a);
    }

    public static double equal(double a, double b) {
        return a == b ? 1 : a < b || a > b ? 0 : FAILS;
    }

    public static double unequal(double a, double b) {
        return 1 - equal(a, b);
    }

    public static double and(double a, double b) {
        return choose(a, choose(b, 1, 0), 0);
    }

    public static double or(double a, double b) {
        return choose(a, 1, choose(b, 1, 0));
    }

    public static double not(double a) {
        return choose(a, 0, 1);
    }

    public static double choose(double condition, double then, double otherwise) {
        return condition == 0 ? otherwise : Double.isNaN(condition) ? FAILS : then;
    }

    public static double min(double a, double b) {
        return Math.min(a, b);
    }

    public static double max(double a, double b) {
        return Math.max(a, b);
    }

    public static double floor(double a) {
        return Math.floor(Evaluator.snap(a));
    }

    public static double ceil(double a) {
        return Math.ceil(Evaluator.snap(a));
    }

    public static double round(double a) {
        return floor(a + 0.5);
    }

    public static double abs(double a) {
        return Math.abs(a);
    }

    public static double sqrt(double a) {
        return Math.sqrt(a);
    }

    public static double log2(double a) {
        return a > 0 ? Evaluator.snap(StrictMath.log(a) / StrictMath.log(2)) : FAILS;
    }

    public static double pow(double a, double b) {
        return Double.isNaN(a) ? FAILS : StrictMath.pow(a, b);
    }

    public static double xor(double a, double b) {
        return isIndex(a, Evaluator.LARGEST_WHOLE) && isIndex(b, Evaluator.LARGEST_WHOLE)
                ? (double) ((long) a ^ (long) b)
                : FAILS;
    }

    static boolean isIndex(double x, double length) {
        return x >= 0 && x < length && x == Math.rint(x);
    }
}
