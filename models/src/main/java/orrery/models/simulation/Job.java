package orrery.models.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.core.random.RandomStreams;
import orrery.language.ops.Communicator;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpStream;
import orrery.models.cluster.JobSpec;
import orrery.models.mpi.Mpi;
import orrery.models.mpi.access.Accesses;
import orrery.models.nccl.Nccl;
import orrery.models.rank.Activity;
import orrery.models.rank.Ledger;
import orrery.models.result.GpuUse;
import orrery.models.result.JobResult;

/** One job during a run: what its ranks share. */
final class Job implements JobLayout, AutoCloseable {
    final JobSpec spec;
    final Machine machine;
    final Ledger ledger;
    final OpStream steps;
    final Mpi mpi;
    final Accesses accesses;
    final Nccl nccl;
    final JobThreads threads;
    final JobComputing computing;
    final Communicator world;

    /** The step of whichever rank is running. */
    final Op op = new Op();

    /** How many more ops that rank may take before the others have a turn. */
    int opsLeftInTurn;

    /** Whether its ranks run until they block, and not in time order. It is settled once all jobs are launched. */
    boolean runsAhead;

    /** Its place in the experiment. */
    final int number;

    final int firstRank;
    final long start;
    private final boolean alone;
    private final RandomStreams random;

    private final RankProcess[] ranks;
    private int running;

    /** Null if every rank is simulated. */
    private @Nullable Replicas replicas;

    /** {@code draws} chooses its random streams. */
    Job(Experiment experiment, int number, int draws, int firstRank, Machine machine, boolean phasesOfRanks) {
        this.number = number;
        this.firstRank = firstRank;
        this.machine = machine;
        spec = experiment.jobs().get(number);
        alone = experiment.jobs().size() == 1;
        start = Time.ofSeconds(spec.start());
        random = machine.random(experiment, draws == 0 ? "steps" : "steps " + draws);
        computing = new JobComputing(this, machine.random(experiment, "noise " + draws));
        ledger = new Ledger(spec.ranks(), phasesOfRanks, machine.observer);
        ranks = new RankProcess[spec.ranks()];
        world = Communicator.world(spec.ranks());
        threads = new JobThreads(this);
        steps = spec.workload().open(this).sideBySide();
        mpi = new Mpi(
                experiment.mpi(),
                spec.ranks(),
                firstRank,
                machine.transport,
                machine.scheduler,
                steps,
                machine.observer);
        accesses = new Accesses(mpi.messaging().costs(), firstRank, machine.scheduler, machine.files);
        nccl = new Nccl(experiment.nccl(), machine.transport.cards(), firstRank, steps, this::nameOf, machine.observer);
    }

    /** Unless {@code everyRank}, one rank may stand in for others that do the same. */
    void launch(boolean everyRank) {
        if (spec.workload().usesGpu() || steps.dependsOnOrder()) {
            machine.dispatcher.keepTimeOrder();
        }
        for (int rank = 0; rank < ranks.length; rank++) {
            machine.transport
                    .ends()
                    .place(
                            firstRank + rank,
                            node(rank),
                            adapter(rank),
                            spec.threading().sharesAddressSpace());
            ranks[rank] = new RankProcess(this, rank);
        }
        Replicas found = everyRank ? null : Replicas.find(this);
        replicas = found;
        RankProcess[] simulated = ranks;
        if (found != null) {
            simulated = Arrays.stream(ranks)
                    .filter(rank -> found.count(rank.index()) > 0)
                    .toArray(RankProcess[]::new);
            ledger.keepPhasesOfRanks();
            nccl.countRanksAs(found::count);
        }
        // Ranks with GPU work run in time order, in which the dispatcher never looks one up by its number.
        machine.dispatcher.launch(simulated, start);
        running = simulated.length;
    }

    /** Gives the ranks that were not simulated their times, once the others have ended, and returns the use of all the cards. */
    List<GpuUse> completeReplicas(List<GpuUse> simulated) {
        if (replicas == null) {
            return simulated;
        }
        for (int rank = 0; rank < ranks.length; rank++) {
            if (replicas.count(rank) == 0) {
                ledger.copy(replicas.standIn(rank), rank);
            }
        }
        return replicas.spread(simulated);
    }

    boolean hasReplicas() {
        return replicas != null;
    }

    private int adapter(int rank) {
        int node = node(rank);
        return machine.adapters.first(node)
                + machine.placement.device(
                        number, rank, machine.cluster.node(node).nics());
    }

    long operations() {
        return computing.steps() + mpi.operations() + nccl.calls();
    }

    void rankEnded() {
        running--;
    }

    boolean hasEnded() {
        return running == 0;
    }

    String nameOf(int rank) {
        return alone ? "rank " + rank : "rank " + rank + " of " + spec.name();
    }

    double busyCoreTime(int rank) {
        return ranks[rank].busyBesideMaster()
                + (double) ledger.ofRank(rank, Activity.COMPUTING)
                + (double) ledger.ofRank(rank, Activity.TLS);
    }

    /**
     * What the user should know, once all ranks have ended.
     *
     * @throws orrery.models.rank.JobFailure if a rank left out a collective
     */
    List<String> finish() {
        List<String> warnings = new ArrayList<>(steps.warnings());

        if (spec.workload().usesMemoryBus() && lacksMemoryBus()) {
            warnings.add(
                    "The bytes of computing steps took no time, because cluster.node.memory_bus.bandwidth is not stated.");
        }
        warnings.addAll(mpi.finish());
        return warnings;
    }

    private boolean lacksMemoryBus() {
        return IntStream.range(0, ranks())
                .anyMatch(rank -> machine.cluster.node(node(rank)).cpu().bus().bandwidth() == 0);
    }

    JobResult result() {
        long[] ends = new long[ranks.length];
        int[] nodes = new int[ranks.length];
        for (int rank = 0; rank < ranks.length; rank++) {
            ends[rank] = ranks[replicas == null ? rank : replicas.standIn(rank)].clock();
            nodes[rank] = ranks[rank].node();
        }
        return new JobResult(spec.name(), firstRank, start, ends, rank -> nodes[rank], steps.phases(), ledger);
    }

    @Override
    public int ranks() {
        return spec.ranks();
    }

    @Override
    public int node(int rank) {
        return machine.placement.node(number, rank);
    }

    @Override
    public int localRank(int rank) {
        return machine.placement.localRank(number, rank);
    }

    @Override
    public boolean hasGpu(int rank) {
        return machine.gpuSeats.card(number, rank) != GpuSeats.NONE;
    }

    @Override
    public int threadsPerRank() {
        return spec.threadsPerRank();
    }

    @Override
    public RandomStreams random() {
        return random;
    }

    @Override
    public void close() {
        steps.close();
    }
}
