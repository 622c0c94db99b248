/* Small applications on a ring or a grid of any size, each with one way to communicate: patterns NAME. */
#include <mpi.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

enum { ROUNDS = 4, HALO = 512 };

static double a[64 * HALO], b[64 * HALO];
static int rank, ranks, next, previous;

static void work(void) {
    for (volatile int i = 0; i < 100000; i++) {
    }
}

static MPI_Win window_on(MPI_Comm comm) {
    MPI_Win window;
    double *base;
    MPI_Win_allocate(8 * HALO * sizeof *base, sizeof *base, MPI_INFO_NULL, comm, &base, &window);
    return window;
}

/* The ends of the line have one neighbour. */
static void fence(void) {
    MPI_Win window = window_on(WORLD);
    for (int round = 0; round < ROUNDS; round++) {
        work();
        MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
        MPI_Put(a, HALO, MPI_DOUBLE, next ? next : MPI_PROC_NULL, 0, HALO, MPI_DOUBLE, window);
        MPI_Get(b, HALO, MPI_DOUBLE, rank ? previous : MPI_PROC_NULL, HALO, HALO, MPI_DOUBLE, window);
        MPI_Accumulate(a, 2, MPI_DOUBLE, 0, 2 * HALO, 2, MPI_DOUBLE, MPI_SUM, window);
        MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    }
    MPI_Win_free(&window);
}

static void epochs(void) {
    MPI_Win window = window_on(WORLD);
    MPI_Group all, both;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 2, (int[]){previous, next}, &both);
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Win_post(both, 0, window);
        MPI_Win_start(both, 0, window);
        MPI_Put(a, HALO, MPI_DOUBLE, next, 0, HALO, MPI_DOUBLE, window);
        MPI_Put(a, HALO, MPI_DOUBLE, previous, HALO, HALO, MPI_DOUBLE, window);
        MPI_Win_complete(window);
        work();
        MPI_Win_wait(window);
    }
    MPI_Win_free(&window);
}

static void locks(void) {
    MPI_Win window = window_on(WORLD);
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
        MPI_Get(b, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, window);
        MPI_Win_flush(0, window);
        MPI_Put(b, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, window);
        MPI_Win_unlock(0, window);
        work();
        MPI_Win_lock(MPI_LOCK_SHARED, next, 0, window);
        MPI_Get_accumulate(a, 3, MPI_DOUBLE, b, 3, MPI_DOUBLE, next, 1, 3, MPI_DOUBLE, MPI_SUM, window);
        MPI_Win_unlock(next, window);
    }
    MPI_Win_free(&window);
}

/* A shared counter and requests, in one long epoch. */
static void counter(void) {
    MPI_Win window = window_on(WORLD);
    MPI_Request requests[2];
    MPI_Win_lock_all(0, window);
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Fetch_and_op(a, b, MPI_DOUBLE, 0, 0, MPI_SUM, window);
        MPI_Win_flush_local(0, window);
        MPI_Rget(b, HALO, MPI_DOUBLE, next, HALO, HALO, MPI_DOUBLE, window, requests);
        MPI_Rput(a, HALO, MPI_DOUBLE, previous, 2 * HALO, HALO, MPI_DOUBLE, window, requests + 1);
        work();
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Win_flush_all(window);
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}

static void files(void) {
    MPI_File file;
    MPI_Request request;
    MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_set_view(file, rank * sizeof a, MPI_DOUBLE, MPI_DOUBLE, "native", MPI_INFO_NULL);
    for (int round = 0; round < ROUNDS; round++) {
        MPI_File_write_at_all(file, 0, a, 8 * HALO, MPI_DOUBLE, MPI_STATUS_IGNORE);
        MPI_File_iread_at(file, 0, b, HALO, MPI_DOUBLE, &request);
        work();
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_File_write_at_all_begin(file, 0, a, 2 * HALO, MPI_DOUBLE);
        MPI_File_write_at_all_end(file, a, MPI_STATUS_IGNORE);
        if (rank == 0) {
            MPI_File_write_at(file, 0, a, 3, MPI_DOUBLE, MPI_STATUS_IGNORE);
        }
        MPI_File_sync(file);
    }
    MPI_File_close(&file);
}

/* The two halves of the job are coupled models. */
static MPI_Comm halves(MPI_Comm *own) {
    MPI_Comm both;
    int upper = rank >= ranks / 2;
    MPI_Comm_split(WORLD, upper, 0, own);
    MPI_Intercomm_create(*own, 0, WORLD, upper ? 0 : ranks / 2, 9, &both);
    return both;
}

