package orrery.scenarios.study.uncertainty;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import orrery.core.units.Dimension;
import orrery.language.ops.ReportedFigure;
import orrery.models.cluster.JobSpec;
import orrery.models.energy.Meter;
import orrery.models.result.GpuUse;
import orrery.models.result.NodeUse;
import orrery.models.result.Prediction;
import orrery.scenarios.keys.ScenarioKeys;
import orrery.scenarios.load.ResolvedScenario;
import orrery.scenarios.load.Scenario;

/** Makes the runs of one scenario. Replication k draws the same random numbers whatever else is changed. */
public final class Replications {
    public static final String ONE_DRAW =
            "The scenario is random, and its result is one draw. Set replications, as with"
                    + " --replications 30, for a mean with its confidence interval and percentiles.";

    private static final int USUAL = 10;

    private Replications() {}

    /** How many runs a random scenario gets from a study that draws a conclusion, which one draw would leave to chance. */
    public static int forAVerdict(ResolvedScenario scenario) {
        return scenario.section().has(ScenarioKeys.REPLICATIONS) ? scenario.replications() : USUAL;
    }

    public static Outcome.Done simulate(ResolvedScenario scenario, DoubleConsumer progress) {
        return outcome(scenario, scenario.run(progress));
    }

    public static Outcome.Done outcome(ResolvedScenario scenario, Prediction prediction) {
        List<JobSpec> jobs = scenario.experiment().jobs();
        Meter meter = scenario.meter();
        int nodes = 0;
        double work = 0;
        for (NodeUse type : prediction.nodes()) {
            nodes += type.nodes();
            work += type.busyCoreTime();
        }
        for (GpuUse gpu : prediction.gpus()) {
            work += gpu.busy();
        }
        List<String> warnings = new ArrayList<>(prediction.warnings());
        warnings.addAll(meter.gaps(prediction));
        return new Outcome.Done(
                prediction.time(),
                prediction.ranks(),
                cores(jobs),
                nodes,
                work,
                meter.measure(jobs, prediction),
                scenario.isRandom(prediction),
                List.copyOf(warnings),
                figures(prediction));
    }

    /** Those of a lone job. Whoever compares its runs by them also wants to see how much memory is left. */
    private static List<ReportedFigure> figures(Prediction prediction) {
        List<ReportedFigure> figures = new ArrayList<>(
                prediction.jobs().size() == 1 ? prediction.jobs().get(0).figures() : List.of());
        long memory = prediction.memory().gpuBytesPerGpu();
        if (!figures.isEmpty() && memory > 0) {
            figures.add(new ReportedFigure("gpu_bytes_per_gpu", "GPU memory", (double) memory, Dimension.BYTES, false));
        }
        return List.copyOf(figures);
    }

    /** The threads of all the ranks. */
    public static long cores(List<JobSpec> jobs) {
        long cores = 0;
        for (JobSpec job : jobs) {
            cores += (long) job.ranks() * job.threadsPerRank();
        }
        return cores;
    }

    /** Adds the other replications to the first, unless that drew no random number. */
    public static Sample complete(
            Scenario scenario, Outcome.Done first, int count, Workers workers, DoubleConsumer progress) {
        List<Outcome.Done> runs = new ArrayList<>(List.of(first));
        if (first.random()) {
            runs.addAll(afterTheFirst(scenario, count, workers, progress, Replications::simulate));
        }
        return new Sample(List.copyOf(runs));
    }

    /** What {@code run} makes of each of so many replications but the first, in their order. */
    public static <T> List<T> afterTheFirst(
            Scenario scenario,
            int count,
            Workers workers,
            DoubleConsumer progress,
            BiFunction<ResolvedScenario, DoubleConsumer, T> run) {
        return workers.map(count - 1, progress, (index, own) -> run.apply(scenario.resolve(index + 1), own));
    }
}
