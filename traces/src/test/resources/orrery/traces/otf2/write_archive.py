"""Writes an OTF2 archive with the reference library: write_archive.py traps|access|long|unmodelled FOLDER.

The folders `traps` and `access` beside this script are the output of the first two.
"""
import sys
from collections.abc import Callable

import _otf2 as otf2

RANKS = 4
WORLD, PAIR, SELF, GLOBAL_PAIR, INTER, GRID, GRID_COPY, FIRST_NODE, SECOND_NODE = range(9)
PAIR_GROUP, EVEN_GROUP = 2, 5
MPI_FILE, OWN_FILE, POSIX_FILE = range(3)
NO_ROOT = 0xFFFFFFFF
REGIONS = """main MPI_Init MPI_Finalize MPI_Comm_rank MPI_Send MPI_Ssend MPI_Recv MPI_Sendrecv MPI_Isend MPI_Irecv MPI_Wait
MPI_Waitall MPI_Test MPI_Request_free MPI_Bcast MPI_Reduce MPI_Allreduce MPI_Iallreduce MPI_Scan MPI_Scatterv MPI_Allgatherv
MPI_Reduce_scatter MPI_Barrier MPI_Alltoallv MPI_Put MPI_Get MPI_Rget MPI_Accumulate MPI_Fetch_and_op MPI_Win_create
MPI_Win_fence MPI_Win_post MPI_Win_start MPI_Win_complete MPI_Win_test MPI_Win_lock MPI_Win_unlock MPI_Win_lock_all MPI_Win_flush
MPI_Win_flush_local MPI_File_open MPI_File_close MPI_File_sync MPI_File_write_all MPI_File_iread MPI_File_write_all_begin
MPI_File_write_all_end MPI_Intercomm_create MPI_Comm_dup MPI_Comm_split_type MPI_Ineighbor_alltoall MPI_Neighbor_alltoall""".split()


def location(rank: int) -> int:
    """Not the rank, and not in its order."""
    return (RANKS - rank) << 32


class Rank:
    """Writes events with ids of its own, in the reverse of the archive's order. A tick is a microsecond."""

    def __init__(self, archive: object, rank: int) -> None:
        self.rank = rank
        self.writer = otf2.Archive_GetEvtWriter(archive, location(rank))
        self.time = 1000

    def event(self, name: str, *fields: object) -> None:
        getattr(otf2, "EvtWriter_" + name)(self.writer, None, self.time, *fields)

    def call(self, region: str, *events: tuple) -> None:
        local = len(REGIONS) - 1 - REGIONS.index(region)
        self.event("Enter", local)
        self.time += 7
        for event in events:
            self.event(*event)
        self.event("Leave", local)

    def collective(self, name: str, comm: int, root: int, sent: int, received: int) -> None:
        operation = getattr(otf2, "COLLECTIVE_OP_" + name.upper())
        self.call("MPI_" + name, ("MpiCollectiveBegin",), ("MpiCollectiveEnd", operation, own(comm), root, sent, received))


def own(comm: int) -> int:
    return 10 + comm