static void coupled(void) {
    MPI_Comm own, both = halves(&own);
    int partner = rank % (ranks / 2);
    for (int round = 0; round < ROUNDS; round++) {
        work();
        MPI_Allreduce(a, b, 1, MPI_DOUBLE, MPI_SUM, own);
        MPI_Sendrecv(a, HALO, MPI_DOUBLE, partner, 1, b, HALO, MPI_DOUBLE, partner, 1, both, MPI_STATUS_IGNORE);
        MPI_Allreduce(a, b, 2, MPI_DOUBLE, MPI_SUM, both);
    }
}

/* Every collective that can be between groups, with the last rank as root. */
static void between(void) {
    MPI_Comm own, both = halves(&own), merged;
    MPI_Request request;
    int lower = ranks / 2, root = rank < lower ? ranks - lower - 1 : next ? MPI_PROC_NULL : MPI_ROOT;
    int place = rank < lower ? rank : rank - lower, counts[32], offsets[32];
    for (int i = 0; i < 32; i++) {
        counts[i] = i + 1;
        offsets[i] = 32 * i;
    }
    MPI_Barrier(both);
    MPI_Bcast(a, 3, MPI_DOUBLE, root, both);
    MPI_Reduce(a, b, 4, MPI_DOUBLE, MPI_SUM, root, both);
    MPI_Gather(a, 5, MPI_DOUBLE, b, 5, MPI_DOUBLE, root, both);
    MPI_Scatter(a, 6, MPI_DOUBLE, b, 6, MPI_DOUBLE, root, both);
    MPI_Gatherv(a, place + 1, MPI_DOUBLE, b, counts, offsets, MPI_DOUBLE, root, both);
    MPI_Scatterv(a, counts, offsets, MPI_DOUBLE, b, place + 1, MPI_DOUBLE, root, both);
    MPI_Allgatherv(a, place + 1, MPI_DOUBLE, b, counts, offsets, MPI_DOUBLE, both);
    MPI_Ialltoall(a, 7, MPI_DOUBLE, b, 7, MPI_DOUBLE, both, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Allreduce(a, b, 8, MPI_DOUBLE, MPI_SUM, both);
    MPI_Intercomm_merge(both, rank < lower, &merged);
    MPI_Bcast(a, 9, MPI_DOUBLE, 0, merged);
}

/* One axis of the grid wraps round. */
static void neighbours(void) {
    MPI_Comm grid, copy;
    MPI_Request request;
    int sides[2] = {0, 0};
    MPI_Dims_create(ranks, 2, sides);
    MPI_Cart_create(WORLD, 2, sides, (int[]){0, 1}, 0, &grid);
    MPI_Comm_dup(grid, &copy);
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Ineighbor_alltoall(a, HALO, MPI_DOUBLE, b, HALO, MPI_DOUBLE, grid, &request);
        work();
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Neighbor_allgather(a, 1, MPI_DOUBLE, b, 1, MPI_DOUBLE, copy);
    }
}

static void graph(void) {
    MPI_Comm ring;
    int both[] = {previous, next}, counts[] = {HALO, 2 * HALO}, rooms[] = {2 * HALO, HALO}, offsets[] = {0, 2 * HALO};
    MPI_Dist_graph_create_adjacent(WORLD, 2, both, MPI_UNWEIGHTED, 2, both, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &ring);
    for (int round = 0; round < ROUNDS; round++) {
        work();
        MPI_Neighbor_alltoallv(a, counts, offsets, MPI_DOUBLE, b, rooms, offsets, MPI_DOUBLE, ring);
    }
}

/* A sum in two levels, whose result the ranks of a node share in memory. */
static void two_levels(void) {
    MPI_Comm node, leaders;
    MPI_Win window;
    double *shared;
    int place;
    MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_split(WORLD, place ? MPI_UNDEFINED : 0, 0, &leaders);
    MPI_Win_allocate_shared(place ? 0 : sizeof a, sizeof *a, MPI_INFO_NULL, node, &shared, &window);
    for (int round = 0; round < ROUNDS; round++) {
        work();
        MPI_Reduce(a, b, 64 * HALO, MPI_DOUBLE, MPI_SUM, 0, node);
        if (place == 0) {
            MPI_Allreduce(b, shared, 64 * HALO, MPI_DOUBLE, MPI_SUM, leaders);
        }
        MPI_Win_fence(0, window);
    }
    MPI_Win_free(&window);
}

#define PATTERN(name) {#name, name}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } patterns[] = {PATTERN(fence),   PATTERN(epochs),  PATTERN(locks),      PATTERN(counter), PATTERN(files),
                    PATTERN(coupled), PATTERN(between), PATTERN(neighbours), PATTERN(graph),   PATTERN(two_levels)};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    next = (rank + 1) % ranks;
    previous = (rank + ranks - 1) % ranks;
    for (int named = 1; named < argc; named++) {
        for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
            if (strcmp(argv[named], patterns[i].name) == 0) {
                patterns[i].run();
            }
        }
    }
    return MPI_Finalize();
}
