/* Variables that gcc reaches from a section anchor, a jump table, strings and a table of functions.
   With -DEXCHANGED, `red` and `blue` change places along with their uses, so the instructions stay the same. */
#include <stdio.h>

static int calls = 1;
#ifdef EXCHANGED
static int blue = 20, red = 3;
#define FIRST blue
#define SECOND red
#else
static int red = 3, blue = 20;
#define FIRST red
#define SECOND blue
#endif
static int total = 5;

int restock(int count) { total += calls++; return FIRST += count; }
int reprice(int count) { total -= calls++; return SECOND *= count; }

static const short weights[] = {11, 23, 47, 95, 191, 383};
int weigh(int item) { return weights[item % 6] + total; }

int handle(int order, int count) {
    switch (order) {
    case 0: return restock(count) + 1;
    case 1: return reprice(count) * 3;
    case 2: return weigh(count) - 7;
    case 3: return printf("an order of %d\n", count);
    case 4: return puts("a return") + count;
    case 5: return count << 5;
    case 6: return weigh(count + 2) ^ 9;
    default: return -1;
    }
}
