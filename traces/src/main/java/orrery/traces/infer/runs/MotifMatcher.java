package orrery.traces.infer.runs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import orrery.traces.infer.calls.Call;

/**
 * Finds the counts with which a program's loops give a rank's calls, as a regular expression would. At the end of each
 * round it takes the likelier way first, and comes back for the other if that fails.
 */
final class MotifMatcher {
    /** It gives up after so many moves for each call, where a match takes about two. */
    private static final int MOST_MOVES = 64;

    private enum Move {
        CALL,
        ENTER,
        DECIDE,
        AGAIN
    }

    /** {@code target} is where a decision leaves its loop, or where a round's end goes back to. */
    private record Instruction(Move move, Motif motif, int target, boolean innermost) {}

    /** A loop that is under way. Positions are those of calls. */
    private record Frame(
            int entry,
            int rounds,
            int firstStart,
            int lastStart,
            @Nullable Frame outer) {}

    /** A way not taken. */
    private record Choice(int at, int position, Frame frame, int entries, boolean goesOn) {}

    private final List<Instruction> code = new ArrayList<>();

    private final boolean anyNumbers;
    private int at;
    private int position;
    private int entries;
    private @Nullable Frame frame;
    private int[] counts = new int[1];
    private int farthest;
    private @Nullable Call expected;

    /** With {@code anyNumbers}, a loop goes on for as long as it can. */
    MotifMatcher(List<Motif> program, boolean anyNumbers) {
        this.anyNumbers = anyNumbers;
        compile(program);
    }

    private void compile(List<Motif> parts) {
        for (Motif part : parts) {
            if (part instanceof Motif.Rounds loop) {
                code.add(new Instruction(Move.ENTER, loop, 0, false));
                int decision = code.size();
                code.add(code.get(decision - 1));
                compile(loop.body());
                code.add(new Instruction(Move.AGAIN, loop, decision, false));
                code.set(decision, new Instruction(Move.DECIDE, loop, code.size(), loop.isInnermost()));
            } else {
                code.add(new Instruction(Move.CALL, part, 0, false));
            }
        }
    }

    /** The position of the first call that the last match could not explain. */
    int farthest() {
        return farthest;
    }

    /** What the program has there; null for its end. */
    @Nullable
    Call expected() {
        return expected;
    }

    /** The count of each loop in the order of entry, or null if the calls are not the program's. */
    int @Nullable [] match(List<Call> calls, int[] numbers, ToIntFunction<Motif.Leaf> number) {
        Deque<Choice> choices = new ArrayDeque<>();
        Set<Long> tried = new HashSet<>();
        at = 0;
        position = 0;
        entries = 0;
        frame = null;
        farthest = -1;
        for (long moves = MOST_MOVES * ((long) numbers.length + code.size()); moves > 0; moves--) {
            if (at == code.size() && position == numbers.length) {
                return Arrays.copyOf(counts, entries);
            }
            if (at == code.size() || !advance(calls, numbers, number, choices, tried)) {
                if (choices.isEmpty()) {
                    break;
                }
                Choice choice = choices.pop();
                at = choice.at;
                position = choice.position;
                entries = choice.entries;
                take(choice.frame, choice.goesOn);
            }
        }
        return null;
    }

    private boolean advance(
            List<Call> calls, int[] numbers, ToIntFunction<Motif.Leaf> number, Deque<Choice> choices, Set<Long> tried) {
        Instruction next = code.get(at);
        switch (next.move) {
            case CALL -> {
                Motif.Leaf leaf = (Motif.Leaf) next.motif;
                if (position > farthest) {
                    farthest = position;
                    expected = leaf.call();
                }
                if (position == numbers.length || numbers[position] != number.applyAsInt(leaf)) {
                    return false;
                }
                position++;
                at++;
            }
            case ENTER -> {
                counts = entries < counts.length ? counts : Arrays.copyOf(counts, 2 * entries);
                frame = new Frame(entries++, 0, position, position, frame);
                at++;
            }
            case AGAIN -> at = next.target;
            case DECIDE -> {
                Frame loop = requireNonNull(frame);
                // A loop may start afresh where it has just ended, if it is all that another loop holds.
                long state = (2L * at + Integer.signum(loop.rounds)) << Integer.SIZE | position;
                // The odd factor keeps the key unique and spreads it over the table.
                if (!tried.add(state * 0x9E3779B97F4A7C15L)) {
                    return false;
                }
                boolean goesOn = seemsToGoOn(next, loop, calls);
                choices.push(new Choice(at, position, loop, entries, !goesOn));
                take(loop, goesOn);
            }
        }
        return true;
    }

    private void take(Frame loop, boolean goesOn) {
        if (goesOn) {
            frame = new Frame(loop.entry, loop.rounds + 1, loop.firstStart, position, loop.outer);
            at++;
        } else {
            counts[loop.entry] = loop.rounds;
            frame = loop.outer;
            at = code.get(at).target;
        }
    }

    private boolean seemsToGoOn(Instruction decision, Frame loop, List<Call> calls) {
        Motif.Rounds rounds = (Motif.Rounds) decision.motif;
        int length = decision.innermost ? rounds.body().size() : 1;
        if (anyNumbers) {
            return true;
        }
        if (loop.rounds == 0 || position + length > calls.size()) {
            return loop.rounds == 0;
        }
        List<Call> coming = calls.subList(position, position + length);
        return rounds.varies()
                ? !decision.innermost || !coming.equals(calls.subList(loop.firstStart, loop.firstStart + length))
                : coming.equals(calls.subList(loop.lastStart, loop.lastStart + length));
    }
}
