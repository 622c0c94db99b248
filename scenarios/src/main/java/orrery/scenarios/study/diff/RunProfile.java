package orrery.scenarios.study.diff;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.models.rank.Activity;
import orrery.models.result.JobResult;
import orrery.models.result.Prediction;
import orrery.scenarios.load.ResolvedScenario;
import orrery.scenarios.load.Scenario;
import orrery.scenarios.study.uncertainty.Outcome;
import orrery.scenarios.study.uncertainty.Replications;
import orrery.scenarios.study.uncertainty.Summary;

/**
 * One side of a comparison: a run's time and what it is made of, whether it was simulated now or saved.
 *
 * @param time in seconds; the mean over the replications
 * @param margin half the width of the time's 95% interval; 0 for a single run
 * @param parts the seconds of the mean rank. A job's add up to its time
 * @param figures its other results, by their names in the JSON of a run
 * @param scenario null for a saved result without one beside it
 */
public record RunProfile(
        String label,
        double time,
        double margin,
        boolean random,
        Map<Place, Double> parts,
        Map<String, Double> figures,
        @Nullable Scenario scenario,
        List<String> warnings) {
    /** The activity of a rank that is done and waits for the last, which belongs to no phase. */
    public static final String FINISHED = "finished";

    static final List<String> FIGURES = List.of("ranks", "nodes", "messages", "bytes", "energy_j", "cost");

    /** Where time is spent. The job is empty if the run has only one, so that its name does not matter. */
    public record Place(String job, String phase, String activity) {}

    static RunProfile simulate(String label, Scenario scenario, DoubleConsumer progress) {
        ResolvedScenario first = scenario.resolve();
        Prediction prediction = first.run(progress);
        boolean random = first.isRandom(prediction);
        double[] times = new double[random ? Replications.forAVerdict(first) : 1];
        Map<Place, Double> parts = new LinkedHashMap<>();
        Map<String, Double> figures = new LinkedHashMap<>();
        for (int replication = 0; replication < times.length; replication++) {
            ResolvedScenario drawn = replication == 0 ? first : scenario.resolve(replication);
            Prediction result = replication == 0 ? prediction : drawn.run();
            times[replication] = result.time();
            addParts(parts, result, 1.0 / times.length);
            Outcome.Done outcome = Replications.outcome(drawn, result);
            List<@Nullable Number> values = Arrays.asList(
                    result.ranks(),
                    outcome.nodes(),
                    result.messages(),
                    result.bytes(),
                    outcome.consumption().energy(),
                    outcome.consumption().cost());
            for (int i = 0; i < values.size(); i++) {
                Number value = values.get(i);
                if (value != null) {
                    figures.merge(FIGURES.get(i), value.doubleValue(), Double::sum);
                }
            }
        }
        figures.replaceAll((name, sum) -> sum / times.length);
        Summary time = new Summary(times);
        Summary.Interval interval = time.interval();
        return new RunProfile(
                label,
                time.mean(),
                interval == null ? 0 : interval.halfWidth(),
                random,
                parts,
                figures,
                scenario,
                Stream.concat(first.warnings().stream(), prediction.warnings().stream())
                        .toList());
    }

    private static void addParts(Map<Place, Double> parts, Prediction prediction, double weight) {
        for (JobResult job : prediction.jobs()) {
            String name = prediction.jobs().size() > 1 ? job.name() : "";
            for (int phase = 0; phase < job.phases().size(); phase++) {
                for (Activity activity : Activity.values()) {
                    add(
                            parts,
                            new Place(name, job.phases().get(phase), activity.key()),
                            weight * job.timeOfPhase(phase, activity));
                }
            }
            double early = IntStream.range(0, job.ranks())
                    .mapToDouble(rank -> job.time() - job.timeOfRank(rank))
                    .sum();
            add(parts, new Place(name, "", FINISHED), weight * early / job.ranks());
        }
    }

    static void add(Map<Place, Double> parts, Place place, double seconds) {
        if (seconds > 0) {
            parts.merge(place, seconds, Double::sum);
        }
    }
}
