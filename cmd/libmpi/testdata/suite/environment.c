#include "suite.h"

static int handled;
static MPI_Comm handled_on;

static void handler(MPI_Comm *comm, int *code, ...) {
  handled = class_of(*code);
  handled_on = *comm;
}

static void errors(void) {
  int x = 0, class, code, length;
  char text[MPI_MAX_ERROR_STRING];
  FAILS(MPI_Send(&x, 1, MPI_INT, size, 0, WORLD), MPI_ERR_RANK);
  FAILS(MPI_Send(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD), MPI_ERR_RANK);
  FAILS(MPI_Send(&x, 1, MPI_INT, 0, MPI_ANY_TAG, WORLD), MPI_ERR_TAG);
  FAILS(MPI_Send(&x, -1, MPI_INT, 0, 0, WORLD), MPI_ERR_COUNT);
  FAILS(MPI_Send(&x, 1, MPI_DATATYPE_NULL, 0, 0, WORLD), MPI_ERR_TYPE);
  FAILS(MPI_Send(NULL, 1, MPI_INT, 0, 0, WORLD), MPI_ERR_BUFFER);
  FAILS(MPI_Send(&x, 1, MPI_INT, 0, 0, MPI_COMM_NULL), MPI_ERR_COMM);
  FAILS(MPI_Bcast(&x, 1, MPI_INT, -1, WORLD), MPI_ERR_ROOT);
  FAILS(MPI_Allreduce(&x, &class, 1, MPI_INT, MPI_OP_NULL, WORLD), MPI_ERR_OP);
  FAILS(MPI_Allreduce(&x, &class, 1, MPI_FLOAT, MPI_BAND, WORLD), MPI_ERR_OP);
  FAILS(MPI_Allreduce(&x, &x, 1, MPI_INT, MPI_SUM, WORLD), MPI_ERR_BUFFER);
  FAILS(MPI_Comm_rank(WORLD, NULL), MPI_ERR_ARG);
  FAILS(MPI_Group_size(MPI_GROUP_NULL, &x), MPI_ERR_GROUP);
  FAILS(MPI_Cartdim_get(WORLD, &x), MPI_ERR_TOPOLOGY);

  MPI_Errhandler own, got;
  MPI_Comm comm, child;
  MPI_Comm_dup(WORLD, &comm);
  MPI_Comm_create_errhandler(handler, &own);
  MPI_Comm_set_errhandler(comm, own);
  MPI_Comm_get_errhandler(comm, &got);
  CHECK(got == own);
  MPI_Errhandler_free(&own);
  MPI_Errhandler_free(&got);
  CHECK(own == MPI_ERRHANDLER_NULL);
  MPI_Comm_dup(comm, &child);
  MPI_Comm_free(&comm);
  MPI_Recv(&x, 1, MPI_INT, 0, -7, child, MPI_STATUS_IGNORE);
  EQUAL(handled, MPI_ERR_TAG);
  CHECK(handled_on == child);

  MPI_Add_error_class(&class);
  MPI_Add_error_code(class, &code);
  MPI_Error_string(code, text, &length);
  EQUAL(length, 0);
  MPI_Add_error_string(code, "out of tea");
  MPI_Error_string(code, text, &length);
  SAY("own error: %s (%d)\n", text, length);
  EQUAL(MPI_Comm_call_errhandler(child, code), MPI_SUCCESS);
  EQUAL(handled, class);
  int *last, flag;
  MPI_Comm_get_attr(WORLD, MPI_LASTUSEDCODE, &last, &flag);
  CHECK(flag && *last >= class && class > MPI_ERR_LASTCODE);
  MPI_Remove_error_string(code);
  MPI_Remove_error_code(code);
  MPI_Remove_error_class(class);
  MPI_Comm_free(&child);
  for (class = MPI_SUCCESS; class <= MPI_ERR_ERRHANDLER; class++) {
    MPI_Error_string(class, text, &length);
    CHECK(length > 0 && length == (int)strlen(text));
  }
}

