package orrery.traces.read.otf2;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.traces.io.FilePool;
import orrery.traces.io.ReadProgress;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.nodes.NodeSource;
import orrery.traces.read.nodes.TracedCommunicators;
import orrery.traces.read.otf2.archive.Archive;
import orrery.traces.read.otf2.archive.Definitions;
import orrery.traces.read.otf2.archive.Grid;

/** One pass over an archive. An op's line is the number of its event. */
final class Otf2Stream implements NodeSource {
    private final Archive archive;
    private final Definitions definitions;
    private final Scout scout;
    private final Omissions omissions;
    private final FilePool pool = FilePool.ofBytes();
    private final TracedCommunicators traced;
    private final ArchiveCommunicators communicators;
    private final CollectiveSizes sizes;
    private final Map<String, Region> regions = new HashMap<>();
    private final @Nullable RankSteps[] ranks;
    private final BitSet ended = new BitSet();

    /** For each rank and communicator, its uneven collectives so far. */
    private final Map<List<Long>, Long> uneven = new HashMap<>();

    /** For each rank that has any, the ops that its last step stands for and that it has not yet been given. */
    private final Map<Integer, Deque<Op>> expanded = new HashMap<>();

    /** For each rank and open request that stands for an exchange of blocks, the requests of those. */
    private final Map<List<Long>, long[]> blockRequests = new HashMap<>();

    private @Nullable ReadProgress progress;
    private int currentRank;
    private long currentNumber;

    Otf2Stream(Archive archive, Scout scout, Omissions omissions) {
        this.archive = archive;
        this.scout = scout;
        this.omissions = omissions;
        definitions = archive.definitions();
        traced = new TracedCommunicators(omissions);
        communicators = new ArchiveCommunicators(definitions, traced);
        sizes = new CollectiveSizes(omissions, this::here);
        ranks = new RankSteps[definitions.ranks().size()];
        for (Path file : archive.lostDefinitions()) {
            omissions.refuse(
                    "ranks whose definition file is missing may be read with the wrong regions, communicators and clock",
                    Location.of(file),
                    "Copy the whole archive.");
        }
        for (Definitions.Place place : scout.communicatingThreads()) {
            omissions.refuse(
                    "the MPI calls of further threads are left out", Location.of(archive.eventFile(place)), "");
        }
        for (Definitions.Place place : definitions.others()) {
            if (place.isThread() || place.isGpu()) {
                omissions.note(
                        (place.isGpu() ? "GPU streams" : "further threads")
                                + " count only through the first thread's waits for them",
                        Location.of(archive.eventFile(place)));
            }
        }
    }

    @Override
    public boolean next(int rank, Op op) {
        RankSteps steps = steps(rank);
        currentRank = rank;
        if (takeExpanded(op)) {
            return true;
        }
        for (PendingStep step = steps.next(); step != null; step = steps.next()) {
            currentNumber = step.number;
            if (!step.cancelled && fill(step, op)) {
                op.kind = step.kind;
                op.line = step.number;
                op.phase = 0;
                op.site = 0;
                return true;
            }
            if (takeExpanded(op)) {
                return true;
            }
        }
        long stated = definitions.ranks().get(rank).events();
        if (!ended.get(rank) && stated > 0 && stated != steps.call().events.number) {
            omissions.refuse(
                    "event files have another number of events than the definitions say, so they may be mixed up",
                    locate(rank, steps.call().events.number),
                    "Check that all files are from one run.");
        }
        ended.set(rank);
        return false;
    }

    private boolean takeExpanded(Op op) {
        Deque<Op> ops = expanded.isEmpty() ? null : expanded.get(currentRank);
        if (ops == null) {
            return false;
        }
        op.copy(ops.remove());
        if (ops.isEmpty()) {
            expanded.remove(currentRank);
        }
        return true;
    }

    private RankSteps steps(int rank) {
        RankSteps steps = ranks[rank];
        if (steps == null) {
            Definitions.Place place = definitions.ranks().get(rank);
            steps = new RankSteps(
                    new CallInProgress(
                            rank, archive.events(place, pool, ranks.length), archive, communicators, omissions),
                    scout,
                    name -> regions.computeIfAbsent(name, first -> Region.named(name, definitions)));
            ranks[rank] = steps;
        }
        return steps;
    }

