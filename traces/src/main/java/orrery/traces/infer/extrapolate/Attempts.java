package orrery.traces.infer.extrapolate;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.levels.Multigrid;
import orrery.traces.infer.runs.Folding;
import orrery.traces.infer.runs.Runs;
import orrery.traces.infer.runs.SharedProgram;

/** Tries the ways to fold the runs on some grids, and remembers the failure that came furthest. */
final class Attempts {
    private final List<Recording> recordings;
    private final @Nullable Multigrid multigrid;
    private final boolean gridIsGuessed;

    private @Nullable InputException refusal;
    private long progress = -1;

    /** With a multigrid, the recordings are those of its outer program. */
    Attempts(List<Recording> recordings, @Nullable Multigrid multigrid, boolean gridIsGuessed) {
        this.multigrid = multigrid;
        this.recordings = recordings;
        this.gridIsGuessed = gridIsGuessed;
    }

    /** The first folding whose laws hold; one that leaves counts open gives way to one that leaves fewer. */
    @Nullable
    Assembly on(GridReading reading, Supplier<ProcessGrid> target) {
        Assembly best = null;
        for (Folding folding : SharedProgram.foldings(recordings)) {
            for (boolean parity : best == null ? List.of(false, true) : List.of(false)) {
                Assembly found = attempt(reading, target, folding, parity);
                best = found != null && (best == null || found.openCounts() < best.openCounts()) ? found : best;
                if (found != null) {
                    break;
                }
            }
            if (best != null && (best.openCounts() == 0 || folding == Folding.VARYING_SITES)) {
                break;
            }
        }
        return best;
    }

    private @Nullable Assembly attempt(
            GridReading reading, Supplier<ProcessGrid> target, Folding folding, boolean parity) {
        List<ProcessGrid> grids = reading.grids();
        boolean merged = false;
        try {
            Runs runs = new Runs(recordings, grids, target.get(), parity);
            List<TreeNode> tree = SharedProgram.of(runs, folding);
            merged = true;
            return new Assembly(
                    runs, tree, multigrid, gridIsGuessed && grids.get(0).axes() > 1);
        } catch (InputException e) {
            // A less likely grid or folding fails for reasons of its own, which would only mislead.
            boolean likely = reading.likely()
                    && !parity
                    && folding.isAsLikelyAs(SharedProgram.foldings(recordings).get(0));
            // A fault that has no line is one of the target, and is found after all the steps.
            long first = e.problems().get(0).location().line();
            long line = first == 0 && merged ? Integer.MAX_VALUE : first;
            long reached = !likely ? 0 : merged ? (1L << Integer.SIZE) + line : line;
            if (reached > progress) {
                refusal = e;
                progress = reached;
            }
            return null;
        }
    }

    InputException refusal() {
        return requireNonNull(refusal);
    }
}
