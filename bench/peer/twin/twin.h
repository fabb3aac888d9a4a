// The C twin of package bench. Each file does what the Go file of its name does, call for call.
// MPI's default error handler ends the job, so no result needs checking.
#pragma once
#define _GNU_SOURCE
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int self, size;
static int n;     // the case's size, in elements
static long step; // counts from 1, alike on all ranks

// Work is a test that is ready to run.
typedef struct {
  void (*step)(void);
  int operations;       // in a step, if more than one
  void (*settle)(void); // optional: runs, untimed, before the first batch and after each
  void (*close)(void);  // optional
} Work;

static void fail(const char *why) {
  fprintf(stderr, "rank %d: %s\n", self, why);
  MPI_Abort(WORLD, 1);
}

static long least(long a, long b) { return a < b ? a : b; }
static long most(long a, long b) { return a > b ? a : b; }
