package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import orrery.benchmarks.track.Fabric;
import orrery.benchmarks.track.Pattern;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** Both simulators replay the same time-independent trace, with contention on the links. */
final class SimGridRace {
    private static final List<String> BEST_SETTINGS = List.of(
            "-no-privatize",
            "--cfg=network/model:CM02",
            "--cfg=network/crosstraffic:0",
            "--cfg=network/TCP-gamma:1e18",
            "--cfg=smpi/send-is-detached-thresh:0",
            "--cfg=smpi/allreduce:rdb",
            "--cfg=smpi/alltoall:ring");

    /** {@code operations} keeps SimGrid busy for about a minute. */
    private record Heat(Pattern pattern, Fabric fabric, int ranks, double operations) {}

    private static final List<Heat> HEATS = List.of(
            new Heat(Pattern.WAVEFRONT, Fabric.STAR, 4096, 8e6),
            new Heat(Pattern.WAVEFRONT, Fabric.FAT_TREE, 512, 12e6),
            new Heat(Pattern.HALO, Fabric.STAR, 512, 8e6),
            new Heat(Pattern.HALO, Fabric.FAT_TREE, 4096, 4e6),
            new Heat(Pattern.ALLTOALL, Fabric.STAR, 1024, 6e6),
            new Heat(Pattern.ALLTOALL, Fabric.FAT_TREE, 512, 8e6));

    private SimGridRace() {}

    static void run(Track track, List<Pattern> patterns) throws IOException, InterruptedException {
        Scoreboard.table(
                "Replay with link contention, against SimGrid",
                "Pattern",
                "Network",
                "Ranks",
                "Million ops",
                "SimGrid, s",
                "Orrery, s",
                "Times faster",
                "Predictions differ by");
        for (Heat heat : HEATS) {
            if (!patterns.contains(heat.pattern)) {
                continue;
            }
            int iterations = heat.pattern.iterationsFor(heat.operations * track.length, heat.ranks);

            track.once(track.orrery(
                    "trace", "export", track.skeleton(heat.pattern, heat.ranks, iterations), "--to", "ti", "-o", "ti"));

            List<ProcessRun> timings =
                    track.sideBySide(track.run(Path.of("ti/trace.txt"), heat.fabric, heat.ranks), smpirun(track, heat));
            ProcessRun ours = timings.get(0);
            ProcessRun theirs = timings.get(1);
            Scoreboard.row(
                    "%s | %s | %,d | %.1f | %.1f | %.2f | %.1f | %.3f%%",
                    heat.pattern.label(),
                    heat.fabric.label,
                    heat.ranks,
                    ours.field("operations") / 1e6,
                    theirs.seconds(),
                    ours.seconds(),
                    theirs.seconds() / ours.seconds(),
                    100 * Math.abs(ours.field("time_s") / theirs.number("Simulation time ([.\\d]+)") - 1));
            track.clear();
        }
    }

    /** SimGrid resolves the index's paths against the working directory. */
    private static List<String> smpirun(Track track, Heat heat) throws IOException {
        track.write("platform.xml", heat.fabric.platform(heat.ranks));
        track.write(
                "hosts.txt",
                IntStream.range(0, heat.ranks)
                        .mapToObj(node -> "n" + node + "\n")
                        .collect(Collectors.joining()));
        List<String> command = new ArrayList<>(List.of(
                "env",
                "-C",
                "ti",
                "smpirun",
                "-np",
                Integer.toString(heat.ranks),
                "-platform",
                "../platform.xml",
                "-hostfile",
                "../hosts.txt",
                "-replay",
                "trace.txt"));
        command.addAll(BEST_SETTINGS);
        return command;
    }
}
