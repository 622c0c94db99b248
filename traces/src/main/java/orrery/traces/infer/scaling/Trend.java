package orrery.traces.infer.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The law of one time over the runs: a fixed part or a halo's, and a multiple of at most one term. The simplest kind of law that the
 * noise allows is taken, and within that kind the law that best predicts each run from the others.
 *
 * @param rivals the laws of its kind that the runs allow, itself among them; all have a halo, or none
 * @param tilted those laws again, with the smallest and the largest run moved against each other by the noise;
 *     and unless the law is exact, those that differ from it only in what stands beside its term
 */
record Trend(Law law, List<Law> rivals, List<Law> tilted) {
    /** A law is allowed if it misses the runs by no more than so many times the noise. */
    private static final double ALLOWED = 1.5;

    /** A law that misses by more is wrong rather than noisy, and tilting the runs further would say nothing. */
    private static final double MOST_SCATTER = 0.25;

    /** What rounding leaves of the noise in times that were made up. */
    static final double ROUNDING = 1e-4;

    /**
     * A function of the run. The target's index is {@link #TARGET}.
     *
     * @param halo what the law's other part is a multiple of; null if that part is fixed
     */
    record Term(
            String name,
            Scaling kind,
            IntToDoubleFunction at,
            @Nullable IntToDoubleFunction halo) {
        static final int TARGET = -1;
        static final Term NONE = new Term("constant", Scaling.WEAK, run -> 0);

        Term(String name, Scaling kind, IntToDoubleFunction at) {
            this(name, kind, at, null);
        }

        Term withHalo(IntToDoubleFunction faces) {
            return new Term(name + " with a halo", kind, at, faces);
        }

        double beside(int run) {
            return halo == null ? 1 : halo.applyAsDouble(run);
        }
    }

    record Point(int run, int ranks, double value) {}

    record Law(Term term, double base, double factor) {
        double at(int run) {
            return Math.max(0, rest(run) + factor * term.at.applyAsDouble(run));
        }

        /**
         * Whether it is mostly a halo that is no term of its kind. It is then a surface's law rather than a share's, and
         * is left until nothing simpler fits.
         */
        boolean leaves(List<Term> kind, int run) {
            return term.halo != null
                    && 2 * rest(run) > at(run)
                    && kind.stream().noneMatch(other -> other.at.equals(term.halo));
        }

        /** The part that does not follow the term. */
        double rest(int run) {
            return base * term.beside(run);
        }
    }

    /**
     * @param points those with a time above 0, the smallest run first
     * @param kinds the terms in groups, the simplest first
     * @param noise the relative error of a point
     */
    static Trend of(List<Point> points, List<List<Term>> kinds, double noise) {
        List<Law> rivals = List.of();
        for (List<Term> kind : kinds) {
            if (rivals.isEmpty()) {
                rivals = allowed(points, kind, ALLOWED * noise).stream()
                        .filter(law -> !law.leaves(kind, points.get(0).run))
                        .toList();
            }
        }
        double scatter = noise;
        if (rivals.isEmpty()) {
            // The runs are noisier than their rounds let on, so the best fit sets the scale.
            double best = kinds.stream()
                    .flatMap(List::stream)
                    .mapToDouble(term -> miss(fit(term, points), points))
                    .min()
                    .orElseThrow();
            scatter = Math.min(best, MOST_SCATTER);
            for (List<Term> kind : kinds) {
                rivals = rivals.isEmpty() ? allowed(points, kind, ALLOWED * best) : rivals;
            }
        }
        rivals = withoutNeedlessParts(rivals, points, ALLOWED * scatter);
        Law law = Collections.min(rivals, Comparator.comparingDouble(each -> crossValidated(each.term, points)));
        List<Law> tilted = new ArrayList<>(rivals);
        if (points.size() < 3 || miss(law, points) > ROUNDING) {
            kinds.stream()
                    .flatMap(List::stream)
                    .filter(term -> term.at.equals(law.term.at))
                    .forEach(term -> tilted.add(fit(term, points)));
        }
        for (Law rival : rivals) {
            tilted.add(fit(rival.term, tilt(points, scatter, rival.term)));
            tilted.add(fit(rival.term, tilt(points, -scatter, rival.term)));
        }
        // No affordable run tells a small halo from a small fixed part, so that doubt widens the interval and refuses
        // nothing.
        return new Trend(
                law,
                rivals.stream()
                        .filter(rival -> (rival.term.halo == null) == (law.term.halo == null))
                        .toList(),
                tilted);
    }

