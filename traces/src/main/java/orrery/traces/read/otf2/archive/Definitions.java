package orrery.traces.read.otf2.archive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What the events refer to: the clock, locations, regions, communicators, windows and files. */
public final class Definitions {
    private static final int CLOCK = 5;
    private static final int STRING = 10;
    private static final int PROCESS = 13;
    private static final int LOCATION = 14;
    private static final int REGION = 15;
    private static final int GROUP = 18;
    private static final int COMM = 22;
    private static final int WINDOW = 24;
    private static final int AXIS = 30;
    private static final int TOPOLOGY = 31;
    private static final int CALLING_CONTEXT = 34;
    private static final int FILE_HANDLE = 40;
    private static final int INTER_COMM = 43;

    private static final int CPU_THREAD = 1;
    private static final int ACCELERATOR = 2;
    private static final int ALL_RANKS = 4;
    private static final int SOME_RANKS = 5;
    private static final int SELF = 6;
    private static final int MPI = 4;
    private static final int GLOBAL_MEMBERS = 1;

    private long ticksPerSecond;
    private final Map<Long, String> strings = new HashMap<>();
    private final Map<Long, Place> places = new LinkedHashMap<>();
    private final Map<Long, Long> regionNames = new HashMap<>();
    private final Map<Long, Long> contextRegions = new HashMap<>();
    private final Map<Long, Group> groups = new HashMap<>();
    private final Map<Long, Long> commGroups = new LinkedHashMap<>();
    private final Map<Long, Long> commNames = new HashMap<>();
    private final Map<Long, Long> commParents = new HashMap<>();
    private final Map<Long, List<Long>> interCommGroups = new HashMap<>();
    private final Map<Long, Long> windowComms = new HashMap<>();
    private final Map<Long, Long> fileComms = new HashMap<>();
    private final Map<Long, Grid.Axis> axes = new HashMap<>();
    private final Map<Long, Grid> grids = new HashMap<>();
    private final Map<Long, Long> processHosts = new HashMap<>();
    private final Map<Long, Integer> hostRanks = new HashMap<>();
    private final boolean hasWindows;
    private final boolean hasFiles;
    private long @Nullable [] rankLocations;
    private final List<Place> ranks;

    /** A location: a thread, a GPU stream or a source of metrics, with its own events. */
    public record Place(long id, int type, long events, long process) {
        public boolean isThread() {
            return type == CPU_THREAD;
        }

        public boolean isGpu() {
            return type == ACCELERATOR;
        }
    }

    /** The ranks of a communicator. */
    public static final class Group {
        private final int @Nullable [] members;
        private final boolean worldPeers;

        private Group(int @Nullable [] members, boolean worldPeers) {
            this.members = members;
            this.worldPeers = worldPeers;
        }

        /** World ranks; null where each rank is alone in it. */
        public int @Nullable [] members() {
            return members;
        }

        /** Whether events give peers as world ranks, not as ranks within the communicator. */
        public boolean hasWorldPeers() {
            return worldPeers;
        }
    }

    Definitions(Records in) {
        for (int type = in.nextType(); type != Records.END_OF_FILE; type = in.nextType()) {
            in.enterRecord();
            switch (type) {
                case CLOCK -> ticksPerSecond = in.number();
                case STRING -> strings.put(in.number(), in.string());
                case LOCATION -> {
                    long id = idBeforeName(in);
                    places.put(id, new Place(id, in.unsignedByte(), in.number(), in.number()));
                }
                case REGION -> regionNames.put(in.number(), in.number());
                case CALLING_CONTEXT -> contextRegions.put(in.number(), in.number());
                case GROUP -> group(in);
                case COMM -> {
                    long id = in.number();
                    commNames.put(id, in.number());
                    commGroups.put(id, in.number());
                    commParents.put(id, in.number());
                }
                case INTER_COMM -> {
                    long id = in.number();
                    commNames.put(id, in.number());
                    interCommGroups.put(id, List.of(in.number(), in.number()));
                }
                case PROCESS -> {
                    long id = idBeforeName(in);
                    in.unsignedByte();
                    processHosts.put(id, in.number());
                }
                case WINDOW -> windowComms.put(idBeforeName(in), in.number());
                case FILE_HANDLE -> fileHandle(in);
                case AXIS -> axes.put(idBeforeName(in), new Grid.Axis(in.number(), in.unsignedByte() != 0));
                case TOPOLOGY -> topology(in);
                default -> {}
            }
        }
        ranks = findRanks(in);
        IntStream.range(0, ranks.size()).forEach(rank -> hostRanks.merge(host(rank), 1, Integer::sum));
        hasWindows = windowComms.values().stream().anyMatch(comm -> group(comm) != null);
        hasFiles = fileComms.values().stream().anyMatch(comm -> group(comm) != null);
        check(in);
    }

    private static long idBeforeName(Records in) {
        long id = in.number();
        in.number();
        return id;
    }

    /** The file, the paradigm and the flags stand before the communicator. */
    private void fileHandle(Records in) {
        long id = idBeforeName(in);
        in.number();
        in.unsignedByte();
        in.number();
        fileComms.put(id, in.number());
    }

