#pragma once
#include "data.h"

enum { DATA_TAG, ANSWER_TAG, LONGEST_BURST = 64 };

static inline void round_trip(void (*send)(long v), void (*receive)(long v)) {
  if (self == 0) {
    send(2 * step);
    receive(2 * step + 1);
  } else {
    receive(2 * step);
    send(2 * step + 1);
  }
}

static void send_plain(long v) {
  stamp(out, n, v);
  MPI_Send(out, n, MPI_DOUBLE, 1 - self, DATA_TAG, WORLD);
}

static void receive_plain(long v) {
  MPI_Recv(in, n, MPI_DOUBLE, 1 - self, DATA_TAG, WORLD, MPI_STATUS_IGNORE);
  check(in, n, v);
}

static void ping_pong_step(void) { round_trip(send_plain, receive_plain); }
static Work ping_pong(void) { return with_buffers((Work){ping_pong_step, 2}); }

static Blocks strided;
static MPI_Datatype strided_type;

static void send_strided(long v) {
  stamp_blocks(strided, out, v);
  MPI_Send(out, 1, strided_type, 1 - self, DATA_TAG, WORLD);
}

static void receive_strided(long v) {
  MPI_Recv(in, 1, strided_type, 1 - self, DATA_TAG, WORLD, MPI_STATUS_IGNORE);
  check_blocks(strided, in, v);
}

static void strided_step(void) { round_trip(send_strided, receive_strided); }
static void strided_close(void) { MPI_Type_free(&strided_type); }

static Work strided_ping_pong(int length, int stride) {
  strided = (Blocks){0, n / length, length, stride};
  strided_type = type_of(strided);
  out = buffer(strided.count * stride);
  in = buffer(strided.count * stride);
  return (Work){strided_step, 2, .close = strided_close};
}

static Work column(void) { return strided_ping_pong(1, 16); }
static Work face(void) { return strided_ping_pong(32, 128); }

// C has no objects, so this is what a program does without them: it packs the fields itself, and the
// receiver probes for the length.
static const char object_name[] = "temperature";

static void send_object(long v) {
  long head[] = {v, sizeof object_name, n};
  int room = sizeof head + sizeof object_name + n * sizeof(double), at = 0;
  void *packed = malloc(room);
  stamp(out, n, v);
  MPI_Pack(head, 3, MPI_LONG, packed, room, &at, WORLD);
  MPI_Pack(object_name, sizeof object_name, MPI_CHAR, packed, room, &at, WORLD);
  MPI_Pack(out, n, MPI_DOUBLE, packed, room, &at, WORLD);
  MPI_Send(packed, at, MPI_PACKED, 1 - self, DATA_TAG, WORLD);
  free(packed);
}

static void receive_object(long v) {
  MPI_Status status;
  long head[3];
  int room, at = 0;
  MPI_Probe(1 - self, DATA_TAG, WORLD, &status);
  MPI_Get_count(&status, MPI_PACKED, &room);
  void *packed = malloc(room);
  MPI_Recv(packed, room, MPI_PACKED, 1 - self, DATA_TAG, WORLD, MPI_STATUS_IGNORE);
  MPI_Unpack(packed, room, &at, head, 3, MPI_LONG, WORLD);
  char *name = malloc(head[1]);
  double *values = malloc(head[2] * sizeof(double));
  MPI_Unpack(packed, room, &at, name, head[1], MPI_CHAR, WORLD);
  MPI_Unpack(packed, room, &at, values, head[2], MPI_DOUBLE, WORLD);
  expect(head[0] == v && !strcmp(name, object_name) && head[2] == n);
  check(values, n, v);
  free(values);
  free(name);
  free(packed);
}

static void object_step(void) { round_trip(send_object, receive_object); }
static Work object(void) { return with_buffers((Work){object_step, 2}); }

static MPI_Request requests[2 * LONGEST_BURST];

static Parts burst(void) { return cut(least(most((2 << 20) / sizeof(double) / n, 2), LONGEST_BURST), whole); }

static void start_sends(MPI_Request *r, const Parts *p) {
  for (int i = 0; i < p->count; i++) {
    stamp(part(p, i), n, step + i);
    MPI_Isend(part(p, i), n, MPI_DOUBLE, 1 - self, DATA_TAG, WORLD, r + i);
  }
}

static void start_receives(MPI_Request *r, const Parts *p) {
  for (int i = 0; i < p->count; i++) MPI_Irecv(part(p, i), n, MPI_DOUBLE, 1 - self, DATA_TAG, WORLD, r + i);
}

static void answer(void) {
  if (self == 1) MPI_Send(NULL, 0, MPI_DOUBLE, 0, ANSWER_TAG, WORLD);
  else MPI_Recv(NULL, 0, MPI_DOUBLE, 1, ANSWER_TAG, WORLD, MPI_STATUS_IGNORE);
}

static void stream_step(void) {
  if (self == 0) start_sends(requests, &in_parts);
  else start_receives(requests, &in_parts);
  MPI_Waitall(in_parts.count, requests, MPI_STATUSES_IGNORE);
  if (self == 1) check_parts(&in_parts, step);
  answer();
}

static Work stream(void) {
  in_parts = burst();
  return (Work){stream_step, in_parts.count};
}

static void both_ways_step(void) {
  start_receives(requests, &in_parts);
  start_sends(requests + in_parts.count, &out_parts);
  MPI_Waitall(2 * in_parts.count, requests, MPI_STATUSES_IGNORE);
  check_parts(&in_parts, step);
}

static Work stream_both_ways(void) {
  out_parts = burst();
  in_parts = burst();
  return (Work){both_ways_step, 2 * in_parts.count};
}

static void overlap_step(void) {
  static volatile uint64_t state = 1;
  if (self == 1) {
    receive_plain(step);
  } else {
    stamp(out, n, step);
    MPI_Isend(out, n, MPI_DOUBLE, 1, DATA_TAG, WORLD, requests);
    uint64_t x = state;
    for (int i = 0; i < n; i++) {
      x ^= x << 13;
      x ^= x >> 7;
      x ^= x << 17;
    }
    state = x;
    MPI_Wait(requests, MPI_STATUS_IGNORE);
  }
  answer();
}

static Work overlap(void) { return with_buffers((Work){overlap_step}); }
