package orrery.models.simulation;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.core.input.Problems;
import orrery.models.cluster.NodeSpec;
import orrery.models.fabric.LinkTraffic;
import orrery.models.result.Assumption;
import orrery.models.result.GpuUse;
import orrery.models.result.JobResult;
import orrery.models.result.LinkUse;
import orrery.models.result.MemoryUse;
import orrery.models.result.NodeUse;
import orrery.models.result.Prediction;

/** One pass of an experiment from its start to its prediction. */
final class Run implements AutoCloseable {
    private static final int BUSIEST_LINKS = 5;

    private final Experiment experiment;
    private final int firstDraws;
    private final RunOptions options;
    private final Machine machine;
    private final List<Job> jobs = new ArrayList<>();
    private int ranks;

    Run(Experiment experiment, @Nullable Solo solo, RunOptions options, boolean timeOrdered) {
        firstDraws = solo == null ? 0 : solo.number();
        this.experiment = experiment;
        this.options = options;
        machine = new Machine(experiment, solo, timeOrdered, options.observer());
    }

    /** Opens the workloads, and checks that they fit. */
    MemoryUse prepare() {
        for (int number = 0; number < experiment.jobs().size(); number++) {
            jobs.add(new Job(experiment, number, firstDraws + number, ranks, machine, options.phasesOfRanks()));
            ranks += jobs.get(number).ranks();
        }
        return new MemoryUse(
                HostMemory.fullestNode(machine.cluster, jobs, experiment.mpi().libraryMemory()),
                machine.gpus.admit(jobs));
    }

    /** Throws the mistakes that the workloads can find in their steps, once the jobs are prepared. */
    void validateSteps() {
        Problems problems = new Problems();
        for (Job job : jobs) {
            job.spec.workload().validate(job, problems);
        }
        problems.throwIfAny();
    }

    /** Unless {@code everyRank}, a lone job may simulate one of several ranks that do the same. */
    Prediction toEnd(boolean everyRank) {
        MemoryUse memory = prepare();
        if (machine.observer != null) {
            machine.observer.begin(ranks);
        }
        for (Job job : jobs) {
            job.launch(everyRank || jobs.size() > 1 || machine.observer != null);
        }
        for (Job job : jobs) {
            job.runsAhead = !machine.dispatcher.keepsTimeOrder();
            if (job.runsAhead && machine.observer == null) {
                job.mpi.messaging().allowParcels();
                if (!machine.cluster.sharesLinks()) {
                    job.mpi.collectives().allowLockstep();
                }
            }
        }
        machine.dispatcher.run(this::reportProgress);
        return prediction(memory);
    }

    private void reportProgress() {
        DoubleConsumer listener = options.progress();
        if (listener != null) {
            double done = 0;
            for (Job job : jobs) {
                done += job.steps.progress() * job.ranks() / ranks;
            }
            listener.accept(done);
        }
    }

    private Prediction prediction(MemoryUse memory) {
        Set<String> warnings = new LinkedHashSet<>(machine.transport.warnings());
        warnings.addAll(machine.gpus.warnings());
        List<GpuUse> gpus = machine.gpus.use();
        List<JobResult> results = new ArrayList<>();
        double time = 0;
        long messages = 0;
        long bytes = 0;
        long operations = 0;
        for (Job job : jobs) {
            if (!job.hasEnded() && job.hasReplicas()) {
                // The report of a deadlock must see where every rank stands.
                throw new OrderNeeded();
            }
            if (!job.hasEnded()) {
                // Only in time order does every blocked rank wait for a message that the report can name.
                machine.dispatcher.requireTimeOrder();
                throw job.mpi.messaging().deadlock(job.nccl::blockers);
            }
            gpus = job.completeReplicas(gpus);
            warnings.addAll(job.finish());
            results.add(job.result());
            time = Math.max(time, results.get(job.number).end());
            messages += job.mpi.messaging().messages() + job.nccl.messages();
            bytes += job.mpi.messaging().payload() + job.nccl.bytes();
            operations += job.operations();
        }
        List<LinkUse> links = new ArrayList<>();
        for (LinkTraffic link : machine.transport.busiestLinks(BUSIEST_LINKS)) {
            // A message that is never received may outlast the job.
            links.add(new LinkUse(link.name(), link.bytes(), link.busy() / Math.max(time, link.busy())));
        }
        return new Prediction(
                time,
                ranks,
                messages,
                bytes,
                operations,
                results,
                nodeUse(),
                memory,
                gpus,
                links,
                machine.stated.ways(),
                machine.hasDrawn(),
                assumed(),
                List.copyOf(warnings));
    }

    /** The typical figures that the run had a use for. */
    private List<Assumption> assumed() {
        Set<Assumption.Use> uses = EnumSet.noneOf(Assumption.Use.class);
        for (Job job : jobs) {
            uses.addAll(job.mpi.messaging().costs().uses());
            if (job.nccl.crossedNetwork() || uses.contains(Assumption.Use.MESSAGES_BETWEEN_NODES)) {
                uses.add(Assumption.Use.NETWORK);
            }
        }
        if (machine.files.wasUsed()) {
            uses.add(Assumption.Use.FILES);
        }
        if (machine.hasMemoryTraffic) {
            uses.add(Assumption.Use.MEMORY_TRAFFIC);
        }
        List<Assumption> assumed = new ArrayList<>();
        for (Assumption typical : experiment.mpi().typical()) {
            if (uses.contains(typical.use())) {
                assumed.add(typical);
            }
        }
        return assumed;
    }

    private List<NodeUse> nodeUse() {
        double[] busy = new double[machine.cluster.nodes()];
        for (Job job : jobs) {
            for (int rank = 0; rank < job.ranks(); rank++) {
                busy[job.node(rank)] += job.busyCoreTime(rank);
            }
        }
        List<NodeUse> uses = new ArrayList<>();
        int node = 0;
        for (NodeSpec type : machine.cluster.nodeTypes()) {
            int used = 0;
            double busyOfType = 0;
            for (int end = node + type.count(); node < end; node++) {
                used += machine.placement.ranksOn(node) > 0 ? 1 : 0;
                busyOfType += busy[node];
            }
            uses.add(new NodeUse(type.name(), used, Time.toSeconds(busyOfType)));
        }
        return uses;
    }

    @Override
    public void close() {
        for (Job job : jobs) {
            job.close();
        }
    }
}
