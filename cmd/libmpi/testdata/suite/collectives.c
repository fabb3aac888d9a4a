#include "suite.h"

// Each variant has ints that lie `gap` apart, is in place or not, and is blocking, immediate or persistent.
static int gap, in_place, form, out[64], in[64];
static MPI_Datatype type;

#define RUN(blocking, immediate, ...)                           \
  do {                                                          \
    MPI_Request r;                                              \
    if (form == 0) {                                            \
      MPI_##blocking(__VA_ARGS__, WORLD);                       \
      break;                                                    \
    }                                                           \
    if (form == 1) {                                            \
      MPI_##immediate(__VA_ARGS__, WORLD, &r);                  \
    } else {                                                    \
      MPI_##blocking##_init(__VA_ARGS__, WORLD, MPI_INFO_NULL, &r); \
      MPI_Start(&r);                                            \
    }                                                           \
    MPI_Wait(&r, MPI_STATUS_IGNORE);                            \
    if (form == 2) MPI_Request_free(&r);                        \
  } while (0)

static int value(int from, int i) { return 100 * from + i; }

static void reset(void) {
  for (int i = 0; i < LENGTH(in); i++) out[i] = value(rank, i), in[i] = -1;
}

static void *source(int may_be_in_place) { return in_place && may_be_in_place ? MPI_IN_PLACE : out; }

static void even(void) {
  int root = size - 1;
  reset();
  if (rank == root) in[0] = 5, in[gap] = 6;
  RUN(Bcast, Ibcast, in, 2, type, root);
  CHECK(in[0] == 5 && in[gap] == 6 && in[gap + 1] == -1);

  for (int all = 0; all < 2; all++) {
    reset();
    if (in_place) in[2 * rank * gap] = out[0], in[(2 * rank + 1) * gap] = out[1];
    if (all) RUN(Allgather, Iallgather, source(1), 2, MPI_INT, in, 2, type);
    else RUN(Gather, Igather, source(rank == root), 2, MPI_INT, rank == root ? in : NULL, 2, rank == root ? type : MPI_DATATYPE_NULL, root);
    for (int i = 0; i < 2 * size && (all || rank == root); i++) EQUAL(in[i * gap], value(i / 2, i % 2));
  }

  reset();
  int keeps = in_place && rank == root;
  RUN(Scatter, Iscatter, out, 1, type, keeps ? MPI_IN_PLACE : in, 1, MPI_INT, root);
  EQUAL(in[0], keeps ? -1 : value(root, rank * gap));

  reset();
  for (int i = 0; i < size && in_place; i++) in[i * gap] = out[i];
  RUN(Alltoall, Ialltoall, source(1), 1, MPI_INT, in, 1, type);
  for (int i = 0; i < size; i++) EQUAL(in[i * gap], value(i, rank));
}

// uneven gives rank i a block of i % 3 items, and lays the blocks out backwards.
static void uneven(void) {
  int counts[MAX_RANKS], places[MAX_RANKS], root = 1;
  for (int i = 0; i < size; i++) counts[i] = i % 3, places[i] = 3 * (size - 1 - i);
  for (int all = 0; all < 2; all++) {
    reset();
    for (int j = 0; j < counts[rank] && in_place; j++) in[(places[rank] + j) * gap] = out[j];
    if (all) RUN(Allgatherv, Iallgatherv, source(1), counts[rank], MPI_INT, in, counts, places, type);
    else RUN(Gatherv, Igatherv, source(rank == root), counts[rank], MPI_INT, in, counts, places, type, root);
    for (int i = 0; i < 3 * size && (all || rank == root); i++)
      EQUAL(in[(places[i / 3] + i % 3) * gap], i % 3 < counts[i / 3] ? value(i / 3, i % 3) : -1);
  }

  reset();
  int keeps = in_place && rank == root;
  RUN(Scatterv, Iscatterv, out, counts, places, type, keeps ? MPI_IN_PLACE : in, counts[rank], MPI_INT, root);
  for (int j = 0; j < counts[rank] && !keeps; j++) EQUAL(in[j], value(root, (places[rank] + j) * gap));

  for (int typed = 0; typed < 2; typed++) {
    int bytes[MAX_RANKS];
    MPI_Datatype types[MAX_RANKS];
    reset();
    for (int i = 0; i < size; i++) {
      counts[i] = (i + rank) % 3, types[i] = type, bytes[i] = places[i] * gap * sizeof(int);
      for (int j = 0; j < counts[i] && in_place; j++) in[(places[i] + j) * gap] = out[(places[i] + j) * gap];
    }
    if (typed) RUN(Alltoallw, Ialltoallw, source(1), counts, bytes, types, in, counts, bytes, types);
    else RUN(Alltoallv, Ialltoallv, source(1), counts, places, type, in, counts, places, type);
    for (int i = 0; i < size; i++)
      for (int j = 0; j < counts[i]; j++) EQUAL(in[(places[i] + j) * gap], value(i, (places[rank] + j) * gap));
  }
}

