#include <stddef.h>

#include "suite.h"

// describe prints a type's bounds, how it was made, and which bytes two items of it select. It frees the type.
static void describe(const char *name, MPI_Datatype t) {
  unsigned char memory[1024], packed[1024], back[1024] = {0};
  MPI_Aint lb, extent, first, span, addresses[8];
  MPI_Count counts[16], ni, na, nc, nt;
  MPI_Datatype types[8];
  int bytes, position = 0, ints[32], combiner;
  MPI_Type_commit(&t);
  MPI_Type_size(t, &bytes);
  MPI_Type_get_extent(t, &lb, &extent);
  MPI_Type_get_true_extent(t, &first, &span);
  MPI_Type_get_envelope_c(t, &ni, &na, &nc, &nt, &combiner);
  MPI_Type_get_contents_c(t, ni, na, nc, nt, ints, addresses, counts, types);
  SAY("%s: size %d, bounds %ld+%ld, true %ld+%ld, combiner %d of", name, bytes, lb, extent, first, span, combiner);
  for (int i = 0; i < ni; i++) SAY(" %d", ints[i]);
  for (int i = 0; i < na; i++) SAY(" a%ld", addresses[i]);
  for (int i = 0; i < nc; i++) SAY(" c%ld", (long)counts[i]);
  for (int i = 0; i < nt; i++) {
    MPI_Type_get_envelope_c(types[i], &ni, &na, &nc, counts, &combiner);
    SAY(" t%d", combiner);
    if (combiner != MPI_COMBINER_NAMED) MPI_Type_free(types + i);
  }
  for (int i = 0; i < LENGTH(memory); i++) memory[i] = i % 251 + 1;
  MPI_Pack(memory + 251, 2, t, packed, sizeof packed, &position, WORLD);
  EQUAL(position, 2 * bytes);
  SAY("; runs at");
  for (int i = 0; i < position; i++)
    if (i == 0 || packed[i] != packed[i - 1] + 1) SAY(" %d", packed[i] - 1);
  SAY("\n");
  MPI_Sendrecv(packed, position, MPI_PACKED, 0, 0, back + 251, 2, t, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
  int written = 0;
  for (int i = 0; i < LENGTH(back); i++) written += back[i] == memory[i];
  EQUAL(written, position);
  MPI_Type_free(&t);
}

#define MAKE(constructor, ...)                  \
  do {                                          \
    MPI_Datatype made;                          \
    MPI_Type_##constructor(__VA_ARGS__, &made); \
    describe(#constructor, made);               \
  } while (0)
#define INTS (int[])
#define AINTS (MPI_Aint[])
#define COUNTS (MPI_Count[])

static void constructors(void) {
  MPI_Datatype spaced, backwards;
  MPI_Type_create_resized(MPI_SHORT, -2, 6, &spaced);
  MPI_Type_create_resized(MPI_INT, 0, -4, &backwards);
  MAKE(contiguous, 0, MPI_INT);
  MAKE(contiguous, 3, spaced);
  MAKE(contiguous, 2, MPI_SHORT_INT);
  MAKE(vector, 3, 2, 4, MPI_SHORT);
  MAKE(vector, 3, 1, -2, MPI_INT);
  MAKE(vector_c, 2, 2, 3, spaced);
  MAKE(create_hvector, 2, 1, -24, MPI_DOUBLE);
  MAKE(indexed, 3, INTS{2, 0, 1}, INTS{4, 99, -1}, MPI_INT);
  MAKE(create_hindexed_c, 2, COUNTS{1, 2}, COUNTS{20, 2}, spaced);
  MAKE(create_indexed_block, 3, 2, INTS{6, 0, 2}, MPI_SHORT);
  MAKE(create_hindexed_block, 2, 1, AINTS{8, 16}, MPI_FLOAT);
  MAKE(create_struct, 2, INTS{1, 3}, AINTS{0, 8}, (MPI_Datatype[]){MPI_DOUBLE, MPI_CHAR});
  MAKE(create_struct, 2, INTS{1, 1}, AINTS{0, 16}, (MPI_Datatype[]){MPI_LONG_DOUBLE, MPI_CHAR});
  MAKE(create_struct, 0, NULL, NULL, NULL);
  MAKE(create_subarray, 2, INTS{4, 5}, INTS{2, 3}, INTS{1, 2}, MPI_ORDER_C, MPI_SHORT);
  MAKE(create_subarray_c, 3, COUNTS{3, 2, 4}, COUNTS{2, 2, 1}, COUNTS{1, 0, 3}, MPI_ORDER_FORTRAN, MPI_INT);
  for (int r = 0; r < 4; r++)
    MAKE(create_darray, 4, r, 2, INTS{5, 7}, INTS{MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC},
         INTS{MPI_DISTRIBUTE_DFLT_DARG, 2}, INTS{2, 2}, r % 2 ? MPI_ORDER_C : MPI_ORDER_FORTRAN, MPI_SHORT);
  MAKE(dup, spaced);
  FAILS(MPI_Send(&rank, 1, spaced, 0, 0, MPI_COMM_SELF), MPI_ERR_TYPE);
  describe("resized", spaced);
  describe("negative extent", backwards);
}

static void predefined(void) {
  MPI_Datatype all[] = {MPI_CHAR, MPI_WCHAR, MPI_LONG_LONG_INT, MPI_UNSIGNED_LONG, MPI_AINT, MPI_C_BOOL, MPI_LONG_DOUBLE,
                        MPI_C_DOUBLE_COMPLEX, MPI_C_LONG_DOUBLE_COMPLEX, MPI_FLOAT_INT, MPI_DOUBLE_INT, MPI_LONG_INT, MPI_2INT,
                        MPI_SHORT_INT, MPI_LONG_DOUBLE_INT};
  for (int i = 0; i < LENGTH(all); i++) {
    char name[MPI_MAX_OBJECT_NAME];
    int n;
    MPI_Count lb, extent, bytes;
    MPI_Type_get_name(all[i], name, &n);
    MPI_Type_size_c(all[i], &bytes);
    MPI_Type_get_extent_c(all[i], &lb, &extent);
    SAY("%s: size %ld, extent %ld\n", name, (long)bytes, (long)extent);
  }
  FAILS(MPI_Type_free(all), MPI_ERR_TYPE);
}

static void partial(void) {
  struct item {
    int id;
    double x[2];
  } items[2] = {{1, {2, 3}}, {4, {5, 6}}}, got[2] = {{0}, {0, {0, -1}}};
  MPI_Aint places[4];
  MPI_Datatype item, prefix, kinds[] = {MPI_INT, MPI_DOUBLE, MPI_INT, MPI_DOUBLE};
  MPI_Status s;
  int count, elements;
  MPI_Type_create_struct(2, INTS{1, 2}, AINTS{offsetof(struct item, id), offsetof(struct item, x)}, kinds, &item);
  for (int i = 0; i < 2; i++) {
    MPI_Get_address(&items[i].id, places + 2 * i);
    places[2 * i + 1] = MPI_Aint_add(places[2 * i], offsetof(struct item, x));
  }
  MPI_Type_create_struct(4, INTS{1, 2, 1, 1}, places, kinds, &prefix);
  MPI_Type_commit(&item);
  MPI_Type_commit(&prefix);
  MPI_Sendrecv(MPI_BOTTOM, 1, prefix, right, 0, got, 2, item, left, 0, WORLD, &s);
  MPI_Get_count(&s, item, &count);
  MPI_Get_elements(&s, item, &elements);
  CHECK(count == MPI_UNDEFINED && elements == 5);
  CHECK(got[0].x[1] == 3 && got[1].id == 4 && got[1].x[0] == 5 && got[1].x[1] == -1);
  MPI_Status_set_elements(&s, MPI_DOUBLE, 5);
  MPI_Get_count(&s, item, &count);
  EQUAL(count, 2);
  MPI_Type_free(&item);
  MPI_Type_free(&prefix);
}

void datatypes(void) {
  MPI_Datatype huge;
  MPI_Count bytes;
  int narrow;
  constructors();
  predefined();
  partial();
  MPI_Type_vector_c(1L << 32, 1, 2, MPI_INT, &huge);
  MPI_Type_size_c(huge, &bytes);
  MPI_Type_size(huge, &narrow);
  CHECK(bytes == 1L << 34 && narrow == MPI_UNDEFINED);
  MPI_Type_free(&huge);
}
