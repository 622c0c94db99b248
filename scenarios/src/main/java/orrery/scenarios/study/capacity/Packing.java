package orrery.scenarios.study.capacity;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import orrery.core.input.InputException;
import orrery.core.input.Limits;
import orrery.core.input.Names;
import orrery.models.cluster.JobSpec;
import orrery.models.cluster.NodeSpec;
import orrery.models.rank.JobFailure;
import orrery.models.rank.Trails;
import orrery.models.result.NodeUse;
import orrery.models.result.Prediction;
import orrery.models.simulation.Experiment;
import orrery.models.simulation.RunOptions;
import orrery.models.simulation.Simulation;
import orrery.scenarios.keys.ClusterKeys;
import orrery.scenarios.keys.ScenarioKeys;
import orrery.scenarios.load.ResolvedScenario;
import orrery.scenarios.load.Scenario;
import orrery.scenarios.load.Setting;
import orrery.scenarios.study.explain.CriticalPath;
import orrery.scenarios.study.uncertainty.Replications;
import orrery.scenarios.study.uncertainty.Summary;

/**
 * Finds the fewest nodes that hold a program, and simulates it there. Ranks get a GPU each if they use one, and else fill
 * the cores; more nodes are taken where memory runs out. Runs that are smaller than a node share one.
 */
public final class Packing {
    /** The key that the packing chooses, unless a setting states it. */
    public static final String NODES = "cluster.nodes";

    private final Scenario scenario;
    private final int ranksPerGpu;
    private final DoubleConsumer progress;

    private Packing(Scenario scenario, int ranksPerGpu, DoubleConsumer progress) {
        this.scenario = scenario;
        this.ranksPerGpu = ranksPerGpu;
        this.progress = progress;
    }

    /**
     * Puts a program on a machine, ready to {@link #run}.
     *
     * @param settings overrides of the two together
     * @throws InputException if either has a mistake
     */
    public static Scenario place(Scenario program, Scenario machine, List<Setting> settings) {
        Scenario placed = MachineSwap.of(program, machine);
        if (MachineSwap.hasCluster(program) && program.tree().get(ScenarioKeys.JOBS.name()) == null) {
            // Its ranks are part of the work. How many stood on a node was a matter of its own machine.
            List<Setting> ofProgram = settings.stream()
                    .filter(each -> !each.key().contains(".") || each.key().startsWith("job.ranks"))
                    .toList();
            int ranks =
                    program.with(ofProgram).resolve().experiment().jobs().get(0).ranks();
            placed = placed.with("job.ranks", Integer.toString(ranks)).with("job.ranks_per_node", "null");
        }
        placed = placed.with(settings);
        ResolvedScenario resolved = placed.resolve();
        if (!isSized(resolved, settings)
                && ranks(on(placed, 1).resolve()) != ranks(on(placed, 2).resolve())) {
            JobSpec job = resolved.experiment().jobs().get(0);
            throw new InputException(
                    job.location(),
                    "the number of ranks follows that of the nodes, so each machine would get other work",
                    "State job.ranks.");
        }
        return placed;
    }

    /**
     * Simulates what {@link #place} made of the same program and settings.
     *
     * @throws InputException if the machine lacks something that the program needs
     * @throws JobFailure if the program fits on no number of nodes, or deadlocks
     */
    public static PackedRun run(Scenario placed, Scenario program, List<Setting> settings, DoubleConsumer progress) {
        Packing packing = new Packing(placed, ranksPerGpu(program), progress);
        return isSized(placed.resolve(), settings) ? packing.simulate(placed, 1) : packing.packed();
    }

    /** A cluster of several types of node has no one number to choose. */
    private static boolean isSized(ResolvedScenario resolved, List<Setting> settings) {
        return resolved.experiment().cluster().nodeTypes().size() > 1
                || resolved.section().get(ScenarioKeys.CLUSTER).has(ClusterKeys.NODE_TYPES)
                || settings.stream().anyMatch(each -> Names.fold(each.key()).equals(NODES));
    }

    /** A program that shares the GPUs of its own cluster shares those of any other as much. */
    private static int ranksPerGpu(Scenario program) {
        if (!MachineSwap.hasCluster(program)) {
            return 1;
        }
        ResolvedScenario own = program.resolve();
        long gpus = own.experiment().cluster().nodeTypes().stream()
                .mapToLong(type -> (long) type.count() * type.gpus().count())
                .sum();
        return gpus == 0 ? 1 : roundedUp(ranks(own), gpus);
    }

