/* Follows requests from their start to the wait or test that completes them. */
#include "wrap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct request {
    /* 0 while there is nothing to wait for. */
    int64_t number;

    /* How many further requests the handle stands for, whose numbers follow. */
    int more;

    bool persistent;
    bool cancelled;
    struct message message;

    /* Places in the file, or 0: the line's name, and the source and tag of a receive that has a wildcard. */
    int64_t name_position;
    int64_t match_position;
};

static struct table requests;
static struct table matched_messages;
static int64_t last_number;

static const char *const BLOCKING[] = {"send", "ssend", "bsend", "recv"};
static const char *const STARTED[] = {"isend", "issend", "bsend", "irecv"};

static int report_status(void *saved, MPI_Status *status) {
    *status = *(MPI_Status *)saved;
    return MPI_SUCCESS;
}

static int free_status(void *saved) {
    free(saved);
    return MPI_SUCCESS;
}

static int ignore_cancel(void *saved, int complete) {
    return MPI_SUCCESS;
}

/*
 * Both MPIs hand out one shared handle for all requests that are complete from the start. To tell which of them a wait
 * means, the program gets a completed generalised request in its place.
 */
static void make_unique(MPI_Request *handle) {
    int complete = 0;
    PMPI_Request_get_status(*handle, &complete, MPI_STATUS_IGNORE);
    if (complete) {
        MPI_Status *saved = allocate(sizeof *saved);
        PMPI_Wait(handle, saved);
        saved->MPI_ERROR = MPI_SUCCESS;
        PMPI_Grequest_start(report_status, free_status, ignore_cancel, saved, handle);
        PMPI_Grequest_complete(*handle);
    }
}

static struct request *track(MPI_Request *handle, bool persistent) {
    if (!persistent && table_get(&requests, KEY(*handle))) {
        make_unique(handle);
    }
    free(table_remove(&requests, KEY(*handle)));
    struct request *request = allocate(sizeof *request);
    request->persistent = persistent;
    table_put(&requests, KEY(*handle), request);
    return request;
}

int64_t number_request(MPI_Request *handle, bool has_line) {
    return track(handle, false)->number = has_line ? ++last_number : 0;
}

int64_t next_request(void) {
    return ++last_number;
}

void adopt_requests(MPI_Request *handle, int64_t first, int count) {
    struct request *request = track(handle, false);
    request->number = count ? first : 0;
    request->more = count ? count - 1 : 0;
}

void put_wait_for_range(int64_t first, int count) {
    if (count) {
        begin_call("waitall");
        for (int i = 0; i < count; i++) {
            put_number(first + i);
        }
        end_line();
    }
}

/* Wide enough for any source and tag, so that the match can be written over the wildcards. */
static const char *padded(int comm, int source, int tag) {
    static char text[32];
    snprintf(text, sizeof text, " %10d %10d", source == MPI_ANY_SOURCE ? -1 : written_peer(comm, source),
             tag == MPI_ANY_TAG ? -1 : tag);
    return text;
}

void put_blocking(struct message message) {
    if (message.peer != MPI_PROC_NULL && begin_call_on(BLOCKING[message.mode], message.comm) >= 0) {
        put_number(written_peer(message.comm, message.peer));
        put_number(message.tag);
        put_number(message.bytes);
        end_line();
    }
}

static const char *started_name(struct message message) {
    return message.mode == RECEIVE && message.peer == MPI_ANY_SOURCE ? "irecvany" : STARTED[message.mode];
}

static void start(struct request *request) {
    struct message message = request->message;
    *request = (struct request){.persistent = request->persistent, .message = message};
    if (message.mode == BUFFERED || message.comm == FOREIGN || message.peer == MPI_PROC_NULL) {
        put_blocking(message);
        return;
    }
    request->name_position = begin_call_on(started_name(message), message.comm);
    if (message.mode == RECEIVE && (message.peer == MPI_ANY_SOURCE || message.tag == MPI_ANY_TAG)) {
        request->match_position = output_position();
        put_text(padded(message.comm, message.peer, message.tag));
    } else {
        put_number(written_peer(message.comm, message.peer));
        put_number(message.tag);
    }
    put_number(message.bytes);
    put_number(request->number = ++last_number);
    end_line();
}

