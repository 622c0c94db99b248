package orrery.language.skeleton.run;

import orrery.core.engine.Time;
import orrery.language.ops.Performer;

/**
 * A program as JVM bytecode, which {@link Translator} writes as a subclass. It covers the common instructions while their
 * values are in range, and leaves everything else, mistakes included, to the interpreter.
 *
 * <p>The generated code passes each instruction's operands to one of the static methods here. An outcome that is not
 * negative is the next instruction to run. A negative one ends the run, and holds where, and whether the rank has stopped.
 */
abstract class Translated {
    private static final int MOST_INSTRUCTIONS = 4096;

    /** Runs an instruction, and maybe those after it, for the rank whose slots start at {@code base}; gives the outcome. */
    abstract int step(int at, double[] slots, int base, Performer rank);

    /** Runs until the rank stops or an instruction needs the interpreter, which also watches for loops without an op. */
    final int run(int from, double[] slots, int base, Performer rank) {
        int outcome = from;
        for (int count = 0; outcome >= 0 && count < MOST_INSTRUCTIONS; count++) {
            outcome = step(outcome, slots, base, rank);
        }
        return outcome < 0 ? outcome : interpret(outcome);
    }

    static boolean hasStopped(int outcome) {
        return (outcome & 1) == 0;
    }

    static int position(int outcome) {
        return ~outcome >> 1;
    }

    static int interpret(int at) {
        return ~(at << 1);
    }

    private static int after(int at, boolean goesOn) {
        return goesOn ? at + 1 : ~(((at + 1) << 1) | 1);
    }

    /** The value, or NaN if it is outside these bounds. */
    static double within(double value, double least, double most, boolean whole) {
        return value >= least && value <= most && (!whole || value == Math.rint(value)) ? value : Double.NaN;
    }

    /** The outcome of an instruction whose guard is not true. */
    static int passOver(double guard, int at, int skip) {
        return guard == 0 ? at + 1 + skip : interpret(at);
    }

    static int send(
            double peer,
            double tag,
            double bytes,
            double request,
            double synchronous,
            int at,
            Performer rank,
            int phase,
            long line) {
        return announces(peer + tag + bytes + request + synchronous, rank, phase, line)
                ? after(at, rank.send((int) peer, (int) tag, Frames.bytes(bytes), synchronous != 0))
                : interpret(at);
    }

    static int isend(
            double peer,
            double tag,
            double bytes,
            double request,
            double synchronous,
            int at,
            Performer rank,
            int phase,
            long line) {
        return announces(peer + tag + bytes + request + synchronous, rank, phase, line)
                ? after(at, rank.isend((int) peer, (int) tag, Frames.bytes(bytes), synchronous != 0, (long) request))
                : interpret(at);
    }

    static int receive(
            double peer,
            double tag,
            double bytes,
            double request,
            double synchronous,
            int at,
            Performer rank,
            int phase,
            long line) {
        return announces(peer + tag + bytes + request + synchronous, rank, phase, line)
                ? after(at, rank.receive((int) peer, (int) tag, Frames.bytes(bytes)))
                : interpret(at);
    }

    static int ireceive(
            double peer,
            double tag,
            double bytes,
            double request,
            double synchronous,
            int at,
            Performer rank,
            int phase,
            long line) {
        return announces(peer + tag + bytes + request + synchronous, rank, phase, line)
                ? after(at, rank.ireceive((int) peer, (int) tag, Frames.bytes(bytes), (long) request))
                : interpret(at);
    }

    /** Tells the rank of its next op, unless the sum of the op's operands shows that one of them is out of range. */
    private static boolean announces(double sum, Performer rank, int phase, long line) {
        if (Double.isNaN(sum)) {
            return false;
        }
        rank.at(phase, line);
        return true;
    }

    static int compute(double time, double flop, double bytes, int at, Performer rank, int phase, long line) {
        return announces(time + flop + bytes, rank, phase, line)
                ? after(at, rank.compute(Time.ofSeconds(time), flop, Frames.bytes(bytes)))
                : interpret(at);
    }

    static int assign(double value, int at, double[] slots, int base, int slot) {
        slots[base + slot] = value;
        return at + 1;
    }

    /** {@code limit} is -1 if the count needs no slot. */
    static int enter(double count, int at, double[] slots, int base, int counter, int limit, int jump) {
        if (Double.isNaN(count)) {
            return interpret(at);
        }
        slots[base + counter] = 0;
        if (limit >= 0) {
            slots[base + limit] = count;
        }
        return at + 1 + (count == 0 ? jump : 0);
    }

    static int next(double limit, int at, double[] slots, int base, int counter, int jump) {
        return at + 1 + (++slots[base + counter] < limit ? jump : 0);
    }
}
