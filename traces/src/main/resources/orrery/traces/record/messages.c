/* Sends and receives. A wildcard is written as the source and tag that it matched. */
#include "wrap.h"

#define ENVELOPE count_t count, MPI_Datatype type, int peer, int tag, MPI_Comm comm
#define MESSAGE(mode, peer, tag) ((struct message){mode, comm_number(comm), peer, tag, bytes_of(count, type)})

#define SEND(name, mode)                                                                                               \
    COUNTED(AFTER, name, (const void *data, ENVELOPE), (data, count, type, peer, tag, comm)) {                         \
        put_blocking(MESSAGE(mode, peer, tag));                                                                        \
    }

#define REQUEST(name, buffer, mode, action)                                                                            \
    COUNTED(AFTER, name, (buffer data, ENVELOPE, MPI_Request *request), (data, count, type, peer, tag, comm, request)) { \
        action(MESSAGE(mode, peer, tag), request);                                                                     \
    }

SEND(Send, STANDARD)
SEND(Rsend, STANDARD)
SEND(Ssend, SYNCHRONOUS)
SEND(Bsend, BUFFERED)
REQUEST(Isend, const void *, STANDARD, put_started)
REQUEST(Irsend, const void *, STANDARD, put_started)
REQUEST(Issend, const void *, SYNCHRONOUS, put_started)
REQUEST(Ibsend, const void *, BUFFERED, put_started)
REQUEST(Irecv, void *, RECEIVE, put_started)
REQUEST(Send_init, const void *, STANDARD, remember_persistent)
REQUEST(Rsend_init, const void *, STANDARD, remember_persistent)
REQUEST(Ssend_init, const void *, SYNCHRONOUS, remember_persistent)
REQUEST(Bsend_init, const void *, BUFFERED, remember_persistent)
REQUEST(Recv_init, void *, RECEIVE, remember_persistent)

/* Only the thread that holds the recorder uses it. */
static MPI_Status *or_own(MPI_Status *status) {
    static MPI_Status own;
    return status == MPI_STATUS_IGNORE ? &own : status;
}

COUNTED(AROUND, Recv, (void *data, ENVELOPE, MPI_Status *status), (data, count, type, peer, tag, comm, status)) {
    status = or_own(status);
    int result = real(data, count, type, peer, tag, comm, status);
    if (result != MPI_SUCCESS || peer == MPI_PROC_NULL) {
        return result;
    }
    struct message message = MESSAGE(RECEIVE, status->MPI_SOURCE, status->MPI_TAG);
    if (peer != MPI_ANY_SOURCE) {
        put_blocking(message);
    } else if (begin_call_on("recvany", message.comm) >= 0) {
        put_number(written_peer(message.comm, message.peer));
        put_number(message.tag);
        put_number(message.bytes);
        end_line();
    }
    return result;
}

static void put_exchange(struct message sent, int source, const MPI_Status *status, int64_t room) {
    if (source == MPI_PROC_NULL) {
        put_blocking(sent);
    } else if (sent.peer == MPI_PROC_NULL) {
        put_blocking((struct message){RECEIVE, sent.comm, status->MPI_SOURCE, status->MPI_TAG, room});
    } else if (begin_call_on("sendrecv", sent.comm) >= 0) {
        put_number(written_peer(sent.comm, sent.peer));
        put_number(sent.tag);
        put_number(sent.bytes);
        put_number(written_peer(sent.comm, status->MPI_SOURCE));
        put_number(status->MPI_TAG);
        put_number(room);
        end_line();
    }
}

COUNTED(AROUND, Sendrecv,
        (const void *data, count_t count, MPI_Datatype type, int peer, int tag, void *into, count_t room,
         MPI_Datatype room_type, int source, int source_tag, MPI_Comm comm, MPI_Status *status),
        (data, count, type, peer, tag, into, room, room_type, source, source_tag, comm, status)) {
    status = or_own(status);
    int result = real(data, count, type, peer, tag, into, room, room_type, source, source_tag, comm, status);
    if (result == MPI_SUCCESS) {
        put_exchange(MESSAGE(STANDARD, peer, tag), source, status, bytes_of(room, room_type));
    }
    return result;
}

COUNTED(AROUND, Sendrecv_replace,
        (void *data, count_t count, MPI_Datatype type, int peer, int tag, int source, int source_tag, MPI_Comm comm,
         MPI_Status *status),
        (data, count, type, peer, tag, source, source_tag, comm, status)) {
    status = or_own(status);
    int result = real(data, count, type, peer, tag, source, source_tag, comm, status);
    if (result == MPI_SUCCESS) {
        put_exchange(MESSAGE(STANDARD, peer, tag), source, status, bytes_of(count, type));
    }
    return result;
}

COUNTED(AROUND, Mrecv, (void *data, count_t count, MPI_Datatype type, MPI_Message *message, MPI_Status *status),
        (data, count, type, message, status)) {
    take_matched(*message, NULL);
    return real(data, count, type, message, status);
}

COUNTED(AROUND, Imrecv, (void *data, count_t count, MPI_Datatype type, MPI_Message *message, MPI_Request *request),
        (data, count, type, message, request)) {
    MPI_Message taken = *message;
    int result = real(data, count, type, message, request);
    if (result == MPI_SUCCESS) {
        take_matched(taken, request);
    }
    return result;
}

#ifndef LARGE_COUNTS

static int probed(int result, bool found, MPI_Comm comm, const MPI_Status *status, const MPI_Message *message) {
    if (result != MPI_SUCCESS || !found || status->MPI_SOURCE == MPI_PROC_NULL) {
        return result;
    }
    if (message) {
        MPI_Count bytes;
        PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
        put_matched((struct message){RECEIVE, comm_number(comm), status->MPI_SOURCE, status->MPI_TAG, bytes}, *message);
    } else if (begin_call_on("probe", comm_number(comm)) >= 0) {
        put_number(written_peer(comm_number(comm), status->MPI_SOURCE));
        put_number(status->MPI_TAG);
        end_line();
    }
    return result;
}

AROUND(Probe, (int source, int tag, MPI_Comm comm, MPI_Status *status), (source, tag, comm, status)) {
    status = or_own(status);
    return probed(real(source, tag, comm, status), true, comm, status, NULL);
}

AROUND(Mprobe, (int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status),
       (source, tag, comm, message, status)) {
    status = or_own(status);
    return probed(real(source, tag, comm, message, status), true, comm, status, message);
}

AROUND(Iprobe, (int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status), (source, tag, comm, flag, status)) {
    status = or_own(status);
    int result = real(source, tag, comm, flag, status);
    polled(*flag);
    return probed(result, *flag, comm, status, NULL);
}

AROUND(Improbe, (int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status),
       (source, tag, comm, flag, message, status)) {
    status = or_own(status);
    int result = real(source, tag, comm, flag, message, status);
    polled(*flag);
    return probed(result, *flag, comm, status, message);
}

#endif
