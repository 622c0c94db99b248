package orrery.language.skeleton.run;

import java.util.List;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Footprint;
import orrery.language.ops.Op;
import orrery.language.ops.OpStream;
import orrery.language.ops.Performer;
import orrery.language.skeleton.program.CompiledSkeleton;
import orrery.language.skeleton.program.Declarations;
import orrery.language.skeleton.program.Instruction;
import orrery.language.skeleton.program.OpPayload;
import orrery.language.skeleton.program.Operand;
import orrery.language.skeleton.program.Share;

/** Steps ranks through a program. A rank is a program counter and a frame of slots. */
public final class SkeletonStream implements OpStream {
    /** A loop that goes round this often without making an op would hang the run. */
    private static final int MOST_IDLE_ROUNDS = 1 << 29;

    /** When skimming, a loop runs this many first rounds and then its last; far fewer if they can't differ by its counter. */
    private static final int SKIMMED_ROUNDS = 256;

    private static final int SAMPLED_RANKS = 64;

    /** A run of fewer ops would not win back the time that writing and compiling bytecode takes. */
    private static final double OPS_WORTH_TRANSLATING = 2e6;

    /** The run's length is first estimated after so many, before the JVM has spent much on compiling the interpreter. */
    private static final int OPS_BETWEEN_ESTIMATES = 1 << 13;

    private final CompiledSkeleton program;
    private final Declarations declarations;
    private final Instruction[] code;
    private final int[] counters;
    private final Frames frames;
    private final OpFiller filler;
    private final boolean skimming;
    private @Nullable Translated translated;
    private int @Nullable [] standIns;
    private boolean driven;
    private long interpreted;

    public SkeletonStream(CompiledSkeleton program, Declarations declarations, boolean skimming) {
        this.program = program;
        this.declarations = declarations;
        this.skimming = skimming;
        code = program.code().toArray(new Instruction[0]);
        counters = new int[declarations.facts.ranks];
        frames = new Frames(program.variables(), declarations);
        filler = new OpFiller(frames, program, counters.length);
    }

    @Override
    public boolean drive(int rank, Performer performer) {
        if (translated == null) {
            driven = true;
            return true;
        }
        int outcome = frames.run(translated, rank, counters[rank], performer);
        counters[rank] = Translated.position(outcome);
        return !Translated.hasStopped(outcome);
    }

    @Override
    public boolean next(int rank, Op op) {
        frames.select(rank);
        if (++interpreted % OPS_BETWEEN_ESTIMATES == 0
                && driven
                && translated == null
                && (double) interpreted > progress() * OPS_WORTH_TRANSLATING) {
            translate();
        }
        return interpret(rank, op);
    }

    void translate() {
        translated = code.length <= Translator.MOST_INSTRUCTIONS ? Translator.translate(code, counters.length) : null;
    }

    private boolean interpret(int rank, Op op) {
        int at = counters[rank];
        int rounds = 0;
        while (true) {
            Instruction step = code[at++];
            if (!step.guard.known && !frames.holds(step.guard)) {
                at += step.skip;
                continue;
            }
            if (step instanceof Instruction.Emit emit) {
                counters[rank] = at;
                filler.fill(emit, op);
                return true;
            } else if (step instanceof Instruction.Next next) {
                at += goesRound(next, ++rounds) ? next.jump : 0;
            } else if (step instanceof Instruction.Assign assign) {
                frames.set(assign.variable, frames.raw(assign.value));
            } else if (step instanceof Instruction.End) {
                counters[rank] = at - 1;
                return false;
            } else {
                at += control(step, rank);
            }
        }
    }

    private boolean goesRound(Instruction.Next next, int roundsSinceOp) {
        double counter = frames.raw(next.counter) + 1;
        double limit = frames.raw(next.limit);
        if (skimming || roundsSinceOp > MOST_IDLE_ROUNDS) {
            counter = skim(next, counter, limit, roundsSinceOp);
        }
        frames.set(next.counter, counter);
        return counter < limit;
    }

    private double skim(Instruction.Next next, double counter, double limit, int roundsSinceOp) {
        if (roundsSinceOp > MOST_IDLE_ROUNDS) {
            throw new InputException(
                    program.locate(next.line),
                    "rank " + frames.rank() + " goes round this loop " + MOST_IDLE_ROUNDS
                            + " times without taking a step",
                    "Lower the count, or move the when of its steps to the loop.");
        }
        return counter == (next.named ? SKIMMED_ROUNDS : 1) ? Math.max(counter, limit - 1) : counter;
    }

