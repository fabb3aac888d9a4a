// The suite checks what the standard demands, and rank 0 prints what it has seen, so that libraries can be
// compared. It needs at least three ranks.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define MAX_RANKS 8
#define LENGTH(array) (int)(sizeof(array) / sizeof *(array))

extern int rank, size, left, right;

void expect(long got, long want, const char *what, const char *file, int line);
int class_of(int code);

#define EQUAL(got, want) expect((long)(got), (long)(want), #got, __FILE__, __LINE__)
#define CHECK(condition) EQUAL(!!(condition), 1)
#define SAY(...) (rank == 0 ? printf(__VA_ARGS__) : 0)

// FAILS runs a call with MPI_ERRORS_RETURN, and wants an error of a class.
#define FAILS(call, class)                                                \
  do {                                                                    \
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);                    \
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);            \
    expect(class_of(call), class, #call, __FILE__, __LINE__);             \
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);                 \
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL);         \
  } while (0)

void environment(void), messages(void), requests(void), datatypes(void), collectives(void), reductions(void),
    communicators(void), windows(void), threads(void);
