#include "suite.h"

struct part {
  int cells[8], counter, owner, flags[2];
  long double wide;
  struct {
    short value;
    int index;
  } best[2];
};

#define AT(field) (MPI_Aint)(__builtin_offsetof(struct part, field) / sizeof(int))

static void fenced(MPI_Win win, struct part *own) {
  int out[4] = {rank, rank + 1, rank + 2, rank + 3}, in[8] = {0};
  MPI_Datatype spaced;
  MPI_Type_vector(4, 1, 2, MPI_INT, &spaced);
  MPI_Type_commit(&spaced);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Put(out, 4, MPI_INT, right, 1, 1, spaced, win);
  MPI_Put(out, 4, MPI_INT, MPI_PROC_NULL, 0, 4, MPI_INT, win);
  MPI_Put(NULL, 0, MPI_INT, right, 0, 0, MPI_INT, win);
  MPI_Win_fence(0, win);
  CHECK(own->cells[7] == left + 3 && own->cells[6] == 0);
  MPI_Get(in, 1, spaced, right, 0, 4, MPI_INT, win);
  MPI_Win_fence(0, win);
  CHECK(in[2] == rank && in[6] == rank + 1 && in[3] == 0);

  long double half = 0.5;
  __typeof__(own->best) offer = {{rank, rank}, {5, size - rank}};
  MPI_Accumulate(out, 4, MPI_INT, 0, 0, 1, spaced, MPI_SUM, win);
  MPI_Accumulate(out, 2, MPI_INT, 0, AT(flags), 2, MPI_INT, MPI_LXOR, win);
  MPI_Accumulate(&half, 1, MPI_LONG_DOUBLE, 0, AT(wide), 1, MPI_LONG_DOUBLE, MPI_SUM, win);
  MPI_Accumulate(offer, 2, MPI_SHORT_INT, 0, AT(best), 2, MPI_SHORT_INT, MPI_MAXLOC, win);
  MPI_Type_free(&spaced);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  SAY("accumulated: %d %d, %d %d, %Lg, %d@%d %d@%d\n", own->cells[0], own->cells[6], own->flags[0], own->flags[1], own->wide,
      own->best[0].value, own->best[0].index, own->best[1].value, own->best[1].index);
}

static void locked(MPI_Win win) {
  int one = 1, zero = 0, claim = rank + 1, seen[2], totals[2], in;
  MPI_Request r;
  MPI_Win_lock_all(0, win);
  MPI_Fetch_and_op(&one, seen, MPI_INT, 0, AT(counter), MPI_SUM, win);
  MPI_Compare_and_swap(&claim, &zero, seen + 1, MPI_INT, 0, AT(owner), win);
  MPI_Win_flush(0, win);
  seen[1] = seen[1] == 0;
  MPI_Allreduce(seen, totals, 2, MPI_INT, MPI_SUM, WORLD);
  CHECK(totals[0] == size * (size - 1) / 2 && totals[1] == 1);
  MPI_Rget_accumulate(NULL, 0, MPI_DATATYPE_NULL, &in, 1, MPI_INT, 0, AT(counter), 1, MPI_INT, MPI_NO_OP, win, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  EQUAL(in, size);
  MPI_Win_unlock_all(win);

  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
  MPI_Rget(&in, 1, MPI_INT, 1, AT(counter), 1, MPI_INT, win, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  in++;
  MPI_Put(&in, 1, MPI_INT, 1, AT(counter), 1, MPI_INT, win);
  MPI_Win_unlock(1, win);

  MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
  EQUAL(class_of(MPI_Win_unlock(1, win)), MPI_ERR_RMA_SYNC);
  EQUAL(class_of(MPI_Put(&in, 1, MPI_INT, size, 0, 1, MPI_INT, win)), MPI_ERR_RANK);
}

static void shared(void) {
  MPI_Comm host;
  MPI_Win win;
  MPI_Aint bytes;
  int local, ranks, unit, *own, *first;
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_rank(host, &local);
  MPI_Comm_size(host, &ranks);
  MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, host, &own, &win);
  MPI_Win_shared_query(win, MPI_PROC_NULL, &bytes, &unit, &first);
  CHECK(bytes == sizeof(int) && unit == sizeof(int) && first + local == own);
  *own = local + 1;
  MPI_Win_fence(0, win);
  EQUAL(first[ranks - 1], ranks);
  MPI_Win_free(&win);
  MPI_Comm_free(&host);
}

void windows(void) {
  for (int allocated = 0; allocated < 2; allocated++) {
    struct part mine, *own = &mine;
    MPI_Win win;
    MPI_Aint *bytes;
    void *base;
    int flag, *flavor;
    if (allocated) MPI_Win_allocate(sizeof mine, sizeof(int), MPI_INFO_NULL, WORLD, &own, &win);
    else MPI_Win_create(own, sizeof mine, sizeof(int), MPI_INFO_NULL, WORLD, &win);
    memset(own, 0, sizeof mine);
    MPI_Win_get_attr(win, MPI_WIN_BASE, &base, &flag);
    MPI_Win_get_attr(win, MPI_WIN_SIZE, &bytes, &flag);
    MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, &flavor, &flag);
    CHECK(base == own);
    SAY("window of %ld bytes, flavor %d\n", *bytes, *flavor);
    fenced(win, own);
    locked(win);
    MPI_Win_free(&win);
    // Nothing but MPI_Win_free has waited for the others' last updates.
    if (!allocated && rank == 1) EQUAL(mine.counter, size);
  }
  shared();
}
