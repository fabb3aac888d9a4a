// Usage: twin [--pin] MICROSECONDS BATCHES PROBE_FILE [TEST:BYTES]...
#include "kernels.h"
#include "messages.h"
#include "onesided.h"
#include "probe.h"

#include <sched.h>

typedef enum { MEAN, MEDIAN, TAIL, PROCESSOR } Gauge;

enum { TAIL_STEPS = 100, COLD_ELEMENTS = 1 << 15, COLD_STEPS = 32 };

static const struct Test {
  const char *name;
  Work (*prepare)(void);
  Gauge gauge;
  bool started, uneven;
} tests[] = {
    {"latency", ping_pong, MEDIAN},
    {"latency-p99", ping_pong, TAIL},
    {"bandwidth", stream},
    {"bibandwidth", stream_both_ways},
    {"rate", stream},
    {"cpu", stream, PROCESSOR},
    {"overlap", overlap},
    {"column", column},
    {"face", face},
    {"object", object},
    {"put", put},
    {"get", get},
    {"put-get", put_get},
    {"accumulate", accumulate},
    {"fetch-add", fetch_add},
    {"compare-swap", compare_swap},
    {"barrier", barrier},
    {"bcast", bcast},
    {"reduce", reduce},
    {"allreduce", allreduce},
    {"reduce-scatter", reduce_scatter},
    {"scan", scan},
    {"exscan", exscan},
    {"gather", gather},
    {"gatherv", gather, .uneven = true},
    {"scatter", scatter},
    {"scatterv", scatter, .uneven = true},
    {"allgather", allgather},
    {"allgatherv", allgather, .uneven = true},
    {"alltoall", alltoall},
    {"alltoallv", alltoall, .uneven = true},
    {"ibarrier", barrier, .started = true},
    {"ibcast", bcast, .started = true},
    {"iallreduce", allreduce, .started = true},
    {"ialltoall", alltoall, .started = true},
    {"cg", cg},
    {"ft", ft, .uneven = true},
    {"heat", heat},
    {NULL},
};

static int ascending(const void *a, const void *b) {
  int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
  return (x > y) - (x < y);
}

static double percentile(int64_t *ends, long count, int percent) {
  for (long i = count - 1; i > 0; i--) ends[i] -= ends[i - 1];
  qsort(ends, count, sizeof *ends, ascending);
  return ends[(count - 1) * percent / 100];
}

static double batch(Work w, long steps, Gauge gauge) {
  int64_t *ends = NULL;
  if (gauge == MEDIAN || gauge == TAIL) {
    if (!(ends = malloc(steps * sizeof *ends))) fail("out of memory");
    for (long i = 0; i < steps; i++) ends[i] = 1;
  }
  MPI_Barrier(WORLD);
  bool timed = ends && self == 0;
  int64_t used = nanoseconds(CLOCK_PROCESS_CPUTIME_ID), start = now();
  for (long i = 0; i < steps; i++) {
    step++;
    w.step();
    if (timed) ends[i] = now() - start;
  }
  double own = (double)(now() - start) / steps;
  if (gauge == PROCESSOR) own = (double)(nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - used) / steps;
  if (ends) own = percentile(ends, steps, gauge == TAIL ? 99 : 50);
  free(ends);
  double all = allreduce_value(own * 1e-9, gauge == PROCESSOR ? MPI_SUM : MPI_MAX, WORLD);
  if (w.settle) w.settle();
  return all;
}

static long fill(double seconds, double each) { return ((long)(seconds / each) / size + 1) * size; }

static long warm_up(Work w, double seconds) {
  if (w.settle) w.settle();
  batch(w, least(COLD_ELEMENTS / most(n * most(w.operations, 1), 1) + 1, COLD_STEPS), MEAN);
  for (long steps = 2;; steps *= 4) {
    double each = batch(w, steps, MEAN);
    if (each * steps >= seconds / 4) return fill(seconds, each);
  }
}

static void emit(const char *name, double seconds, double probe) {
  if (self != 0) return;
  printf("%s %.5g %.3g\n", name, seconds, probe);
  fflush(stdout);
}

static void census(const char *name) {
  MPI_Comm host;
  int here;
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_rank(host, &here);
  MPI_Comm_free(&host);
  emit(name, size, allreduce_value(here == 0, MPI_SUM, WORLD));
}

static void measure(const char *name, double seconds, int batches) {
  size_t length = strcspn(name, ":");
  const struct Test *t = tests;
  while (t->name && (strlen(t->name) != length || strncmp(t->name, name, length))) t++;
  if (!t->name || !name[length]) fail("no such case");
  n = atol(name + length + 1) / sizeof(double);
  step = 0;
  started = t->started;
  uneven = t->uneven;
  Work w = t->prepare();
  long steps = most(warm_up(w, seconds), t->gauge == TAIL ? TAIL_STEPS : 0);
  for (int i = 0; i < batches; i++) {
    double probe = probe_delay(), each = batch(w, steps, t->gauge);
    if (t->gauge == MEAN) steps = fill(seconds, each);
    emit(name, each / most(w.operations, 1), probe);
  }
  if (w.close) w.close();
  release();
}

// pin deals the machine's cores to the ranks. A launcher would give the first core to every emulated host.
static void pin(void) {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores)) fail("cannot list the cores");
  int skip = self % CPU_COUNT(&cores), core = 0;
  while (!CPU_ISSET(core, &cores) || skip--) core++;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  if (sched_setaffinity(0, sizeof cores, &cores)) fail("cannot move to a core");
#endif
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &self);
  MPI_Comm_size(WORLD, &size);
  if (argc > 1 && !strcmp(argv[1], "--pin")) {
    pin();
    argc--, argv++;
  }
  if (argc < 4) fail("want MICROSECONDS BATCHES PROBE_FILE [TEST:BYTES]");
  open_probe(argv[3]);
  for (int i = 4; i < argc; i++)
    if (!strcmp(argv[i], "census:0")) census(argv[i]);
    else measure(argv[i], atol(argv[1]) * 1e-6, atoi(argv[2]));
  MPI_Barrier(WORLD);
  MPI_Finalize();
}
