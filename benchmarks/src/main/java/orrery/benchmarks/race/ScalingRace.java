package orrery.benchmarks.race;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import orrery.benchmarks.track.Fabric;
import orrery.benchmarks.track.Pattern;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** Orrery against itself, with more ranks and with more iterations. Runs that are compared by rate do equal work. */
final class ScalingRace {
    private ScalingRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Scoreboard.table(
                "More ranks",
                "Pattern",
                "Network",
                "Ranks",
                "Million ops",
                "Time, s",
                "ns an op",
                "Against the row before",
                "Memory, MiB");
        ranks(track, Pattern.WAVEFRONT, Fabric.LOGGP, 80e6, 1024, 10_240, 102_400);
        ranks(track, Pattern.HALO, Fabric.LOGGP, 60e6, 1024, 10_240, 102_400);
        ranks(track, Pattern.HALO, Fabric.FAT_TREE, 6e6, 1280, 12_800, 131_072);
        Scoreboard.table(
                "Ten times the iterations, on 4,096 ranks",
                "Pattern",
                "Network",
                "Time, s",
                "Then",
                "Ratio",
                "Memory, MiB",
                "Then");
        iterations(track, Pattern.WAVEFRONT, Fabric.LOGGP, 15e6);
        iterations(track, Pattern.HALO, Fabric.FAT_TREE, 1e6);
    }

    private static void ranks(Track track, Pattern pattern, Fabric fabric, double operations, int... counts)
            throws IOException, InterruptedException {
        List<List<String>> commands = new ArrayList<>();
        for (int ranks : counts) {
            commands.add(
                    command(track, pattern, fabric, ranks, pattern.iterationsFor(operations * track.length, ranks)));
        }
        List<ProcessRun> timings = track.inTurn(commands);
        double before = Double.NaN;
        for (int i = 0; i < counts.length; i++) {
            ProcessRun timing = timings.get(i);
            double cost = timing.seconds() * 1e9 / timing.field("operations");
            Scoreboard.row(
                    "%s | %s | %,d | %.0f | %.2f | %.0f | %s | %.0f",
                    pattern.label(),
                    fabric.label,
                    counts[i],
                    timing.field("operations") / 1e6,
                    timing.seconds(),
                    cost,
                    Double.isNaN(before) ? "" : String.format(Locale.ROOT, "%.2f", cost / before),
                    timing.mebibytes());
            before = cost;
        }
    }

    private static void iterations(Track track, Pattern pattern, Fabric fabric, double operations)
            throws IOException, InterruptedException {
        int iterations = pattern.iterationsFor(operations * track.length, 4096);
        List<ProcessRun> timings = track.inTurn(List.of(
                command(track, pattern, fabric, 4096, iterations),
                command(track, pattern, fabric, 4096, 10 * iterations)));
        ProcessRun once = timings.get(0);
        ProcessRun tenfold = timings.get(1);
        Scoreboard.row(
                "%s | %s | %.2f | %.2f | %.1f | %.0f | %.0f",
                pattern.label(),
                fabric.label,
                once.seconds(),
                tenfold.seconds(),
                tenfold.seconds() / once.seconds(),
                once.mebibytes(),
                tenfold.mebibytes());
    }

    private static List<String> command(Track track, Pattern pattern, Fabric fabric, int ranks, int iterations)
            throws IOException {
        return track.run(track.skeleton(pattern, ranks, iterations), fabric, ranks);
    }
}
