/*
 * One-sided communication. A window is written as a communicator of its own, an access as a put or a get with a request,
 * and each way to synchronise as the waits, barriers and empty messages that it stands for.
 */
#include "wrap.h"

#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

/* Writes a get, and watches it for polling. */
int64_t put_read(MPI_Win handle, int target, MPI_Aint at, void *into, int64_t bytes);

#ifndef LARGE_COUNTS

enum { ALL_TARGETS = -1 };

/* The tags of the empty messages that open and close an epoch between two groups. */
enum { POSTED = 1, COMPLETED = 2 };

struct access {
    int64_t number;
    int target;
    bool reads;
};

/* Some ranks of a window. */
struct partners {
    int count;
    int *ranks;
};

struct window {
    int comm;

    /* The accesses that no call has completed yet. */
    struct access *open;
    size_t count;
    size_t capacity;

    struct partners origins;
    struct partners targets;
};

static struct table windows;

/* One that was not seen being made is FOREIGN. */
static struct window *find(MPI_Win handle) {
    struct window *window = table_get(&windows, KEY(handle));
    if (!window) {
        window = allocate(sizeof *window);
        window->comm = FOREIGN;
        table_put(&windows, KEY(handle), window);
    }
    return window;
}

/*
 * A loop that reads one small place of a window until its value changes waits for another rank. How often it reads is luck,
 * and a replay would not know what it waits for, so the file says that it spun.
 */
enum { SPIN_READS = 32, SPIN_BYTES = 16 };

static struct {
    MPI_Win window;
    int target;
    MPI_Aint at;

    /* Where the read that is still open puts its value, if it is of the same place as the one before. */
    struct iovec into;

    char value[SPIN_BYTES];
    int64_t reads;

    /* The end of the last line that may belong to such a loop. */
    int64_t position;
} spin;

/* Any call but a read, its completion and its lock ends the loop. */
static void before_spin_line(void) {
    if (output_position() != spin.position) {
        spin.reads = 0;
    }
}

static void end_spin_line(void) {
    end_line();
    spin.position = output_position();
}

int64_t put_read(MPI_Win handle, int target, MPI_Aint at, void *into, int64_t bytes) {
    bool again = handle == spin.window && target == spin.target && at == spin.at && output_position() == spin.position;
    int64_t number = put_access(handle, true, target, bytes);
    spin.window = handle;
    spin.target = target;
    spin.at = at;
    spin.reads = again ? spin.reads : 0;
    spin.into = (struct iovec){into, again && number && bytes <= SPIN_BYTES ? (size_t)bytes : 0};
    spin.position = output_position();
    return number;
}

/* The kernel copies the value, and so fails where a plain copy would crash, as in a GPU's memory. */
static void check_spin(void) {
    char value[SPIN_BYTES] = {0};
    struct iovec copy = {value, spin.into.iov_len};
    if (!copy.iov_len || process_vm_readv(getpid(), &copy, 1, &spin.into, 1, 0) < 0) {
        return;
    }
    spin.into.iov_len = 0;
    if (memcmp(value, spin.value, sizeof value) != 0) {
        if (spin.reads >= SPIN_READS) {
            begin_call("spun");
            end_line();
        }
        memcpy(spin.value, value, sizeof value);
        spin.reads = 0;
    }
    spin.reads++;
}

void open_window(MPI_Comm comm, MPI_Win handle) {
    find(handle)->comm = put_duplicate(comm);
}

int64_t put_access(MPI_Win handle, bool reads, int target, int64_t bytes) {
    struct window *window = find(handle);
    if (target == MPI_PROC_NULL || begin_call_on(reads ? "get" : "put", window->comm) < 0) {
        return 0;
    }
    int64_t number = next_request();
    put_number(target);
    put_number(bytes);
    put_number(number);
    end_line();
    if (window->count == window->capacity) {
        struct access *old = window->open;
        window->open = allocate((window->capacity = 2 * window->count + 8) * sizeof *old);
        for (size_t i = 0; i < window->count; i++) {
            window->open[i] = old[i];
        }
        free(old);
    }
    window->open[window->count++] = (struct access){number, target, reads};
    return number;
}

