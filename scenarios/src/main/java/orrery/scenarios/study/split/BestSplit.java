package orrery.scenarios.study.split;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.scenarios.load.ResolvedScenario;
import orrery.scenarios.load.Scenario;
import orrery.scenarios.study.uncertainty.Replications;

/**
 * The best static split of a skeleton's work items that the search found.
 *
 * @param items their name in the workload
 * @param trials all that were simulated, starting with the even split
 * @param onDemand the seconds when idle ranks take the items one by one; infinite if the job can't finish that way
 * @param replications the runs of which each time is the mean
 * @param warnings those of the best split's run
 */
public record BestSplit(
        String items, Trial best, List<Trial> trials, double onDemand, int replications, List<String> warnings) {

    private static final double USUAL_RUNS = 40;

    /**
     * Searches a scenario.
     *
     * @param items which to split, or null if the scenario has only one set
     * @param progress hears a guess at the part that is done, since the length of a search is not known
     * @throws JobFailure if the job finishes with none of the splits tried
     */
    public static BestSplit find(Scenario scenario, @Nullable String items, DoubleConsumer progress) {
        ResolvedScenario first = scenario.resolve();
        SplitJob job = SplitJob.of(first, items);
        boolean random = job.isRandom(first);
        int count = !random ? 1 : Replications.forAVerdict(first);
        List<SplitJob> draws = draws(scenario, job, items, 0, count);
        AtomicInteger runs = new AtomicInteger();
        SplitSearch search = new SplitSearch(job.itemCount(), job.kindsOfRanks(), split -> {
            progress.accept(1 - Math.exp(-runs.getAndIncrement() / USUAL_RUNS));
            return mean(draws, split);
        });
        Trial best = search.run();
        List<Trial> trials = search.trials();
        if (random && !best.equals(trials.get(0))) {
            // The winner of many trials has had luck on the draws that chose it, so it is judged on others.
            List<SplitJob> fresh = draws(scenario, job, items, count, count);
            Trial even = mean(fresh, trials.get(0).split());
            Trial again = mean(fresh, best.split());
            if (even.time() <= again.time()) {
                best = trials.get(0);
                trials = List.of(best);
            }
        }
        double onDemand =
                draws.stream().mapToDouble(SplitJob::timeOnDemand).average().orElseThrow();
        return new BestSplit(
                job.items(),
                best,
                trials,
                onDemand,
                draws.size(),
                job.run(best.split().asList()).warnings());
    }

    /** A draw with another number of items than the first can't take the same counts, and gives way to the first. */
    private static List<SplitJob> draws(
            Scenario scenario, SplitJob first, @Nullable String items, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(replication -> replication == 0 ? first : SplitJob.of(scenario.resolve(replication), items))
                .map(draw -> draw.itemCount() == first.itemCount() ? draw : first)
                .toList();
    }

    private static Trial mean(List<SplitJob> draws, Split split) {
        return Trial.mean(draws.stream().map(draw -> draw.simulate(split)).toList());
    }

    /** Whether idle ranks that take the items one by one beat every split, by more than rounding. */
    public boolean onDemandWins() {
        return onDemand < best.time() * (1 - SplitSearch.TIE);
    }

    public Trial even() {
        return trials.get(0);
    }
}
