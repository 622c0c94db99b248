/* MPI-IO. A call that all of a file's ranks make is written as a barrier, and then as the rank's own read or write. */
#include "wrap.h"

#ifndef LARGE_COUNTS

/* For each file, the number of its communicator plus 2, and the request of its split collective. */
static struct table files;
static struct table split_requests;

static void meet(MPI_File file) {
    intptr_t known = (intptr_t)table_get(&files, KEY(file));
    put_barrier(known ? (int)known - 2 : FOREIGN);
}

static int64_t put_transfer(bool writes, bool blocks, int64_t bytes) {
    begin_call(blocks ? (writes ? "write" : "read") : (writes ? "iwrite" : "iread"));
    put_number(bytes);
    int64_t number = blocks ? 0 : next_request();
    if (number) {
        put_number(number);
    }
    end_line();
    return number;
}

void put_file_access(MPI_File file, enum manner manner, bool writes, int64_t bytes, MPI_Request *handle) {
    if (manner != ALONE) {
        meet(file);
    }
    int64_t number = put_transfer(writes, !handle && manner != SPLIT, bytes);
    if (handle) {
        adopt_requests(handle, number, 1);
    } else if (manner == SPLIT) {
        table_put(&split_requests, KEY(file), (void *)(intptr_t)number);
    }
}

/* A request to the file system that moves no data, but takes its latency. */
static void put_request(MPI_File file) {
    put_file_access(file, TOGETHER, true, 0, NULL);
}

AROUND(File_open, (MPI_Comm comm, const char *name, int mode, MPI_Info info, MPI_File *file), (comm, name, mode, info, file)) {
    int result = real(comm, name, mode, info, file);
    if (result == MPI_SUCCESS) {
        table_put(&files, KEY(*file), (void *)(intptr_t)(comm_number(comm) + 2));
    }
    put_barrier(comm_number(comm));
    put_transfer(true, true, 0);
    return result;
}

AROUND(File_close, (MPI_File *file), (file)) {
    put_request(*file);
    table_remove(&files, KEY(*file));
    return real(file);
}

AFTER(File_sync, (MPI_File file), (file)) {
    put_request(file);
}

AFTER(File_set_size, (MPI_File file, MPI_Offset size), (file, size)) {
    put_request(file);
}

AFTER(File_preallocate, (MPI_File file, MPI_Offset size), (file, size)) {
    put_request(file);
}

AFTER(File_set_view,
      (MPI_File file, MPI_Offset at, MPI_Datatype element, MPI_Datatype layout, const char *form, MPI_Info info),
      (file, at, element, layout, form, info)) {
    meet(file);
}

AFTER(File_set_info, (MPI_File file, MPI_Info info), (file, info)) {
    meet(file);
}

AFTER(File_set_atomicity, (MPI_File file, int flag), (file, flag)) {
    meet(file);
}

AFTER(File_seek_shared, (MPI_File file, MPI_Offset at, int whence), (file, at, whence)) {
    meet(file);
}

#define END(name, buffer)                                                                                              \
    AFTER(File_##name##_end, (MPI_File file, buffer data, MPI_Status *status), (file, data, status)) {                 \
        int64_t number = (intptr_t)table_remove(&split_requests, KEY(file));                                           \
        put_wait_for_range(number, number != 0);                                                                       \
    }

END(read_all, void *)
END(read_at_all, void *)
END(read_ordered, void *)
END(write_all, const void *)
END(write_at_all, const void *)
END(write_ordered, const void *)

#endif

/* A read stops at the end of the file. A program that may read that far asks for the status, which then has the bytes. */
static int64_t bytes_moved(int64_t asked, bool writes, MPI_Status *status) {
    MPI_Count moved = asked;
    if (!writes && status && status != MPI_STATUS_IGNORE) {
        PMPI_Get_elements_x(status, MPI_BYTE, &moved);
    }
    return moved >= 0 && moved < asked ? moved : asked;
}

/* `at` and `last` are the parameters that only some calls have, with their commas, and then their names. */
#define TRANSFER(name, buffer, writes, manner, at, pass_at, last, pass_last, handle, status)                           \
    COUNTED(AFTER, File_##name, (MPI_File file, LIST at buffer data, count_t count, MPI_Datatype type LIST last),      \
            (file, LIST pass_at data, count, type LIST pass_last)) {                                                   \
        put_file_access(file, manner, writes, bytes_moved(bytes_of(count, type), writes, status), handle);             \
    }

#define BLOCKING(name, buffer, writes, manner, at, pass_at)                                                            \
    TRANSFER(name, buffer, writes, manner, at, pass_at, (, MPI_Status *status), (, status), NULL, status)
#define STARTING(name, buffer, writes, manner, at, pass_at)                                                            \
    TRANSFER(name, buffer, writes, manner, at, pass_at, (, MPI_Request *request), (, request), request, NULL)
#define BEGINNING(name, buffer, writes, at, pass_at) TRANSFER(name, buffer, writes, SPLIT, at, pass_at, (), (), NULL, NULL)

#define FILE_ACCESS(verb, buffer, writes)                                                                              \
    BLOCKING(verb, buffer, writes, ALONE, (), ())                                                                      \
    BLOCKING(verb##_at, buffer, writes, ALONE, (MPI_Offset at,), (at,))                                                \
    BLOCKING(verb##_shared, buffer, writes, ALONE, (), ())                                                             \
    BLOCKING(verb##_all, buffer, writes, TOGETHER, (), ())                                                             \
    BLOCKING(verb##_at_all, buffer, writes, TOGETHER, (MPI_Offset at,), (at,))                                         \
    BLOCKING(verb##_ordered, buffer, writes, TOGETHER, (), ())                                                         \
    STARTING(i##verb, buffer, writes, ALONE, (), ())                                                                   \
    STARTING(i##verb##_at, buffer, writes, ALONE, (MPI_Offset at,), (at,))                                             \
    STARTING(i##verb##_shared, buffer, writes, ALONE, (), ())                                                          \
    STARTING(i##verb##_all, buffer, writes, ALONE, (), ())                                                             \
    STARTING(i##verb##_at_all, buffer, writes, ALONE, (MPI_Offset at,), (at,))                                         \
    BEGINNING(verb##_all_begin, buffer, writes, (), ())                                                                \
    BEGINNING(verb##_at_all_begin, buffer, writes, (MPI_Offset at,), (at,))                                            \
    BEGINNING(verb##_ordered_begin, buffer, writes, (), ())

FILE_ACCESS(read, void *, false)
FILE_ACCESS(write, const void *, true)
