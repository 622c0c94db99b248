package orrery.traces.read.otf2;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Communicator;
import orrery.traces.read.nodes.TracedCommunicators;
import orrery.traces.read.otf2.archive.Definitions;
import orrery.traces.read.otf2.archive.Grid;

/** The archive's communicators and windows as the engine's communicators, made when they are first used. */
final class ArchiveCommunicators {
    private final Definitions definitions;
    private final TracedCommunicators all;
    private final Communicator world;
    private final Map<Long, Communicator> shared = new HashMap<>();
    private final Map<List<Long>, Communicator> own = new HashMap<>();
    private final Map<List<Long>, Communicator> windows = new HashMap<>();
    private final Map<Long, List<Communicator>> groupsOf = new HashMap<>();
    private final Map<Long, Grid> copiedGrids = new HashMap<>();
    private final Map<Communicator, Boolean> fillsHost = new HashMap<>();

    /**
     * An inter-communicator as one rank sees it. Its members are both groups, that of the lower first rank first.
     *
     * @param place the rank's index in its own group
     * @param firstOther the index among the members at which the other group starts, with {@code others} ranks
     */
    record Sides(Communicator own, int place, int firstOther, int others) {}

    ArchiveCommunicators(Definitions definitions, TracedCommunicators all) {
        this.definitions = definitions;
        this.all = all;
        int[] ranks = IntStream.range(0, definitions.ranks().size()).toArray();
        world = Communicator.world(ranks.length);
        for (long comm : definitions.communicators()) {
            Definitions.Group group = definitions.group(comm);
            if (group != null && Arrays.equals(group.members(), ranks)) {
                shared.put(comm, world);
                break;
            }
        }
    }

    Communicator require(long comm, int rank, Function<String, InputException> damaged) {
        Communicator found = of(comm, rank);
        if (found == null) {
            throw damaged.apply("rank " + rank + " uses communicator " + comm + ", which is none of its own");
        }
        return found;
    }

    /** Null unless it is a communicator that the rank belongs to. */
    private @Nullable Communicator of(long comm, int rank) {
        Communicator found = shared.get(comm);
        if (found == null) {
            found = definitions.isInterCommunicator(comm) ? ofTwoGroups(comm) : ofOneGroup(comm, rank);
        }
        return found == null || found.indexOf(rank) < 0 ? null : found;
    }

    private @Nullable Communicator ofOneGroup(long comm, int rank) {
        Definitions.Group group = definitions.group(comm);
        if (group == null) {
            return null;
        }
        int[] members = group.members();
        return members == null
                ? own.computeIfAbsent(List.of(comm, (long) rank), key -> make(comm, new int[] {rank}))
                : shared.computeIfAbsent(comm, key -> make(comm, members));
    }

    private @Nullable Communicator ofTwoGroups(long comm) {
        List<int[]> groups = definitions.twoGroups(comm);
        if (groups.isEmpty()) {
            return null;
        }
        groupsOf.put(comm, groups.stream().map(members -> make(comm, members)).toList());
        return shared.computeIfAbsent(
                comm,
                key -> make(comm, groups.stream().flatMapToInt(IntStream::of).toArray()));
    }

    private Communicator make(long comm, int[] members) {
        return all.add(definitions.communicatorName(comm), members);
    }

    /** Null unless it is an inter-communicator that has been used. */
    @Nullable
    Sides sides(long comm, int rank) {
        List<Communicator> groups = groupsOf.isEmpty() ? null : groupsOf.get(comm);
        if (groups == null) {
            return null;
        }
        boolean leads = groups.get(0).indexOf(rank) >= 0;
        Communicator mine = groups.get(leads ? 0 : 1);
        return new Sides(
                mine,
                mine.indexOf(rank),
                leads ? mine.size() : 0,
                groups.get(leads ? 1 : 0).size());
    }

    /** The peer or root of an event on the archive's communicator {@code id} as an index in {@code comm}, or -1 if there is none. */
    int index(long id, long peer, Communicator comm, int rank) {
        Sides sides = sides(id, rank);
        if (sides != null) {
            return peer >= 0 && peer < sides.others() ? sides.firstOther() + (int) peer : -1;
        }
        if (requireNonNull(definitions.group(id)).hasWorldPeers()) {
            return peer >= 0 && peer < world.size() ? comm.indexOf((int) peer) : -1;
        }
        return peer >= 0 && peer < comm.size() ? (int) peer : -1;
    }

    /** Each rank asks once for a window. Ranks that are alone in theirs may share its id. */
    Communicator window(long window, int rank, Communicator parent) {
        Communicator comm = windows.computeIfAbsent(
                List.of(window, (long) parent.id()),
                key -> all.add(
                        "window" + window,
                        IntStream.range(0, parent.size()).map(parent::member).toArray()));
        all.made(rank, comm, parent);
        return comm;
    }

    /** Notes how a rank came by a communicator, which tells whether it has a grid and whether it follows the nodes. */
    void made(long id, int rank, Region region, Location where) {
        Communicator comm = of(id, rank);
        long parentId = definitions.parent(id);
        Communicator parent = of(parentId, rank);
        Grid grid = grid(parentId);
        if (region == Region.DUPLICATE && grid != null) {
            copiedGrids.put(id, grid);
        }
        if (comm != null && !comm.isWorld()) {
            all.made(rank, comm, parent == null ? world : parent);
            if (region == Region.NODE_COMMUNICATOR) {
                // The archive lacks the type of the split, which may have been by socket.
                all.madeForNode(rank, comm, fillsHost.computeIfAbsent(comm, this::fillsHost), where);
            }
        }
    }

    private boolean fillsHost(Communicator comm) {
        long host = definitions.host(comm.member(0));
        return comm.size() == definitions.ranksOn(host)
                && IntStream.range(0, comm.size()).allMatch(index -> definitions.host(comm.member(index)) == host);
    }

    /** Null unless the archive gives the communicator a Cartesian topology. */
    @Nullable
    Grid grid(long comm) {
        Grid grid = definitions.grid(comm);
        return grid != null ? grid : copiedGrids.get(comm);
    }
}