    /** Carries out one of the rarer instructions that make no op, and returns how far it jumps. */
    private int control(Instruction step, int rank) {
        if (step instanceof Instruction.Enter enter) {
            double count = frames.number(enter.count);
            frames.set(enter.counter, 0);
            if (!enter.limit.known) {
                frames.set(enter.limit, count);
            }
            return count == 0 ? enter.jump : 0;
        } else if (step instanceof Instruction.HeldItem held) {
            frames.set(held.item, (double) held.share.item(rank, (long) frames.raw(held.counter)));
        } else if (step instanceof Instruction.StartRound start) {
            frames.set(start.taken, 0);
            requireSameIteration(start, (int) frames.raw(start.round));
            frames.set(start.round, frames.raw(start.round) + 1);
        } else if (step instanceof Instruction.Take take) {
            return takes(take, take.share, rank) ? 0 : take.jump;
        }
        return step instanceof Instruction.Jump jump ? jump.jump : 0;
    }

    /** Ranks share the items of their n-th round, so that round must be the same pass through the loops around it for all. */
    private void requireSameIteration(Instruction.StartRound start, int round) {
        double iteration = 0;
        for (Instruction.Enter loop = start.loop; loop != null; loop = loop.loop) {
            iteration = iteration * 1_000_003 + frames.raw(loop.counter);
        }
        if (round == start.iterations.size()) {
            start.iterations.add(iteration);
        } else if (start.iterations.get(round) != iteration && !skimming) {
            throw new InputException(
                    program.locate(start.line),
                    "rank " + frames.rank() + " takes these items on demand in other iterations than another rank does",
                    "Let every rank that takes them do so in the same iterations, or give each group of ranks a loop of its own.");
        }
    }

    /** A rank leaves a round only when its items are gone, so only the latest round can have any left. */
    private boolean takes(Instruction.Take take, Share share, int rank) {
        long round = (long) frames.raw(take.start.round);
        if (round > take.round) {
            take.round = round;
            take.nextItem = 0;
        }
        double taken = frames.raw(take.start.taken);
        if (round < take.round || !share.has(take.nextItem)) {
            frames.set(take.held, taken);
            return false;
        }
        share.take(rank, (int) taken, take.nextItem);
        frames.set(take.item, (double) take.nextItem++);
        frames.set(take.start.taken, taken + 1);
        return true;
    }

    @Override
    public boolean dependsOnOrder() {
        for (Instruction step : code) {
            if (step instanceof Instruction.Emit emit && (emit.kind.dependsOnOrder() || takesAnySource(emit.payload))) {
                return true;
            }
        }
        return false;
    }

    private static boolean takesAnySource(OpPayload payload) {
        Operand peer = payload instanceof OpPayload.Exchange exchange
                ? exchange.source()
                : payload instanceof OpPayload.Message message ? message.peer() : Operand.ZERO;
        return peer.known && peer.constant == Op.ANY;
    }

    @Override
    public int @Nullable [] standIns(Seating seating) {
        standIns = Twins.find(program, declarations, seating);
        return standIns;
    }

    /** Where the rank will go on. */
    int position(int rank) {
        return counters[rank];
    }

    @Override
    public Location locate(int rank, long line) {
        return program.locate(line);
    }

    @Override
    public List<String> phases() {
        return program.phases();
    }

    @Override
    public Footprint memory(int rank) {
        return declarations.memory(rank);
    }

    @Override
    public double progress() {
        int samples = Math.min(SAMPLED_RANKS, counters.length);
        double sum = 0;
        for (int sample = 0; sample < samples; sample++) {
            int sampled = (int) ((2L * sample + 1) * counters.length / (2L * samples));
            int rank = standIns == null ? sampled : standIns[sampled];
            Instruction at = code[counters[rank]];
            double done = at.position;
            for (Instruction.Enter loop = at.loop; loop != null; loop = loop.loop) {
                double rounds = Math.max(1, frames.peek(rank, loop.limit));
                done = loop.position + loop.extent * (frames.peek(rank, loop.counter) + done) / rounds;
            }
            sum += Math.min(1, done);
        }
        return sum / samples;
    }

    @Override
    public boolean dependsOnNodes() {
        return declarations.facts.namesNodes();
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = declarations.warnings();
        warnings.addAll(frames.warnings());
        return warnings;
    }
}
