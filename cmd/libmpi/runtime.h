// What the library's C and Go halves need of each other.
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

int weftCall(int number, intptr_t *arguments);

#pragma GCC visibility push(hidden)
int weft_call(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f);
void weft_reduce(int op, int datatype, char *dst, const char *a, const char *b, size_t count);
uintptr_t weft_allocate(size_t size, size_t alignment);
void weft_free(uintptr_t memory);
void weft_buffer_lines(void);
void weft_flush(void);
double weft_time(void);
double weft_tick(void);
#pragma GCC visibility pop