    /**
     * A share that falls too fast can be bent to a few runs by a large fixed part. It is no rival to one that fits them
     * with none.
     */
    private static List<Law> withoutNeedlessParts(List<Law> laws, List<Point> points, double most) {
        List<Law> plain = laws.stream()
                .filter(law -> law.term.kind == Scaling.STRONG && miss(multiple(law.term, points), points) <= most)
                .toList();
        return plain.isEmpty() ? laws : plain;
    }

    private static List<Law> allowed(List<Point> points, List<Term> kind, double most) {
        return kind.stream()
                .map(term -> fit(term, points))
                .filter(law -> miss(law, points) <= most)
                .toList();
    }

    private static List<Point> tilt(List<Point> points, double by, Term term) {
        int last = points.size() - 1;
        return IntStream.rangeClosed(0, last)
                .mapToObj(at -> {
                    double share = term.kind == Scaling.WEAK || last == 0 ? 1 : (2.0 * at - last) / last;
                    return new Point(
                            points.get(at).run, points.get(at).ranks, points.get(at).value * Math.exp(by * share));
                })
                .toList();
    }

    /** The root mean square of the relative errors, over the points that the law's free numbers leave. */
    private static double miss(Law law, List<Point> points) {
        int free = (law.base != 0 ? 1 : 0) + (law.factor != 0 ? 1 : 0);
        return Math.sqrt(
                points.stream().mapToDouble(point -> squaredError(law, point)).sum()
                        / Math.max(1, points.size() - free));
    }

    private static double squaredError(Law law, Point point) {
        return Math.pow(law.at(point.run) / point.value - 1, 2);
    }

    /** Two runs can't be held out from a law of two numbers, so there the law with the least fixed part counts as best. */
    private static double crossValidated(Term term, List<Point> points) {
        return points.size() < 3
                ? Math.abs(fit(term, points).rest(points.get(0).run))
                : points.stream()
                        .mapToDouble(left -> squaredError(
                                fit(
                                        term,
                                        points.stream()
                                                .filter(point -> !point.equals(left))
                                                .toList()),
                                left))
                        .sum();
    }

    /** The term's best multiple, with nothing beside it. */
    private static Law multiple(Term term, List<Point> points) {
        double[] ratios = points.stream()
                .mapToDouble(point -> term.at.applyAsDouble(point.run) / point.value)
                .toArray();
        return new Law(
                term,
                0,
                Arrays.stream(ratios).sum()
                        / Arrays.stream(ratios).map(ratio -> ratio * ratio).sum());
    }

    /** Least squares, by relative error. Only growth may start from a negative fixed part, as in {@code ranks - 1}. */
    private static Law fit(Term term, List<Point> points) {
        double uu = 0;
        double uv = 0;
        double vv = 0;
        double u = 0;
        double v = 0;
        for (Point point : points) {
            double one = term.beside(point.run) / point.value;
            double own = term.at.applyAsDouble(point.run) / point.value;
            uu += one * one;
            uv += one * own;
            vv += own * own;
            u += one;
            v += own;
        }
        Law constant = new Law(
                term,
                points.stream()
                        .mapToDouble(point -> point.value / term.beside(point.run))
                        .average()
                        .orElseThrow(),
                0);
        double determinant = uu * vv - uv * uv;
        double fixed = (u * vv - v * uv) / determinant;
        double factor = (v * uu - u * uv) / determinant;
        if (vv == 0) {
            return constant;
        }
        if (determinant <= 1e-9 * uu * vv || (fixed < 0 && term.kind != Scaling.GROWING)) {
            return multiple(term, points);
        }
        return factor < 0 ? constant : new Law(term, fixed, factor);
    }
}