    /** Returns whether the step is an op. */
    private boolean fill(PendingStep step, Op op) {
        if (step.op != null) {
            op.copy(step.op);
            return true;
        }
        op.request = step.request;
        op.requests = step.requests;
        op.synchronous = step.region == Region.SYNCHRONOUS;
        op.gpuBuffer = false;
        op.flop = 0;
        op.bytes = 0;
        if (step.kind == OpKind.COMPUTE) {
            double picoseconds = (double) step.ticks / (double) definitions.ticksPerSecond() * (double) Time.SECOND;
            if (picoseconds < 0 || picoseconds > 0.99 * (double) Time.NEVER) {
                throw damaged("the rank computes for more than the 106 days that Orrery can count");
            }
            op.time = Time.ofPicoseconds(picoseconds);
            return true;
        }
        return step.requests != null ? waitFor(step, step.requests, op) : communication(step, op);
    }

    /** A wait for an exchange of blocks is one for each block. */
    private boolean waitFor(PendingStep step, long[] requests, Op op) {
        if (blockRequests.isEmpty()) {
            return true;
        }
        long[] all = LongStream.of(requests)
                .flatMap(request -> LongStream.of(Objects.requireNonNullElseGet(
                        blockRequests.remove(List.of((long) currentRank, request)), () -> new long[] {request})))
                .toArray();
        op.requests = all;
        step.kind = Arrays.equals(all, requests) ? step.kind : OpKind.WAITALL;
        return all.length > 0;
    }

    private boolean communication(PendingStep step, Op op) {
        CommunicationEvent event = step.event;
        if (event == null) {
            omissions.refuse("requests that never complete, and so were never described, are left out", here(), "");
            return false;
        }
        Communicator comm = communicators.require(event.comm(), currentRank, this::damaged);
        op.comm = comm;
        if (step.kind == OpKind.COLLECTIVE || step.kind == OpKind.ICOLLECTIVE) {
            return collective(step, event, op);
        }
        op.peer = peer(event, comm);
        op.tag = tag(event);
        op.bytes = checked(event).bytes();
        if (step.receive != null) {
            if (step.receive.comm() != event.comm()) {
                throw damaged("one call sends and receives on different communicators");
            }
            op.source = peer(step.receive, comm);
            op.sourceTag = tag(step.receive);
            op.receiveBytes = checked(step.receive).bytes();
        }
        return true;
    }

    private boolean collective(PendingStep step, CommunicationEvent event, Op op) {
        Collective collective = CollectiveSizes.collective(event.operation());
        if (collective == null) {
            return false;
        }
        Communicator comm = op.comm;
        boolean isUneven = CollectiveSizes.isUneven(event.operation());
        long index = isUneven ? uneven.merge(List.of((long) currentRank, event.comm()), 1L, Long::sum) - 1 : -1;
        IntFunction<CommunicationEvent> members = member -> eventOf(comm.member(member), event, index, collective);
        if (step.region == Region.NEIGHBOURHOOD
                || (definitions.isInterCommunicator(event.comm()) && collective != Collective.BARRIER)) {
            expand(step, checked(event), collective, comm, members);
            return false;
        }
        int me = comm.indexOf(currentRank);
        op.collective = collective;
        op.root = collective.hasRoot() ? peer(event, comm) : 0;
        op.sizes = null;
        op.receiveSizes = null;
        if (isUneven) {
            sizes.uneven(IntStream.range(0, comm.size()).mapToObj(members).toList(), me, op);
        } else {
            sizes.even(checked(event), me, op);
        }
        return true;
    }

    /** Another rank's event of the same call, which is the communicator's uneven collective of that index. */
    private CommunicationEvent eventOf(int rank, CommunicationEvent own, long index, Collective collective) {
        CommunicationEvent event =
                scout.members(new Scout.Call(own.comm(), index)).get(rank);
        if (event == null || event.operation() != own.operation()) {
            throw damaged("rank " + rank + " has no event for this " + collective.key());
        }
        return checked(event);
    }

