/* Less usual ways to use nodes, files and windows. PatternsTest lists what they must replay as. */
#include <mpi.h>
#include <stddef.h>

static double a[1024], b[1024];

/* Rank 1 reads its flag 100 times. If it `changes`, a plain store stands for another rank's put, whose moment would be luck. */
static void poll_flag(int rank, int changes) {
    MPI_Win window;
    int *flag, seen;
    /* In a window of 4 bytes, MPICH 4.0 does not fetch what the rank has stored. */
    MPI_Win_allocate(64, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &flag, &window);
    *flag = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_lock_all(0, window);
    for (int i = 0; rank == 1 && i < 100; i++) {
        *flag = changes && i == 99;
        MPI_Win_sync(window);
        MPI_Fetch_and_op(NULL, &seen, MPI_INT, 1, 0, MPI_NO_OP, window);
        MPI_Win_flush(1, window);
    }
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}

int main(int argc, char **argv) {
    MPI_Comm node, leaders, alone;
    MPI_Group all, first;
    MPI_File file;
    MPI_Status status;
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    poll_flag(rank, argc > 1);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);

    /* On one node both of these have one rank, but only the first would have more on several. */
    if (rank == 0) {
        MPI_Comm_group(MPI_COMM_WORLD, &all);
        MPI_Group_incl(all, 1, &rank, &first);
        MPI_Comm_create_group(MPI_COMM_WORLD, first, 0, &leaders);
        MPI_Allreduce(a, b, 1, MPI_DOUBLE, MPI_SUM, leaders);
    }
    MPI_Comm_dup(MPI_COMM_SELF, &alone);
    MPI_Allreduce(a, b, 2, MPI_DOUBLE, MPI_SUM, alone);

    if (MPI_File_open(MPI_COMM_WORLD, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file) != MPI_SUCCESS) {
        MPI_File_open(alone, rank ? "second" : "first", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
        MPI_File_write_at(file, 0, a, 3, MPI_DOUBLE, &status);
    }
    MPI_File_read_at(file, 0, b, 1024, MPI_DOUBLE, &status);
    MPI_File_close(&file);
    return MPI_Finalize();
}
