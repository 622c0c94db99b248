package orrery.traces.infer.times;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import orrery.traces.read.recorded.RankText;

/**
 * A rank's calls up to and including the next that every run of the program must make. Where a request completes is luck
 * in a program that polls, so two runs may differ in the calls before that one.
 *
 * @param calls empty at the end of the file
 * @param definitions for each call, the lines that stand between it and the call before
 */
record Stretch(List<RankText.Call> calls, List<String> definitions) {
    private static final Set<String> COMPLETIONS = Set.of("wait", "waitall", "polled", "probe", "void");

    /** A wildcard in these may match another message in each run. */
    private static final Set<String> RECEIVES = Set.of("recv", "irecv", "sendrecv");

    static Stretch next(RankText file) {
        List<RankText.Call> calls = new ArrayList<>();
        List<String> definitions = new ArrayList<>();
        for (RankText.Call call = file.next(); call != null; call = file.next()) {
            calls.add(call);
            definitions.add(file.takeDefinitions());
            if (!COMPLETIONS.contains(call.word())) {
                break;
            }
        }
        return new Stretch(calls, definitions);
    }

    long nanoseconds() {
        return calls.stream().mapToLong(RankText.Call::nanoseconds).sum();
    }

    boolean endsLike(Stretch other) {
        if (calls.isEmpty() || other.calls.isEmpty()) {
            return calls.isEmpty() && other.calls.isEmpty();
        }
        RankText.Call own = calls.get(calls.size() - 1);
        RankText.Call theirs = other.calls.get(other.calls.size() - 1);
        return isSamePlace(own, theirs)
                && (RECEIVES.contains(own.word())
                        ? Objects.equals(own.sent(), theirs.sent())
                        : afterSite(own).equals(afterSite(theirs)));
    }

    /** Whether the other's times lie between the same calls, one for one. */
    boolean isCutLike(Stretch other) {
        return calls.size() == other.calls.size()
                && IntStream.range(0, calls.size()).allMatch(at -> isSamePlace(calls.get(at), other.calls.get(at)));
    }

    private static boolean isSamePlace(RankText.Call one, RankText.Call other) {
        return one.word().equals(other.word()) && one.site().equals(other.site());
    }

    /** Sites are numbered as they are met, so a poll's may shift the others' numbers. */
    private static String afterSite(RankText.Call call) {
        int space = call.arguments().indexOf(' ');
        return space < 0 ? "" : call.arguments().substring(space);
    }
}
