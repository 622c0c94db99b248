package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** Patterns whose cost could grow with the square of their size, at one size and at ten times that. */
final class GrowthRace {
    private static final List<String> PATTERNS = List.of("gatherv", "workers", "tags", "waitany");

    private GrowthRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Scoreboard.table(
                "From 16,000 to 160,000", "Pattern", "CPU, s", "Then", "Ratio", "Memory, MiB", "Then", "Ratio");
        for (String pattern : PATTERNS) {
            Path scenario = track.root.resolve("benchmarks/growth/" + pattern + ".yaml");
            List<ProcessRun> runs = track.sideBySide(
                    track.orrery("run", scenario, "--set", "p=16000"),
                    track.orrery("run", scenario, "--set", "p=160000"));
            ProcessRun small = runs.get(0);
            ProcessRun large = runs.get(1);
            Scoreboard.row(
                    "%s | %.2f | %.2f | %.1f | %.0f | %.0f | %.1f",
                    pattern,
                    small.cpuSeconds(),
                    large.cpuSeconds(),
                    large.cpuSeconds() / small.cpuSeconds(),
                    small.mebibytes(),
                    large.mebibytes(),
                    large.mebibytes() / small.mebibytes());
        }
    }
}
