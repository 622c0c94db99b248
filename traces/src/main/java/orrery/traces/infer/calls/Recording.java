package orrery.traces.infer.calls;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Footprint;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;

/**
 * A whole trace, read.
 *
 * @param name for messages
 * @param communicators the members of each communicator of a name
 * @param stream closed, and kept to locate calls
 * @param polls whether some of its waits stand for tests
 */
public record Recording(
        String name,
        List<RankCalls> ranks,
        Map<String, List<List<Integer>>> communicators,
        List<Footprint> memory,
        List<String> warnings,
        OpStream stream,
        Workload workload,
        boolean polls) {
    /** The ops of a stream, perhaps changed. Its ranks are read one after the other. */
    interface Source {
        boolean next(int rank, Op op);
    }

    /**
     * Reads every rank.
     *
     * @param everyTime whether computing that follows computing stays a step of its own
     */
    public static Recording read(String name, Workload workload, boolean everyTime) {
        return read(name, workload, everyTime, stream -> stream::next);
    }

    Recording readAgain(Function<OpStream, Source> source) {
        return read(name, workload, false, source);
    }

    private static Recording read(
            String name, Workload workload, boolean everyTime, Function<OpStream, Source> source) {
        int count = workload.ranks()
                .orElseThrow(() -> new InputException(
                        new Location(name, 0), "the skeleton has no rank count", "State job.ranks in it."));
        try (OpStream stream = workload.open(JobLayout.onAnyNodes(count))) {
            CallCollector reader = new CallCollector(stream, source.apply(stream), everyTime);
            List<RankCalls> ranks = new ArrayList<>();
            List<Footprint> memory = new ArrayList<>();
            for (int rank = 0; rank < count; rank++) {
                ranks.add(reader.read(rank));
                memory.add(stream.memory(rank));
            }
            return new Recording(
                    name, ranks, reader.communicators(), memory, stream.warnings(), stream, workload, reader.polls());
        }
    }

    /** How many calls its ranks make. */
    public long calls() {
        return ranks.stream()
                .flatMap(rank -> rank.calls().stream())
                .filter(call -> !call.isPause())
                .count();
    }

    public Location locate(int rank, int call) {
        return stream.locate(rank, ranks.get(rank).lines()[call]);
    }

    /** Where the first call stands that the other recording lacks or makes differently; empty if they communicate alike. */
    public Optional<Location> firstDifference(Recording other) {
        for (int rank = 0; rank < ranks.size(); rank++) {
            List<Call> own = ranks.get(rank).calls();
            Iterator<Call> others = other.ranks.get(rank).calls().stream()
                    .filter(call -> !call.isPause())
                    .iterator();
            for (int i = 0; i < own.size(); i++) {
                if (!own.get(i).isPause() && !(others.hasNext() && alike(own.get(i), others.next()))) {
                    return Optional.of(locate(rank, i));
                }
            }
            if (others.hasNext()) {
                return Optional.of(locate(rank, own.size() - 1));
            }
        }
        return communicators.equals(other.communicators) ? Optional.empty() : Optional.of(new Location(name, 0));
    }

    private static boolean alike(Call a, Call b) {
        return a.verb().key().equals(b.verb().key())
                && a.arguments().equals(b.arguments())
                && a.partner() == b.partner()
                && a.tag() == b.tag();
    }

    /** The same run with other calls, whose lines are still those of its trace. */
    public Recording withCalls(List<RankCalls> others) {
        return new Recording(name, others, communicators, memory, warnings, stream, workload, polls);
    }
}
