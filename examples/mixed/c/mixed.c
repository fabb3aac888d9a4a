// The C half of the example. ../main.go makes the same calls.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  MPI_Comm ring, half;
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_dup(MPI_COMM_WORLD, &ring);
  MPI_Comm_rank(ring, &rank);
  MPI_Comm_size(ring, &size);

  int square = rank * rank;
  MPI_Sendrecv_replace(&square, 1, MPI_INT, (rank + 1) % size, 0, (rank + size - 1) % size, 0, ring, MPI_STATUS_IGNORE);
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
  double own = square, sum, total;
  MPI_Allreduce(&own, &sum, 1, MPI_DOUBLE, MPI_SUM, half);
  MPI_Allreduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  printf("rank %d, in C, got %d; its half has %g of %g\n", rank, square, sum, total);

  MPI_Comm_free(&half);
  MPI_Comm_free(&ring);
  MPI_Finalize();
}
