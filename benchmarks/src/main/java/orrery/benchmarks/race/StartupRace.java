package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** What a small scenario costs, alone and as a point of a sweep. */
final class StartupRace {
    private static final int SHORT_RUNS = 11;

    private StartupRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Scoreboard.table("Small scenarios", "Work", "Time, s", "Against", "Time, s", "Ratio");
        single(track, track.root.resolve("cli/src/test/resources/cases/ping-pong.yaml"));
        single(track, track.root.resolve("scenarios/examples/starter.yaml"));
        Path bigDft = track.root.resolve("scenarios/papers/bigdft-node.yaml");
        double run = single(track, bigDft);
        double sweep = track.median(track.orrery(
                        "sweep", bigDft, "--vary", "job.ranks=1..8", "--vary", "orbitals=82..206", "--format", "csv"))
                .seconds();
        Scoreboard.row(
                "`sweep` of 1,000 points of it | %.2f | 20 runs | %.2f | %.2f", sweep, 20 * run, sweep / (20 * run));
    }

    /** Only what {@link BareStart} needs, since Java takes longer to open a larger jar. */
    private static Path bareJar(Track track) throws IOException {
        Path jar = track.folder.resolve("bare.jar");
        try (ZipFile all = new ZipFile(System.getProperty("java.class.path"));
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (ZipEntry entry : Collections.list(all.entries())) {
                if (entry.getName().matches("(picocli/|org/yaml/|.*/BareStart).*")) {
                    out.putNextEntry(new ZipEntry(entry.getName()));
                    all.getInputStream(entry).transferTo(out);
                }
            }
        }
        return jar;
    }

    /** Returns the seconds of one run. */
    private static double single(Track track, Path scenario) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> bare =
                List.of(java, "-cp", bareJar(track).toString(), BareStart.class.getName(), scenario.toString());
        List<ProcessRun> timings = track.alternate(track.orrery("run", scenario), SHORT_RUNS, bare, SHORT_RUNS);
        double run = timings.get(0).seconds();
        Scoreboard.row(
                "`run %s` | %.3f | picocli and reading the YAML | %.3f | %.2f",
                scenario.getFileName(),
                run,
                timings.get(1).seconds(),
                run / timings.get(1).seconds());
        return run;
    }
}
