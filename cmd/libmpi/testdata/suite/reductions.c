#include <complex.h>
#include <stdbool.h>

#include "suite.h"

// ARITHMETIC prints what each of the first n operations makes of a type, on one rank, as that takes no waiting.
#define ARITHMETIC(T, type, n)                                \
  do {                                                        \
    SAY(#type ":");                                           \
    for (int i = 0; i < n; i++) {                             \
      T a[] = {6, 0, (T)-3}, b[] = {3, 5, 2};                 \
      MPI_Reduce_local(a, b, 3, type, ops[i]);                \
      for (int j = 0; j < 3; j++) SAY(" %Lg", (long double)b[j]); \
    }                                                         \
    SAY("\n");                                                \
  } while (0)

#define LOCATIONS(T, type)                                                        \
  do {                                                                            \
    struct {                                                                      \
      T value;                                                                    \
      int index;                                                                  \
    } own[2] = {{rank, rank}, {7, size - rank}}, got[2];                          \
    MPI_Allreduce(own, got, 2, type, MPI_MAXLOC, WORLD);                          \
    CHECK(got[0].value == size - 1 && got[0].index == size - 1 && got[1].index == 1); \
    own[0].value = -1;                                                            \
    MPI_Reduce_local(own, got, 2, type, MPI_MINLOC);                              \
    CHECK(got[0].value == -1 && got[0].index == rank && got[1].value == 7 && got[1].index == 1); \
  } while (0)

// compose combines maps x -> a x + b, which is associative but does not commute.
static void compose(void *first, void *second, MPI_Count *n, MPI_Datatype *type) {
  unsigned *f = first, *g = second;
  for (int i = 0; i < 2 * *n; i += 2) {
    g[i + 1] += g[i] * f[i + 1];
    g[i] *= f[i];
  }
}

static void ordered(int n) {
  static unsigned own[40000][2], got[40000][2];
  MPI_Datatype map;
  MPI_Op op;
  int commutes;
  MPI_Type_contiguous(2, MPI_UNSIGNED, &map);
  MPI_Type_commit(&map);
  MPI_Op_create_c(compose, 0, &op);
  MPI_Op_commutative(op, &commutes);
  CHECK(!commutes);
  for (int i = 0; i < n; i++) own[i][0] = 10, own[i][1] = rank + 1;
  MPI_Allreduce(own, got, n, map, op, WORLD);
  SAY("in order: %u", got[n - 1][1]);
  MPI_Reduce(own, got, n, map, op, 0, WORLD);
  SAY(" %u\n", got[n / 2][1]);
  MPI_Op_free(&op);
  MPI_Type_free(&map);
}

void reductions(void) {
  MPI_Op ops[] = {MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_LAND, MPI_LOR, MPI_LXOR};
  ARITHMETIC(signed char, MPI_SIGNED_CHAR, 10);
  ARITHMETIC(unsigned char, MPI_UINT8_T, 10);
  ARITHMETIC(short, MPI_SHORT, 10);
  ARITHMETIC(unsigned short, MPI_UNSIGNED_SHORT, 10);
  ARITHMETIC(int, MPI_INT, 10);
  ARITHMETIC(unsigned, MPI_UNSIGNED, 10);
  ARITHMETIC(long, MPI_LONG, 10);
  ARITHMETIC(unsigned long, MPI_UINT64_T, 10);
  ARITHMETIC(float, MPI_FLOAT, 4);
  ARITHMETIC(double, MPI_DOUBLE, 4);
  ARITHMETIC(long double, MPI_LONG_DOUBLE, 4);
  ARITHMETIC(float complex, MPI_C_FLOAT_COMPLEX, 2);
  ARITHMETIC(double complex, MPI_C_DOUBLE_COMPLEX, 2);
  LOCATIONS(float, MPI_FLOAT_INT);
  LOCATIONS(double, MPI_DOUBLE_INT);
  LOCATIONS(long, MPI_LONG_INT);
  LOCATIONS(int, MPI_2INT);
  LOCATIONS(short, MPI_SHORT_INT);
  LOCATIONS(long double, MPI_LONG_DOUBLE_INT);

  long double fine = rank ? 0x1p-62L : 1;
  MPI_Allreduce(MPI_IN_PLACE, &fine, 1, MPI_LONG_DOUBLE, MPI_SUM, WORLD);
  CHECK(fine == 1 + (size - 1) * 0x1p-62L);
  long double complex z = 1 + I;
  MPI_Allreduce(MPI_IN_PLACE, &z, 1, MPI_C_LONG_DOUBLE_COMPLEX, MPI_PROD, WORLD);
  bool odd = true;
  MPI_Allreduce(MPI_IN_PLACE, &odd, 1, MPI_C_BOOL, MPI_LXOR, WORLD);
  SAY("product %Lg%+Lgi, odd %d\n", creall(z), cimagl(z), odd);
  ordered(1);
  ordered(40000);
}
