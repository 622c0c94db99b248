package orrery.models.gpu.device;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import orrery.core.resource.Flow;
import orrery.core.resource.SharedResource;

/** The multiprocessors. Kernels that together ask for more than all of them slow down in proportion. Those that
 * together ask for more than the memory bandwidth share it max-min fairly. */
final class ComputeEngine extends GpuEngine {
    /** Shares such as 0.1 don't add up exactly, so a sum this close to 1 fills the card. */
    private static final double ROUNDING = 1e-9;

    /** However many kernels of NCCL are resident, the card's scheduler still finds this much room for the others. */
    private static final double LEAST_LEFT = 0.1;

    /** Its capacity is 1, so a kernel's weight on it is the share that the kernel fills. */
    private final SharedResource multiprocessors = SharedResource.varying(1);

    /** The part of the multiprocessors that {@link ResidentKernels} hold. */
    private double reserved;

    private final List<Run> running = new ArrayList<>();
    private final ArrayDeque<Run> spare = new ArrayDeque<>(2);

    ComputeEngine(Card card, String name) {
        super(card, name);
    }

    /** Within a context a kernel gets what the earlier ones leave over, so it waits while they fill the card. */
    void startKernelsOf(WorkQueues queues) {
        for (GpuStep step = queues.kernels.next(); step != null; step = queues.kernels.next()) {
            boolean full = queues.runningShare > 1 - ROUNDING && step.share > 0 && !step.recorded;
            if (full || queues.runningKernels >= card.spec().kernels().concurrent()) {
                return;
            }
            queues.kernels.removeNext();
            start(step);
        }
    }

    void start(GpuStep step) {
        Run run = spare.isEmpty() ? new Run(step) : spare.pop();
        run.step = step;
        run.since = enter(step);
        running.add(run);
        step.context.queues.runningKernels++;
        step.context.queues.runningShare += step.share;
        run.cross(multiprocessors);
        run.ceiling = 1;
        card.solver().start(run, step.seconds, step.share, 1);
        if (step.memoryLoad > 0) {
            shareMemory();
        }
    }

    /** A kernel that draws less than an even part of what is left keeps its speed; the others split the rest. */
    private void shareMemory() {
        double level = Double.POSITIVE_INFINITY;
        if (running.size() > 1) {
            double[] loads = running.stream()
                    .mapToDouble(run -> run.step.memoryLoad)
                    .sorted()
                    .toArray();
            double left = 1 + ROUNDING;
            for (int i = 0; i < loads.length && level == Double.POSITIVE_INFINITY; i++) {
                if (loads[i] * (loads.length - i) > left) {
                    level = (left - ROUNDING) / (loads.length - i);
                }
                left -= loads[i];
            }
        }
        for (int i = 0; i < running.size(); i++) {
            Run run = running.get(i);
            double ceiling = run.step.memoryLoad > level ? level / run.step.memoryLoad : 1;
            if (ceiling != run.ceiling) {
                double work = card.solver().interrupt(run);
                run.ceiling = ceiling;
                run.cross(multiprocessors);
                card.solver().start(run, work, run.step.share, ceiling);
            }
        }
    }

    /** Takes a share of the multiprocessors away from the kernels, or gives it back if it is negative. */
    void reserve(double share) {
        if (share != 0) {
            reserved = reserved + share < ROUNDING ? 0 : reserved + share;
            card.solver().setCapacity(multiprocessors, Math.max(LEAST_LEFT, 1 - reserved));
        }
    }

    void preempt(WorkQueues queues) {
        for (int i = running.size() - 1; i >= 0; i--) {
            Run run = running.get(i);
            if (run.step.context.queues == queues) {
                run.step.seconds = card.solver().interrupt(run);
                run.step.preempted = true;
                stop(run);
                queues.kernels.add(run.step);
            }
        }
        shareMemory();
    }

    private void stop(Run run) {
        WorkQueues queues = run.step.context.queues;
        report(run.step, "kernel", run.since);
        leave(run.step);
        queues.runningShare = --queues.runningKernels == 0 ? 0 : queues.runningShare - run.step.share;
        running.remove(run);
        spare.push(run);
    }

    private final class Run extends Flow {
        private GpuStep step;
        private long since;

        /** The part of its full speed that the memory bandwidth allows it now. */
        private double ceiling;

        Run(GpuStep step) {
            this.step = step;
        }

        @Override
        protected void finished() {
            GpuStep done = step;
            stop(this);
            if (done.memoryLoad > 0) {
                shareMemory();
            }
            done.context.finish(done);
        }
    }
}
