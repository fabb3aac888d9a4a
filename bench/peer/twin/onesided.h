#pragma once
#include "data.h"

enum { TARGET = 1 };

static MPI_Win window;
static double *local;
static void (*inspection)(void);
static long written; // the step at which the batch began

static void idle(void) {}

static void window_settle(void) {
  written = step;
  if (self != TARGET || !inspection) return;
  MPI_Win_sync(window);
  inspection();
  MPI_Win_sync(window);
}

static void window_close(void) {
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
}

static Work on_window(void (*access)(void), int operations, void (*inspect)(void)) {
  // MPICH 4.0 misplaces the parts of a window whose size is not a multiple of 16.
  MPI_Aint bytes = (n + n % 2) * sizeof(double);
  MPI_Win_allocate(bytes, sizeof(double), MPI_INFO_NULL, WORLD, &local, &window);
  MPI_Win_lock_all(0, window);
  memset(local, 0, bytes);
  MPI_Win_sync(window);
  inspection = inspect;
  return with_buffers((Work){self == TARGET ? idle : access, operations, window_settle, window_close});
}

static void put_step(void) {
  stamp(out, n, step);
  MPI_Put(out, n, MPI_DOUBLE, TARGET, 0, n, MPI_DOUBLE, window);
  MPI_Win_flush(TARGET, window);
}

static void put_inspect(void) { check_sum(local, n, step, least(step, 1)); }
static Work put(void) { return on_window(put_step, 1, put_inspect); }

static void get_and_check(long v) {
  MPI_Get(in, n, MPI_DOUBLE, TARGET, 0, n, MPI_DOUBLE, window);
  MPI_Win_flush(TARGET, window);
  check(in, n, v);
}

static void get_step(void) {
  in[0] = -1;
  get_and_check(written);
}

static void get_inspect(void) { stamp(local, n, step); }
static Work get(void) { return on_window(get_step, 1, get_inspect); }

static void put_get_step(void) {
  put_step();
  get_and_check(step);
}

static Work put_get(void) { return on_window(put_get_step, 2, NULL); }

static void accumulate_step(void) {
  stamp(out, n, step);
  MPI_Accumulate(out, n, MPI_DOUBLE, TARGET, 0, n, MPI_DOUBLE, MPI_SUM, window);
  MPI_Win_flush(TARGET, window);
}

static void accumulate_inspect(void) { check_sum(local, n, 1, step); }
static Work accumulate(void) { return on_window(accumulate_step, 1, accumulate_inspect); }

static void fetch_add_step(void) {
  int64_t one = 1, old;
  MPI_Fetch_and_op(&one, &old, MPI_INT64_T, TARGET, 0, MPI_SUM, window);
  MPI_Win_flush(TARGET, window);
  expect(old == step - 1);
}

static Work fetch_add(void) { return on_window(fetch_add_step, 1, NULL); }

static void compare_swap_step(void) {
  int64_t expected = step - 1, replacement = step, old;
  MPI_Compare_and_swap(&replacement, &expected, &old, MPI_INT64_T, TARGET, 0, window);
  MPI_Win_flush(TARGET, window);
  expect(old == step - 1);
}

static Work compare_swap(void) { return on_window(compare_swap_step, 1, NULL); }
