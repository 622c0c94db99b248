package orrery.models.mpi.message;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import orrery.core.engine.Time;

/**
 * Under LogGP, makes each rank take in one message at a time, a gap apart. It is applied when the rank waits for them, so it depends
 * on that rank's own order of calls and not on which rank ran first.
 */
final class Intake {
    private static final Comparator<Request> BY_ARRIVAL =
            Comparator.<Request>comparingLong(request -> request.doneAt).thenComparingInt(request -> request.peer);

    /** By rank, the first and the last completion of its latest unbroken run of messages. */
    private final long[] runStart;

    private final long[] runEnd;
    private final List<Request> receives = new ArrayList<>();

    Intake(int ranks) {
        runStart = new long[ranks];
        runEnd = new long[ranks];
    }

    /** Delays the receives among {@code first} and the requests that follow it. */
    void queue(Request first) {
        for (Request request = first; request != null; request = request.next) {
            if (request.role == Request.Role.RECEIVE && request.cost().gap > 0 && !request.takenIn) {
                receives.add(request);
            }
        }
        if (receives.size() > 1) {
            receives.sort(BY_ARRIVAL);
        }
        int rank = first.owner.index;
        for (int i = 0; i < receives.size(); i++) {
            Request receive = receives.get(i);
            receive.doneAt = takeIn(rank, receive.doneAt, receive.cost().gap);
        }
        receives.clear();
    }

    /** When a message that arrives at {@code time} has been taken in. */
    long takeIn(int rank, long time, long gap) {
        if (runEnd[rank] == 0 || time - gap >= runEnd[rank]) {
            runStart[rank] = time;
            runEnd[rank] = time;
        } else if (time + gap > runStart[rank]) {
            // One that came before the run was taken in then.
            runEnd[rank] = Time.plus(runEnd[rank], gap);
            return runEnd[rank];
        }
        return time;
    }
}
