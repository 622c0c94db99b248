package orrery.core.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import orrery.core.engine.Scheduler;
import orrery.core.engine.Time;

class ShortCutsTest {
    private static final int RESOURCES = 12;
    private static final int NEVER = Integer.MAX_VALUE;

    /** When each of some random flows ends, followed by what each resource has carried. */
    private static double[] outcome(long seed, int crowd, int manyRetimed, boolean reserves) {
        Random random = new Random(seed);
        Scheduler scheduler = new Scheduler();
        FairShare solver = new FairShare(scheduler, crowd, manyRetimed);
        int varying = random.nextInt(RESOURCES);
        List<SharedResource> resources = IntStream.range(0, RESOURCES)
                .mapToObj(index -> {
                    double capacity = 1e6 * (1 + random.nextInt(3));
                    return index == varying ? SharedResource.varying(capacity) : new SharedResource(capacity);
                })
                .toList();
        // In a tree the flows on one branch all go on to the same trunk, as in a gather.
        boolean tree = random.nextBoolean();
        int flows = 1 + random.nextInt(80);
        int hot = 1 + random.nextInt(3);
        double[] outcome = new double[flows + RESOURCES];
        for (int i = 0; i < flows; i++) {
            int number = i;
            Flow flow = new Flow() {
                @Override
                protected boolean mayReserve() {
                    return reserves;
                }

                @Override
                protected void finished() {
                    outcome[number] += Time.toSeconds(scheduler.now());
                }
            };
            int leaf = 4 + random.nextInt(RESOURCES - 4);
            (tree && random.nextInt(20) > 0
                            ? IntStream.of(leaf, 2 + leaf % 2, 0)
                            : IntStream.concat(random.ints(1, 0, hot), random.ints(random.nextInt(3), 0, RESOURCES)))
                    .distinct()
                    .forEach(index -> flow.cross(resources.get(index)));
            long start = random.nextInt(30) * 20 * Time.MILLISECOND;
            long announced = Math.max(0, start - random.nextInt(3) * 15 * Time.MILLISECOND);
            double work = 1e4 * (1 + random.nextInt(5));
            double ceiling = List.of(2e5, 1e6, Double.POSITIVE_INFINITY).get(tree ? 2 : random.nextInt(3));
            if (random.nextInt(tree ? 40 : 8) == 0) {
                scheduler.at(start, () -> solver.start(flow, work, 2, ceiling));
            } else {
                scheduler.at(announced, () -> solver.startAt(start, flow, work, ceiling));
            }
        }
        double capacity = random.nextBoolean() ? 5e5 : 5e6;
        scheduler.at(
                random.nextInt(500) * Time.MILLISECOND, () -> solver.setCapacity(resources.get(varying), capacity));
        scheduler.run();
        for (int i = 0; i < RESOURCES; i++) {
            outcome[flows + i] = resources.get(i).carried();
        }
        return outcome;
    }

    @Property(seed = "11", tries = 400)
    void bundledFlowsEndWhenTheyWouldOneByOne(@ForAll long seed) {
        double[] plain = outcome(seed, NEVER, NEVER, false);
        assertThat(outcome(seed, 1, NEVER, false)).containsExactly(plain, within(1e-9));
        assertThat(outcome(seed, 4, NEVER, false)).containsExactly(plain, within(1e-9));
    }

    @Property(seed = "13", tries = 300)
    void reservationsChangeNoEnd(@ForAll long seed) {
        double[] plain = outcome(seed, NEVER, NEVER, false);
        assertThat(outcome(seed, NEVER, NEVER, true)).containsExactly(plain, within(1e-9));
        assertThat(outcome(seed, 2, 3, true)).containsExactly(plain, within(1e-9));
    }

    @Property(seed = "12", tries = 200)
    void postponedAlarmsChangeNoEnd(@ForAll long seed) {
        double[] plain = outcome(seed, NEVER, NEVER, false);
        assertThat(outcome(seed, NEVER, 1, false)).containsExactly(plain, within(1e-9));
        assertThat(outcome(seed, 4, 3, false)).containsExactly(plain, within(1e-9));
    }
}
