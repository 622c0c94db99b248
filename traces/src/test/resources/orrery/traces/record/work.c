/* Rank 1 does three times the work of rank 0. */
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (volatile int i = 0; i < 100000 * (1 + 2 * rank); i++) {
    }
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
