package orrery.traces.read.otf2.archive;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** One location's events, with the archive's ids and times. The fields hold the current one. */
public final class Events {
    /** The events that matter to a replay, with their record types. All others are {@link #OTHER}. */
    public enum Kind {
        BUFFER_FLUSH(10),
        MEASUREMENT_ON_OFF(11),
        ENTER(12),
        LEAVE(13),
        MPI_SEND(14),
        MPI_ISEND(15),
        MPI_ISEND_COMPLETE(16),
        MPI_IRECV_REQUEST(17),
        MPI_RECV(18),
        MPI_IRECV(19),
        MPI_REQUEST_TEST(20),
        MPI_REQUEST_CANCELLED(21),
        MPI_COLLECTIVE_BEGIN(22),
        MPI_COLLECTIVE_END(23),
        RMA_COLLECTIVE_END(38),
        RMA_GROUP_SYNC(39),
        RMA_REQUEST_LOCK(40),
        RMA_ACQUIRE_LOCK(41),
        RMA_RELEASE_LOCK(43),
        RMA_PUT(46),
        RMA_GET(47),
        RMA_ATOMIC(48),
        RMA_OP_COMPLETE_BLOCKING(49),
        RMA_OP_COMPLETE_NON_BLOCKING(50),
        RMA_OP_COMPLETE_REMOTE(52),
        CALLING_CONTEXT_ENTER(66),
        CALLING_CONTEXT_LEAVE(67),
        IO_CREATE_HANDLE(69),
        IO_DESTROY_HANDLE(70),
        IO_SEEK(72),
        IO_OPERATION_BEGIN(75),
        IO_OPERATION_COMPLETE(78),
        IO_OPERATION_CANCELLED(79),
        NON_BLOCKING_COLLECTIVE_REQUEST(85),
        NON_BLOCKING_COLLECTIVE_COMPLETE(86),
        COMM_CREATE(87),
        OTHER(0);

        private final int type;
        private final boolean isOnWindow = name().startsWith("RMA_");
        private final boolean isOnFile = name().startsWith("IO_");

        Kind(int type) {
            this.type = type;
        }
    }

    private static final int TIMESTAMP = 5;
    private static final int ATTRIBUTES = 6;
    private static final int ON = 1;
    private static final int EXCLUSIVE = 0;
    private static final int NON_BLOCKING = 1;
    private static final int COLLECTIVE = 2;
    private static final Kind[] KINDS = new Kind[256];

    /** The ten records that are one number, with no length before it. */
    private static final BitSet WITHOUT_LENGTH = new BitSet();

    static {
        Arrays.fill(KINDS, Kind.OTHER);
        Arrays.stream(Kind.values()).forEach(kind -> KINDS[kind.type] = kind);
        IntStream.of(12, 13, 16, 17, 20, 21, 24, 28, 29, 30).forEach(WITHOUT_LENGTH::set);
    }

    public Kind kind = Kind.OTHER;

    /** Counted from 1, in the order in which {@code otf2-print -L} lists a location's events. */
    public long number;

    public long time;
    public String region = "";
    public boolean measuring;
    public long flushEnd;
    public long comm;

    /** Also a collective's root, and the target of a one-sided call. */
    public long peer;

    public long tag;

    /** Also what a collective sent. */
    public long bytes;

    public long received;

    /** OTF2's code for a collective, for an atomic operation, or for reading and writing. */
    public int operation;

    /** Also the id by which a one-sided access or a file's operation is completed. */
    public long request;

    /** A window, or an open file. */
    public long handle;

    /** The ranks that a window synchronises with, if it {@code synchronises} at all. */
    public long group;

    public boolean synchronises;
    public boolean exclusive;

    /** How a file is read or written. */
    public boolean blocking;

    public boolean collective;

    private final Records in;
    private final Definitions definitions;
    private final Translation translation;

    Events(Records in, Definitions definitions, Translation translation) {
        this.in = in;
        this.definitions = definitions;
        this.translation = translation;
    }

    /** Returns false at the end of the file, after which it must not be called again. */
    public boolean next() {
        for (int type = in.nextType(); type != Records.END_OF_FILE; type = in.nextType()) {
            if (type == TIMESTAMP) {
                time = translation.time(in.fixed(Long.BYTES));
                continue;
            }
            if (!WITHOUT_LENGTH.get(type)) {
                in.enterRecord();
            } else if (KINDS[type] == Kind.OTHER) {
                in.number();
            }
            if (type != ATTRIBUTES) {
                kind = KINDS[type];
                number++;
                readFields();
                return true;
            }
        }
        return false;
    }

