#pragma once
#include "twin.h"

#include <fcntl.h>
#include <math.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>

enum { PROBE_FILE_SIZE = 4096, PROBE_NANOSECONDS = 100000, PROBE_TRIPS = 32 };

static _Atomic int64_t *probe_call, *probe_echo;

static int64_t nanoseconds(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec * INT64_C(1000000000) + t.tv_nsec;
}

static int64_t now(void) { return nanoseconds(CLOCK_MONOTONIC); }

static void open_probe(const char *path) {
  if (!strcmp(path, "-") || self > 1 || size == 1) return;
  probe_call = mmap(NULL, PROBE_FILE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0);
  if (probe_call == MAP_FAILED) fail("cannot map the probe file");
  probe_echo = probe_call + 128 / sizeof *probe_call;
}

static void trip(int64_t count) {
  *probe_call = count;
  while (*probe_echo != count) continue;
}

static double probe_delay(void) {
  if (!probe_call) return 0;
  int64_t count = *probe_echo;
  while (self == 1) {
    int64_t call = *probe_call;
    if (call != count && (*probe_echo = count = call) % 2) return 0;
  }
  trip(count += 2 - count % 2);
  double best = INFINITY;
  for (int64_t trips = 1, start = now(), elapsed = 0; elapsed < PROBE_NANOSECONDS; trips = PROBE_TRIPS) {
    for (int i = 0; i < trips; i++) trip(count += 2);
    int64_t before = elapsed;
    elapsed = now() - start;
    double each = (elapsed - before) * 1e-9 / (2 * trips);
    if ((trips > 1 || elapsed >= PROBE_NANOSECONDS) && each < best) best = each;
  }
  trip(count + 1);
  return best;
}
