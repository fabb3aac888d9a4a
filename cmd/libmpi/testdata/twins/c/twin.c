// The calls of ../main.go.
#include <mpi.h>
#include <stdio.h>

int main(void) {
  MPI_Group all;
  MPI_Comm created, c;
  MPI_Request r;
  int rank, ones[] = {1, 1, 1}, places[] = {0, 1, 2};
  MPI_Init(NULL, NULL);
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Comm_create(MPI_COMM_WORLD, all, &created);
  MPI_Cart_create(created, 1, (int[]){3}, ones, 0, &c);
  MPI_Comm_rank(c, &rank);
  long n = rank + 1, own[] = {n, n, n}, got[18] = {n};
  MPI_Ibarrier(c, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Ibcast(got, 1, MPI_LONG, 2, c, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Bcast(got, 1, MPI_LONG, 0, c);
  MPI_Reduce(own, got + 1, 1, MPI_LONG, MPI_SUM, 1, c);
  MPI_Iscan(own, got + 2, 1, MPI_LONG, MPI_SUM, c, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Scatter(own, 1, MPI_LONG, got + 3, 1, MPI_LONG, 0, c);
  MPI_Reduce_scatter_block(own, got + 4, 1, MPI_LONG, MPI_PROD, c);
  MPI_Iallreduce(own, got + 5, 1, MPI_LONG, MPI_MAX, c, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Allgather(own, 1, MPI_LONG, got + 6, 1, MPI_LONG, c);
  MPI_Ialltoall(own, 1, MPI_LONG, got + 9, 1, MPI_LONG, c, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Gatherv(own, 1, MPI_LONG, got + 12, ones, places, MPI_LONG, 1, c);
  MPI_Alltoallv(own, ones, places, MPI_LONG, got + 15, ones, places, MPI_LONG, c);
  for (int i = 0; i < 18 && rank == 1; i++) printf("%s%ld%s", i ? " " : "[", got[i], i == 17 ? "]\n" : "");
  MPI_Barrier(c);
  MPI_Finalize();
}
