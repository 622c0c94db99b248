package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import orrery.benchmarks.track.Pattern;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;
import orrery.language.ops.Collective;

/** What the default MPI library costs the simulator on full nodes: against the textbook one, and on very many ranks. */
final class LibraryRace {
    private static final int RANKS = 1024;
    private static final String CLUSTER = """
            cluster:
              nodes: COUNT
              node: {cores: WIDTH, shared_memory: {latency: 0.5 us, bandwidth: 8 GB/s}}
              network: {preset: infiniband-hdr}
            """;

    private LibraryRace() {}

    static void againstTextbook(Track track) throws IOException, InterruptedException {
        Scoreboard.table("On 32 nodes of 32 ranks", "Pattern", "Network", "`textbook`, s", "`mpich`, s", "Ratio");
        Path cluster = track.write("full.yaml", CLUSTER.replace("COUNT", "32").replace("WIDTH", "32"));
        for (String model : List.of("flow", "loggp")) {
            String network = "cluster.network.model=" + model;
            for (Pattern pattern : Pattern.values()) {
                Path skeleton = track.skeleton(pattern, RANKS, pattern.iterationsFor(2e7 * track.length, RANKS));
                List<ProcessRun> runs = track.sideBySide(
                        track.orrery(
                                "run", cluster, "--trace", skeleton, "--set", network, "--set", "mpi.library=textbook"),
                        track.orrery("run", cluster, "--trace", skeleton, "--set", network));
                Scoreboard.row(
                        "%s | `%s` | %.2f | %.2f | %.2f",
                        pattern.label(),
                        model,
                        runs.get(0).seconds(),
                        runs.get(1).seconds(),
                        runs.get(1).seconds() / runs.get(0).seconds());
            }
        }
    }

    static void largeCollectives(Track track) throws IOException, InterruptedException {
        Scoreboard.table("One collective of 1 MB on 2,000 nodes of 50 ranks", "Collective", "Time, s", "Memory, MiB");
        for (Collective collective : Collective.values()) {

            String step = collective == Collective.BARRIER ? "barrier" : collective.key() + ": {size: 1 MB}";
            Path scenario = track.write(
                    "large.yaml",
                    CLUSTER.replace("COUNT", "2000").replace("WIDTH", "50")
                            + "job: {ranks_per_node: 50}\nworkload: {steps: [" + step + "]}\n");
            ProcessRun run = track.median(track.orrery("run", scenario));
            Scoreboard.row("`%s` | %.1f | %.0f", collective.key(), run.seconds(), run.mebibytes());
        }
    }
}
