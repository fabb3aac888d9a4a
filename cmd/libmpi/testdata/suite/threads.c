#include <pthread.h>

#include "suite.h"

enum { THREADS = 3, ROUNDS = 5 };

static MPI_Comm comms[THREADS];

static void *work(void *argument) {
  int id = (long)argument, is_main, total;
  MPI_Is_thread_main(&is_main);
  CHECK(!is_main);
  for (int i = 0; i < ROUNDS; i++) {
    int out = i + id, in;
    MPI_Request r[2];
    MPI_Irecv(&in, 1, MPI_INT, left, id, WORLD, r);
    MPI_Isend(&out, 1, MPI_INT, right, id, WORLD, r + 1);
    MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
    EQUAL(in, out);
  }
  MPI_Allreduce(&id, &total, 1, MPI_INT, MPI_SUM, comms[id]);
  EQUAL(total, id * size);
  return NULL;
}

void threads(void) {
  pthread_t workers[THREADS];
  int is_main;
  MPI_Is_thread_main(&is_main);
  CHECK(is_main);
  for (int i = 0; i < THREADS; i++) MPI_Comm_dup(WORLD, comms + i);
  for (long i = 0; i < THREADS; i++) pthread_create(workers + i, NULL, work, (void *)i);
  for (int i = 0; i < THREADS; i++) {
    pthread_join(workers[i], NULL);
    MPI_Comm_free(comms + i);
  }
}