static void add(void *a, void *b, int *n, MPI_Datatype *t) {
  for (int i = 0; i < *n; i++) ((int *)b)[i * gap] += ((int *)a)[i * gap];
}

static int sum_below(int ranks, int i) { return 50 * ranks * (ranks - 1) + ranks * i * gap; }

static void reset_operand(void) {
  reset();
  if (in_place) memcpy(in, out, sizeof in);
}

static void reducing(MPI_Op op) {
  reset_operand();
  RUN(Reduce, Ireduce, source(rank == 1), in, 2, type, op, 1);
  if (rank == 1) EQUAL(in[gap], sum_below(size, 1));
  reset_operand();
  RUN(Allreduce, Iallreduce, source(1), in, 2, type, op);
  EQUAL(in[gap], sum_below(size, 1));
  if (gap > 1) EQUAL(in[1], in_place ? out[1] : -1);
  reset_operand();
  RUN(Scan, Iscan, source(1), in, 2, type, op);
  EQUAL(in[gap], sum_below(rank + 1, 1));
  reset_operand();
  RUN(Exscan, Iexscan, source(1), in, 2, type, op);
  if (rank > 0) EQUAL(in[gap], sum_below(rank, 1));
  reset_operand();
  RUN(Reduce_scatter_block, Ireduce_scatter_block, source(1), in, 2, type, op);
  EQUAL(in[gap], sum_below(size, 2 * rank + 1));
  reset_operand();
  RUN(Reduce_scatter, Ireduce_scatter, source(1), in, (int[MAX_RANKS]){1, 0, 3}, type, op);
  if (rank == 2) EQUAL(in[2 * gap], sum_below(size, 3));
}

void collectives(void) {
  MPI_Datatype spaced;
  MPI_Op own;
  MPI_Request r[2];
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
  MPI_Type_commit(&spaced);
  MPI_Op_create(add, 1, &own);
  for (int variant = 0; variant < 4; variant++) {
    in_place = variant % 2, gap = 1 + variant / 2, form = variant % 3;
    type = gap == 1 ? MPI_INT : spaced;
    even();
    uneven();
    reducing(gap == 1 ? MPI_SUM : own);
  }
  MPI_Bcast(NULL, 0, MPI_INT, 0, WORLD);
  MPI_Allreduce(NULL, NULL, 0, MPI_DOUBLE, MPI_MAX, WORLD);
  MPI_Alltoall(NULL, 0, MPI_INT, NULL, 0, MPI_DOUBLE, WORLD);

  reset();
  MPI_Ibarrier(WORLD, r);
  MPI_Iallreduce_c(out, in, 1, MPI_INT, MPI_MAX, WORLD, r + 1);
  MPI_Type_free(&spaced);
  MPI_Op_free(&own);
  MPI_Wait(r + 1, MPI_STATUS_IGNORE);
  for (int flag = 0; !flag;) MPI_Test(r, &flag, MPI_STATUS_IGNORE);
  EQUAL(in[0], value(size - 1, 0));
}
