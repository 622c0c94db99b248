package orrery.models.mpi.message;

import static java.util.Objects.requireNonNull;

import orrery.core.engine.Time;
import orrery.models.mpi.cost.Arrivals;
import orrery.models.mpi.cost.MessageCost;
import orrery.models.rank.Activity;
import orrery.models.rank.Rank;
import orrery.models.rank.Trail;

/** The requests on which a rank itself is blocked. When the wait ends, its time is charged to the rank. */
public final class RankWait extends Wait {
    private final Endpoint owner;
    private long paid;

    /** Whether it waits for one of the {@link Parcels}, and so for no request. */
    private boolean awaitsParcel;

    RankWait(Endpoint owner) {
        this.owner = owner;
    }

    /** The processor time that the latest wait for a round took. */
    public long paid() {
        return paid;
    }

    public boolean isPending() {
        return first() != null || awaitsParcel;
    }

    /** Ends the wait and charges its time, or returns false if the rank is blocked until it is resumed. */
    public boolean settle() {
        if (!isPending()) {
            return true;
        }
        if (awaitsParcel || park()) {
            return false;
        }
        Request only = requireNonNull(first());
        if (only.next == null && isPlain(only)) {
            paid = only.overhead();
            chargeOne(only.peerPostedAt, only.readyAt(), only.doneAt, paid);
            clear(owner.messaging);
        } else {
            charge();
        }
        return true;
    }

    /** Waits for one receive and nothing else. */
    void forReceive(Request request) {
        if (!request.isKnown() || !isPlain(request)) {
            add(request);
            return;
        }
        // This is the commonest wait of all, so it is charged on the spot, just as settling would charge it.
        chargeOne(request.peerPostedAt, request.readyAt(), request.doneAt, request.cost().receiving);
        owner.messaging.close(request);
    }

    /** Whether waiting for it alone needs nothing but {@link #chargeOne}. */
    private boolean isPlain(Request request) {
        return owner.gpu == null && request.trail == null && owner.messaging.intake == null;
    }

    /** Charges a wait for one completion, as {@link Arrivals} would work it out. */
    private void chargeOne(long peerPostedAt, long readyAt, long doneAt, long overhead) {
        Rank rank = owner.rank;
        long end = Math.max(doneAt, Time.plus(Math.max(rank.clock(), readyAt), overhead));
        rank.spendUntil(Activity.WAITING_FOR_PEER, Math.min(peerPostedAt, end - overhead));
        rank.spendUntil(Activity.COMMUNICATING, end);
    }

    /** Receives a parcel that left at {@code sentAt}. */
    void takeParcel(MessageCost cost, long sentAt) {
        long doneAt = Time.plus(sentAt, cost.flight);
        Intake intake = owner.messaging.intake;
        if (intake != null && cost.gap > 0) {
            doneAt = intake.takeIn(owner.index, doneAt, cost.gap);
        }
        chargeOne(
                sentAt, cost.copyLead < 0 ? doneAt : Math.min(sentAt + cost.copyLead, doneAt), doneAt, cost.receiving);
    }

    void awaitParcel() {
        awaitsParcel = true;
    }

    /** The parcel for which the rank is blocked has been sent. */
    void releaseWithParcel(MessageCost cost, long sentAt) {
        awaitsParcel = false;
        takeParcel(cost, sentAt);
        owner.rank.resume();
    }

    /** The rank stays blocked, but for a receive that nothing has matched yet. */
    void awaitInsteadOfParcel(Request receive) {
        awaitsParcel = false;
        add(receive);
        park();
    }

    private void charge() {
        Rank rank = owner.rank;
        Arrivals arrivals = owner.messaging.arrivals;
        long end = end(rank.clock(), arrivals);
        if (owner.gpu != null) {
            for (Request request = first(); request != null; request = request.next) {
                if (request.onGpu && request.role != Request.Role.RENDEZVOUS_SEND) {
                    owner.gpu.noteArrived(request.bytes);
                }
            }
        }
        paid = arrivals.overhead();
        Trail cause = cause(rank.phase(), rank.clock(), end);
        rank.spend(Activity.WAITING_FOR_PEER, arrivals.waitedForPeers(end));
        rank.spendUntil(Activity.COMMUNICATING, end);
        rank.releasedBy(cause);
        clear(owner.messaging);
    }

    @Override
    void allKnown() {
        owner.rank.resume();
    }
}
