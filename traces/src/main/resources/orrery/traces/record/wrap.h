/*
 * How MPI's functions are wrapped. Each wrapper takes both the MPI_ and the PMPI_ name, because the Fortran bindings of
 * Open MPI and MPICH convert their handles and then call one or the other. So one C wrapper serves mpif.h, `use mpi` and
 * `use mpi_f08` too.
 */
#ifndef ORRERY_WRAP_H
#define ORRERY_WRAP_H

#include "recorder.h"

#include <mpi.h>
#include <string.h>

#define LIST(...) __VA_ARGS__

/*
 * Defines MPI_name. The block that follows makes the call itself, through `real`, and returns its result. A call that
 * fails is not modelled, but for an open, by which programs look for a file.
 */
#define AROUND(name, parameters, arguments)                                                                            \
    static int around_##name(int(*real) parameters, LIST parameters);                                                  \
    EXPORT int MPI_##name parameters {                                                                                 \
        static int(*real) parameters;                                                                                  \
        if (!real) {                                                                                                   \
            real = (int(*) parameters)next_symbol("PMPI_" #name);                                                      \
        }                                                                                                              \
        if (!enter()) {                                                                                                \
            return real arguments;                                                                                     \
        }                                                                                                              \
        int result = around_##name(real, LIST arguments);                                                              \
        if (result != MPI_SUCCESS && strcmp(#name, "File_open") != 0) {                                                \
            unmodelled("failed MPI_" #name);                                                                           \
        }                                                                                                              \
        leave();                                                                                                       \
        return result;                                                                                                 \
    }                                                                                                                  \
    EXPORT int PMPI_##name parameters __attribute__((alias("MPI_" #name)));                                            \
    static int around_##name(int(*real) parameters, LIST parameters)

/* Defines MPI_name. The block that follows runs once the call has succeeded. */
#define AFTER(name, parameters, arguments)                                                                             \
    static void after_##name parameters;                                                                               \
    AROUND(name, parameters, arguments) {                                                                              \
        int result = real arguments;                                                                                   \
        if (result == MPI_SUCCESS) {                                                                                   \
            after_##name arguments;                                                                                    \
        }                                                                                                              \
        return result;                                                                                                 \
    }                                                                                                                  \
    static void after_##name parameters

/* Files whose calls have counts are compiled a second time, for MPI 4's functions with large counts. */
#ifdef LARGE_COUNTS
#define COUNTED(wrap, name, parameters, arguments) wrap(name##_c, parameters, arguments)
typedef MPI_Count count_t;
typedef MPI_Aint offset_t;
#else
#define COUNTED(wrap, name, parameters, arguments) wrap(name, parameters, arguments)
typedef int count_t;
typedef int offset_t;
#endif

/* A handle is an int in MPICH and a pointer in Open MPI. */
#define KEY(handle) ((uint64_t)(uintptr_t)(handle))

/* MPI ignores the type where the count is 0, so it may be invalid there. */
static inline int64_t bytes_of(int64_t count, MPI_Datatype type) {
    MPI_Count size = 0;
    if (count > 0) {
        PMPI_Type_size_x(type, &size);
    }
    return count * size;
}

#define SENT const void *data, count_t count, MPI_Datatype type
#define RECEIVED void *into, count_t room, MPI_Datatype room_type
#define SENT_V const void *data, const count_t counts[], const offset_t offsets[]
#define RECEIVED_V void *into, const count_t rooms[], const offset_t room_offsets[]

/* The blocks of a collective's partners: all alike, or each with its own count and perhaps its own type. */
struct blocks {
    count_t count;
    MPI_Datatype type;
    const count_t *counts;
    const MPI_Datatype *types;
};

#define EVEN(how_many, of) ((struct blocks){.count = how_many, .type = of})
#define UNEVEN(how_many, of) ((struct blocks){.counts = how_many, .type = of})
#define TYPED(how_many, of) ((struct blocks){.counts = how_many, .types = of})

static inline int64_t block_bytes(struct blocks blocks, int partner) {
    return bytes_of(blocks.counts ? blocks.counts[partner] : blocks.count, blocks.types ? blocks.types[partner] : blocks.type);
}

/* communicators.c */

enum { FOREIGN = -1 };

/* The communicator's number in this rank's file, or FOREIGN if it reaches beyond this job. */
int comm_number(MPI_Comm comm);

/* An inter-communicator is written as one of both its groups. A peer that the program names is in the other group. */
int written_peer(int comm, int peer);

/* The number of the communicator of this rank's own group in an inter-communicator; 0 in any other. */
int own_group(int comm);

/* Writes the making of a private copy of a communicator, as a window has, and returns its number. */
int put_duplicate(MPI_Comm parent);

void put_barrier(int comm);

/* For each rank of a group, its rank in another. The caller frees the array. */
int *ranks_in(MPI_Group group, MPI_Group other);

/* session.c */

/* Starts the line of a call on a communicator. If it is FOREIGN, this counts the call as unmodelled and returns -1. */
int64_t begin_call_on(const char *name, int comm);

/* requests.c */

/* One side of a point-to-point message. */
struct message {
    enum mode { STANDARD, SYNCHRONOUS, BUFFERED, RECEIVE } mode;
    int comm;
    int peer;
    int tag;
    int64_t bytes;
};

void put_blocking(struct message message);
void put_started(struct message message, MPI_Request *handle);
void remember_persistent(struct message message, MPI_Request *handle);

/* Numbers a new request that is no message, for its line; or, if it has no line, only makes its handle known. */
int64_t number_request(MPI_Request *handle, bool has_line);

int64_t next_request(void);

/* Starts a message that is part of another call, and returns the number of its request. */
int64_t put_unseen(struct message message);

/* Makes a handle stand for so many requests with consecutive numbers. */
void adopt_requests(MPI_Request *handle, int64_t first, int count);
void put_wait_for_range(int64_t first, int count);

/* A matched probe posts the receive, and the call that takes the message waits for it or gets its request. */
void put_matched(struct message message, MPI_Message handle);
void take_matched(MPI_Message handle, MPI_Request *request);

/* exchanges.c */

/* The messages within such a call have tags from here down, far above those that programs use. */
enum { LIBRARY_TAG = 2000000000 };

/* Messages that one call starts. Their requests have consecutive numbers. */
struct exchange {
    int comm;
    int64_t first;
    int count;
};

/* `direction` tells apart several messages between the same two ranks. */
void exchange_block(struct exchange *exchange, enum mode mode, int peer, int direction, int64_t bytes);

/* Waits for the messages, or leaves that to the handle of a non-blocking call. */
void finish_exchange(struct exchange *exchange, MPI_Request *handle);

/* groups.c */

/* A blocking collective on an inter-communicator, and the caller's rank in its own group. */
struct between {
    int comm;
    int rank;
};

void put_bcast_between(const struct between *call, int root, int64_t bytes);
void put_reduce_between(const struct between *call, int root, int64_t bytes);
void put_allreduce_between(const struct between *call, int64_t bytes);

/* windows.c */

void open_window(MPI_Comm comm, MPI_Win handle);

/* Returns the number of its request, or 0 if it has no line. */
int64_t put_access(MPI_Win handle, bool reads, int target, int64_t bytes);

/* files.c */

enum manner { ALONE, TOGETHER, SPLIT };

void put_file_access(MPI_File file, enum manner manner, bool writes, int64_t bytes, MPI_Request *handle);

#endif
