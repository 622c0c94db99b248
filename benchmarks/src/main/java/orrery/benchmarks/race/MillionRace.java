package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** Two wavefronts on 1,048,576 ranks, against the same on 1,024 with enough work that Java's start doesn't count. */
final class MillionRace {
    private MillionRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Scoreboard.table(
                "A million ranks",
                "Scenario",
                "Million ops",
                "Time, s",
                "Memory, MiB",
                "Million ops/s",
                "On 1,024 ranks",
                "Ratio");
        race(track, "cli/src/test/resources/cases/wavefront.yaml", "blocks=2500");
        race(
                track,
                "scenarios/papers/sweep3d.yaml",
                "iterations=128",
                "iterations=1",
                "cluster.network={model: loggp, latency: 5 us, per_byte: 1.28 ns}");
    }

    private static void race(Track track, String scenario, String longer, String... settings)
            throws IOException, InterruptedException {
        List<ProcessRun> timings = track.sideBySide(
                command(track, scenario, 1024, Stream.of(settings)),
                command(track, scenario, 32, Stream.concat(Stream.of(settings), Stream.of(longer))));
        ProcessRun million = timings.get(0);
        ProcessRun thousand = timings.get(1);
        Scoreboard.row(
                "`%s` | %.0f | %.1f | %.0f | %.1f | %.1f | %.2f",
                Path.of(scenario).getFileName(),
                million.field("operations") / 1e6,
                million.seconds(),
                million.mebibytes(),
                rate(million),
                rate(thousand),
                rate(million) / rate(thousand));
    }

    private static List<String> command(Track track, String scenario, int side, Stream<String> settings) {
        List<String> command = new ArrayList<>(track.orrery("run", track.root.resolve(scenario), "--format", "json"));
        Stream.concat(Stream.of("px=" + side, "py=" + side), settings)
                .forEach(setting -> command.addAll(List.of("--set", setting)));
        return command;
    }

    private static double rate(ProcessRun timing) {
        return timing.field("operations") / 1e6 / timing.seconds();
    }
}
