// Cases in which Weft promises more than the standard, or the job has to end. The argument names one.
#define _GNU_SOURCE
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define CASE(name) if (!strcmp(argv[1], name))

static int rank, barriers;

// A profiler replaces a function and calls its PMPI_ name.
int MPI_Barrier(MPI_Comm comm) {
  barriers++;
  return PMPI_Barrier(comm);
}

static void show(int code) {
  char text[MPI_MAX_ERROR_STRING];
  int length;
  MPI_Error_string(code, text, &length);
  if (rank == 0) printf("%d %s\n", code, text);
}

static volatile sig_atomic_t alarms, strays;
static pthread_t main_thread;

static void on_alarm(int number) {
  volatile char frame[64 << 10];
  for (size_t i = 0; i < sizeof frame; i += 8) frame[i] = -1;
  alarms++;
  strays += !pthread_equal(pthread_self(), main_thread);
}

// churn makes garbage, so that Go's collector runs.
static void churn(void) {
  static int lengths[4000], places[4000];
  MPI_Datatype t;
  MPI_Type_indexed(4000, lengths, places, MPI_INT, &t);
  MPI_Type_free(&t);
}

static void signals(void) {
  int interrupted = 0, got;
  for (int i = 0; i < 200; i++) {
    churn();
    interrupted += nanosleep(&(struct timespec){0, 20000}, NULL) != 0;
  }
  main_thread = pthread_self();
  signal(SIGALRM, on_alarm);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
  for (int enough = 0; !enough;) {
    churn();
    enough = alarms > 100;
    MPI_Allreduce(MPI_IN_PLACE, &enough, 1, MPI_INT, MPI_LAND, WORLD);
  }
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);

  // This ends the process if any thread has the signal unblocked.
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &set, NULL);
  kill(getpid(), SIGUSR1);
  sigwait(&set, &got);
  if (rank == 0) printf("%d interrupted, %d strays\n", interrupted, (int)strays);
}

static void returned(void) {
  int x[2] = {0}, flag;
  double y;
  MPI_Win win;
  MPI_File file;
  MPI_Request r;
  MPI_Status s;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  show(MPI_File_open(WORLD, "x", MPI_MODE_RDONLY, MPI_INFO_NULL, &file));
  show(MPI_Sendrecv(x, 2, MPI_INT, rank, 0, &y, 1, MPI_DOUBLE, rank, 0, WORLD, MPI_STATUS_IGNORE));
  show(MPI_Alloc_mem((MPI_Aint)1 << 60, MPI_INFO_NULL, &y));
  MPI_Win_create(x, sizeof x, sizeof *x, MPI_INFO_NULL, WORLD, &win);
  MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
  show(MPI_Put(x, 1, MPI_INT, 1, 0, 1, MPI_INT, win));
  MPI_Win_fence(0, win);
  show(MPI_Put(x, 2, MPI_INT, 1, 1, 2, MPI_INT, win));
  MPI_Win_free(&win);
  MPI_Win_create(x, sizeof x, 256, MPI_INFO_NULL, WORLD, &win);
  MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
  MPI_Win_fence(0, win);
  show(MPI_Put(x, 1, MPI_INT, 1, (MPI_Aint)1 << 56, 1, MPI_INT, win)); /* in bytes, that wraps to 0 */
  MPI_Win_free(&win);
  MPI_Issend(x, 1, MPI_INT, 1 - rank, 0, WORLD, &r);
  MPI_Cancel(&r);
  MPI_Wait(&r, &s);
  MPI_Test_cancelled(&s, &flag);
  MPI_Barrier(WORLD);
  if (rank == 0) printf("cancelled %d, barriers %d\n", flag, barriers);
}

int main(int argc, char **argv) {
  int x = 0;
  CASE("early") MPI_Barrier(WORLD);
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  CASE("returned") returned();
  CASE("signals") signals();
  CASE("disagree") MPI_Allreduce(MPI_IN_PLACE, (int[2]){0}, 1 + rank, MPI_INT, MPI_SUM, WORLD);
  if (rank == 1) {
    CASE("abort") printf("last words"), MPI_Abort(WORLD, 7);
    CASE("fatal") MPI_Send(&x, 1, MPI_INT, 5, 0, WORLD);
    CASE("unsupported") MPI_Open_port(MPI_INFO_NULL, NULL);
    CASE("crash") *(volatile int *)(long)x = 1;
    CASE("leftover") MPI_Send(&x, 1, MPI_INT, 0, 3, WORLD);
  }
  MPI_Finalize();
  CASE("late") MPI_Barrier(WORLD);
}
