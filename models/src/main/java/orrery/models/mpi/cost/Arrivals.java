package orrery.models.mpi.cost;

import java.util.Arrays;
import orrery.core.engine.Time;

/**
 * Works out how a wait ends, from the completions that it waits for. Their overheads are paid one after the other,
 * in the order in which they become ready. One instance serves wait after wait.
 */
public final class Arrivals {
    private long[] times = new long[16];
    private long[] overheads = new long[16];
    private int count;
    private long start;
    private long latest;
    private long peersPosted;
    private long totalOverhead;

    public void begin(long time) {
        start = time;
        latest = time;
        peersPosted = 0;
        totalOverhead = 0;
        count = 0;
    }

    public void add(long doneAt, long readyAt, long overhead, long peerPostedAt) {
        latest = Math.max(latest, doneAt);
        peersPosted = Math.max(peersPosted, peerPostedAt);
        if (overhead > 0) {
            if (count == times.length) {
                times = Arrays.copyOf(times, 2 * count);
                overheads = Arrays.copyOf(overheads, 2 * count);
            }
            times[count] = readyAt;
            overheads[count++] = overhead;
            totalOverhead = Time.plus(totalOverhead, overhead);
        }
    }

    public long end() {
        if (count > 1) {
            sort();
        }
        long paid = start;
        for (int i = 0; i < count; i++) {
            paid = Time.plus(Math.max(paid, times[i]), overheads[i]);
        }
        return Math.max(paid, latest);
    }

    /** The processor time that the wait takes. */
    public long overhead() {
        return totalOverhead;
    }

    /** How much of a wait that ends at {@code end} was spent before the last peer had posted. */
    public long waitedForPeers(long end) {
        return Math.max(0, Math.min(peersPosted, end - totalOverhead) - start);
    }

    /** Shell's sort, since the two arrays move together and nothing may be allocated. */
    private void sort() {
        for (int gap = count / 5 + 1; gap > 0; gap = gap == 2 ? 1 : gap / 3) {
            for (int i = gap; i < count; i++) {
                long time = times[i];
                long overhead = overheads[i];
                int at = i;
                for (; at >= gap && times[at - gap] > time; at -= gap) {
                    times[at] = times[at - gap];
                    overheads[at] = overheads[at - gap];
                }
                times[at] = time;
                overheads[at] = overhead;
            }
        }
    }
}
