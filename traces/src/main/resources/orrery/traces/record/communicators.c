/* Numbers communicators and writes their members. The reader tells which numbers of different ranks mean the same one. */
#include "wrap.h"

#include <stdlib.h>

/* A handle's number plus 2, so that neither FOREIGN nor the world is a null pointer. */
static struct table numbers;
static int last_number;

/* Writes world ranks as runs: the first, how many, and the step between them. */
static void put_members(const int *members, int size) {
    for (int first = 0, count; first < size; first += count) {
        int step = first + 1 < size ? members[first + 1] - members[first] : 1;
        for (count = 1; first + count < size && members[first + count] - members[first + count - 1] == step;) {
            count++;
        }
        put_number(members[first]);
        put_number(count);
        put_number(step);
    }
}

/* For each inter-communicator by its number: where the other group starts among its members. */
struct two_groups {
    int remote_start;
    int own_group;
};

static struct table inter;

int written_peer(int comm, int peer) {
    struct two_groups *groups = inter.count && peer >= 0 ? table_get(&inter, (uint64_t)comm) : NULL;
    return groups ? groups->remote_start + peer : peer;
}

int own_group(int comm) {
    struct two_groups *groups = table_get(&inter, (uint64_t)comm);
    return groups ? groups->own_group : 0;
}

int *ranks_in(MPI_Group group, MPI_Group other) {
    int size;
    PMPI_Group_size(group, &size);
    int *ranks = allocate((2 * (size_t)size + 1) * sizeof *ranks);
    for (int i = 0; i < size; i++) {
        ranks[size + i] = i;
    }
    PMPI_Group_translate_ranks(group, size, ranks + size, other, ranks);
    return ranks;
}

struct members {
    int size;
    int *ranks;
    bool foreign;
};

static struct members members_of(MPI_Comm comm, int (*group_of)(MPI_Comm, MPI_Group *)) {
    struct members members = {0};
    MPI_Group group;
    MPI_Group world;
    group_of(comm, &group);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Group_size(group, &members.size);
    members.ranks = ranks_in(group, world);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    for (int i = 0; i < members.size; i++) {
        members.foreign |= members.ranks[i] == MPI_UNDEFINED;
    }
    return members;
}

static int put_definition(int parent, struct members first, struct members second) {
    put_text("comm");
    put_number(++last_number);
    put_number(parent == FOREIGN ? 0 : parent);
    put_members(first.ranks, first.size);
    put_members(second.ranks, second.size);
    end_line();
    return last_number;
}

/* Returns the number for a communicator that has the members of `like`. Of two groups, that of the lower first rank leads. */
static int define(MPI_Comm like, int parent) {
    int is_inter;
    PMPI_Comm_test_inter(like, &is_inter);
    struct members none = {0};
    struct members own = members_of(like, PMPI_Comm_group);
    struct members remote = is_inter ? members_of(like, PMPI_Comm_remote_group) : none;
    bool leads = !is_inter || own.ranks[0] < remote.ranks[0];
    int number = own.foreign || remote.foreign ? FOREIGN : put_definition(parent, leads ? own : remote, leads ? remote : own);
    if (is_inter && number != FOREIGN) {
        struct two_groups *groups = allocate(sizeof *groups);
        *groups = (struct two_groups){leads ? own.size : 0, put_definition(number, own, none)};
        table_put(&inter, (uint64_t)number, groups);
    }
    free(own.ranks);
    free(remote.ranks);
    return number;
}

static void remember(MPI_Comm comm, int number) {
    table_put(&numbers, KEY(comm), (void *)(intptr_t)(number + 2));
}

int comm_number(MPI_Comm comm) {
    if (comm == MPI_COMM_WORLD) {
        return 0;
    }
    intptr_t known = (intptr_t)table_get(&numbers, KEY(comm));
    if (known) {
        return (int)known - 2;
    }
    /* Any other that was not seen being made cannot be told from its duplicates. */
    int number = comm == MPI_COMM_SELF ? define(comm, 0) : FOREIGN;
    remember(comm, number);
    return number;
}

static void put_creation(MPI_Comm among) {
    if (begin_call_on("newcomm", comm_number(among)) >= 0) {
        end_line();
    }
}

