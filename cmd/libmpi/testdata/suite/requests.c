#include "suite.h"

static void check_empty(MPI_Status *s) {
  int n, cancelled;
  MPI_Get_count(s, MPI_INT, &n);
  MPI_Test_cancelled(s, &cancelled);
  CHECK(s->MPI_SOURCE == MPI_ANY_SOURCE && s->MPI_TAG == MPI_ANY_TAG && n == 0 && !cancelled);
}

static void idle(void) {
  MPI_Request r[2] = {MPI_REQUEST_NULL};
  MPI_Status s[2];
  int x, index, flag, indexes[2];
  MPI_Recv_init(&x, 1, MPI_INT, 0, 0, WORLD, r + 1);
  MPI_Waitall(2, r, s);
  check_empty(s);
  check_empty(s + 1);
  MPI_Waitany(2, r, &index, s);
  EQUAL(index, MPI_UNDEFINED);
  MPI_Testany(2, r, &index, &flag, s);
  CHECK(flag && index == MPI_UNDEFINED);
  MPI_Testsome(2, r, &index, indexes, s);
  EQUAL(index, MPI_UNDEFINED);
  MPI_Waitsome(0, NULL, &index, indexes, s);
  EQUAL(index, MPI_UNDEFINED);
  MPI_Test(r + 1, &flag, s);
  CHECK(flag && r[1] != MPI_REQUEST_NULL);
  CHECK(MPI_Request_fromint(MPI_Request_toint(r[1])) == r[1]);

  MPI_Start(r + 1);
  MPI_Testany(2, r, &index, &flag, s);
  CHECK(!flag && index == MPI_UNDEFINED);
  MPI_Testsome(2, r, &index, indexes, s);
  EQUAL(index, 0);
  MPI_Cancel(r + 1);
  MPI_Wait(r + 1, s);
  MPI_Test_cancelled(s, &flag);
  CHECK(flag);
  MPI_Request_free(r + 1);
  CHECK(r[1] == MPI_REQUEST_NULL);
  MPI_Barrier(WORLD);
}

static void families(void) {
  MPI_Request r[3];
  MPI_Status s[3];
  int in[3], index, flag, n, indexes[3];
  for (int i = 0; i < 3; i++) MPI_Irecv(in + i, 1, MPI_INT, 0, i, MPI_COMM_SELF, r + i);
  MPI_Send(&rank, 1, MPI_INT, 0, 1, MPI_COMM_SELF);
  do MPI_Request_get_status(r[1], &flag, s);
  while (!flag);
  EQUAL(s->MPI_TAG, 1);
  MPI_Testall(3, r, &flag, s);
  CHECK(!flag && r[1] != MPI_REQUEST_NULL);
  MPI_Waitany(3, r, &index, s);
  CHECK(index == 1 && s->MPI_TAG == 1 && r[1] == MPI_REQUEST_NULL);
  MPI_Send(&rank, 1, MPI_INT, 0, 2, MPI_COMM_SELF);
  MPI_Waitsome(3, r, &n, indexes, s);
  CHECK(n == 1 && indexes[0] == 2 && s->MPI_TAG == 2);
  MPI_Issend(&rank, 1, MPI_INT, 0, 0, MPI_COMM_SELF, r + 2);
  do MPI_Testall(3, r, &flag, MPI_STATUSES_IGNORE);
  while (!flag);
  CHECK(in[0] == rank && r[0] == MPI_REQUEST_NULL);
}

// outliving uses requests after their communicator, their datatype, or they themselves have been freed.
static void outliving(void) {
  static int out[50000], in[100000];
  MPI_Comm comm;
  MPI_Datatype every_other;
  MPI_Request r[2];
  MPI_Comm_dup(WORLD, &comm);
  MPI_Type_vector(LENGTH(out), 1, 2, MPI_INT, &every_other);
  MPI_Type_commit(&every_other);
  MPI_Send_init(out, LENGTH(out), MPI_INT, right, 0, comm, r);
  MPI_Recv_init(in, 1, every_other, left, 0, comm, r + 1);
  MPI_Type_free(&every_other);
  MPI_Comm_free(&comm);
  for (int round = 1; round <= 3; round++) {
    out[7] = rank + round;
    MPI_Startall(2, r);
    if (round == 3) MPI_Request_free(r);
    MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
    EQUAL(in[14], left + round);
  }
  MPI_Request_free(r + 1);
}

void requests(void) {
  idle();
  families();
  outliving();
}