def traps(me: Rank) -> None:
    rank, world = me.rank, own(WORLD)
    ahead, behind = (rank + 1) % RANKS, (rank - 1) % RANKS
    me.time += 100
    me.call("MPI_Comm_rank")
    me.event("OmpFork", 2)
    me.event("OmpTaskCreate", 9)
    me.event("ParameterInt", 0, -5)
    me.event("BufferFlush", me.time + 50)
    me.time += 53
    me.call("MPI_Sendrecv", ("MpiSend", ahead, world, 1, 10), ("MpiRecv", behind, world, 1, 10))
    for size in (20, 30):
        me.call("MPI_Irecv", ("MpiIrecvRequest", 1))
        me.call("MPI_Isend", ("MpiIsend", ahead, world, 2, size, 2))
        me.call("MPI_Test", ("MpiRequestTest", 1))
        me.call("MPI_Waitall", ("MpiIsendComplete", 2), ("MpiIrecv", behind, world, 2, size, 1))
    me.call("MPI_Irecv", ("MpiIrecvRequest", 1))
    me.call("MPI_Wait", ("MpiRequestCancelled", 1))
    if rank == 1:
        me.call("MPI_Ssend", ("MpiSend", 0, own(PAIR), 3, 40))
        me.call("MPI_Isend", ("MpiIsend", 3, own(GLOBAL_PAIR), 4, 50, 1))
        me.call("MPI_Request_free", ("MpiIsendComplete", 1))
    if rank == 3:
        me.call("MPI_Recv", ("MpiRecv", 1, own(PAIR), 3, 40))
        me.call("MPI_Recv", ("MpiRecv", 1, own(GLOBAL_PAIR), 4, 50))
    me.collective("Bcast", WORLD, 2, 4 * 60 if rank == 2 else 0, 60)
    me.collective("Reduce", WORLD, 1, 0 if rank == 1 else 70, 3 * 70 if rank == 1 else 0)
    me.call("MPI_Iallreduce", ("NonBlockingCollectiveRequest", 1))
    me.collective("Scan", WORLD, NO_ROOT, (4 - rank) * 80, (rank + 1) * 80)
    me.call("MPI_Wait", ("NonBlockingCollectiveComplete", otf2.COLLECTIVE_OP_ALLREDUCE, world, NO_ROOT, 32, 32, 1))
    block = rank + 1
    me.collective("Scatterv", WORLD, 1, 10 if rank == 1 else 0, block)
    me.collective("Allgatherv", WORLD, NO_ROOT, 3 * block, 10 - block)
    me.collective("Reduce_scatter", WORLD, NO_ROOT, 10, 4 * block)
    me.collective("Barrier", SELF, NO_ROOT, 0, 0)


def one_sided(me: Rank) -> None:
    """As Score-P writes them: the open accesses of one kind to one target share an id."""
    win, ahead, odd = own(0), (me.rank + 1) % RANKS, me.rank % 2
    level, shared, alone = otf2.RMA_SYNC_LEVEL_PROCESS, otf2.LOCK_SHARED, otf2.LOCK_EXCLUSIVE
    local, remote = "RmaOpCompleteNonBlocking", "RmaOpCompleteRemote"

    def together(operation: object) -> tuple:
        return ("RmaCollectiveEnd", operation, level, win, NO_ROOT, 0, 0)

    me.call("MPI_Win_create", ("RmaCollectiveBegin",), ("RmaWinCreate", win), together(otf2.COLLECTIVE_OP_CREATE_HANDLE))
    me.call("MPI_Put", ("RmaPut", win, ahead, 8, 1))
    me.call("MPI_Put")
    me.call("MPI_Accumulate", ("RmaAtomic", win, ahead, otf2.RMA_ATOMIC_TYPE_ACCUMULATE, 16, 0, 1))
    me.call("MPI_Win_fence", ("RmaCollectiveBegin",), (local, win, 1), together(otf2.COLLECTIVE_OP_BARRIER))
    others = own(EVEN_GROUP if odd else PAIR_GROUP)
    me.call("MPI_Win_post", ("RmaGroupSync", level, win, others))
    me.call("MPI_Win_start", ("RmaGroupSync", level, win, others))
    me.call("MPI_Get", ("RmaGet", win, ahead, 24, 2))
    me.call("MPI_Win_test", ("RmaGroupSync", otf2.RMA_SYNC_LEVEL_NONE, win, others))
    me.call("MPI_Win_complete", (local, win, 2), (remote, win, 2), ("RmaGroupSync", level, win, others))
    me.call("MPI_Win_test", ("RmaGroupSync", level, win, others))
    me.call("MPI_Win_lock", ("RmaRequestLock", win, 3, 0, alone))
    me.call("MPI_Put", ("RmaPut", win, 3, 32, 3))
    me.call("MPI_Win_unlock", (local, win, 3), (remote, win, 3), ("RmaReleaseLock", win, 3, 0))
    me.call("MPI_Win_lock_all", ("RmaRequestLock", win, NO_ROOT, 0, shared))
    me.call("MPI_Put", ("RmaPut", win, 0, 40, 4))
    # Only the first local flush of an id has an event.
    for reported in ([(local, win, 4)], []):
        me.call("MPI_Fetch_and_op", ("RmaAtomic", win, 0, otf2.RMA_ATOMIC_TYPE_FETCH_AND_ACCUMULATE, 4, 4, 4))
        me.call("MPI_Win_flush_local", *reported)
    # While accesses to rank 0 are open, a flush of the gets from a higher rank has no event either.
    me.call("MPI_Get", ("RmaGet", win, 2, 44, 6))
    me.call("MPI_Win_flush")
    me.call("MPI_Rget", ("RmaGet", win, ahead, 48, 5))
    me.call("MPI_Wait", (local, win, 5), (remote, win, 5))
    me.call("MPI_Win_flush", (remote, win, 4))