    private PackedRun packed() {
        ResolvedScenario probe = on(scenario, 1).resolve();
        NodeSpec node = probe.experiment().cluster().nodeTypes().get(0);
        int byCores = 1;
        long cores = 0;
        boolean laidOut = false;
        for (JobSpec job : probe.experiment().jobs()) {
            int perNode = job.ranksPerNode() > 0
                    ? job.ranksPerNode()
                    : Math.max(1, node.cpu().cores() / job.threadsPerRank());
            laidOut |= job.ranksPerNode() > 0;
            cores += (long) job.ranks() * job.threadsPerRank();
            byCores = Math.max(byCores, job.firstNode() + roundedUp(job.ranks(), perNode));
        }
        byCores = Math.max(byCores, roundedUp(cores, node.cpu().cores()));
        int gpus = roundedUp(ranks(probe), ranksPerGpu);
        int byGpus = node.gpus().count() == 0 || laidOut
                ? 0
                : roundedUp(gpus, node.gpus().count());
        PackedRun run = onFewest(Math.max(byCores, byGpus), ranks(probe));
        if (!run.usesGpus() && byGpus > byCores) {
            run = onFewest(byCores, ranks(probe));
        }
        if (run.nodes() > 1 || laidOut || probe.experiment().jobs().size() > 1) {
            return run;
        }
        long copies = Math.min(
                node.cpu().cores() / cores, run.usesGpus() ? node.gpus().count() / gpus : Long.MAX_VALUE);
        return sharingANode(run, (int) copies);
    }

    /** On so many nodes, or on the fewest more whose memory holds it. */
    private PackedRun onFewest(int nodes, long ranks) {
        try {
            return simulate(on(scenario, nodes), 1);
        } catch (JobFailure failure) {
            int enough = (int) Math.min(Limits.NODES, Math.max(nodes, ranks));
            if (fits(on(scenario, nodes), 1) || !fits(on(scenario, enough), 1)) {
                throw failure;
            }
            return simulate(on(scenario, firstThat(count -> fits(on(scenario, count), 1), nodes, enough)), 1);
        }
    }

    /** As many copies as the cores, the GPUs and the memory hold, simulated together so that they slow each other. */
    private PackedRun sharingANode(PackedRun alone, int most) {
        Scenario oneNode = on(scenario, 1);
        int copies = firstThat(count -> !fits(oneNode, count), 1, most + 1) - 1;
        return copies > 1 ? simulate(oneNode, copies) : alone;
    }

    /** By bisection, where the test is taken to fail for {@code low} and to hold for {@code high}. */
    private static int firstThat(IntPredicate test, int low, int high) {
        int fails = low;
        int holds = high;
        while (holds - fails > 1) {
            int middle = fails + (holds - fails) / 2;
            if (test.test(middle)) {
                holds = middle;
            } else {
                fails = middle;
            }
        }
        return holds;
    }

    private static boolean fits(Scenario sized, int copies) {
        try {
            Simulation.check(copied(sized.resolve().experiment(), copies));
            return true;
        } catch (JobFailure | InputException tooFull) {
            return false;
        }
    }

    /** The experiment with its one job run so many times at once. */
    public static Experiment copied(Experiment experiment, int copies) {
        return copies == 1
                ? experiment
                : experiment.withJobs(
                        Collections.nCopies(copies, experiment.jobs().get(0)));
    }

    private PackedRun simulate(Scenario sized, int copies) {
        ResolvedScenario first = sized.resolve();
        Experiment experiment = copied(first.experiment(), copies);
        Trails trails = new Trails();
        Prediction prediction = Simulation.run(experiment, new RunOptions(false, false, trails, progress));
        boolean random = first.isRandom(prediction);
        double[] times = new double[!random ? 1 : Replications.forAVerdict(first)];
        double energy = 0;
        for (int replication = 0; replication < times.length; replication++) {
            ResolvedScenario drawn = replication == 0 ? first : sized.resolve(replication);
            Experiment each = copied(drawn.experiment(), copies);
            Prediction result = replication == 0 ? prediction : Simulation.run(each);
            times[replication] = result.time();
            energy += Objects.requireNonNullElse(
                    drawn.meter().measure(each.jobs(), result).energy(), 0.0);
        }
        Summary time = new Summary(times);
        Summary.Interval interval = time.interval();
        List<String> warnings = new ArrayList<>(prediction.warnings());
        if (random && interval == null) {
            warnings.add("It is random, and its time is one draw. Raise its replications for a mean.");
        }
        return new PackedRun(
                prediction.nodes().stream().mapToInt(NodeUse::nodes).sum(),
                copies,
                time.mean(),
                interval == null || time.mean() == 0 ? 0 : interval.halfWidth() / time.mean(),
                energy / times.length / copies,
                CriticalPath.of(prediction, trails).resources().stream()
                        .findFirst()
                        .orElse(null),
                prediction.gpus().stream().anyMatch(gpu -> gpu.busy() > 0),
                prediction.nodes().stream().anyMatch(type -> type.busyCoreTime() > 0),
                prediction.stated(),
                first,
                List.copyOf(warnings));
    }

    private static Scenario on(Scenario scenario, int nodes) {
        return scenario.with(NODES, Integer.toString(nodes));
    }

    private static long ranks(ResolvedScenario scenario) {
        return scenario.experiment().jobs().stream().mapToLong(JobSpec::ranks).sum();
    }

    private static int roundedUp(long dividend, long divisor) {
        return (int) ((dividend + divisor - 1) / divisor);
    }
}
