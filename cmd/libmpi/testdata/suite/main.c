#include "suite.h"

int rank, size, left, right;
static int checks;

void expect(long got, long want, const char *what, const char *file, int line) {
  if (got != want) {
    fprintf(stderr, "%s:%d: rank %d: %s is %ld, not %ld\n", file, line, rank, what, got, want);
    MPI_Abort(WORLD, 1);
  }
  __atomic_add_fetch(&checks, 1, __ATOMIC_RELAXED);
}

int class_of(int code) {
  MPI_Error_class(code, &code);
  return code;
}

static int at_finalize(MPI_Comm comm, int key, void *value, void *state) {
  int finalized;
  MPI_Finalized(&finalized);
  MPI_Barrier(WORLD);
  SAY("MPI_Finalize deletes %s, with finalized %d\n", (char *)value, finalized);
  return MPI_SUCCESS;
}

#define PART(name) {#name, name}
static const struct {
  const char *name;
  void (*run)(void);
} parts[] = {PART(environment), PART(messages),      PART(requests), PART(datatypes), PART(collectives),
             PART(reductions),  PART(communicators), PART(windows),  PART(threads)};

int main(int argc, char **argv) {
  int flag, level, key;
  MPI_Initialized(&flag);
  EQUAL(flag, 0);
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  EQUAL(level, MPI_THREAD_MULTIPLE);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  CHECK(size >= 3 && size <= MAX_RANKS);
  left = (rank + size - 1) % size;
  right = (rank + 1) % size;
  for (int i = 0; i < LENGTH(parts); i++) {
    if (argc > 1 && strcmp(argv[1], parts[i].name)) continue;
    parts[i].run();
    MPI_Barrier(WORLD);
    SAY("%s: done after %d checks\n", parts[i].name, checks);
  }
  for (int i = 0; i < 2; i++) {
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_finalize, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, i ? "the newer attribute" : "the older attribute");
    MPI_Comm_free_keyval(&key);
  }
  MPI_Finalize();
  MPI_Finalized(&flag);
  MPI_Initialized(&level);
  SAY("finalized %d, initialized %d\n", flag, level);
}