/* A put is complete at its origin at once, so local completion waits only for gets. */
static void complete(MPI_Win handle, int target, bool only_locally) {
    struct window *window = find(handle);
    size_t left = 0;
    bool begun = false;
    for (size_t i = 0; i < window->count; i++) {
        struct access access = window->open[i];
        if ((target != ALL_TARGETS && access.target != target) || (only_locally && !access.reads)) {
            window->open[left++] = access;
            continue;
        }
        if (!begun) {
            before_spin_line();
            begin_call("waitall");
        }
        begun = true;
        put_number(access.number);
    }
    window->count = left;
    if (begun) {
        end_spin_line();
        check_spin();
    }
}

static void signal_all(MPI_Win handle, struct partners partners, enum mode mode, int tag) {
    for (int i = 0; i < partners.count; i++) {
        put_blocking((struct message){mode, find(handle)->comm, partners.ranks[i], tag, 0});
    }
}

static void set_partners(struct partners *partners, MPI_Group group, MPI_Win handle) {
    MPI_Group all;
    free(partners->ranks);
    PMPI_Group_size(group, &partners->count);
    PMPI_Win_get_group(handle, &all);
    partners->ranks = ranks_in(group, all);
    PMPI_Group_free(&all);
}

AFTER(Win_create_dynamic, (MPI_Info info, MPI_Comm comm, MPI_Win *made), (info, comm, made)) {
    open_window(comm, *made);
}

AROUND(Win_free, (MPI_Win *handle), (handle)) {
    struct window *window = find(*handle);
    put_barrier(window->comm);
    table_remove(&windows, KEY(*handle));
    free(window->open);
    free(window->origins.ranks);
    free(window->targets.ranks);
    free(window);
    return real(handle);
}

AFTER(Win_fence, (int promises, MPI_Win handle), (promises, handle)) {
    complete(handle, ALL_TARGETS, false);
    put_barrier(find(handle)->comm);
}

AFTER(Win_post, (MPI_Group group, int promises, MPI_Win handle), (group, promises, handle)) {
    set_partners(&find(handle)->origins, group, handle);
    if (!(promises & MPI_MODE_NOCHECK)) {
        signal_all(handle, find(handle)->origins, BUFFERED, POSTED);
    }
}

AFTER(Win_start, (MPI_Group group, int promises, MPI_Win handle), (group, promises, handle)) {
    set_partners(&find(handle)->targets, group, handle);
    if (!(promises & MPI_MODE_NOCHECK)) {
        signal_all(handle, find(handle)->targets, RECEIVE, POSTED);
    }
}

AFTER(Win_complete, (MPI_Win handle), (handle)) {
    complete(handle, ALL_TARGETS, false);
    signal_all(handle, find(handle)->targets, BUFFERED, COMPLETED);
}

AFTER(Win_wait, (MPI_Win handle), (handle)) {
    signal_all(handle, find(handle)->origins, RECEIVE, COMPLETED);
}

AFTER(Win_test, (MPI_Win handle, int *flag), (handle, flag)) {
    polled(*flag);
    if (*flag) {
        signal_all(handle, find(handle)->origins, RECEIVE, COMPLETED);
    }
}

/* The targets that this rank holds a lock on. One that the program promised not to need has no line. */
static struct table locks;

static uint64_t lock_key(MPI_Win handle, int target) {
    return (uint64_t)find(handle)->comm << 32 | (uint32_t)target;
}

AFTER(Win_lock, (int kind, int target, int promises, MPI_Win handle), (kind, target, promises, handle)) {
    before_spin_line();
    if (target != MPI_PROC_NULL && !(promises & MPI_MODE_NOCHECK) && begin_call_on("lock", find(handle)->comm) >= 0) {
        put_number(target);
        put_number(kind == MPI_LOCK_EXCLUSIVE);
        end_spin_line();
        table_put(&locks, lock_key(handle, target), &locks);
    }
}

