/* The clocks that compute times can be measured with. */
#include "recorder.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Nanoseconds. A reading that took longer than this was interrupted. */
enum { INTERRUPTED = 50000 };

static enum { WALL, SOLO, CPU, BLOCKS } chosen;
static const char *const NAMES[] = {"wall", "solo", "cpu", "blocks"};
static int statistics = -1;

/* Where each rank has a core, it loses it rarely and then for long, so the kernel is asked only after a long interval. */
static bool asks_rarely;

static _Thread_local int64_t blocks __attribute__((tls_model("initial-exec")));

/* Code that was compiled with -fsanitize-coverage=trace-pc calls this at the start of each basic block. */
EXPORT void __sanitizer_cov_trace_pc(void) {
    blocks++;
}

static int64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

int64_t wall_time(void) {
    return now(CLOCK_MONOTONIC);
}

int64_t time_of_day(void) {
    return now(CLOCK_REALTIME);
}

/* The second of the file's three numbers. */
int64_t time_queued(void) {
    char text[96] = "";
    const char *space = statistics >= 0 && pread(statistics, text, sizeof text - 1, 0) > 0 ? strchr(text, ' ') : NULL;
    return space ? strtoll(space, NULL, 10) : 0;
}

const char *choose_clock(bool oversubscribed) {
    const char *choice = getenv("ORRERY_TRACE_CLOCK");
    statistics = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    chosen = oversubscribed || statistics >= 0 ? SOLO : WALL;
    asks_rarely = !oversubscribed;
    for (int clock = WALL; choice && clock <= BLOCKS; clock++) {
        if (strcmp(choice, NAMES[clock]) == 0) {
            chosen = clock;
        }
    }
    if (chosen == SOLO && statistics < 0) {
        chosen = CPU;
    }
    if (chosen == BLOCKS && blocks == 0) {
        fputs("orrery: the program came to MPI_Init without counting a block.\n"
              "  For --clock blocks, compile all of it with -fsanitize-coverage=trace-pc, as docs/clocks.md shows.\n",
              stderr);
        exit(2);
    }
    return NAMES[chosen];
}

int64_t compute_clock(bool entering) {
    if (chosen == BLOCKS) {
        return blocks;
    }
    if (chosen != SOLO) {
        return now(chosen == WALL ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID);
    }
    static int64_t last_reading, queued;
    int64_t time = wall_time();
    if (asks_rarely && time - last_reading < INTERRUPTED) {
        last_reading = time;
        return time - queued;
    }
    /* Asking the kernel is slow, so it is done on the call's side of the reading. */
    int64_t before, after;
    int tries = 0;
    do {
        before = wall_time();
        queued = time_queued();
        after = wall_time();
    } while (after - before > INTERRUPTED && ++tries < 4);
    last_reading = after;
    return (entering ? before : after) - queued;
}