static void info(void) {
  MPI_Info a, b;
  char text[MPI_MAX_INFO_KEY];
  int n, flag;
  MPI_Info_create(&a);
  MPI_Info_set(a, "one", "1");
  MPI_Info_set(a, "two", "deux");
  MPI_Info_set(a, "one", "uno");
  MPI_Info_dup(a, &b);
  MPI_Info_delete(a, "one");
  FAILS(MPI_Info_delete(a, "one"), MPI_ERR_INFO_NOKEY);
  FAILS(MPI_Info_set(a, "", "x"), MPI_ERR_INFO_KEY);
  MPI_Info_get_nkeys(b, &n);
  MPI_Info_get_nthkey(b, 1, text);
  SAY("info: %d keys, the second %s\n", n, text);
  n = 3;
  MPI_Info_get_string(b, "two", &n, text, &flag);
  SAY("info: %s, needing %d\n", text, n);
  MPI_Info_get_valuelen(b, "one", &n, &flag);
  EQUAL(n, 3);
  MPI_Info_get(a, "one", 10, text, &flag);
  EQUAL(flag, 0);
  MPI_Info_free(&a);
  MPI_Info_free(&b);
  CHECK(a == MPI_INFO_NULL);
}

static int copy_plus_one(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag) {
  *(char **)out = (char *)in + 1;
  *flag = 1;
  return *(int *)state;
}

static int say_deleted(MPI_Comm comm, int key, void *value, void *state) {
  SAY("deleting attribute %ld\n", (long)value);
  return MPI_SUCCESS;
}

static void attributes(void) {
  MPI_Comm a, b;
  int keys[3], outcome = MPI_SUCCESS, flag, *bound;
  void *value;
  MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &bound, &flag);
  CHECK(flag && *bound >= 32767);
  FAILS(MPI_Comm_set_attr(WORLD, MPI_TAG_UB, &flag), MPI_ERR_KEYVAL);
  MPI_Comm_create_keyval(copy_plus_one, say_deleted, keys, &outcome);
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, keys + 1, NULL);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, keys + 2, NULL);
  MPI_Comm_dup(WORLD, &a);
  MPI_Comm_set_attr(a, keys[0], (void *)5);
  for (long i = 0; i < 3; i++) MPI_Comm_set_attr(a, keys[i], (void *)(10 * i + 10));
  MPI_Comm_dup(a, &b);
  for (int i = 0; i < 3; i++) {
    MPI_Comm_get_attr(b, keys[i], &value, &flag);
    SAY("copied attribute %d: %ld\n", i, flag ? (long)value : -1);
    MPI_Comm_free_keyval(keys + i);
    EQUAL(keys[i], MPI_KEYVAL_INVALID);
  }
  MPI_Comm_free(&b);
  outcome = MPI_ERR_OTHER;
  MPI_Comm_set_errhandler(a, MPI_ERRORS_RETURN);
  CHECK(MPI_Comm_dup(a, &b) != MPI_SUCCESS);
  MPI_Comm_free(&a);

  MPI_Datatype t, u;
  MPI_Type_create_keyval(MPI_TYPE_DUP_FN, MPI_TYPE_NULL_DELETE_FN, keys, NULL);
  MPI_Type_dup(MPI_INT, &t);
  MPI_Type_set_attr(t, keys[0], &outcome);
  MPI_Type_dup(t, &u);
  MPI_Type_get_attr(u, keys[0], &value, &flag);
  CHECK(flag && value == &outcome);
  FAILS(MPI_Comm_set_attr(WORLD, keys[0], NULL), MPI_ERR_KEYVAL);
  MPI_Type_free(&t);
  MPI_Type_free(&u);
  MPI_Type_free_keyval(keys);
}

void environment(void) {
  int a, b;
  char name[MPI_MAX_PROCESSOR_NAME];
  MPI_Get_version(&a, &b);
  SAY("MPI %d.%d\n", a, b);
  MPI_Abi_get_version(&a, &b);
  SAY("ABI %d.%d\n", a, b);
  MPI_Get_processor_name(name, &a);
  EQUAL(a, strlen(name));
  double before = MPI_Wtime();
  CHECK(MPI_Wtick() > 0 && MPI_Wtime() >= before);
  for (MPI_Aint bytes = 1; bytes <= 1 << 20; bytes <<= 10) {
    char *memory;
    MPI_Alloc_mem(bytes, MPI_INFO_NULL, &memory);
    memset(memory, 1, bytes);
    MPI_Free_mem(memory);
  }
  SAY("as integers: %d %d %d\n", MPI_Comm_toint(WORLD), MPI_Type_toint(MPI_INT), MPI_Op_toint(MPI_SUM));
  errors();
  info();
  attributes();
}