def open_file(me: Rank, handle: int) -> None:
    me.call("MPI_File_open", ("IoCreateHandle", own(handle), otf2.IO_ACCESS_MODE_READ_WRITE, 0, 0))


def files(me: Rank) -> None:
    file, below = own(MPI_FILE), own(POSIX_FILE)
    read, write = otf2.IO_OPERATION_MODE_READ, otf2.IO_OPERATION_MODE_WRITE
    later, together = otf2.IO_OPERATION_FLAG_NON_BLOCKING.value, otf2.IO_OPERATION_FLAG_COLLECTIVE.value
    open_file(me, MPI_FILE)
    me.call("MPI_File_write_all", ("IoOperationBegin", file, write, together, 100, 1), ("IoOperationBegin", below, write, 0, 400, 1),
            ("IoOperationComplete", below, 400, 1), ("IoOperationComplete", file, 100, 1))
    me.call("MPI_File_iread", ("IoOperationBegin", file, read, later, 200, 2), ("IoOperationIssued", file, 2))
    me.call("MPI_File_write_all_begin", ("IoOperationBegin", file, write, later | together, 300, 3))
    me.call("MPI_File_write_all_end", ("IoOperationComplete", file, 300, 3))
    me.call("MPI_Wait", ("IoOperationComplete", file, 200, 2))
    me.call("MPI_File_sync")
    me.call("MPI_File_close", ("IoDestroyHandle", file))


def create(me: Rank, function: str, comm: int) -> None:
    me.call(function, ("CommCreate", own(comm)), ("MpiCollectiveEnd", otf2.COLLECTIVE_OP_CREATE_HANDLE, own(WORLD), NO_ROOT, 0, 0))


def groups_and_grids(me: Rank) -> None:
    """Between ranks 0 and 2, and ranks 3 and 1. The grid has two rows that wrap round."""
    create(me, "MPI_Intercomm_create", INTER)
    if me.rank == 0:
        me.call("MPI_Send", ("MpiSend", 1, own(INTER), 6, 8))
    if me.rank == 1:
        me.call("MPI_Recv", ("MpiRecv", 0, own(INTER), 6, 8))
    root = [otf2.COLLECTIVE_ROOT_SELF.value, 0, otf2.COLLECTIVE_ROOT_THIS_GROUP.value, 0][me.rank]
    me.collective("Bcast", INTER, root, [20, 0, 0, 0][me.rank], [0, 10, 0, 10][me.rank])
    me.collective("Scatterv", INTER, root, [12, 0, 0, 0][me.rank], [0, 5, 0, 7][me.rank])
    me.collective("Allreduce", INTER, NO_ROOT, 60, 60)
    create(me, "MPI_Comm_dup", GRID_COPY)
    me.call("MPI_Ineighbor_alltoall", ("NonBlockingCollectiveRequest", 1))
    me.call("MPI_Wait", ("NonBlockingCollectiveComplete", otf2.COLLECTIVE_OP_ALLTOALL, own(GRID_COPY), NO_ROOT, 27, 27, 1))
    node = FIRST_NODE + me.rank // 2
    create(me, "MPI_Comm_split_type", node)
    me.collective("Barrier", node, NO_ROOT, 0, 0)


def access(me: Rank) -> None:
    one_sided(me)
    files(me)
    groups_and_grids(me)