AFTER(Win_flush, (int target, MPI_Win handle), (target, handle)) {
    if (target != MPI_PROC_NULL) {
        complete(handle, target, false);
    }
}

AFTER(Win_flush_local, (int target, MPI_Win handle), (target, handle)) {
    if (target != MPI_PROC_NULL) {
        complete(handle, target, true);
    }
}

AFTER(Win_unlock, (int target, MPI_Win handle), (target, handle)) {
    after_Win_flush(target, handle);
    before_spin_line();
    if (table_remove(&locks, lock_key(handle, target))) {
        begin_call_on("unlock", find(handle)->comm);
        put_number(target);
        end_spin_line();
    }
}

AFTER(Win_unlock_all, (MPI_Win handle), (handle)) {
    complete(handle, ALL_TARGETS, false);
}

AFTER(Win_flush_all, (MPI_Win handle), (handle)) {
    complete(handle, ALL_TARGETS, false);
}

AFTER(Win_flush_local_all, (MPI_Win handle), (handle)) {
    complete(handle, ALL_TARGETS, true);
}

/* These have no line, and are wrapped so that their time does not count as computing. */
AFTER(Win_lock_all, (int promises, MPI_Win handle), (promises, handle)) {}
AFTER(Win_sync, (MPI_Win handle), (handle)) {}

/* An atomic operation on one element takes a round trip, as a get does. */
AFTER(Fetch_and_op, (const void *data, void *into, MPI_Datatype type, int target, MPI_Aint at, MPI_Op op, MPI_Win handle),
      (data, into, type, target, at, op, handle)) {
    put_read(handle, target, at, into, bytes_of(1, type));
}

AFTER(Compare_and_swap,
      (const void *data, const void *old, void *into, MPI_Datatype type, int target, MPI_Aint at, MPI_Win handle),
      (data, old, into, type, target, at, handle)) {
    put_read(handle, target, at, into, bytes_of(1, type));
}

#endif

COUNTED(AFTER, Win_create, (void *base, MPI_Aint size, offset_t unit, MPI_Info info, MPI_Comm comm, MPI_Win *made),
        (base, size, unit, info, comm, made)) {
    open_window(comm, *made);
}

#define ALLOCATES(name)                                                                                                \
    COUNTED(AFTER, name, (MPI_Aint size, offset_t unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *made),      \
            (size, unit, info, comm, base, made)) {                                                                    \
        open_window(comm, *made);                                                                                      \
    }

ALLOCATES(Win_allocate)
ALLOCATES(Win_allocate_shared)

#define THERE int target, MPI_Aint at, count_t far_count, MPI_Datatype far_type
#define PASS_THERE target, at, far_count, far_type

/* Wraps a call and its form with a request. `access` gives the number that completing the call locally waits for. */
#define ACCESS(Name, Rname, parameters, arguments, access)                                                             \
    COUNTED(AFTER, Name, (LIST parameters, MPI_Win handle), (LIST arguments, handle)) {                                \
        (void)access;                                                                                                  \
    }                                                                                                                  \
    COUNTED(AFTER, Rname, (LIST parameters, MPI_Win handle, MPI_Request *request), (LIST arguments, handle, request)) { \
        int64_t number = access;                                                                                       \
        adopt_requests(request, number, number != 0);                                                                  \
    }

#define WRITE put_access(handle, false, target, bytes_of(count, type))
#define READ put_read(handle, target, at, into, bytes_of(room, room_type))

ACCESS(Put, Rput, (SENT, THERE), (data, count, type, PASS_THERE), (WRITE, 0))
ACCESS(Accumulate, Raccumulate, (SENT, THERE, MPI_Op op), (data, count, type, PASS_THERE, op), (WRITE, 0))
ACCESS(Get, Rget, (RECEIVED, THERE), (into, room, room_type, PASS_THERE), READ)
ACCESS(Get_accumulate, Rget_accumulate, (SENT, RECEIVED, THERE, MPI_Op op),
       (data, count, type, into, room, room_type, PASS_THERE, op), (op == MPI_NO_OP ? 0 : WRITE, READ))
