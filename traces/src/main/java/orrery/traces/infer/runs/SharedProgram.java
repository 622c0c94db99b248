package orrery.traces.infer.runs;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import orrery.core.input.InputException;
import orrery.traces.infer.calls.Call;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.fold.Folded;
import orrery.traces.infer.fold.Merger;
import orrery.traces.infer.fold.TimeWalk;
import orrery.traces.infer.fold.TreeNode;
import orrery.traces.infer.grid.RankOfRun;

/**
 * Merges every rank of every run into one tree. The program of each role is learnt from one rank that has it, and the
 * others must make the calls of that program, with whatever counts and numbers.
 */
public final class SharedProgram {
    private final Runs runs;
    private final Folding folding;
    private final Tokens tokens;
    private final Map<RankOfRun, int[]> counts = new HashMap<>();

    private SharedProgram(Runs runs, Folding folding) {
        this.runs = runs;
        this.folding = folding;
        tokens = new Tokens(runs.recordings, folding);
    }

    /** The ways of folding that can apply to these runs. */
    public static List<Folding> foldings(List<Recording> recordings) {
        boolean sites = recordings.stream()
                .allMatch(each -> Arrays.stream(each.ranks().get(0).sites()).anyMatch(site -> site != 0));
        return Arrays.stream(Folding.values())
                .filter(folding -> sites || !folding.usesSites())
                .toList();
    }

    public static List<TreeNode> of(Runs runs, Folding folding) {
        return new SharedProgram(runs, folding).merge();
    }

    private List<TreeNode> merge() {
        Map<Integer, List<RankOfRun>> roles =
                runs.places.stream().collect(Collectors.groupingBy(runs::role, TreeMap::new, Collectors.toList()));
        List<Map<RankOfRun, List<Folded>>> kinds =
                roles.values().stream().map(this::explain).toList();
        runs.requireEveryRole();
        List<TreeNode> tree = Merger.merge(kinds);
        for (RankOfRun place : runs.places) {
            TimeWalk.attach(tree, place, runs.calls(place), requireNonNull(counts.get(place)));
        }
        return tree;
    }

    /** The one program of these places. Its model, which comes first, is the busiest rank of a run, the largest first. */
    private Map<RankOfRun, List<Folded>> explain(List<RankOfRun> places) {
        Comparator<RankOfRun> busiest =
                Comparator.comparingInt(place -> runs.calls(place).calls().size());
        List<RankOfRun> models = places.stream().collect(Collectors.groupingBy(RankOfRun::run)).values().stream()
                .map(run -> Collections.max(run, busiest))
                .sorted(Comparator.comparingInt(place -> -place.grid().ranks()))
                .toList();
        BitSet varying = folding.letsNumbersVary() ? varying(places) : new BitSet();
        InputException first = null;
        for (RankOfRun model : models) {
            try {
                List<Folded> program = match(model, places, varying);
                Map<RankOfRun, List<Folded>> kind = new LinkedHashMap<>(Map.of(model, program));
                places.forEach(place -> kind.put(place, program));
                return kind;
            } catch (InputException e) {
                first = first == null ? e : first;
            }
        }
        throw requireNonNull(first);
    }

    /** The tokens that stand for more different calls on one of these places than on another. */
    private BitSet varying(List<RankOfRun> places) {
        BitSet varying = new BitSet();
        Map<Integer, Integer> first = null;
        for (RankOfRun place : places) {
            int[] own = tokens.of(place);
            Map<Integer, Set<Call>> calls = new HashMap<>();
            for (int at = 0; at < own.length; at++) {
                calls.computeIfAbsent(own[at], token -> Collections.newSetFromMap(new IdentityHashMap<>()))
                        .add(runs.calls(place).calls().get(at));
            }
            Map<Integer, Integer> variety = new HashMap<>();
            calls.forEach((token, different) -> variety.put(token, different.size()));
            first = first == null ? variety : first;
            for (int token : Stream.concat(first.keySet().stream(), variety.keySet().stream())
                    .toList()) {
                varying.set(token, varying.get(token) || !Objects.equals(first.get(token), variety.get(token)));
            }
        }
        return varying;
    }

    private List<Folded> match(RankOfRun model, List<RankOfRun> places, BitSet varying) {
        int[] modelTokens = tokens.of(model);
        List<Call> modelCalls = runs.calls(model).calls();
        MotifFinder finder = new MotifFinder(folding, modelCalls, modelTokens, varying, at -> tokens.call(model, at));
        List<Motif> program = finder.find();
        MotifMatcher matcher = new MotifMatcher(program, folding == Folding.ANY_NUMBERS);
        int[] modelCounts = matcher.match(modelCalls, finder.symbols, Motif.Leaf::symbol);
        for (RankOfRun place : places) {
            int[] own = tokens.of(place);
            int[] found = Arrays.equals(own, modelTokens)
                    ? modelCounts
                    : matcher.match(runs.calls(place).calls(), own, Motif.Leaf::token);
            if (found == null) {
                throw unlike(place, model, matcher);
            }
            counts.put(place, found);
        }
        return program.stream().map(Motif::folded).toList();
    }

    private InputException unlike(RankOfRun place, RankOfRun model, MotifMatcher matcher) {
        int at = Math.min(matcher.farthest(), runs.calls(place).calls().size() - 1);
        Call expected = matcher.expected();
        return new InputException(
                runs.locate(place, at),
                "can't extrapolate this step: " + Runs.name(place) + " has " + describe(tokens.call(place, at))
                        + " where " + Runs.name(model) + ", in the same part of its grid, has "
                        + (expected == null ? "no more" : describe(expected)),
                "The order of the calls changes with the size, the rank or the timing in a way that Orrery does not"
                        + " model. Check that the runs are of one program and input, use runs shaped like the target, leave out"
                        + " the smallest, or record the size that you need.");
    }

    /** The outer frames of a site tell two callers of one routine apart. */
    private static String describe(Call call) {
        String frames = Arrays.stream(call.site().split(" < "))
                .limit(3)
                .map(frame -> frame.substring(frame.lastIndexOf('/') + 1))
                .collect(Collectors.joining(" < "));
        return call.describe() + (frames.isEmpty() ? "" : " (" + frames + ")");
    }
}
