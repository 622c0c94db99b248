package orrery.benchmarks.race;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import orrery.benchmarks.track.ProcessRun;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** {@code orrery queue} against itself, with ten times the jobs. */
final class QueueRace {
    private static final int NODES = 256;
    private static final int CORES_OF_NODE = 32;
    private static final int USERS = 200;
    private static final int[] HOURS = {1, 2, 4, 8, 12, 24};
    private static final long YEAR_2020 = 1_577_836_800;

    /** One seeded job. */
    private record Drawn(int nodes, int cores, long run, int limit, int user) {
        static Drawn from(SplittableRandom random) {
            int nodes = random.nextInt(3) == 0 ? 1 << random.nextInt(1 + random.nextInt(8)) : 1;
            int cores = nodes == 1 ? 1 << random.nextInt(6) : nodes * CORES_OF_NODE;
            int limit = 3600 * HOURS[random.nextInt(HOURS.length)];
            double used = random.nextDouble();
            return new Drawn(
                    nodes, cores, 1 + (long) (used * used * limit), limit, random.nextInt(1 + random.nextInt(USERS)));
        }
    }

    private QueueRace() {}

    static void run(Track track, List<String> policies) throws IOException, InterruptedException {
        int jobs = (int) (100_000 * track.length);
        Scoreboard.table(
                String.format(Locale.ROOT, "A queue of %,d jobs, and then of %,d", jobs, 10 * jobs),
                "Log",
                "Demand",
                "Policy",
                "Time, s",
                "Then",
                "Ratio",
                "Memory, MiB",
                "Then",
                "Ratio",
                "Days replayed");
        for (boolean sacct : List.of(false, true)) {
            for (double demand : List.of(0.85, 1.5)) {
                // EASY runs on every log, and the other policies on the hardest.
                List<String> raced = policies.stream()
                        .filter(policy -> policy.equals("easy") || (sacct && demand > 1))
                        .toList();
                List<Path> logs = raced.isEmpty()
                        ? List.of()
                        : List.of(write(track, sacct, jobs, demand), write(track, sacct, 10 * jobs, demand));
                for (String policy : raced) {
                    race(track, logs, sacct, demand, policy);
                }
            }
        }
    }

    private static void race(Track track, List<Path> logs, boolean sacct, double demand, String policy)
            throws IOException, InterruptedException {
        Path machine =
                track.write("machine.yaml", "cluster: {nodes: " + NODES + ", node: {cores: " + CORES_OF_NODE + "}}");
        List<ProcessRun> runs = new ArrayList<>();
        for (Path log : logs) {
            List<String> command = new ArrayList<>(track.orrery("queue", log, "--policy", policy, "--format", "json"));
            command.addAll(sacct ? List.of("--machine", machine.toString()) : List.of());
            runs.add(track.median(command));
        }
        ProcessRun once = runs.get(0);
        ProcessRun tenfold = runs.get(1);
        Scoreboard.row(
                "%s | %.0f%% | %s | %.2f | %.2f | %.1f | %.0f | %.0f | %.1f | %,.0f",
                sacct ? "sacct, placed on nodes" : "SWF",
                100 * demand,
                policy,
                once.seconds(),
                tenfold.seconds(),
                tenfold.seconds() / once.seconds(),
                once.mebibytes(),
                tenfold.mebibytes(),
                tenfold.mebibytes() / once.mebibytes(),
                tenfold.field("span_s") / 86_400);
    }

    /** Jobs that come at random, and ask for this part of what the machine can do. */
    private static Path write(Track track, boolean sacct, int jobs, double demand) throws IOException {
        SplittableRandom sample = new SplittableRandom(0);
        double work = Stream.generate(() -> Drawn.from(sample))
                .limit(100_000)
                .mapToDouble(job -> (double) job.run * job.cores)
                .average()
                .orElseThrow();
        double gap = work / (demand * NODES * CORES_OF_NODE);
        SplittableRandom random = new SplittableRandom(1);
        Path file = track.folder.resolve("jobs-" + jobs + ".txt");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(
                    sacct
                            ? "JobID|User|Submit|Start|ElapsedRaw|TimelimitRaw|AllocTRES\n"
                            : "; MaxProcs: " + NODES * CORES_OF_NODE + "\n");
            double submit = 0;
            for (int id = 1; id <= jobs; id++) {
                Drawn job = Drawn.from(random);
                submit += gap * random.nextExponential();
                out.write(sacct ? sacctRow(id, (long) submit, job) : swfRow(id, (long) submit, job));
            }
        }
        return file;
    }

    private static String sacctRow(int id, long submit, Drawn job) {
        String time = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                LocalDateTime.ofEpochSecond(YEAR_2020 + submit, 0, ZoneOffset.UTC));
        return id + "|user" + job.user + "|" + time + "|" + time + "|" + job.run + "|" + job.limit / 60 + "|cpu="
                + job.cores + ",node=" + job.nodes + "\n";
    }

    private static String swfRow(int id, long submit, Drawn job) {
        return id + " " + submit + " 0 " + job.run + " " + job.cores + " -1 -1 " + job.cores + " " + job.limit
                + " -1 1 " + job.user + " -1 -1 -1 -1 -1 -1\n";
    }
}
