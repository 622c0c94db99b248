/*
 * Orrery's MPI recorder: a library that is preloaded into each rank and writes the file that docs/trace-format.md
 * describes. This header is the part that needs no MPI types.
 */
#ifndef ORRERY_RECORDER_H
#define ORRERY_RECORDER_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))

/* clock.c: times in nanoseconds, except that the compute clock may count basic blocks. */

int64_t wall_time(void);
int64_t time_of_day(void);

/* How long the thread that initialised MPI has been ready to run but without a core, or 0 if the kernel does not say. */
int64_t time_queued(void);

/* Where ranks take turns on the cores, the wall clock would count the others' turns too. Returns the clock's name. */
const char *choose_clock(bool oversubscribed);
int64_t compute_clock(bool entering);

/* session.c: the time between calls, and whose turn it is. */

/* Starts a call and stops the compute clock. False if the call is not the program's own, and is only to be passed on. */
bool enter(void);
void leave(void);

/* Reports a test or a probe, so that the time between the turns of a spinning loop is not taken for computing. */
void polled(bool found);

/* Starts a call's line with the compute time before it, its name and its site. Returns the name's place in the file. */
int64_t begin_call(const char *name);

void unmodelled(const char *what);

/* The MPI library's own function of that name. */
void *next_symbol(const char *name);

/* output.c: the rank's file. */

bool open_output(const char *folder, int rank);
void flush_output(void);
void close_output(void);
int64_t output_position(void);
void put_text(const char *text);
void put_digits(int64_t value);

/* A space and the number. */
void put_number(int64_t value);
void end_line(void);

/* Replaces text that was written earlier. */
void overwrite(int64_t position, const char *text);

/* sites.c: the number of the current call stack, which is defined in the file when it is first met. */
int current_site(void);

/* table.c: a hash table from keys to pointers. A zeroed one is empty. */

struct table {
    struct entry **buckets;
    size_t capacity;
    size_t count;
};

void *table_get(const struct table *table, uint64_t key);
void table_put(struct table *table, uint64_t key, void *value);

/* Returns the value that the key had, or NULL. */
void *table_remove(struct table *table, uint64_t key);

/* Zeroed memory; ends the program if there is none. */
void *allocate(size_t bytes);

#endif