    private void topology(Records in) {
        idBeforeName(in);
        long comm = in.number();
        List<Grid.Axis> own = new ArrayList<>();
        for (int left = in.unsignedByte(); left > 0; left--) {
            own.add(axes.getOrDefault(in.number(), new Grid.Axis(0, false)));
        }
        grids.put(comm, new Grid(own));
    }

    private void group(Records in) {
        long id = idBeforeName(in);
        in.unsignedByte();
        long[] members = new long[in.count()];
        Arrays.setAll(members, i -> in.number());
        int type = in.unsignedByte();
        if (in.unsignedByte() != MPI) {
            return;
        }
        boolean worldPeers = (in.number() & GLOBAL_MEMBERS) != 0;
        switch (type) {
            case ALL_RANKS -> {
                rankLocations = members;
                groups.put(id, new Group(IntStream.range(0, members.length).toArray(), false));
            }
            case SOME_RANKS ->
                groups.put(
                        id,
                        new Group(
                                LongStream.of(members)
                                        .mapToInt(rank -> rank == (int) rank ? (int) rank : -1)
                                        .toArray(),
                                worldPeers));
            case SELF -> groups.put(id, new Group(null, false));
            default -> {}
        }
    }

    /** A program without MPI has a rank for each process. */
    private List<Place> findRanks(Records in) {
        if (rankLocations == null) {
            Set<Long> processes = new HashSet<>();
            return places.values().stream()
                    .filter(place -> place.isThread() && processes.add(place.process()))
                    .toList();
        }
        return LongStream.of(rankLocations)
                .mapToObj(id -> Optional.ofNullable(places.get(id))
                        .orElseThrow(() -> in.damaged("location " + id + " is a rank, but was never defined")))
                .toList();
    }

    private void check(Records in) {
        if (ticksPerSecond <= 0 || ranks.isEmpty()) {
            throw in.damaged("the definitions end without a clock or without a process");
        }
        for (Group group : groups.values()) {
            int[] members = group.members;
            if (members != null
                    && IntStream.of(members)
                                    .filter(rank -> rank >= 0 && rank < ranks.size())
                                    .distinct()
                                    .count()
                            < members.length) {
                throw in.damaged("a group has a rank twice, or one that does not exist");
            }
        }
    }

    public long ticksPerSecond() {
        return ticksPerSecond;
    }

    /** The location of each rank. */
    public List<Place> ranks() {
        return ranks;
    }

    /** The other locations that have events. */
    public List<Place> others() {
        Set<Place> ofRanks = new HashSet<>(ranks);
        return places.values().stream()
                .filter(place -> place.events() > 0 && !ofRanks.contains(place))
                .toList();
    }

    @Nullable
    String regionName(long region) {
        Long name = regionNames.get(region);
        return name == null ? null : strings.getOrDefault(name, "");
    }

    long regionOfContext(long context) {
        return contextRegions.getOrDefault(context, Records.UNDEFINED);
    }

    /** In the order of their definitions. */
    public Set<Long> communicators() {
        return Collections.unmodifiableSet(commGroups.keySet());
    }

    public String communicatorName(long comm) {
        String name = strings.getOrDefault(commNames.get(comm), "");
        return name.isEmpty() ? "comm" + comm : name;
    }

    /** Null unless this is one of MPI's communicators, on one group. */
    public @Nullable Group group(long comm) {
        return groups.get(commGroups.get(comm));
    }

    public boolean isInterCommunicator(long comm) {
        return interCommGroups.containsKey(comm);
    }

    /** The world ranks of an inter-communicator's groups, that of the lower first rank first; empty unless both are known and apart. */
    public List<int[]> twoGroups(long comm) {
        List<int[]> both = interCommGroups.getOrDefault(comm, List.of()).stream()
                .map(groups::get)
                .map(group -> group == null || group.members == null ? new int[0] : group.members)
                .filter(members -> members.length > 0)
                .sorted(Comparator.comparingInt(members -> members[0]))
                .toList();
        long distinct = both.stream().flatMapToInt(IntStream::of).distinct().count();
        return both.size() == 2 && distinct == both.get(0).length + both.get(1).length ? both : List.of();
    }

    /** By its own id, as the synchronisation of a window names it. */
    public @Nullable Group groupOfRanks(long group) {
        return groups.get(group);
    }

    /** The communicator that this one was made from; an undefined one if there is none. */
    public long parent(long comm) {
        return commParents.getOrDefault(comm, Records.UNDEFINED);
    }

    public @Nullable Grid grid(long comm) {
        return grids.get(comm);
    }

    public long communicatorOfWindow(long window) {
        return windowComms.getOrDefault(window, Records.UNDEFINED);
    }

    public long communicatorOfFile(long handle) {
        return fileComms.getOrDefault(handle, Records.UNDEFINED);
    }

    /** Whether any window is MPI's. A tracer that defines none has no events for one-sided calls. */
    public boolean hasWindows() {
        return hasWindows;
    }

    /** As {@link #hasWindows}, for MPI-IO. */
    public boolean hasFiles() {
        return hasFiles;
    }

    /** The id of the node that a rank ran on. */
    public long host(int rank) {
        return processHosts.getOrDefault(ranks.get(rank).process(), Records.UNDEFINED);
    }

    public int ranksOn(long host) {
        return hostRanks.getOrDefault(host, 0);
    }
}
