package orrery.traces.read.recorded;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import orrery.language.ops.Communicator;
import orrery.traces.io.Line;
import orrery.traces.read.nodes.TracedCommunicators;

/**
 * Finds which communicators of different ranks are the same one. All members of a communicator take part in making it, so
 * each of them sees it as the same-numbered one among those with its parent and its members.
 */
final class CommunicatorIdentities {
    private final Communicator world;
    private final Map<Origin, List<Communicator>> made = new HashMap<>();
    private final TracedCommunicators all;

    /** @param runs the members: for each run its first rank, its length and its step */
    private record Origin(int parent, List<Long> runs) {}

    CommunicatorIdentities(int ranks, TracedCommunicators all) {
        this.all = all;
        world = Communicator.world(ranks);
    }

    /** One rank's communicators, by the numbers that its file gives them. */
    final class OfRank {
        private final int rank;
        private final List<Communicator> known = new ArrayList<>(List.of(world));
        private final Map<Origin, Integer> seen = new HashMap<>();

        private Communicator lastParent = world;

        OfRank(int rank) {
            this.rank = rank;
        }

        int rank() {
            return rank;
        }

        Communicator at(Line line, int index) {
            return known.get((int) line.whole(index, 0, known.size() - 1L, "a communicator"));
        }

        /** Marks the communicator that was defined last as that of a node. */
        void defineNode(Line line) {
            line.requireNumbers();
            if (line.count() != 1 || known.size() == 1 || line.integer(0) != known.size() - 1) {
                throw line.error("node names the communicator that was defined last", Word.DAMAGED);
            }
            all.madeForNode(rank, known.get(known.size() - 1), lastParent.size() == world.size(), line.location());
        }

        void define(Line line) {
            line.requireNumbers();
            if (line.count() < 5 || line.count() % 3 != 2 || line.integer(0) != known.size()) {
                throw line.error(
                        "communicator " + known.size() + ", its parent and its members should come here", Word.DAMAGED);
            }
            List<Long> runs = IntStream.range(2, line.count())
                    .mapToObj(i -> line.whole(i, -world.size(), world.size(), "part of a list of ranks"))
                    .toList();
            Origin origin = new Origin(at(line, 1).id(), runs);
            List<Communicator> alike = made.computeIfAbsent(origin, key -> new ArrayList<>());
            int occurrence = seen.merge(origin, 1, Integer::sum) - 1;
            if (occurrence == alike.size()) {
                alike.add(all.add(members(runs, line)));
            }
            if (alike.get(occurrence).indexOf(rank) < 0) {
                throw line.error("rank " + rank + " is no member of its own communicator", Word.DAMAGED);
            }
            Communicator comm = alike.get(occurrence);
            lastParent = at(line, 1);
            known.add(comm);
            all.made(rank, comm, lastParent);
        }
    }

    private int[] members(List<Long> runs, Line line) {
        IntStream.Builder members = IntStream.builder();
        BitSet taken = new BitSet();
        for (int run = 0; run < runs.size(); run += 3) {
            for (int i = 0; i < runs.get(run + 1); i++) {
                long member = runs.get(run) + i * runs.get(run + 2);
                if (member < 0 || member >= world.size() || taken.get((int) member)) {
                    throw line.error("rank " + member + " does not exist, or is a member twice", Word.DAMAGED);
                }
                taken.set((int) member);
                members.add((int) member);
            }
        }
        return members.build().toArray();
    }
}
