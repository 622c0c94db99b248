/*
 * The start and end of a recording, and the time between calls. The clock is read first thing in a call and last thing before
 * it returns, so none of the recorder's own work counts as computing.
 */
#include "wrap.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 2 };

/* Nanoseconds, or basic blocks. A loop that does less than this between two polls is only waiting. */
enum { SPIN = 1000 };

static atomic_bool recording;
static atomic_flag busy = ATOMIC_FLAG_INIT;
static atomic_bool overlapped;
static _Thread_local bool inside __attribute__((tls_model("initial-exec")));

static int64_t clock_cost;
static int64_t started;
static int64_t queued_at_start;
static int64_t left;
static int64_t last_gap;
static int64_t computed;
static bool last_poll_failed;
static bool this_poll_failed;
static int64_t calls;
static int64_t failed_polls;

void *next_symbol(const char *name) {
    void *symbol = dlsym(RTLD_NEXT, name);
    if (!symbol) {
        fprintf(stderr, "orrery: the MPI library has no %s\n", name);
        abort();
    }
    return symbol;
}

bool enter(void) {
    if (inside || !atomic_load_explicit(&recording, memory_order_relaxed)) {
        return false;
    }
    int64_t time = compute_clock(true);
    if (atomic_flag_test_and_set(&busy)) {
        atomic_store(&overlapped, true);
        return false;
    }
    inside = true;
    last_gap = time - left > clock_cost ? time - left - clock_cost : 0;
    computed += last_gap;
    last_poll_failed = this_poll_failed;
    this_poll_failed = false;
    return true;
}

void leave(void) {
    inside = false;
    left = compute_clock(false);
    atomic_flag_clear_explicit(&busy, memory_order_release);
}

void polled(bool found) {
    if (last_poll_failed && last_gap < SPIN) {
        computed -= last_gap;
    }
    this_poll_failed = !found;
    failed_polls += !found;
}

static void put_compute_time(void) {
    put_digits(computed);
    put_text(" ");
    computed = 0;
    calls++;
}

void unmodelled(const char *what) {
    put_compute_time();
    put_text("unmodelled ");
    put_text(what);
    end_line();
}

int64_t begin_call(const char *name) {
    if (atomic_load_explicit(&overlapped, memory_order_relaxed) && atomic_exchange(&overlapped, false)) {
        unmodelled("concurrent MPI");
    }
    int site = current_site();
    put_compute_time();
    int64_t position = output_position();
    put_text(name);
    put_number(site);
    return position;
}

int64_t begin_call_on(const char *name, int comm) {
    if (comm == FOREIGN) {
        unmodelled("another job's communicator");
        return -1;
    }
    int64_t position = begin_call(name);
    put_number(comm);
    return position;
}

static bool is_oversubscribed(void) {
    MPI_Comm node;
    int ranks;
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        memset(&cores, 0xff, sizeof cores);
    }
    PMPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    PMPI_Comm_size(node, &ranks);
    PMPI_Allreduce(MPI_IN_PLACE, &cores, sizeof cores, MPI_BYTE, MPI_BOR, node);
    PMPI_Comm_free(&node);
    return ranks > CPU_COUNT(&cores);
}

static void measure_clock_cost(void) {
    clock_cost = INT64_MAX;
    for (int i = 0; i < 200; i++) {
        int64_t before = compute_clock(false);
        int64_t cost = compute_clock(true) - before;
        clock_cost = cost < clock_cost ? cost : clock_cost;
    }
}

static void start(void) {
    const char *folder = getenv("ORRERY_TRACE_DIR");
    if (!folder) {
        return;
    }
    int rank;
    int ranks;
    int64_t run = time_of_day() / 1000;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &ranks);
    PMPI_Bcast(&run, 1, MPI_INT64_T, 0, MPI_COMM_WORLD);
    const char *clock = choose_clock(is_oversubscribed());
    measure_clock_cost();
    bool opened = open_output(folder, rank);
    put_text("orrery-trace");
    put_number(FORMAT_VERSION);
    put_text("\nrank");
    put_number(rank);
    put_number(ranks);
    put_number(run);
    put_text("\nclock ");
    put_text(clock);
    end_line();
    flush_output();
    queued_at_start = time_queued();
    PMPI_Barrier(MPI_COMM_WORLD);
    started = wall_time();
    left = compute_clock(false);
    atomic_store(&recording, opened);
}

/* Handles of one MPI mean nothing to the other, and the program would crash in its first call. */
static void refuse_two_libraries(void) {
    if (dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world") && dlsym(RTLD_DEFAULT, "MPIR_Dup_fn")) {
        fputs("orrery: the program and the recorder were built with different MPI libraries, Open MPI and MPICH.\n"
              "  Give `trace record` the program's compiler with --mpicc.\n",
              stderr);
        exit(2);
    }
}

EXPORT int MPI_Init(int *count, char ***arguments) {
    refuse_two_libraries();
    int result = ((int (*)(int *, char ***))next_symbol("PMPI_Init"))(count, arguments);
    if (result == MPI_SUCCESS && !recording) {
        start();
    }
    return result;
}
EXPORT int PMPI_Init(int *, char ***) __attribute__((alias("MPI_Init")));

EXPORT int MPI_Init_thread(int *count, char ***arguments, int required, int *provided) {
    refuse_two_libraries();
    int result =
        ((int (*)(int *, char ***, int, int *))next_symbol("PMPI_Init_thread"))(count, arguments, required, provided);
    if (result == MPI_SUCCESS && !recording) {
        start();
    }
    return result;
}
EXPORT int PMPI_Init_thread(int *, char ***, int, int *) __attribute__((alias("MPI_Init_thread")));

EXPORT int MPI_Finalize(void) {
    if (enter()) {
        int64_t span = wall_time() - started;
        begin_call("finalize");
        put_text("\nend");
        put_number(calls);
        put_number(span);
        put_number(time_queued() - queued_at_start);
        put_number(failed_polls);
        end_line();
        close_output();
        atomic_store(&recording, false);
        leave();
    }
    return ((int (*)(void))next_symbol("PMPI_Finalize"))();
}
EXPORT int PMPI_Finalize(void) __attribute__((alias("MPI_Finalize")));
