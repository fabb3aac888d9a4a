//go:build cgo

#include "runtime.h"

#include <complex.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Go's threads inherit the signal mask that its runtime starts with. These two run before and after that
// start, so that signals for the process go to the program's own threads.
static sigset_t program_mask;

__attribute__((constructor(101))) static void block_signals(void) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &program_mask);
}

__attribute__((constructor)) static void restore_signals(void) { pthread_sigmask(SIG_SETMASK, &program_mask, NULL); }

// On amd64 and arm64 all of MPI's callbacks take their arguments in the same registers, and ignore those
// they do not need. Error handlers are variadic, which amd64 has to be told.
int weft_call(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
  return ((int (*)(uintptr_t, ...))function)(a, b, c, d, e, f);
}

// EACH sets dst to an expression in x and y, for every item. Packed data need not be aligned.
#define EACH(type, expression)                                   \
  for (size_t i = 0; i < count * sizeof(type); i += sizeof(type)) { \
    type x, y;                                                   \
    memcpy(&x, a + i, sizeof x);                                 \
    memcpy(&y, b + i, sizeof y);                                 \
    x = expression;                                              \
    memcpy(dst + i, &x, sizeof x);                               \
  }

typedef struct __attribute__((packed)) {
  long double value;
  int index;
} located;

void weft_reduce(int op_number, int datatype, char *dst, const char *a, const char *b, size_t count) {
  MPI_Op op = (MPI_Op)(intptr_t)op_number;
  if (op == MPI_MINLOC || op == MPI_MAXLOC) {
    EACH(located, (x.value == y.value ? x.index < y.index : (x.value < y.value) == (op == MPI_MINLOC)) ? x : y)
  } else if ((MPI_Datatype)(intptr_t)datatype != MPI_LONG_DOUBLE) {
    EACH(long double complex, op == MPI_SUM ? x + y : x * y)
  } else {
    EACH(long double, op == MPI_SUM ? x + y : op == MPI_PROD ? x * y : (x < y) == (op == MPI_MIN) ? x : y)
  }
}

uintptr_t weft_allocate(size_t size, size_t alignment) {
  void *memory;
  return posix_memalign(&memory, alignment, size) ? 0 : (uintptr_t)memory;
}

void weft_free(uintptr_t memory) { free((void *)memory); }

// A rank's output is a pipe, which stdio would fill before it writes: lines would be lost when another
// rank ends the job. A program that has turned buffering off has a buffer of one byte.
void weft_buffer_lines(void) {
  if (__fbufsize(stdout) != 1) {
    fflush(stdout);
    setvbuf(stdout, NULL, _IOLBF, 0);
  }
}

void weft_flush(void) { fflush(stdout); }

static double seconds(int (*read)(clockid_t, struct timespec *)) {
  struct timespec t;
  read(CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + (double)t.tv_nsec * 1e-9;
}

double weft_time(void) { return seconds(clock_gettime); }

double weft_tick(void) { return seconds(clock_getres); }
