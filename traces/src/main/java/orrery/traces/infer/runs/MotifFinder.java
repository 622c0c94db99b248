package orrery.traces.infer.runs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.fold.Tandems;

/** Learns the loops of a program from the calls of one rank. */
final class MotifFinder extends Tandems {
    /** A loop of fewer rounds than this, each of at most so many calls, may be one by chance. */
    private static final int FEW = 4;

    private final Folding folding;
    private final List<Call> calls;
    private final List<Motif> motifs = new ArrayList<>();
    private final Map<Object, Integer> numbers = new HashMap<>();

    /** The bodies of the loops found so far, by their first symbol. */
    private final Map<Integer, List<int[]>> bodies = new HashMap<>();

    /** The symbol of each call. */
    final int[] symbols;

    /**
     * @param varying the tokens whose calls are one step whatever their numbers
     * @param named the call at a position, with its site
     */
    MotifFinder(Folding folding, List<Call> calls, int[] tokens, BitSet varying, IntFunction<Call> named) {
        this.folding = folding;
        this.calls = calls;
        symbols = new int[tokens.length];
        Arrays.setAll(
                symbols,
                at -> number(
                        folding == Folding.ANY_NUMBERS || varying.get(tokens[at])
                                ? List.of(tokens[at])
                                : List.of(tokens[at], calls.get(at)),
                        () -> new Motif.Leaf(named.apply(at), motifs.size(), tokens[at])));
    }

    List<Motif> find() {
        fold(symbols);
        List<Motif> found = motifs(sequence);
        return folding == Folding.LONG_REPEATS ? withoutShortLoops(found) : found;
    }

    private int number(Object key, Supplier<Motif> motif) {
        return numbers.computeIfAbsent(key, unknown -> {
            motifs.add(motif.get());
            return motifs.size() - 1;
        });
    }

    private List<Motif> motifs(int[] some) {
        return Arrays.stream(some).mapToObj(motifs::get).toList();
    }

    @Override
    protected int symbols() {
        return motifs.size();
    }

    @Override
    protected int loop(int at, int period, int rounds) {
        int[] body = Arrays.copyOfRange(sequence, at, at + period);
        return number(List.of(Arrays.stream(body).boxed().toList(), folding.ignoresCounts() ? 0 : rounds), () -> {
            List<Motif> inside = motifs(body);
            // With sites, the same calls elsewhere are the same loop of the program. Waits have no sites.
            if (folding.usesSites()
                    && !inside.stream()
                            .allMatch(part -> part instanceof Motif.Leaf leaf
                                    && leaf.call().isWait())) {
                bodies.computeIfAbsent(body[0], first -> new ArrayList<>()).add(body);
            }
            return new Motif.Rounds(inside, rounds, rounds > 1 && !isLikeFirst(at, period, 1));
        });
    }

    /** Where numbers change from round to round, their coming back to the first round's starts the loop afresh. */
    @Override
    protected boolean continues(int at, int period, int round) {
        return !folding.letsNumbersVary()
                || starts[at + period] - starts[at] != period
                || isLikeFirst(at, period, 1)
                || !isLikeFirst(at, period, round);
    }

    private boolean isLikeFirst(int at, int period, int round) {
        return calls.subList(starts[at], starts[at + period])
                .equals(calls.subList(starts[at + round * period], starts[at + (round + 1) * period]));
    }

    @Override
    protected int loneRound(int at) {
        for (int[] body : bodies.getOrDefault(sequence[at], List.of())) {
            if (Arrays.equals(sequence, at, Math.min(sequence.length, at + body.length), body, 0, body.length)) {
                return body.length;
            }
        }
        return 0;
    }

    private static List<Motif> withoutShortLoops(List<Motif> parts) {
        List<Motif> kept = new ArrayList<>();
        for (Motif part : parts) {
            if (!(part instanceof Motif.Rounds loop)) {
                kept.add(part);
            } else if (loop.count() < FEW && loop.folded().length() <= FEW * (long) loop.count()) {
                Collections.nCopies(loop.count(), withoutShortLoops(loop.body()))
                        .forEach(kept::addAll);
            } else {
                kept.add(new Motif.Rounds(withoutShortLoops(loop.body()), loop.count(), loop.varies()));
            }
        }
        return kept;
    }
}
