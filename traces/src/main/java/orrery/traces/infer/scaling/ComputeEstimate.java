package orrery.traces.infer.scaling;

import java.util.List;
import orrery.core.units.Dimension;

/**
 * What the laws of compute times say as a whole. An error is the law's computing over the recorded, less 1.
 *
 * @param computing a mean rank's on the target, in seconds or flop
 * @param low with {@code high}, the least and the most that the runs allow, as factors of {@code computing}
 * @param errors on each run
 * @param heldOut the error on the largest run of laws that were chosen and fitted without it; NaN with only two sizes
 * @param variation the mean distance of a time from what its rank and round lead one to expect, as a part of that
 */
public record ComputeEstimate(
        Scaling scaling,
        double computing,
        Dimension dimension,
        double low,
        double high,
        List<Double> errors,
        double heldOut,
        double variation) {
    /** Times vary by less than this on a quiet machine, unless the program's work does. */
    private static final double STEADY = 0.03;

    /** Whether the times vary as much as those of a disturbed machine. */
    public boolean isUnsteady() {
        return dimension.equals(Dimension.TIME) && variation > STEADY;
    }
}
