/* Calls through a table, and tail calls that a RISC-V linker shortens only where the padding does not lie between. */
#include <stdio.h>

int restock(int), reprice(int), weigh(int), handle(int, int);
int takings;
int (*const steps[])(int) = {restock, reprice, weigh};

int ring_up(int count) { takings += count; return count > 99 ? reprice(count) : restock(count); }

int main(int count, char **words) {
    for (int order = 0; order < 7; order++) printf("%s: %d\n", words[0] ? "order" : "none", handle(order, count + 1));
    printf("%d %d\n", steps[count](4), ring_up(count));
    return 0;
}