    /** Queues the messages of a collective over a neighbourhood, or between two groups. */
    private void expand(
            PendingStep step,
            CommunicationEvent event,
            Collective collective,
            Communicator comm,
            IntFunction<CommunicationEvent> members) {
        BlockExchange exchange =
                new BlockExchange(comm, event, steps(currentRank).call()::newRequest);
        boolean blocking = step.kind == OpKind.COLLECTIVE;
        ArchiveCommunicators.Sides sides = communicators.sides(event.comm(), currentRank);
        Grid grid = communicators.grid(event.comm());
        if (collective == Collective.ALLTOALLV) {
            leaveOut("alltoallv calls among neighbours or between groups, of which OTF2 keeps only totals,");
        } else if (sides == null && grid == null) {
            leaveOut("neighbourhood collectives on graphs, whose edges the archive lacks,");
        } else if (sides == null && grid != null) {
            if (!grid.holds(comm.size())) {
                throw damaged(
                        "the grid of communicator " + comm.name() + " does not have its " + comm.size() + " ranks");
            }
            exchange.overGrid(collective, grid.neighbours(comm.indexOf(currentRank)));
        } else if (sides != null && BlockExchange.canBeBetweenGroups(collective, blocking)) {
            int root = collective.hasRoot() && BlockExchange.namesRoot(event) ? peer(event, comm) : 0;
            exchange.betweenGroups(
                    collective, sides, root, member -> members.apply(member).received());
        } else {
            omissions.refuse(
                    (blocking ? "" : "i") + collective.key() + " calls between two groups are left out", here(), "");
        }
        if (blocking) {
            exchange.awaitBlocks();
        } else {
            blockRequests.put(List.of((long) currentRank, step.request), exchange.takeRequests());
        }
        if (!exchange.ops.isEmpty()) {
            exchange.ops.forEach(op -> op.line = step.number);
            expanded.put(currentRank, new ArrayDeque<>(exchange.ops));
        }
    }

    private void leaveOut(String what) {
        omissions.refuse(what + " are left out", here(), "`orrery trace record` keeps them.");
    }

    private int peer(CommunicationEvent event, Communicator comm) {
        int index = communicators.index(event.comm(), event.peer(), comm, currentRank);
        if (index < 0) {
            throw damaged("communicator " + comm.name() + " has no rank " + event.peer());
        }
        return index;
    }

    private int tag(CommunicationEvent event) {
        if (event.tag() < 0 || event.tag() > Integer.MAX_VALUE) {
            throw damaged(event.tag() + " cannot be a tag");
        }
        return (int) event.tag();
    }

    private CommunicationEvent checked(CommunicationEvent event) {
        if (!CallInProgress.isSize(event.bytes()) || !CallInProgress.isSize(event.received())) {
            throw damaged("a size is undefined, or more than a petabyte");
        }
        return event;
    }

    private Location here() {
        return locate(currentRank, currentNumber);
    }

    private InputException damaged(String cause) {
        return CallInProgress.damaged(here(), cause);
    }

    @Override
    public Location locate(int rank, long number) {
        return new Location(archive.eventFile(definitions.ranks().get(rank)).toString(), number);
    }

    @Override
    public double progress() {
        if (progress == null) {
            progress = new ReadProgress(
                    ranks.length,
                    rank -> ReadProgress.unpackedSize(
                            archive.eventFile(definitions.ranks().get(rank))));
        }
        return progress.of(rank -> steps(rank).call().events.bytesRead());
    }

    @Override
    public TracedCommunicators communicators() {
        return traced;
    }

    @Override
    public Omissions omissions() {
        return omissions;
    }

    @Override
    public OptionalDouble recordedTime() {
        return Arrays.stream(ranks)
                .filter(Objects::nonNull)
                .mapToDouble(steps -> (double) steps.span() / (double) definitions.ticksPerSecond())
                .max();
    }

    @Override
    public void close() {
        pool.close();
    }
}
