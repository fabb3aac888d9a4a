#pragma once
#include "twin.h"

enum { LINE = 8 };

static void *allocations[16];
static int allocated;

// allocate returns zeroed memory that lasts until release. It starts on a page, as Go's long slices do.
static void *allocate(size_t count, size_t each) {
  void *p = NULL;
  if (posix_memalign(&p, 4096, count * each + 1)) fail("out of memory");
  return allocations[allocated++] = memset(p, 0, count * each);
}

static void release(void) {
  while (allocated) free(allocations[--allocated]);
}

static double *buffer(size_t count) { return allocate(count, sizeof(double)); }

static inline void expect(bool right) {
  if (!right) fail("wrong data");
}

static inline void stamp(double *x, long length, long v) {
  for (long i = 0; i < length; i += LINE) x[i] = v + i;
}

static inline void check_sum(const double *x, long length, long v, long terms) {
  long first = terms * v + terms * (terms - 1) / 2;
  for (long i = 0; i < length; i += LINE) expect(x[i] == first + terms * i);
}

static inline void check(const double *x, long length, long v) { check_sum(x, length, v, 1); }

// Parts are the consecutive parts of one buffer.
typedef struct {
  double *flat;
  int count, *lengths, *offsets;
} Parts;

static Parts cut(int count, int (*length)(int i)) {
  Parts p = {NULL, count, allocate(count, sizeof(int)), allocate(count, sizeof(int))};
  long total = 0;
  for (int i = 0; i < count; i++) {
    if (total > INT32_MAX) fail("the buffer is too long for MPI's offsets");
    p.offsets[i] = total;
    total += p.lengths[i] = length(i);
  }
  p.flat = buffer(total);
  return p;
}

static int whole(int i) { return n; }

static inline double *part(const Parts *p, int i) { return p->flat + p->offsets[i]; }

static void stamp_parts(const Parts *p, long v) {
  for (int i = 0; i < p->count; i++) stamp(part(p, i), p->lengths[i], v + i);
}

static void check_parts(const Parts *p, long v) {
  for (int i = 0; i < p->count; i++) check(part(p, i), p->lengths[i], v + i);
}

// Blocks are evenly spaced runs of a buffer's elements.
typedef struct {
  long offset, count, length, stride;
} Blocks;

static MPI_Datatype type_of(Blocks b) {
  MPI_Datatype type;
  MPI_Type_vector(b.count, b.length, b.stride, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  return type;
}

static void stamp_blocks(Blocks b, double *x, long v) {
  for (long i = 0, at = b.offset; i < b.count; i++, at += b.stride) stamp(x + at, b.length, v + at);
}

static void check_blocks(Blocks b, const double *x, long v) {
  for (long i = 0, at = b.offset; i < b.count; i++, at += b.stride) check(x + at, b.length, v + at);
}

// The buffers of the current case.
static double *out, *in;
static Parts out_parts, in_parts;

static Work with_buffers(Work w) {
  out = buffer(n);
  in = buffer(n);
  return w;
}
