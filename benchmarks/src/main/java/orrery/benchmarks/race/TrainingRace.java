package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** What one training step on 16,384 GPUs costs, against the smallest run there is. */
final class TrainingRace {
    private static final int RUNS = 3;

    private TrainingRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Scoreboard.table(
                "One training step on 16,384 GPUs",
                "Adapters of a node",
                "CPU, s",
                "`run ping-pong.yaml`, s",
                "Ratio",
                "MiB");
        List<String> smallest = track.orrery("run", track.root.resolve("cli/src/test/resources/cases/ping-pong.yaml"));
        // With fewer adapters than cards a whole node of each stage is simulated, and otherwise one card.
        for (int adapters : new int[] {8, 4}) {
            Path scenario = track.write("training.yaml", """
                    parameters: {layers: 128, hidden: 25600, heads: 160, sequence: 2048, global_batch: 4096, tp: 8, pp: 64, dp: 32}
                    cluster: {preset: hgx-a100, nodes: 2048, node: {nics: ADAPTERS}}
                    workload: {model: transformer}
                    """.replace("ADAPTERS", Integer.toString(adapters)));
            List<ProcessRun> timings = track.alternate(track.orrery("run", scenario), RUNS, smallest, RUNS);
            ProcessRun large = timings.get(0);
            double small = timings.get(1).cpuSeconds();
            Scoreboard.row(
                    "%d | %.2f | %.2f | %.1f | %.0f",
                    adapters, large.cpuSeconds(), small, large.cpuSeconds() / small, large.mebibytes());
        }
    }
}