void put_started(struct message message, MPI_Request *handle) {
    struct request *request = track(handle, false);
    request->message = message;
    start(request);
}

int64_t put_unseen(struct message message) {
    struct request request = {.message = message};
    start(&request);
    return request.number;
}

void remember_persistent(struct message message, MPI_Request *handle) {
    track(handle, true)->message = message;
}

/* The requests of one handle. */
struct range {
    int64_t first;
    int more;
};

static void put_wait(const char *name, const struct range *ranges, int count) {
    int first = 0;
    while (first < count && !ranges[first].first) {
        first++;
    }
    if (first < count) {
        begin_call(ranges[first].more && strcmp(name, "wait") == 0 ? "waitall" : name);
        for (int i = first; i < count; i++) {
            for (int next = 0; ranges[i].first && next <= ranges[i].more; next++) {
                put_number(ranges[i].first + next);
            }
        }
        end_line();
    }
}

void put_matched(struct message message, MPI_Message handle) {
    if (message.peer != MPI_PROC_NULL) {
        table_put(&matched_messages, KEY(handle), (void *)(intptr_t)put_unseen(message));
    }
}

void take_matched(MPI_Message handle, MPI_Request *request) {
    int64_t number = (intptr_t)table_remove(&matched_messages, KEY(handle));
    if (request) {
        track(request, false)->number = number;
    } else {
        put_wait("wait", &(struct range){number, 0}, 1);
    }
}

/* Writes what the status tells into the request's line. Returns the number to wait for, or 0. */
static int64_t settle(struct request *request, const MPI_Status *status) {
    int64_t number = request->number;
    int cancelled = 0;
    request->number = 0;
    if (number && request->cancelled && request->name_position) {
        PMPI_Test_cancelled(status, &cancelled);
    }
    if (cancelled) {
        /* As long as the name that it replaces. */
        char blank[16];
        snprintf(blank, sizeof blank, "%-*s", (int) strlen(started_name(request->message)), "void");
        overwrite(request->name_position, blank);
        return 0;
    }
    if (number && request->match_position) {
        overwrite(request->match_position, padded(request->message.comm, status->MPI_SOURCE, status->MPI_TAG));
    }
    return number;
}

/* What a wait or test needs to keep, since MPI clears the handles that complete and the caller may want no statuses. */
static struct {
    int capacity;
    MPI_Request *handles;
    MPI_Status *statuses;
    struct range *numbers;
} kept;

static MPI_Status *keep(int count, const MPI_Request *handles, MPI_Status *statuses, const MPI_Status *ignore) {
    if (count >= kept.capacity) {
        free(kept.handles);
        free(kept.statuses);
        free(kept.numbers);
        kept.capacity = 2 * count + 1;
        kept.handles = allocate((size_t)kept.capacity * sizeof *kept.handles);
        kept.statuses = allocate((size_t)kept.capacity * sizeof *kept.statuses);
        kept.numbers = allocate((size_t)kept.capacity * sizeof *kept.numbers);
    }
    for (int i = 0; i < count; i++) {
        kept.handles[i] = handles[i];
    }
    return statuses == ignore ? kept.statuses : statuses;
}

/* The kept handles at these indices, or the first ones if there are no indices, have completed. */
static int completed(int result, const char *name, int count, const int *indices, const MPI_Status *statuses) {
    if (result != MPI_SUCCESS || count == MPI_UNDEFINED || (indices && count > 0 && indices[0] == MPI_UNDEFINED)) {
        return result;
    }
    for (int i = 0; i < count; i++) {
        uint64_t key = KEY(kept.handles[indices ? indices[i] : i]);
        struct request *request = table_get(&requests, key);
        kept.numbers[i] = request ? (struct range){settle(request, &statuses[i]), request->more} : (struct range){0, 0};
        if (request && !request->persistent) {
            free(table_remove(&requests, key));
        }
    }
    put_wait(name, kept.numbers, count);
    return result;
}

static bool found(int result, const int *flag) {
    polled(result == MPI_SUCCESS && *flag);
    return result == MPI_SUCCESS && *flag;
}

