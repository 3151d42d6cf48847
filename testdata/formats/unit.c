/* Two halves of one program. REVERSED exchanges them, and MULTIPLIER changes `checksum` alone. */
#ifndef MULTIPLIER
#define MULTIPLIER 1103
#endif

void emit(const char *text, long value);

#ifndef REVERSED
#include "queue.h"
#include "sums.h"
#else
#include "sums.h"
#include "queue.h"
#endif
