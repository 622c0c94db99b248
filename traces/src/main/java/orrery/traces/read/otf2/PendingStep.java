package orrery.traces.read.otf2;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.traces.read.otf2.archive.Events;

/** What a rank does next, before it becomes an op. */
final class PendingStep {
    OpKind kind;
    final long number;

    /** Ticks of a compute step. */
    long ticks;

    /** The message or the collective. For a request that learns it from its end, null until then. */
    @Nullable
    CommunicationEvent event;

    /** The receive of a {@link OpKind#SENDRECV}. */
    @Nullable
    CommunicationEvent receive;

    /** Set if the step is an op already, as those of windows and files are. */
    @Nullable
    Op op;

    /** The function that made it. */
    Region region = Region.LOCAL;

    /** A request's key is the number of its event, since ids are reused. */
    long request = Op.UNNAMED;

    long @Nullable [] requests;

    /** Whether it is a request whose end is still to be read. */
    boolean open;

    boolean cancelled;

    PendingStep(OpKind kind, long number) {
        this.kind = kind;
        this.number = number;
    }

    /** Takes what the end of its request tells. */
    void end(Optional<CommunicationEvent> end) {
        open = false;
        cancelled = end.isPresent() && end.get().kind() == Events.Kind.MPI_REQUEST_CANCELLED;
        if (kind != OpKind.ISEND) {
            Events.Kind expected =
                    kind == OpKind.IRECV ? Events.Kind.MPI_IRECV : Events.Kind.NON_BLOCKING_COLLECTIVE_COMPLETE;
            event = end.filter(found -> found.kind() == expected).orElse(null);
        }
    }
}
