package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** What one collective on 16,384 GPUs costs, against the smallest run there is. */
final class NcclRace {
    private static final int RUNS = 3;

    private NcclRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Scoreboard.table(
                "One collective of 1 GiB on 16,384 GPUs", "Collective", "CPU, s", "`run ping-pong.yaml`, s", "Ratio");
        List<String> smallest = track.orrery("run", track.root.resolve("cli/src/test/resources/cases/ping-pong.yaml"));
        for (String collective : List.of("allreduce", "allgather", "alltoall")) {
            Path scenario = track.write("nccl.yaml", """
                    cluster:
                      preset: hgx-h100
                      nodes: 2048
                      network: {topology: fat-tree, rails: true, nodes_per_leaf: 32, leaves_per_pod: 32}
                    job: {ranks_per_node: 8}
                    workload: {steps: [gpu_STEP: {size: SIZE}]}
                    """.replace("STEP", collective)
                    .replace("SIZE", collective.equals("allreduce") ? "1 GiB" : "1 GiB / ranks"));
            List<ProcessRun> timings = track.alternate(track.orrery("run", scenario), RUNS, smallest, RUNS);
            double large = timings.get(0).cpuSeconds();
            double small = timings.get(1).cpuSeconds();
            Scoreboard.row("`gpu_%s` | %.2f | %.2f | %.1f", collective, large, small, large / small);
        }
    }
}
