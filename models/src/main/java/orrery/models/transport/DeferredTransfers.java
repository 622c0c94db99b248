package orrery.models.transport;

import org.jspecify.annotations.Nullable;
import orrery.core.engine.Pool;
import orrery.core.resource.Flow;
import orrery.models.fabric.Links;

/**
 * Transfers across the network that are put on their path only when they are about to leave. One may have to wait for its sender's
 * previous one to end, or choose its path by the load. Ranks run ahead of each other, so neither is known when it is sent.
 */
final class DeferredTransfers {
    private final Links links;
    private final Ends ends;
    private final Transfers transfers;
    private final boolean takesDetours;
    private final Pool<Deferred> pool = new Pool<>(Deferred::new);

    /** By end, the last of its transfers that take turns, until that has ended. */
    private @Nullable Deferred[] lastInTurn = {};

    DeferredTransfers(Links links, Ends ends, Transfers transfers) {
        this.links = links;
        this.ends = ends;
        this.transfers = transfers;
        takesDetours = links.takesDetours();
    }

    /** A transfer of the end {@code from} between two adapters. So much of its work is {@code lost} and no payload. */
    Deferred open(int from, int source, int target, double lost, Arrival arrival) {
        Deferred transfer = pool.take();
        transfer.from = from;
        transfer.source = source;
        transfer.target = target;
        transfer.lost = lost;
        transfer.arrival = arrival;
        return transfer;
    }

    /** One such transfer. */
    final class Deferred extends Flow {
        private final int number;
        private int from;
        private int source;
        private int target;
        private double lost;
        private Arrival arrival = time -> {};
        private long earliest;
        private double size;
        private double rateLimit;
        private @Nullable Deferred next;

        private Deferred(int number) {
            this.number = number;
        }

        void start(long time, double work, double ceiling, boolean inTurn) {
            earliest = time;
            size = work;
            rateLimit = ceiling;
            Deferred before = null;
            if (inTurn) {
                if (lastInTurn.length == 0) {
                    lastInTurn = new Deferred[ends.count()];
                }
                before = lastInTurn[from];
                lastInTurn[from] = this;
            }
            if (before == null) {
                leave(time);
            } else {
                before.next = this;
            }
        }

        private void leave(long time) {
            if (!takesDetours) {
                choosePath();
            }
            transfers.start(this, time, size, rateLimit);
        }

        @Override
        protected boolean mayReserve() {
            return !takesDetours;
        }

        @Override
        protected void beginning() {
            if (takesDetours) {
                choosePath();
            }
        }

        private void choosePath() {
            links.findBestPath(source, target);
            links.cross(this, lost);
        }

        @Override
        protected void finished() {
            long now = transfers.now();
            if (next != null) {
                next.leave(Math.max(now, next.earliest));
                next = null;
            } else if (lastInTurn.length > 0 && lastInTurn[from] == this) {
                lastInTurn[from] = null;
            }
            pool.release(number);
            arrival.arrived(now);
        }
    }
}
