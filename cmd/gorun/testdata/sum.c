/* A program for MPICH, which gorun must start as Hydra would. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, sum;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (argc > 1 && rank == 1)
    MPI_Abort(MPI_COMM_WORLD, 7);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  printf("%d: %d\n", rank, sum);
  return MPI_Finalize();
}
