package orrery.traces.read.otf2.archive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One location's own definitions, which turn the ids and times in its events into the archive's. */
final class Translation {
    static final int REGIONS = 3;
    static final int GROUPS = 4;
    static final int COMMUNICATORS = 6;
    static final int WINDOWS = 8;
    static final int CALLING_CONTEXTS = 10;
    static final int FILE_HANDLES = 13;

    private static final Set<Integer> USED =
            Set.of(REGIONS, GROUPS, COMMUNICATORS, WINDOWS, CALLING_CONTEXTS, FILE_HANDLES);
    private static final int MAPPING = 5;
    private static final int CLOCK_OFFSET = 6;
    private static final int DENSE = 0;

    /** For each kind of id, the local ones in order and what they stand for. */
    private final long[][] local = new long[FILE_HANDLES + 1][0];

    private final long[][] global = new long[FILE_HANDLES + 1][0];
    private final List<Offset> offsets = new ArrayList<>();
    private int interval;

    private record Offset(long time, long offset) {}

    void read(Records in) {
        for (int type = in.nextType(); type != Records.END_OF_FILE; type = in.nextType()) {
            in.enterRecord();
            if (type == MAPPING) {
                mapping(in);
            } else if (type == CLOCK_OFFSET) {
                Offset offset = new Offset(in.fixed(Long.BYTES), in.number());
                if (!offsets.isEmpty()
                        && offset.time() <= offsets.get(offsets.size() - 1).time()) {
                    throw in.damaged("the clock's offsets are out of order");
                }
                offsets.add(offset);
            }
        }
    }

    private void mapping(Records in) {
        int kind = in.unsignedByte();
        if (USED.contains(kind)) {
            int count = in.count();
            boolean dense = in.unsignedByte() == DENSE;
            Map<Long, Long> pairs = new TreeMap<>();
            for (long i = 0; i < count; i++) {
                pairs.put(dense ? i : in.number(), in.number());
            }
            local[kind] = pairs.keySet().stream().mapToLong(Long::longValue).toArray();
            global[kind] = pairs.values().stream().mapToLong(Long::longValue).toArray();
        }
    }

    /** An id that no table lists stands for itself. */
    long id(int kind, long id) {
        int index = Arrays.binarySearch(local[kind], id);
        return index < 0 ? id : global[kind][index];
    }

    /** Offsets are interpolated between their measurements, and extended beyond the first and the last. Times only grow. */
    long time(long time) {
        if (offsets.size() < 2) {
            return time;
        }
        while (interval + 2 < offsets.size() && time > offsets.get(interval + 1).time()) {
            interval++;
        }
        Offset from = offsets.get(interval);
        Offset to = offsets.get(interval + 1);
        double slope = (double) (to.offset() - from.offset()) / (double) (to.time() - from.time());
        return time + from.offset() + (long) Math.rint(slope * (double) (time - from.time()));
    }
}
