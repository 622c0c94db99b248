package orrery.traces.read.otf2;

import java.util.Arrays;
import java.util.regex.Pattern;
import orrery.traces.read.otf2.archive.Definitions;

/** What an MPI function's name says about its time and the events inside it. */
enum Region {
    INIT("init(_thread)?"),
    FINALIZE("finalize"),
    SYNCHRONOUS("i?ssend"),

    /** Returns at once, and no wait has to find it. */
    BUFFERED("i?bsend"),

    NON_BLOCKING_SEND("ir?send|start(all)?"),
    MESSAGE("r?send|i?m?recv|i?sendrecv(_replace)?|buffer_detach"),
    WAIT("(wait|test)(any)?|request_get_status"),
    WAIT_ALL("(wait|test)(all|some)"),
    PROBE("i?m?probe"),
    FREE("request_free"),
    COLLECTIVE(
            "i?(barrier|bcast|(all)?reduce|(ex)?scan|(all)?gatherv?|scatterv?|alltoall[vw]?|reduce_scatter(_block)?)"),
    NEIGHBOURHOOD("i?neighbor_(allgatherv?|alltoall[vw]?)"),
    DUPLICATE("comm_dup.*"),
    NODE_COMMUNICATOR("comm_split_type"),

    /** Only the new communicator's ranks take part. Score-P before 8.4 names its parent all the same. */
    OWN_COMMUNICATOR("comm_create_(from_)?group|intercomm_create(_from_groups)?"),

    NEW_COMMUNICATOR("comm_(idup.*|split|create)|cart_(create|sub)|(dist_)?graph_create.*|intercomm_merge"),

    // From here to PASSIVE they are those of windows.
    WINDOW("win_(create(_dynamic)?|allocate(_shared)?|free|fence)"),
    ACCESS("put|get|accumulate|get_accumulate"),
    REQUESTED_ACCESS("r(put|get|accumulate|get_accumulate)"),
    ONE_ELEMENT("fetch_and_op|compare_and_swap"),
    EXPOSURE("win_post"),
    EXPOSURE_END("win_(wait|test)"),
    EPOCH("win_start"),
    EPOCH_END("win_complete"),
    LOCAL_FLUSH("win_flush_local"),
    LOCAL_FLUSH_ALL("win_flush_local_all"),
    FLUSH("win_flush"),
    PASSIVE("win_((un)?lock(_all)?|flush_all|sync)"),

    // From here to FILE_ACCESS they are those of files.
    FILE_HANDLE("file_(open|close)"),

    /** All the file's ranks ask the file system for something. Score-P has no event that names the file. */
    FILE_REQUEST("file_(sync|set_size|preallocate)"),

    /** All the file's ranks only agree on something. */
    FILE_MEETING("file_(set_(view|info|atomicity)|seek_shared)"),

    FILE_SPLIT("file_(read|write).*_begin"),
    FILE_ALONE("file_i?(read|write)(_at)?"),
    FILE_ACCESS("file_i?(read|write).*"),

    UNMODELLED("p(send|recv)_init|(barrier|bcast|.*reduce.*|.*scan|.*gatherv?|scatterv?|.*alltoall.?)_init"
            + "|comm_(spawn.*|connect|accept|join)"),

    /** A call of a window or a file in an archive that has no events for those. No name stands for it. */
    UNRECORDED(""),

    /** The program's own code, and MPI functions that only compute. */
    LOCAL("");

    private final Pattern names;

    Region(String names) {
        this.names = Pattern.compile("mpi_(" + names + ")(_c)?", Pattern.CASE_INSENSITIVE);
    }

    boolean makesCommunicator() {
        return isWithin(DUPLICATE, NEW_COMMUNICATOR);
    }

    boolean isOfWindow() {
        return isWithin(WINDOW, PASSIVE);
    }

    /** Whether one wait of its can be for several requests. */
    boolean waitsForAll() {
        return this == WAIT_ALL || isOfWindow();
    }

    private boolean isWithin(Region first, Region last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }

    /** What a function is in this archive. Without events for files, a rank's own reads and writes are its computing. */
    static Region named(String name, Definitions definitions) {
        Region region = named(name);
        if (region.isWithin(FILE_HANDLE, FILE_ACCESS) && !definitions.hasFiles()) {
            return region == FILE_ALONE ? LOCAL : UNRECORDED;
        }
        return region.isOfWindow() && !definitions.hasWindows() ? UNRECORDED : region;
    }

    private static Region named(String name) {
        return Arrays.stream(values())
                .filter(region ->
                        region != UNRECORDED && region.names.matcher(name).matches())
                .findFirst()
                .orElse(LOCAL);
    }
}
