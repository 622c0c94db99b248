package orrery.language.ops;

/** The kinds of {@link Op}. Each names the fields that it reads. */
public enum OpKind {
    /**
     * {@code time}, plus {@code flop} at the core's speed. {@code bytes} is its traffic on the memory bus, or 0.
     */
    COMPUTE,
    /** {@code time}, without occupying the core. */
    SLEEP,
    /**
     * A parallel region. {@code time}, {@code flop}, {@code bytes} and {@code accesses} are totals over the threads; the
     * slowest thread has {@code 1 + imbalance} times the mean.
     */
    PARALLEL,

    /** {@code comm, peer, tag, bytes, synchronous, gpuBuffer}. */
    SEND,
    /** As {@link #SEND}, with {@code request}. */
    ISEND,
    /** {@code comm, peer, tag, gpuBuffer}, and in {@code bytes} the room for the message or {@link Op#UNKNOWN_SIZE}. */
    RECV,
    /** As {@link #RECV}, with {@code request}. */
    IRECV,
    /** As {@link #SEND}, with {@code source, sourceTag, receiveBytes} for the receive. */
    SENDRECV,
    /** Waits for the oldest open request with the key {@code request}; for nothing if none is open. */
    WAIT,
    /** Waits for the oldest open request of each key in {@code requests}, or for all open ones if that is null. */
    WAITALL,
    /** Waits for the first to complete among the open requests with these keys, or among all if they are null. */
    WAITANY,
    /** Closes the oldest open request with the key {@code request} if it is complete. */
    TEST,

    /**
     * {@code collective, comm, root, bytes, sizes, receiveSizes} as {@link Collective} describes, {@code flop} spent
     * afterwards, and {@code gpuBuffer}.
     */
    COLLECTIVE,
    /** As {@link #COLLECTIVE}, with {@code request}. */
    ICOLLECTIVE,

    /** Starts a one-sided write: {@code comm, peer, bytes, request}. It is complete when the target has the data. */
    PUT,

    /** As {@link #PUT}, for a read. */
    GET,

    /** Blocks until it holds the lock of {@code peer} in the window of {@code comm}, alone if {@code exclusive}. */
    LOCK,

    /** Gives that lock back: {@code comm, peer}. */
    UNLOCK,

    /** Reads {@code bytes} from the shared file system. */
    FILE_READ,

    /** Writes {@code bytes} to it. */
    FILE_WRITE,

    /** As {@link #FILE_READ}, with {@code request}. */
    FILE_IREAD,

    /** As {@link #FILE_WRITE}, with {@code request}. */
    FILE_IWRITE,

    /** {@code bytes, pinned}, and as all GPU steps {@code stream, record, after}. A {@code time} above 0 is its known duration. */
    TO_GPU,
    /** As {@link #TO_GPU}. */
    FROM_GPU,
    /** {@code time}, or {@code flop} and {@code bytes} for the roofline; {@code smShare}. */
    KERNEL,
    /** Does nothing in its {@code stream} but wait for {@code after} and {@code record} an event. */
    GPU_EVENT,
    /**
     * A {@link #COLLECTIVE} queued as a GPU step, as NCCL's are. It starts when its {@code stream} reaches it, holds the
     * stream until it is done, and sends from the card whatever the MPI library can do.
     */
    GPU_COLLECTIVE,
    /** NCCL's send, queued as a GPU step: {@code comm, peer, bytes}. The sends and receives of a pair of ranks match in order. */
    GPU_SEND,
    /** As {@link #GPU_SEND}, with the message's size or {@link Op#UNKNOWN_SIZE} in {@code bytes}. */
    GPU_RECV,
    /** A {@link #GPU_SEND} and a receive at once, with {@code source, receiveBytes} for the receive. */
    GPU_SENDRECV,
    /** NCCL's calls from here to the matching {@link #GPU_GROUP_END} run at once, as one kernel. It reads no field. */
    GPU_GROUP_START,
    /** Queues the calls of the group. It reads no field. */
    GPU_GROUP_END,
    /** Blocks for the events in {@code after} if any; else for {@code stream}, which may be {@link Op#ALL_STREAMS}. */
    GPU_WAIT,

    /**
     * Asks for a work item on demand and pays {@code time} for that. The engine calls {@link OpStream#next} again only
     * when every rank that is due earlier has had its turn, so a stream can hand out items from a shared counter then.
     */
    TAKE_ITEM;

    /** Whether it names a {@code peer} that takes no part in it. */
    public boolean isOneSided() {
        return this == PUT || this == GET || this == LOCK || this == UNLOCK;
    }

    /** Whether it leaves a {@code request} open. */
    public boolean opensRequest() {
        return this == ISEND
                || this == IRECV
                || this == ICOLLECTIVE
                || this == PUT
                || this == GET
                || this == FILE_IREAD
                || this == FILE_IWRITE;
    }

    /** Whether the outcome of such an op on the host always depends on what other ranks have done by then. */
    public boolean dependsOnOrder() {
        return this == WAITANY || this == TEST || this == ICOLLECTIVE || this == TAKE_ITEM;
    }

    /** Whether it reads {@code gpuBuffer}. */
    public boolean hasBuffer() {
        return switch (this) {
            case SEND, ISEND, RECV, IRECV, SENDRECV, COLLECTIVE, ICOLLECTIVE -> true;
            case COMPUTE,
                    SLEEP,
                    PARALLEL,
                    WAIT,
                    WAITALL,
                    WAITANY,
                    TEST,
                    TO_GPU,
                    FROM_GPU,
                    KERNEL,
                    GPU_EVENT,
                    GPU_COLLECTIVE,
                    GPU_SEND,
                    GPU_RECV,
                    GPU_SENDRECV,
                    GPU_GROUP_START,
                    GPU_GROUP_END,
                    GPU_WAIT,
                    PUT,
                    GET,
                    LOCK,
                    UNLOCK,
                    FILE_READ,
                    FILE_WRITE,
                    FILE_IREAD,
                    FILE_IWRITE,
                    TAKE_ITEM -> false;
        };
    }

    /** Whether it is queued on a GPU stream, so that the rank needs a card. */
    public boolean isQueued() {
        return switch (this) {
            case TO_GPU, FROM_GPU, KERNEL, GPU_EVENT, GPU_COLLECTIVE, GPU_SEND, GPU_RECV, GPU_SENDRECV -> true;
            case COMPUTE,
                    SLEEP,
                    PARALLEL,
                    SEND,
                    ISEND,
                    RECV,
                    IRECV,
                    SENDRECV,
                    WAIT,
                    WAITALL,
                    WAITANY,
                    TEST,
                    COLLECTIVE,
                    ICOLLECTIVE,
                    GPU_GROUP_START,
                    GPU_GROUP_END,
                    GPU_WAIT,
                    PUT,
                    GET,
                    LOCK,
                    UNLOCK,
                    FILE_READ,
                    FILE_WRITE,
                    FILE_IREAD,
                    FILE_IWRITE,
                    TAKE_ITEM -> false;
        };
    }
}
