#include "suite.h"

enum { LONG = 100000 };

static int count_of(MPI_Status *s, MPI_Datatype t) {
  int n;
  MPI_Get_count(s, t, &n);
  return n;
}

static void modes(int n) {
  static int out[LONG], in[4][LONG];
  static char pool[sizeof out + MPI_BSEND_OVERHEAD];
  MPI_Request r[4];
  MPI_Status s[4];
  void *detached;
  int bytes;
  for (int i = 0; i < n; i++) out[i] = rank * LONG + i;
  for (int i = 0; i < 4; i++) MPI_Irecv(in[i], LONG, MPI_INT, i % 2 ? left : MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, r + i);
  MPI_Buffer_attach(pool, sizeof pool);
  MPI_Barrier(WORLD);
  MPI_Send(out, n, MPI_INT, right, 0, WORLD);
  MPI_Ssend(out, n, MPI_INT, right, 1, WORLD);
  MPI_Rsend_c(out, n, MPI_INT, right, 2, WORLD);
  MPI_Bsend(out, n, MPI_INT, right, 3, WORLD);
  memset(out, 0, sizeof out);
  MPI_Waitall(4, r, s);
  MPI_Buffer_detach(&detached, &bytes);
  CHECK(detached == pool && bytes == sizeof pool);
  for (int i = 0; i < 4; i++) {
    CHECK(s[i].MPI_SOURCE == left && s[i].MPI_TAG == i && r[i] == MPI_REQUEST_NULL);
    EQUAL(count_of(s + i, MPI_INT), n);
    CHECK(n == 0 || in[i][n - 1] == left * LONG + n - 1);
  }
}

static void nobody(void) {
  int x = 7, flag;
  MPI_Status s;
  MPI_Message m;
  MPI_Sendrecv(&x, 1, MPI_INT, MPI_PROC_NULL, 0, &x, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &s);
  SAY("from MPI_PROC_NULL: %d %d %d, buffer %d\n", s.MPI_SOURCE, s.MPI_TAG, count_of(&s, MPI_INT), x);
  MPI_Iprobe(MPI_PROC_NULL, 3, WORLD, &flag, &s);
  CHECK(flag && s.MPI_SOURCE == MPI_PROC_NULL && s.MPI_TAG == MPI_ANY_TAG);
  MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &m, &s);
  CHECK(m == MPI_MESSAGE_NO_PROC);
  MPI_Mrecv(&x, 1, MPI_INT, &m, &s);
  CHECK(m == MPI_MESSAGE_NULL && s.MPI_SOURCE == MPI_PROC_NULL);
}

static void probes(void) {
  short out[3] = {1, 2, 3}, in[3];
  int flag;
  MPI_Status s = {.MPI_ERROR = 99};
  MPI_Message m;
  MPI_Request r[2];
  for (int i = 0; i < 2; i++) MPI_Isend(out, 3 - i, MPI_SHORT, right, 5, WORLD, r + i);
  MPI_Probe(MPI_ANY_SOURCE, 5, WORLD, &s);
  SAY("probed: %d shorts, %d ints, %d bytes\n", count_of(&s, MPI_SHORT), count_of(&s, MPI_INT), count_of(&s, MPI_BYTE));
  MPI_Improbe(left, 5, WORLD, &flag, &m, &s);
  CHECK(flag);
  MPI_Recv(in, 3, MPI_SHORT, left, 5, WORLD, &s);
  CHECK(count_of(&s, MPI_SHORT) == 2 && s.MPI_ERROR == 99);
  MPI_Mrecv(in, 3, MPI_SHORT, &m, &s);
  CHECK(count_of(&s, MPI_SHORT) == 3 && in[2] == 3);
  MPI_Iprobe(left, 5, WORLD, &flag, &s);
  CHECK(!flag);
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
}

static void truncation(void) {
  int out[2] = {1, 2}, in[3] = {0, -1, 0};
  MPI_Request r[2];
  MPI_Status s[2];
  for (int tag = 0; tag < 3; tag++) MPI_Send(out, tag < 2 ? 2 : 1, MPI_INT, right, tag, WORLD);
  FAILS(MPI_Recv(in, 1, MPI_INT, left, 0, WORLD, s), MPI_ERR_TRUNCATE);
  CHECK(in[1] == -1 && s->MPI_SOURCE == left);
  MPI_Irecv(in + 2, 1, MPI_INT, left, 2, WORLD, r);
  MPI_Irecv(in, 1, MPI_INT, left, 1, WORLD, r + 1);
  FAILS(MPI_Waitall(2, r, s), MPI_ERR_IN_STATUS);
  EQUAL(s[0].MPI_ERROR, MPI_SUCCESS);
  EQUAL(class_of(s[1].MPI_ERROR), MPI_ERR_TRUNCATE);
  FAILS(MPI_Bsend(out, 2, MPI_INT, right, 0, WORLD), MPI_ERR_BUFFER);
}

void messages(void) {
  modes(0);
  modes(1);
  modes(LONG);
  nobody();
  probes();
  truncation();
  int x = rank;
  MPI_Request r;
  MPI_Sendrecv_replace(&x, 1, MPI_INT, right, 8, left, 8, WORLD, MPI_STATUS_IGNORE);
  EQUAL(x, left);
  MPI_Isendrecv_replace(&x, 1, MPI_INT, left, 9, right, 9, WORLD, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  EQUAL(x, rank);
}
