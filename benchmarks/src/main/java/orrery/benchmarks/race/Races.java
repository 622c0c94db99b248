package orrery.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import orrery.benchmarks.track.Pattern;
import orrery.benchmarks.track.Track;
import picocli.CommandLine;

/** The command behind {@code benchmarks/run}. */
@CommandLine.Command(
        name = "benchmarks/run",
        showDefaultValues = true,
        description =
                "Times whole processes side by side, and prints the tables. Needs SimGrid's smpirun and GNU time.")
public final class Races implements Callable<Integer> {
    enum Race {
        SIMGRID,
        LOGGOPSIM,
        SCALING,
        GROWTH,
        LIBRARY,
        COLLECTIVES,
        MILLION,
        QUEUE,
        TLS,
        STARTUP,
        NCCL,
        TRAINING
    }

    @CommandLine.Parameters(
            paramLabel = "RACE",
            description =
                    "simgrid, loggopsim, scaling, growth, library, collectives, million, queue, tls, startup, nccl or training; all by default.")
    List<Race> races = List.of(Race.values());

    @CommandLine.Option(
            names = "--loggopsim",
            paramLabel = "DIR",
            description = "The folder with your builds of LogGOPSim and txt2bin.")
    @Nullable
    Path logGopSim;

    @CommandLine.Option(names = "--length", description = "Scales the work. At 1 a peer's run takes about a minute.")
    double length = 1;

    @CommandLine.Option(names = "--runs", description = "Orrery's runs for each median.")
    int runs = 3;

    @CommandLine.Option(names = "--peer-runs", description = "A peer's runs for each median.")
    int peerRuns = 3;

    @CommandLine.Option(names = "--policies", split = ",", description = "Those of the queue's race.")
    List<String> policies = List.of("fcfs", "easy", "conservative", "fair-share");

    @CommandLine.Option(names = "--patterns", split = ",", description = "Those of the races against peers.")
    List<Pattern> patterns = List.of(Pattern.values());

    @CommandLine.Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Races())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Track track = new Track(length, runs, peerRuns)) {
            System.out.println(track.once(track.orrery("--version")).output().strip() + ", Java " + Runtime.version()
                    + ", " + Runtime.getRuntime().availableProcessors() + " cores");
            for (Race race : races) {
                switch (race) {
                    case SIMGRID -> SimGridRace.run(track, patterns);
                    case LOGGOPSIM -> raceLogGopSim(track);
                    case SCALING -> ScalingRace.run(track);
                    case GROWTH -> GrowthRace.run(track);
                    case LIBRARY -> LibraryRace.againstTextbook(track);
                    case COLLECTIVES -> LibraryRace.largeCollectives(track);
                    case MILLION -> MillionRace.run(track);
                    case QUEUE -> QueueRace.run(track, policies);
                    case TLS -> TlsRace.run(track);
                    case NCCL -> NcclRace.run(track);
                    case TRAINING -> TrainingRace.run(track);
                    case STARTUP -> StartupRace.run(track);
                }
            }
        }
        return 0;
    }

    private void raceLogGopSim(Track track) throws IOException, InterruptedException {
        if (logGopSim == null) {
            System.out.println("\nLogGOPSim was not raced: give its folder with --loggopsim.");
        } else {
            LogGopsRace.run(track, logGopSim.toAbsolutePath(), patterns);
        }
    }
}