def long(me: Rank) -> None:
    """Several chunks, and a request that stays open through all of them."""
    me.call("MPI_Irecv", ("MpiIrecvRequest", 1))
    for step in range(15000 if me.rank == 0 else 10):
        me.time += step
        me.collective("Barrier", SELF, NO_ROOT, 0, 0)
    me.call("MPI_Send", ("MpiSend", me.rank ^ 1, own(WORLD), 5, 1 << 33))
    me.call("MPI_Wait", ("MpiIrecv", me.rank ^ 1, own(WORLD), 5, 1 << 33, 1))


def unmodelled(me: Rank) -> None:
    me.call("MPI_Accumulate", ("RmaAtomic", own(0), 1, otf2.RMA_ATOMIC_TYPE_ACCUMULATE, 8, 0, 0))
    me.event("RmaGet", own(1), 1, 8, 0)
    me.call("MPI_Win_fence")
    me.collective("Reduce_scatter", INTER, NO_ROOT, 8, 8)
    me.call("MPI_Neighbor_alltoall", ("MpiCollectiveEnd", otf2.COLLECTIVE_OP_ALLTOALL, own(WORLD), NO_ROOT, 16, 16))
    open_file(me, MPI_FILE)
    open_file(me, OWN_FILE)
    me.call("MPI_File_sync")
    me.collective("Alltoallv", WORLD, NO_ROOT, 40, 16 * (me.rank + 1))


def write_local_definitions(archive: object, rank: int) -> None:
    writer = otf2.Archive_GetDefWriter(archive, location(rank))
    for kind, mode, pairs in (
        (otf2.MAPPING_REGION, otf2.ID_MAP_DENSE, enumerate(reversed(range(len(REGIONS))))),
        *(
            (kind, otf2.ID_MAP_SPARSE, [(own(index), index) for index in range(9)])
            for kind in (otf2.MAPPING_COMM, otf2.MAPPING_GROUP, otf2.MAPPING_RMA_WIN, otf2.MAPPING_IO_HANDLE)
        ),
    ):
        table = otf2.IdMap_Create(mode, 32)
        for local, shared in pairs:
            otf2.IdMap_AddIdPair(table, local, shared)
        otf2.DefWriter_WriteMappingTable(writer, kind, table)
    if rank == 3:
        # Its clock runs at half speed.
        otf2.DefWriter_WriteClockOffset(writer, 1000, -300, 0.0)
        otf2.DefWriter_WriteClockOffset(writer, 1100, -200, 0.0)
    otf2.Archive_CloseDefWriter(archive, writer)