AROUND(Wait, (MPI_Request *handle, MPI_Status *status), (handle, status)) {
    status = keep(1, handle, status, MPI_STATUS_IGNORE);
    return completed(real(handle, status), "wait", 1, NULL, status);
}

AROUND(Waitall, (int count, MPI_Request handles[], MPI_Status *statuses), (count, handles, statuses)) {
    statuses = keep(count, handles, statuses, MPI_STATUSES_IGNORE);
    return completed(real(count, handles, statuses), "waitall", count, NULL, statuses);
}

AROUND(Waitany, (int count, MPI_Request handles[], int *index, MPI_Status *status), (count, handles, index, status)) {
    status = keep(count, handles, status, MPI_STATUS_IGNORE);
    return completed(real(count, handles, index, status), "polled", 1, index, status);
}

AROUND(Waitsome, (int count, MPI_Request handles[], int *done, int indices[], MPI_Status *statuses),
       (count, handles, done, indices, statuses)) {
    statuses = keep(count, handles, statuses, MPI_STATUSES_IGNORE);
    int result = real(count, handles, done, indices, statuses);
    return completed(result, "polled", *done, indices, statuses);
}

AROUND(Test, (MPI_Request *handle, int *flag, MPI_Status *status), (handle, flag, status)) {
    status = keep(1, handle, status, MPI_STATUS_IGNORE);
    int result = real(handle, flag, status);
    return found(result, flag) ? completed(result, "polled", 1, NULL, status) : result;
}

AROUND(Testall, (int count, MPI_Request handles[], int *flag, MPI_Status *statuses), (count, handles, flag, statuses)) {
    statuses = keep(count, handles, statuses, MPI_STATUSES_IGNORE);
    int result = real(count, handles, flag, statuses);
    return found(result, flag) ? completed(result, "polled", count, NULL, statuses) : result;
}

AROUND(Testany, (int count, MPI_Request handles[], int *index, int *flag, MPI_Status *status),
       (count, handles, index, flag, status)) {
    status = keep(count, handles, status, MPI_STATUS_IGNORE);
    int result = real(count, handles, index, flag, status);
    return found(result, flag) ? completed(result, "polled", 1, index, status) : result;
}

AROUND(Testsome, (int count, MPI_Request handles[], int *done, int indices[], MPI_Status *statuses),
       (count, handles, done, indices, statuses)) {
    statuses = keep(count, handles, statuses, MPI_STATUSES_IGNORE);
    int result = real(count, handles, done, indices, statuses);
    return found(result, done) ? completed(result, "polled", *done, indices, statuses) : result;
}

/* A test that leaves the handle with the program. */
AROUND(Request_get_status, (MPI_Request handle, int *flag, MPI_Status *status), (handle, flag, status)) {
    status = keep(0, NULL, status, MPI_STATUS_IGNORE);
    int result = real(handle, flag, status);
    struct request *request = table_get(&requests, KEY(handle));
    if (found(result, flag) && request) {
        put_wait("polled", &(struct range){settle(request, status), request->more}, 1);
    }
    return result;
}

static void start_persistent(MPI_Request handle) {
    struct request *request = table_get(&requests, KEY(handle));
    if (request && request->persistent) {
        start(request);
    }
}

AFTER(Start, (MPI_Request *handle), (handle)) {
    start_persistent(*handle);
}

AFTER(Startall, (int count, MPI_Request handles[]), (count, handles)) {
    for (int i = 0; i < count; i++) {
        start_persistent(handles[i]);
    }
}

AFTER(Cancel, (MPI_Request *handle), (handle)) {
    struct request *request = table_get(&requests, KEY(*handle));
    if (request) {
        request->cancelled = true;
    }
}

/* A program may cancel a request and free it unasked; whether that worked decides whether its line stands. */
AROUND(Request_free, (MPI_Request *handle), (handle)) {
    struct request *request = table_remove(&requests, KEY(*handle));
    if (request && request->number && request->cancelled) {
        MPI_Status status;
        int complete = 0;
        PMPI_Request_get_status(*handle, &complete, &status);
        if (complete) {
            settle(request, &status);
        }
    }
    free(request);
    return real(handle);
}
