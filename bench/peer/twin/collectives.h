#pragma once
#include "data.h"

// The variant of the current case.
static bool started, uneven;

static MPI_Request request;

// CALL makes a collective call in the manner of the current case.
#define CALL(blocking, starting, ...)                                                                          \
  (started ? (starting(__VA_ARGS__, &request), MPI_Wait(&request, MPI_STATUS_IGNORE)) : blocking(__VA_ARGS__))

static inline int current_root(void) { return step % size; }

static int by_rank(int i) { return uneven && i % 2 ? n - n / 2 : n; }
static int by_pair(int i) { return by_rank(i + self); }

static void barrier_step(void) { CALL(MPI_Barrier, MPI_Ibarrier, WORLD); }
static Work barrier(void) { return (Work){barrier_step}; }

static void bcast_step(void) {
  int root = current_root();
  if (self == root) stamp(in, n, step);
  CALL(MPI_Bcast, MPI_Ibcast, in, n, MPI_DOUBLE, root, WORLD);
  check(in, n, step);
}

static Work bcast(void) { return with_buffers((Work){bcast_step}); }

static void reduce_step(void) {
  int root = current_root();
  stamp(out, n, step + self);
  MPI_Reduce(out, in, n, MPI_DOUBLE, MPI_SUM, root, WORLD);
  if (self == root) check_sum(in, n, step, size);
}

static Work reduce(void) { return with_buffers((Work){reduce_step}); }

static void allreduce_step(void) {
  stamp(out, n, step + self);
  CALL(MPI_Allreduce, MPI_Iallreduce, out, in, n, MPI_DOUBLE, MPI_SUM, WORLD);
  check_sum(in, n, step, size);
}

static Work allreduce(void) { return with_buffers((Work){allreduce_step}); }

static void scan_step(void) {
  stamp(out, n, step + self);
  MPI_Scan(out, in, n, MPI_DOUBLE, MPI_SUM, WORLD);
  check_sum(in, n, step, self + 1);
}

static Work scan(void) { return with_buffers((Work){scan_step}); }

static void exscan_step(void) {
  stamp(out, n, step + self);
  MPI_Exscan(out, in, n, MPI_DOUBLE, MPI_SUM, WORLD);
  if (self > 0) check_sum(in, n, step, self);
}

static Work exscan(void) { return with_buffers((Work){exscan_step}); }

// with_parts gives a step one buffer, in, and another with a part for each rank, in_parts.
static Work with_parts(void (*collective)(void)) {
  in = buffer(n);
  in_parts = cut(size, by_rank);
  return (Work){collective};
}

static void reduce_scatter_step(void) {
  stamp_parts(&in_parts, step + self);
  MPI_Reduce_scatter_block(in_parts.flat, in, n, MPI_DOUBLE, MPI_SUM, WORLD);
  check_sum(in, n, step + self, size);
}

static Work reduce_scatter(void) { return with_parts(reduce_scatter_step); }

static void gather_step(void) {
  const Parts *p = &in_parts;
  int root = current_root(), own = p->lengths[self];
  stamp(in, own, step + self);
  if (uneven) MPI_Gatherv(in, own, MPI_DOUBLE, p->flat, p->lengths, p->offsets, MPI_DOUBLE, root, WORLD);
  else MPI_Gather(in, n, MPI_DOUBLE, p->flat, n, MPI_DOUBLE, root, WORLD);
  if (self == root) check_parts(p, step);
}

static Work gather(void) { return with_parts(gather_step); }

static void scatter_step(void) {
  const Parts *p = &in_parts;
  int root = current_root(), own = p->lengths[self];
  if (self == root) stamp_parts(p, step);
  if (uneven) MPI_Scatterv(p->flat, p->lengths, p->offsets, MPI_DOUBLE, in, own, MPI_DOUBLE, root, WORLD);
  else MPI_Scatter(p->flat, n, MPI_DOUBLE, in, n, MPI_DOUBLE, root, WORLD);
  check(in, own, step + self);
}

static Work scatter(void) { return with_parts(scatter_step); }

static void allgather_step(void) {
  const Parts *p = &in_parts;
  int own = p->lengths[self];
  stamp(in, own, step + self);
  if (uneven) MPI_Allgatherv(in, own, MPI_DOUBLE, p->flat, p->lengths, p->offsets, MPI_DOUBLE, WORLD);
  else MPI_Allgather(in, n, MPI_DOUBLE, p->flat, n, MPI_DOUBLE, WORLD);
  check_parts(p, step);
}

static Work allgather(void) { return with_parts(allgather_step); }

static void transpose_step(void) {
  const Parts *o = &out_parts, *p = &in_parts;
  for (int i = 0; i < size; i++) stamp(part(o, i), o->lengths[i], step + i * size + self);
  if (uneven) MPI_Alltoallv(o->flat, o->lengths, o->offsets, MPI_DOUBLE, p->flat, p->lengths, p->offsets, MPI_DOUBLE, WORLD);
  else CALL(MPI_Alltoall, MPI_Ialltoall, o->flat, n, MPI_DOUBLE, p->flat, n, MPI_DOUBLE, WORLD);
  check_parts(p, step + self * size);
}

static Work alltoall(void) {
  out_parts = cut(size, by_pair);
  in_parts = cut(size, by_pair);
  return (Work){transpose_step};
}