int put_duplicate(MPI_Comm parent) {
    put_creation(parent);
    return comm_number(parent) == FOREIGN ? FOREIGN : define(parent, comm_number(parent));
}

void put_barrier(int comm) {
    if (begin_call_on("barrier", comm) >= 0) {
        put_text(" 0 0");
        end_line();
    }
}

static void adopt(MPI_Comm parent, MPI_Comm made) {
    if (made != MPI_COMM_NULL) {
        remember(made, define(made, comm_number(parent)));
    }
}

/* A call that all of the parent's ranks make. */
#define CREATES(name, parameters, arguments)                                                                           \
    AFTER(name, (MPI_Comm parent, LIST parameters MPI_Comm *made), (parent, LIST arguments made)) {                    \
        put_creation(parent);                                                                                          \
        adopt(parent, *made);                                                                                          \
    }

CREATES(Comm_dup, (), ())
CREATES(Comm_dup_with_info, (MPI_Info info,), (info,))
CREATES(Comm_create, (MPI_Group group,), (group,))
CREATES(Comm_split, (int colour, int key,), (colour, key,))
CREATES(Cart_create, (int n, const int sizes[], const int periods[], int reorder,), (n, sizes, periods, reorder,))
CREATES(Cart_sub, (const int kept[],), (kept,))
CREATES(Graph_create, (int n, const int index[], const int edges[], int reorder,), (n, index, edges, reorder,))
CREATES(Dist_graph_create,
        (int n, const int from[], const int degrees[], const int to[], const int weights[], MPI_Info info, int reorder,),
        (n, from, degrees, to, weights, info, reorder,))
CREATES(Dist_graph_create_adjacent,
        (int in, const int from[], const int in_weights[], int out, const int to[], const int out_weights[],
         MPI_Info info, int reorder,),
        (in, from, in_weights, out, to, out_weights, info, reorder,))
CREATES(Intercomm_merge, (int high,), (high,))

AFTER(Comm_split_type, (MPI_Comm parent, int type, int key, MPI_Info info, MPI_Comm *made), (parent, type, key, info, made)) {
    /* The reader takes whatever is defined after a node for something that may depend on the nodes. */
    comm_number(MPI_COMM_SELF);
    put_creation(parent);
    adopt(parent, *made);
    if (type == MPI_COMM_TYPE_SHARED && *made != MPI_COMM_NULL && comm_number(*made) != FOREIGN) {
        put_text("node");
        put_number(comm_number(*made));
        end_line();
    }
}

/* The two groups have different parents, so the world stands for them. */
AFTER(Intercomm_create, (MPI_Comm own, int leader, MPI_Comm bridge, int other, int tag, MPI_Comm *made),
      (own, leader, bridge, other, tag, made)) {
    adopt(MPI_COMM_WORLD, *made);
    put_creation(*made);
}

AFTER(Comm_create_group, (MPI_Comm parent, MPI_Group group, int tag, MPI_Comm *made), (parent, group, tag, made)) {
    adopt(parent, *made);
    if (*made != MPI_COMM_NULL) {
        put_creation(*made);
    }
}

/* The duplicate may not be asked anything before its request is complete, so its members are the parent's. */
static void start_duplicate(MPI_Comm parent, MPI_Comm made, MPI_Request *request) {
    int comm = comm_number(parent);
    remember(made, define(parent, comm));
    int64_t number = number_request(request, comm != FOREIGN);
    if (begin_call_on("ibarrier", comm) >= 0) {
        put_text(" 0 0");
        put_number(number);
        end_line();
    }
}

AFTER(Comm_idup, (MPI_Comm parent, MPI_Comm *made, MPI_Request *request), (parent, made, request)) {
    start_duplicate(parent, *made, request);
}

#if MPI_VERSION >= 4
AFTER(Comm_idup_with_info, (MPI_Comm parent, MPI_Info info, MPI_Comm *made, MPI_Request *request),
      (parent, info, made, request)) {
    start_duplicate(parent, *made, request);
}
#endif

AROUND(Comm_free, (MPI_Comm *comm), (comm)) {
    table_remove(&numbers, KEY(*comm));
    return real(comm);
}

AROUND(Comm_disconnect, (MPI_Comm *comm), (comm)) {
    table_remove(&numbers, KEY(*comm));
    return real(comm);
}
