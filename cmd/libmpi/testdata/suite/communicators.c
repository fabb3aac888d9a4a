#include "suite.h"

static MPI_Group all;

static void list(const char *name, MPI_Group g) {
  int n, ranks[MAX_RANKS] = {0, 1, 2, 3, 4, 5, 6, 7}, members[MAX_RANKS], own, likeness;
  MPI_Group_size(g, &n);
  MPI_Group_rank(g, &own);
  MPI_Group_compare(g, all, &likeness);
  MPI_Group_translate_ranks(g, n, ranks, all, members);
  SAY("%s: own rank %d, likeness %d, empty %d, members", name, own, likeness, g == MPI_GROUP_EMPTY);
  for (int i = 0; i < n; i++) SAY(" %d", members[i]);
  SAY("\n");
  MPI_Group_free(&g);
  CHECK(g == MPI_GROUP_NULL);
}

#define MAKE(constructor, ...)                   \
  do {                                           \
    MPI_Group made;                              \
    MPI_Group_##constructor(__VA_ARGS__, &made); \
    list(#constructor, made);                    \
  } while (0)

static void groups(void) {
  MPI_Group some, none;
  MPI_Comm comm;
  int ranks[2], own;
  MPI_Comm_group(WORLD, &all);
  MPI_Group_incl(all, 2, (int[]){2, 0}, &some);
  MAKE(incl, all, 0, NULL);
  MAKE(excl, all, 1, (int[]){0});
  MAKE(range_incl, all, 1, (int[][3]){{size - 1, 0, -1}});
  MAKE(range_excl, all, 1, (int[][3]){{0, size - 1, 2}});
  MAKE(union, some, all);
  MAKE(intersection, all, some);
  MAKE(difference, some, all);
  FAILS(MPI_Group_incl(all, 1, &size, &none), MPI_ERR_RANK);
  MPI_Group_translate_ranks(all, 2, (int[]){1, MPI_PROC_NULL}, some, ranks);
  CHECK(ranks[0] == MPI_UNDEFINED && ranks[1] == MPI_PROC_NULL);

  int member = rank == 0 || rank == 2;
  for (int among_members = 0; among_members <= member; among_members++) {
    if (among_members) MPI_Comm_create_group(WORLD, some, 4, &comm);
    else MPI_Comm_create(WORLD, some, &comm);
    EQUAL(comm != MPI_COMM_NULL, member);
    if (!member) continue;
    own = rank;
    MPI_Bcast(&own, 1, MPI_INT, 0, comm);
    EQUAL(own, 2);
    MPI_Comm_free(&comm);
  }
  MPI_Group_free(&some);
  MPI_Group_free(&all);
}

static void splits(void) {
  MPI_Comm comm;
  MPI_Request r;
  char name[MPI_MAX_OBJECT_NAME];
  int n;
  MPI_Comm_split(WORLD, 0, -rank, &comm);
  MPI_Comm_rank(comm, &n);
  EQUAL(n, size - 1 - rank);
  MPI_Comm_compare(comm, WORLD, &n);
  EQUAL(n, MPI_SIMILAR);
  MPI_Comm_free(&comm);
  MPI_Comm_split(WORLD, rank ? MPI_UNDEFINED : 9, 0, &comm);
  EQUAL(comm == MPI_COMM_NULL, rank != 0);
  if (rank == 0) MPI_Comm_free(&comm);

  MPI_Comm_idup(WORLD, &comm, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Comm_compare(comm, WORLD, &n);
  EQUAL(n, MPI_CONGRUENT);
  CHECK(MPI_Comm_fromint(MPI_Comm_toint(comm)) == comm);
  MPI_Comm_get_name(comm, name, &n);
  EQUAL(n, 0);
  MPI_Comm_set_name(comm, "twin");
  MPI_Comm_get_name(comm, name, &n);
  CHECK(!strcmp(name, "twin"));
  MPI_Comm_free(&comm);
  MPI_Comm_get_name(WORLD, name, &n);
  SAY("%s\n", name);
  comm = WORLD;
  FAILS(MPI_Comm_free(&comm), MPI_ERR_COMM);
}

static void grids(void) {
  int dims[3] = {0, 2, 0}, periods[2], coords[2], a, b;
  MPI_Comm grid, dup, row;
  MPI_Dims_create(72, 3, dims);
  SAY("72 = %d x %d x %d\n", dims[0], dims[1], dims[2]);
  FAILS(MPI_Dims_create(7, 2, (int[]){2, 0}), MPI_ERR_DIMS);
  MPI_Cart_create(WORLD, 2, (int[]){1, size - 1}, (int[]){1, 0}, 0, &grid);
  EQUAL(grid == MPI_COMM_NULL, rank == size - 1);
  if (grid == MPI_COMM_NULL) return;
  MPI_Comm_dup(grid, &dup);
  MPI_Topo_test(dup, &a);
  EQUAL(a, MPI_CART);
  MPI_Cart_get(dup, 2, dims, periods, coords);
  CHECK(dims[1] == size - 1 && periods[0] && !periods[1] && coords[1] == rank);
  MPI_Cart_rank(dup, (int[]){-3, 1}, &a);
  EQUAL(a, 1);
  for (int dim = 0; dim < 2; dim++) {
    MPI_Cart_shift(dup, dim, 1, &a, &b);
    SAY("shift along %d: from %d to %d\n", dim, a, b);
  }
  MPI_Cart_sub(grid, (int[]){0, 1}, &row);
  MPI_Cartdim_get(row, &a);
  MPI_Comm_size(row, &b);
  CHECK(a == 1 && b == size - 1);
  MPI_Comm_free(&row);
  MPI_Comm_free(&dup);
  MPI_Comm_free(&grid);
}

void communicators(void) {
  groups();
  splits();
  grids();
}
