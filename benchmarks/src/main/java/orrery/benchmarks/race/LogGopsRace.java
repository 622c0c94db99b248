package orrery.benchmarks.race;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import orrery.benchmarks.track.Fabric;
import orrery.benchmarks.track.GoalWriter;
import orrery.benchmarks.track.Pattern;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;
import orrery.core.engine.Time;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.TraceOptions;

/** Orrery runs a skeleton under LogGP, and LogGOPSim the same schedule, compiled beforehand and off the clock. */
final class LogGopsRace {
    /** {@code operations} keeps LogGOPSim busy for about a minute. */
    private record Heat(Pattern pattern, int ranks, double operations) {}

    private static final List<Heat> HEATS = List.of(
            new Heat(Pattern.WAVEFRONT, 1024, 110e6),
            new Heat(Pattern.WAVEFRONT, 65_536, 100e6),
            new Heat(Pattern.HALO, 1024, 75e6),
            new Heat(Pattern.HALO, 65_536, 24e6),
            new Heat(Pattern.ALLTOALL, 1024, 90e6),
            new Heat(Pattern.ALLTOALL, 2048, 76e6));

    private LogGopsRace() {}

    /** {@code programs} is the folder of {@code LogGOPSim} and {@code txt2bin}. */
    static void run(Track track, Path programs, List<Pattern> patterns) throws IOException, InterruptedException {
        Scoreboard.table(
                "Skeletons under LogGP, against LogGOPSim",
                "Pattern",
                "Ranks",
                "Million ops",
                "LogGOPSim, s",
                "Orrery, s",
                "Times faster",
                "LogGOPSim predicts, s",
                "Orrery predicts, s",
                "With `mpich`");
        for (Heat heat : HEATS) {
            if (!patterns.contains(heat.pattern)) {
                continue;
            }
            Path skeleton = track.skeleton(
                    heat.pattern, heat.ranks, heat.pattern.iterationsFor(heat.operations * track.length, heat.ranks));
            try (Writer goal = Files.newBufferedWriter(track.folder.resolve("schedule.goal"))) {
                GoalWriter.write(TraceFormats.read(skeleton, TraceOptions.STRICT), goal);
            }
            track.once(List.of(programs.resolve("txt2bin").toString(), "-i", "schedule.goal", "-o", "schedule.bin"));
            Files.delete(track.folder.resolve("schedule.goal"));
            List<ProcessRun> timings = track.sideBySide(
                    track.run(skeleton, Fabric.LOGGP, heat.ranks),
                    List.of(
                            programs.resolve("LogGOPSim").toString(),
                            "-b",
                            "-f",
                            "schedule.bin",
                            "-L",
                            units(Fabric.LATENCY),
                            "-o",
                            units(Fabric.OVERHEAD),
                            "-g",
                            units(Fabric.GAP),
                            "-G",
                            units(Fabric.PER_BYTE)));
            List<String> asMpich = new ArrayList<>(track.run(skeleton, Fabric.LOGGP, heat.ranks));
            asMpich.addAll(List.of("--set", "mpi.library=mpich"));
            ProcessRun ours = timings.get(0);
            ProcessRun theirs = timings.get(1);
            Scoreboard.row(
                    "%s | %,d | %.0f | %.1f | %.2f | %.1f | %.5f | %.5f | %.5f",
                    heat.pattern.label(),
                    heat.ranks,
                    ours.field("operations") / 1e6,
                    theirs.seconds(),
                    ours.seconds(),
                    theirs.seconds() / ours.seconds(),
                    Time.toSeconds(
                            theirs.number("finishing time at host \\d+: (\\d+)") * GoalWriter.PICOSECONDS_PER_UNIT),
                    ours.field("time_s"),
                    track.once(asMpich).field("time_s"));
            track.clear();
        }
    }

    private static String units(int picoseconds) {
        return Integer.toString(picoseconds / GoalWriter.PICOSECONDS_PER_UNIT);
    }
}
