package orrery.models.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import orrery.core.engine.Time;
import orrery.language.ops.Collective;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.models.collective.catalog.Algorithms;
import orrery.models.cpu.CpuSpec;
import orrery.models.cpu.MemoryBusSpec;
import orrery.models.fabric.NetworkSpec;
import orrery.models.fabric.Piecewise;
import orrery.models.fabric.SharedMemorySpec;
import orrery.models.fabric.topology.Dragonfly;
import orrery.models.fabric.topology.FatTree;
import orrery.models.fabric.topology.Star;
import orrery.models.fabric.topology.Torus;
import orrery.models.mpi.library.MpiLibrary;
import orrery.models.rank.Activity;
import orrery.models.rank.Observer;
import orrery.models.rank.Resource;
import orrery.models.rank.Trail;
import orrery.models.rank.Trails;
import orrery.models.result.JobResult;
import orrery.models.result.Prediction;

/** Rules that hold for any program, tried on random ones that can't deadlock. */
class RandomProgramsTest {
    private record Message(int from, int to, long bytes, long start, long end) {}

    private static final class Trial implements Observer {
        final Bench bench = new Bench();
        final Program program;
        final int ranks;
        final List<Message> seen = new ArrayList<>();
        final long[] work;
        long messages;
        long bytes;

        /** How many of ten receives block. Where nearly all do, messages travel as parcels for long. */
        final int blocking;

        Trial(long seed) {
            this(seed, 5);
        }

        Trial(long seed, int blocking) {
            this.blocking = blocking;
            Random random = new Random(seed);
            ranks = 2 + random.nextInt(11);
            program = new Program(ranks);
            work = new long[ranks];
            bench.cpu = new CpuSpec(2, 1, 0, 1, MemoryBusSpec.FREE);
            bench.ranksPerNode = 1 + random.nextInt(2);
            bench.sharedMemory = new SharedMemorySpec(
                    Piecewise.constant(1e-6),
                    Piecewise.constant(4e9),
                    random.nextBoolean() ? 5e9 : Double.POSITIVE_INFINITY);
            bench.overhead = random.nextInt(2) * 1e-6;
            bench.network = List.of(
                            new NetworkSpec.Ideal(),
                            Bench.logGp(2e-6, 1e-6, 3e-6, 1e-9),
                            Bench.flows(new Star(null)),
                            Bench.flows(new FatTree(2, 2, 2, 1, 1)),
                            Bench.flows(new Torus(List.of(3, 4))),
                            Bench.flows(new Dragonfly(3, 2, 2, 1, null)))
                    .get(random.nextInt(6));
            bench.algorithms = new EnumMap<>(Collective.class);
            for (Collective collective : Collective.values()) {
                List<String> names = Algorithms.names(collective);
                bench.algorithms.put(collective, names.get(random.nextInt(names.size())));
            }
            if (random.nextInt(3) == 0) {
                bench.library = MpiLibrary.values()[random.nextInt(3)];
                bench.algorithms.keySet().removeIf(collective -> random.nextBoolean());
                bench.sharedMemory = new SharedMemorySpec(
                        Piecewise.constant(1e-6), Piecewise.constant(4e9), 5e9, 100_000, 0.8, null);
            }
            bench.eagerLimit = random.nextInt(4) == 0 ? 0 : 1 << random.nextInt(18);
            for (int step = 0; step < 120; step++) {
                addStep(random);
            }
            program.everyRank(rank -> program.step(rank, OpKind.WAITALL));
        }

        /** Both sides of each message are appended together, so this order of steps is one that runs. */
        private void addStep(Random random) {
            int rank = random.nextInt(ranks);
            long size = random.nextInt(1 << (1 + random.nextInt(18)));
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> {
                    long time = random.nextInt(100_000_000);
                    work[rank] += time;
                    program.add(rank, OpKind.COMPUTE, op -> op.time = time);
                }
                case 3 -> program.step(rank, OpKind.WAITALL);
                case 4 -> {
                    Collective collective = Collective.values()[random.nextInt(Collective.values().length)];
                    program.everyRank(each -> program.collective(each, collective, size));
                }
                case 5 -> {
                    long key = random.nextInt(3);
                    program.add(rank, OpKind.WAIT, op -> op.request = key);
                }
                default -> {
                    int to = (rank + 1 + random.nextInt(ranks - 1)) % ranks;
                    int tag = random.nextInt(3);
                    program.message(
                            rank, random.nextBoolean() ? OpKind.SEND : OpKind.ISEND, to, tag, size, random.nextInt(3));
                    program.message(
                            to,
                            random.nextInt(10) < blocking ? OpKind.RECV : OpKind.IRECV,
                            rank,
                            random.nextInt(blocking == 10 ? 60 : 9) == 0 ? Op.ANY : tag,
                            size,
                            random.nextInt(3));
                    messages++;
                    bytes += size;
                }
            }
        }

