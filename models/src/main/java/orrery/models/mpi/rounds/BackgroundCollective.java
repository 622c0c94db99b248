package orrery.models.mpi.rounds;

import orrery.core.engine.Event;
import orrery.models.mpi.message.BackgroundWait;
import orrery.models.mpi.message.Endpoint;
import orrery.models.mpi.message.Request;
import orrery.models.mpi.message.Wait;

/** A non-blocking collective. It progresses on a clock of its own, as with a progress thread, and costs its rank nothing. */
final class BackgroundCollective extends CollectiveRun implements Event {
    private final BackgroundWait wait;
    private final Event nextRound = this::postRound;
    private final long afterwards;

    /** {@code afterwards} is the time that the reduction's arithmetic takes. */
    BackgroundCollective(JobCollectives job, Endpoint owner, Request handle, long afterwards) {
        super(job, owner);
        this.afterwards = afterwards;
        wait = new BackgroundWait(owner, handle, this);
    }

    @Override
    public void fire() {
        while (wait.settle()) {
            if (!hasRounds()) {
                wait.finishAfter(afterwards);
                return;
            }
            if (!wait.postInTime(nextRound)) {
                return;
            }
        }
    }

    @Override
    Wait waiting() {
        return wait;
    }

    @Override
    long clock() {
        return wait.clock();
    }

    @Override
    void spendUntil(long time) {
        wait.spendUntil(time);
    }
}