def write_global_definitions(archive: object, counts: list[int]) -> None:
    writer = otf2.Archive_GetGlobalDefWriter(archive)

    def define(name: str, *fields: object) -> None:
        getattr(otf2, "GlobalDefWriter_Write" + name)(writer, *fields)

    define("ClockProperties", 1_000_000, 0, 1 << 40, otf2.UNDEFINED_TIMESTAMP)
    for index, text in enumerate([""] + REGIONS + ["a long string " * 30]):
        define("String", index, text)
    define("Parameter", 0, 0, otf2.PARAMETER_TYPE_INT64)
    for host in range(2):
        define("SystemTreeNode", host, 0, 0, otf2.UNDEFINED_SYSTEM_TREE_NODE)
    for index in range(len(REGIONS)):
        define("Region", index, index + 1, index + 1, 0, otf2.REGION_ROLE_FUNCTION, otf2.PARADIGM_MPI, otf2.REGION_FLAG_NONE, 0, 0, 0)
    for rank in range(RANKS):
        define("LocationGroup", rank, 0, otf2.LOCATION_GROUP_TYPE_PROCESS, rank // 2, otf2.UNDEFINED_LOCATION_GROUP)
        define("Location", location(rank), 0, otf2.LOCATION_TYPE_CPU_THREAD, counts[rank], rank)
    groups = [
        (otf2.GROUP_TYPE_COMM_LOCATIONS, otf2.GROUP_FLAG_NONE, [location(rank) for rank in range(RANKS)]),
        (otf2.GROUP_TYPE_COMM_GROUP, otf2.GROUP_FLAG_NONE, list(range(RANKS))),
        (otf2.GROUP_TYPE_COMM_GROUP, otf2.GROUP_FLAG_NONE, [3, 1]),
        (otf2.GROUP_TYPE_COMM_SELF, otf2.GROUP_FLAG_NONE, []),
        (otf2.GROUP_TYPE_COMM_GROUP, otf2.GROUP_FLAG_GLOBAL_MEMBERS, [3, 1]),
        (otf2.GROUP_TYPE_COMM_GROUP, otf2.GROUP_FLAG_NONE, [0, 2]),
        (otf2.GROUP_TYPE_COMM_GROUP, otf2.GROUP_FLAG_NONE, [0, 1]),
        (otf2.GROUP_TYPE_COMM_GROUP, otf2.GROUP_FLAG_NONE, [2, 3]),
    ]
    for index, (kind, flags, members) in enumerate(groups):
        define("Group", index, 0, kind, otf2.PARADIGM_MPI, flags, members)
    for comm in (WORLD, PAIR, SELF, GLOBAL_PAIR):
        define("Comm", comm, 0, comm + 1, otf2.UNDEFINED_COMM, otf2.COMM_FLAG_NONE)
    define("InterComm", INTER, 0, PAIR_GROUP, EVEN_GROUP, WORLD, otf2.COMM_FLAG_NONE)
    for comm, group, parent in ((GRID, 1, WORLD), (GRID_COPY, 1, GRID), (FIRST_NODE, 6, WORLD), (SECOND_NODE, 7, WORLD)):
        define("Comm", comm, 0, group, parent, otf2.COMM_FLAG_NONE)
    define("CartDimension", 0, 0, 2, otf2.CART_PERIODIC_FALSE)
    define("CartDimension", 1, 0, 2, otf2.CART_PERIODIC_TRUE)
    define("CartTopology", 0, 0, GRID, [0, 1])
    for window, comm in enumerate((WORLD, otf2.UNDEFINED_COMM)):
        define("RmaWin", window, 0, comm, otf2.RMA_WIN_FLAG_NONE)
    define("IoParadigm", 0, 0, 0, otf2.IO_PARADIGM_CLASS_PARALLEL, otf2.IO_PARADIGM_FLAG_NONE, [], [], [])
    for handle, comm in ((MPI_FILE, WORLD), (OWN_FILE, SELF), (POSIX_FILE, otf2.UNDEFINED_COMM)):
        define("IoHandle", handle, 0, otf2.UNDEFINED_IO_FILE, 0, otf2.IO_HANDLE_FLAG_NONE, comm, otf2.UNDEFINED_IO_HANDLE)


def write(body: Callable[[Rank], None], folder: str) -> None:
    chunk = 256 * 1024
    archive = otf2.Archive_Open(folder, "traces", otf2.FILEMODE_WRITE, chunk, chunk, otf2.SUBSTRATE_POSIX, otf2.COMPRESSION_NONE)
    callbacks = otf2.FlushCallbacks(pre_flush=lambda *ignored: otf2.FLUSH, post_flush=None)
    otf2.Archive_SetFlushCallbacks(archive, callbacks, None)
    otf2.Archive_SetSerialCollectiveCallbacks(archive)
    if body is unmodelled:
        otf2.Archive_SetCreator(archive, "Score-P 8.1")
    otf2.Archive_OpenEvtFiles(archive)
    otf2.Archive_OpenDefFiles(archive)
    counts = []
    for rank in range(RANKS):
        me = Rank(archive, rank)
        me.event("ProgramBegin", 0, [])
        me.time += 500
        me.call("MPI_Init")
        body(me)
        me.call("MPI_Finalize")
        me.time += 500
        me.event("ProgramEnd", 0)
        counts.append(otf2.EvtWriter_GetNumberOfEvents(me.writer))
        otf2.Archive_CloseEvtWriter(archive, me.writer)
        write_local_definitions(archive, rank)
    otf2.Archive_CloseEvtFiles(archive)
    otf2.Archive_CloseDefFiles(archive)
    write_global_definitions(archive, counts)
    otf2.Archive_Close(archive)


if __name__ == "__main__":
    write({"traps": traps, "access": access, "long": long, "unmodelled": unmodelled}[sys.argv[1]], sys.argv[2])