        @Override
        public void message(int from, int to, long size, boolean collective, long start, long end) {
            if (!collective) {
                seen.add(new Message(from, to, size, start, end));
            }
        }
    }

    private static double[] times(Prediction prediction) {
        JobResult job = prediction.jobs().get(0);
        return IntStream.range(0, job.ranks())
                .boxed()
                .flatMapToDouble(rank ->
                        Arrays.stream(Activity.values()).mapToDouble(activity -> job.timeOfRank(rank, activity)))
                .toArray();
    }

    @Property(seed = "4", tries = 150)
    void workAndBytesAreConservedAndARanksTimesAddUp(@ForAll long seed) {
        Trial trial = new Trial(seed);
        Prediction prediction = trial.bench.run(trial.program, false, trial);
        JobResult job = prediction.jobs().get(0);
        assertThat(prediction.warnings()).isEmpty();
        assertThat(prediction.messages()).isEqualTo(trial.messages).isEqualTo(trial.seen.size());
        assertThat(prediction.bytes())
                .isEqualTo(trial.bytes)
                .isEqualTo(trial.seen.stream().mapToLong(Message::bytes).sum());
        for (int rank = 0; rank < trial.ranks; rank++) {
            int each = rank;
            assertThat(job.timeOfRank(rank, Activity.COMPUTING)).isEqualTo(Time.toSeconds(trial.work[rank]));
            assertThat(Arrays.stream(Activity.values())
                            .mapToDouble(activity -> job.timeOfRank(each, activity))
                            .sum())
                    .isCloseTo(job.timeOfRank(rank), within(1e-15));
        }
    }

    @Property(seed = "5", tries = 100)
    void noAdapterMovesMoreThanItsBandwidthInAnyWindow(@ForAll long seed) {
        Trial trial = new Trial(seed);
        trial.bench.network = Bench.flows(new Star(null));
        trial.bench.ranksPerNode = 1;
        trial.bench.run(trial.program, false, trial);
        for (Message opening : trial.seen) {
            for (Message closing : trial.seen) {
                if (opening.to() == closing.to() && closing.end() > opening.start()) {
                    long inside = trial.seen.stream()
                            .filter(each -> each.to() == opening.to()
                                    && each.start() >= opening.start()
                                    && each.end() <= closing.end())
                            .mapToLong(Message::bytes)
                            .sum();
                    assertThat((double) inside)
                            .isLessThanOrEqualTo(Time.toSeconds(closing.end() - opening.start()) * Bench.BANDWIDTH);
                }
            }
        }
    }

    @Property(seed = "8", tries = 100)
    void theCriticalPathAddsUpToThePredictedTime(@ForAll long seed) {
        Trial trial = new Trial(seed);
        Trails trails = new Trails();
        double time = trial.bench.run(trial.program, false, trails).time();
        Trail path = trails.longest(0, trial.ranks);
        long sum = Arrays.stream(Resource.values())
                .mapToLong(resource -> path.time(0, resource))
                .sum();
        assertThat(Time.toSeconds(sum)).isEqualTo(time);
    }

    /** With nothing shared a run is a fixed graph, so a slight change of one resource moves the end by its part of the path. */
    @Property(seed = "9", tries = 100)
    void theCriticalPathTellsWhatSlightlyFasterCoresOrLinksGain(@ForAll long seed) {
        Trial trial = new Trial(seed);
        trial.bench.ranksPerNode = 1;
        trial.bench.overhead = 0;
        trial.bench.library = MpiLibrary.TEXTBOOK;
        trial.bench.network = Bench.logGp(30e-6, 0, 0, 0);
        Trails trails = new Trails();
        double time = trial.bench.run(trial.program, false, trails).time();
        Trail path = trails.longest(0, trial.ranks);
        double slight = 1e-5;

        trial.bench.network = Bench.logGp(30e-6 * (1 - slight), 0, 0, 0);
        assertThat(time - trial.bench.run(trial.program).time())
                .isCloseTo(slight * Time.toSeconds(path.time(0, Resource.NETWORK)), within(2e-11));

        trial.bench.network = Bench.logGp(30e-6, 0, 0, 0);
        trial.bench.cpu = new CpuSpec(2, 1, 0, 1 / (1 - slight), MemoryBusSpec.FREE);
        assertThat(time - trial.bench.run(trial.program).time())
                .isCloseTo(slight * Time.toSeconds(path.time(0, Resource.CORES)), within(2e-11));
    }

    /** A run in time order that keeps its critical path takes no short cut. Where links are shared, the order of a sum can move the rounding of a finish by a picosecond. */
    @Property(seed = "6", tries = 500)
    void runningAheadGivesWhatTimeOrderGivesAndTheSameTwice(@ForAll long seed) {
        Trial trial = new Trial(seed);
        double[] ahead = times(trial.bench.run(trial.program, false, null));
        boolean shares =
                trial.bench.network instanceof NetworkSpec.Flows || trial.bench.sharedMemory.totalBandwidth() < 1e99;
        assertThat(times(trial.bench.run(trial.program, true, new Trails())))
                .containsExactly(ahead, within(shares ? 2e-11 : 0));
        assertThat(times(trial.bench.run(trial.program, false, null))).isEqualTo(ahead);
    }

    @Property(seed = "13", tries = 200)
    void parcelsTakeWhatMatchedRequestsTakeAlsoWhenABoxClosesMidway(@ForAll long seed) {
        Trial trial = new Trial(seed, 10);
        trial.bench.network = Bench.logGp(2e-6, 1e-6, 3e-6, 1e-9);
        trial.bench.eagerLimit = seed % 2 == 0 ? 1 << 20 : 1 << 17;
        Prediction parcels = trial.bench.run(trial.program, false, null);
        Prediction requests = trial.bench.run(trial.program, false, trial);

        assertThat(times(parcels))
                .containsExactly(times(requests), within(trial.bench.sharedMemory.totalBandwidth() < 1e99 ? 2e-11 : 0));
        assertThat(parcels.operations()).isEqualTo(requests.operations());
    }

    @Test
    void aReceiveFindsItsParcelBehindManyOthersAndTheRestAreReportedAsLost() {
        Program program = new Program(2);
        for (int tag = 0; tag < 100; tag++) {
            program.message(0, OpKind.SEND, 1, tag, tag, 0);
        }
        for (int tag = 99; tag > 1; tag--) {
            program.message(1, OpKind.RECV, 0, tag, tag, 0);
        }
        Bench bench = new Bench();
        bench.network = Bench.logGp(2e-6, 1e-6, 3e-6, 1e-9);

        Prediction parcels = bench.run(program);
        assertThat(times(parcels)).isEqualTo(times(bench.run(program, true, null)));
        assertThat(parcels.warnings())
                .singleElement()
                .asString()
                .startsWith("2 messages were never received")
                .endsWith("with tag 0.");
    }

    @Property(seed = "10", tries = 200)
    void opsGivenAsCallsTakeWhatTheyTakeOtherwise(
            @ForAll long seed, @ForAll boolean inTimeOrder, @ForAll boolean slowed) {
        Trial trial = new Trial(seed);
        if (slowed) {
            trial.bench.cpu = new CpuSpec(2, 1, 0, 1, new MemoryBusSpec(1, 0.3, 0));
        }
        Prediction plain = trial.bench.run(trial.program, inTimeOrder, null);
        trial.program.drives = true;
        Prediction driven = trial.bench.run(trial.program, inTimeOrder, null);
        assertThat(times(driven)).isEqualTo(times(plain));
        assertThat(driven.operations()).isEqualTo(plain.operations());
    }

    /** Each receive has room for just the message that MPI's order gives it, so any other match fails the job. */
    @Property(seed = "7", tries = 100)
    void messagesDoNotOvertake(@ForAll long seed) {
        Random random = new Random(seed);
        int senders = 1 + random.nextInt(30);
        Program program = new Program(senders + 1);
        List<long[]> sent = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            long[] message = {1 + random.nextInt(senders), random.nextInt(3), random.nextInt(130_000)};
            sent.add(message);
            program.message((int) message[0], OpKind.ISEND, 0, (int) message[1], message[2], 0);
        }
        program.compute(0, random.nextInt(2));
        while (!sent.isEmpty()) {
            long[] pick = sent.get(random.nextInt(sent.size()));
            int tag = sent.size() < 50 && random.nextBoolean() ? Op.ANY : (int) pick[1];
            long[] oldest = sent.stream()
                    .filter(each -> each[0] == pick[0] && (tag == Op.ANY || each[1] == tag))
                    .findFirst()
                    .orElseThrow();
            sent.remove(oldest);
            program.message(0, OpKind.IRECV, (int) pick[0], tag, oldest[2], 0);
        }
        program.step(0, OpKind.WAITALL);
        assertThat(new Bench().run(program).warnings()).isEmpty();
        assertThat(new Bench().run(program, true, null).warnings()).isEmpty();
    }
}
