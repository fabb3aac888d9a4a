#pragma once
#include "collectives.h"

static int share(int rank) { return n / size + (rank < n % size); }
static int own_share(int i) { return share(self); }

static double allreduce_value(double v, MPI_Op op, MPI_Comm comm) {
  double result;
  MPI_Allreduce(&v, &result, 1, MPI_DOUBLE, op, comm);
  return result;
}

static void cg_step(void) {
  const Parts *p = &in_parts;
  stamp(part(p, self), p->lengths[self], step + self);
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, p->flat, p->lengths, p->offsets, MPI_DOUBLE, WORLD);
  check_parts(p, step);
  for (int dot = 0; dot < 2; dot++) expect(allreduce_value(step, MPI_SUM, WORLD) == step * size);
}

static Work cg(void) {
  in_parts = cut(size, share);
  return (Work){cg_step};
}

static Work ft(void) {
  out_parts = cut(size, share);
  in_parts = cut(size, own_share);
  return (Work){transpose_step};
}

static MPI_Comm plane;
static MPI_Datatype column_type;
static double *tile;

// Sides i and i^1 face each other. The first two are rows.
static struct Side {
  int neighbour;
  Blocks edge, halo;
} sides[4];

static void heat_step(void) {
  MPI_Request r[8];
  for (int i = 0; i < 4; i++)
    if (sides[i].neighbour != MPI_PROC_NULL) stamp_blocks(sides[i].edge, tile, step + self);
  for (int i = 0; i < 4; i++) {
    int count = i < 2 ? n : 1;
    MPI_Datatype type = i < 2 ? MPI_DOUBLE : column_type;
    MPI_Irecv(tile + sides[i].halo.offset, count, type, sides[i].neighbour, i ^ 1, plane, r + 2 * i);
    MPI_Isend(tile + sides[i].edge.offset, count, type, sides[i].neighbour, i, plane, r + 2 * i + 1);
  }
  MPI_Waitall(8, r, MPI_STATUSES_IGNORE);
  for (int i = 0; i < 4; i++) {
    const struct Side *s = sides + i;
    if (s->neighbour != MPI_PROC_NULL) check_blocks(s->halo, tile, step + s->neighbour + sides[i ^ 1].edge.offset - s->halo.offset);
  }
  expect(allreduce_value(step + self, MPI_MAX, plane) == step + size - 1);
}

static void heat_close(void) {
  MPI_Type_free(&column_type);
  MPI_Comm_free(&plane);
}

static Blocks tile_row(long y) { return (Blocks){y * (n + 2) + 1, 1, n, n}; }
static Blocks tile_column(long x) { return (Blocks){n + 2 + x, n, 1, n + 2}; }

static Work heat(void) {
  int dims[2] = {0}, periodic[2] = {0}, up, down, left, right;
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(WORLD, 2, dims, periodic, 0, &plane);
  MPI_Cart_shift(plane, 0, 1, &up, &down);
  MPI_Cart_shift(plane, 1, 1, &left, &right);
  sides[0] = (struct Side){up, tile_row(1), tile_row(0)};
  sides[1] = (struct Side){down, tile_row(n), tile_row(n + 1)};
  sides[2] = (struct Side){left, tile_column(1), tile_column(0)};
  sides[3] = (struct Side){right, tile_column(n), tile_column(n + 1)};
  column_type = type_of(tile_column(0));
  tile = buffer((size_t)(n + 2) * (n + 2));
  return (Work){heat_step, .close = heat_close};
}
