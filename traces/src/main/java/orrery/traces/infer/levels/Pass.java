package orrery.traces.infer.levels;

import java.util.List;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.grid.ProcessGrid;
import orrery.traces.infer.grid.RankOfRun;

/**
 * What one rank does in one leg on one level, which is the same in every cycle. It may be nothing.
 *
 * @param place has the level as its only round
 * @param starts the position of its first call in each cycle
 */
record Pass(RankOfRun place, List<Call> calls, List<Integer> starts) {
    static RankOfRun place(int run, ProcessGrid grid, int rank, int level) {
        return new RankOfRun(run, grid, rank, List.of(level));
    }

    int level() {
        return place.round(0);
    }
}