    private void readFields() {
        switch (kind) {
            case BUFFER_FLUSH -> flushEnd = translation.time(in.fixed(Long.BYTES));
            case MEASUREMENT_ON_OFF -> measuring = in.unsignedByte() == ON;
            case ENTER, LEAVE -> region(translation.id(Translation.REGIONS, in.number()));
            case CALLING_CONTEXT_ENTER, CALLING_CONTEXT_LEAVE ->
                region(definitions.regionOfContext(translation.id(Translation.CALLING_CONTEXTS, in.number())));
            case MPI_SEND, MPI_RECV, MPI_ISEND, MPI_IRECV -> {
                peer = in.number();
                comm = translation.id(Translation.COMMUNICATORS, in.number());
                tag = in.number();
                bytes = in.number();
            }
            case MPI_COLLECTIVE_END, NON_BLOCKING_COLLECTIVE_COMPLETE -> {
                operation = in.unsignedByte();
                comm = translation.id(Translation.COMMUNICATORS, in.number());
                peer = in.number();
                bytes = in.number();
                received = in.number();
            }
            case COMM_CREATE -> comm = translation.id(Translation.COMMUNICATORS, in.number());
            default -> {
                if (kind.isOnWindow) {
                    readWindowFields();
                } else if (kind.isOnFile) {
                    readFileFields();
                }
            }
        }
        if (startsRequest() || endsRequest() || kind == Kind.MPI_REQUEST_TEST) {
            request = in.number();
        }
    }

    private void readWindowFields() {
        if (kind == Kind.RMA_COLLECTIVE_END) {
            operation = in.unsignedByte();
        }
        if (kind == Kind.RMA_COLLECTIVE_END || kind == Kind.RMA_GROUP_SYNC) {
            synchronises = in.number() != 0;
        }
        handle = translation.id(Translation.WINDOWS, in.number());
        switch (kind) {
            case RMA_COLLECTIVE_END -> {}
            case RMA_GROUP_SYNC -> group = translation.id(Translation.GROUPS, in.number());
            case RMA_REQUEST_LOCK, RMA_ACQUIRE_LOCK -> {
                peer = in.number();
                in.number();
                exclusive = in.unsignedByte() == EXCLUSIVE;
            }
            case RMA_RELEASE_LOCK -> peer = in.number();
            case RMA_PUT, RMA_GET -> {
                peer = in.number();
                bytes = in.number();
                request = in.number();
            }
            case RMA_ATOMIC -> {
                peer = in.number();
                operation = in.unsignedByte();
                bytes = in.number();
                received = in.number();
                request = in.number();
            }
            default -> request = in.number();
        }
    }

    private void readFileFields() {
        handle = translation.id(Translation.FILE_HANDLES, in.number());
        if (kind == Kind.IO_OPERATION_BEGIN) {
            operation = in.unsignedByte();
            long flags = in.number();
            blocking = (flags & NON_BLOCKING) == 0;
            collective = (flags & COLLECTIVE) != 0;
        }
        if (kind == Kind.IO_OPERATION_BEGIN || kind == Kind.IO_OPERATION_COMPLETE) {
            bytes = in.number();
            request = in.number();
        } else if (kind == Kind.IO_OPERATION_CANCELLED) {
            request = in.number();
        }
    }

    private void region(long id) {
        String name = definitions.regionName(id);
        if (name == null) {
            throw in.damaged("region " + id + " was never defined");
        }
        region = name;
    }

    public boolean startsRequest() {
        return kind == Kind.MPI_ISEND || kind == Kind.MPI_IRECV_REQUEST || kind == Kind.NON_BLOCKING_COLLECTIVE_REQUEST;
    }

    public boolean endsRequest() {
        return kind == Kind.MPI_ISEND_COMPLETE
                || kind == Kind.MPI_IRECV
                || kind == Kind.MPI_REQUEST_CANCELLED
                || kind == Kind.NON_BLOCKING_COLLECTIVE_COMPLETE;
    }

    /** Whether the event is part of a message or a collective. */
    public boolean communicates() {
        return startsRequest()
                || endsRequest()
                || kind == Kind.MPI_SEND
                || kind == Kind.MPI_RECV
                || kind == Kind.MPI_COLLECTIVE_END;
    }

    /** Whether the event is on a window of MPI's. Score-P also has windows for SHMEM and for the copies to GPUs. */
    public boolean isOnWindow() {
        return kind.isOnWindow && definitions.group(definitions.communicatorOfWindow(handle)) != null;
    }

    /** Whether the event is on a file of MPI-IO. Others, such as those that MPI itself opens, have no communicator. */
    public boolean isOnFile() {
        return kind.isOnFile && definitions.group(definitions.communicatorOfFile(handle)) != null;
    }

    public long bytesRead() {
        return in.position();
    }
}
