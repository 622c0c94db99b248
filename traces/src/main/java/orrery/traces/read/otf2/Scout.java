package orrery.traces.read.otf2;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import orrery.traces.io.FilePool;
import orrery.traces.read.otf2.archive.Archive;
import orrery.traces.read.otf2.archive.Definitions;
import orrery.traces.read.otf2.archive.Events;

/** Finds out, in passes of its own and only when asked, what a rank's next events do not tell. */
final class Scout {
    /** A request that ends within so many events of its start is resolved by reading ahead. */
    static final int NEAR = 512;

    private final Archive archive;
    private final Map<Integer, Map<Long, Optional<CommunicationEvent>>> farEnds = new HashMap<>();
    private @Nullable Map<Call, Map<Integer, CommunicationEvent>> collectives;
    private @Nullable List<Definitions.Place> communicatingThreads;

    /** A communicator's call of that index, among its uneven collectives. */
    record Call(long comm, long index) {}

    Scout(Archive archive) {
        this.archive = archive;
    }

    private void scan(Definitions.Place place, Consumer<Events> action) {
        try (FilePool pool = FilePool.ofBytes()) {
            Events events = archive.events(place, pool, 1);
            while (events.next()) {
                action.accept(events);
            }
        }
    }

    /** For each of the rank's requests that ends far from its start or never, by its start's number: its end. */
    synchronized Map<Long, Optional<CommunicationEvent>> farEnds(int rank) {
        return farEnds.computeIfAbsent(rank, key -> {
            Map<Long, Optional<CommunicationEvent>> ends = new HashMap<>();
            Map<Long, Long> starts = new HashMap<>();
            scan(archive.definitions().ranks().get(rank), events -> {
                if (events.startsRequest()) {
                    Long abandoned = starts.put(events.request, events.number);
                    if (abandoned != null) {
                        ends.put(abandoned, Optional.empty());
                    }
                } else if (events.endsRequest()) {
                    Long start = starts.remove(events.request);
                    if (start != null && events.number - start >= NEAR) {
                        ends.put(start, Optional.of(CommunicationEvent.of(events)));
                    }
                }
            });
            starts.values().forEach(start -> ends.put(start, Optional.empty()));
            return ends;
        });
    }

    /** Each world rank's event of a collective whose ranks give different sizes. */
    synchronized Map<Integer, CommunicationEvent> members(Call call) {
        if (collectives == null) {
            Map<Call, Map<Integer, CommunicationEvent>> found = new HashMap<>();
            for (int rank = 0; rank < archive.definitions().ranks().size(); rank++) {
                Map<Long, Long> counts = new HashMap<>();
                for (CommunicationEvent event : unevenCollectives(rank)) {
                    long index = counts.merge(event.comm(), 1L, Long::sum) - 1;
                    found.computeIfAbsent(new Call(event.comm(), index), key -> new HashMap<>())
                            .put(rank, event);
                }
            }
            collectives = found;
        }
        return collectives.getOrDefault(call, Map.of());
    }

    /** In the order of their starts, which is the same on all ranks. */
    private Collection<CommunicationEvent> unevenCollectives(int rank) {
        Map<Long, CommunicationEvent> byStart = new TreeMap<>();
        Map<Long, Long> starts = new HashMap<>();
        scan(archive.definitions().ranks().get(rank), events -> {
            Long start = null;
            switch (events.kind) {
                case NON_BLOCKING_COLLECTIVE_REQUEST -> starts.put(events.request, events.number);
                case NON_BLOCKING_COLLECTIVE_COMPLETE -> start = starts.remove(events.request);
                case MPI_COLLECTIVE_END -> start = events.number;
                default -> {}
            }
            if (start != null && CollectiveSizes.isUneven(events.operation)) {
                byStart.put(start, CommunicationEvent.of(events));
            }
        });
        return byStart.values();
    }

    /** The threads, other than each rank's first, that make MPI calls. */
    synchronized List<Definitions.Place> communicatingThreads() {
        if (communicatingThreads == null) {
            Set<Definitions.Place> found = new LinkedHashSet<>();
            for (Definitions.Place place : archive.definitions().others()) {
                if (place.isThread()) {
                    scan(place, events -> {
                        if (events.communicates() || events.isOnWindow() || events.isOnFile()) {
                            found.add(place);
                        }
                    });
                }
            }
            communicatingThreads = List.copyOf(found);
        }
        return communicatingThreads;
    }
}
