/* Runs each pair of generated functions on many inputs, and prints the numbers of those that differ. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { INPUTS = 200, R14 = 14, R15 = 15 };

struct machine {
    uint64_t registers[32];
    uint64_t memory[9];
};

extern void (*const first[])(void), (*const second[])(void);
void run(void (*function)(void), uint64_t registers[32]);
uint64_t memory[9];

static uint64_t state = 1;

static uint64_t next(void) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

/* Small numbers take the rare paths: shifts by zero, equal operands, a scan that finds no bit. */
static uint64_t input(void) {
    uint64_t kind = next() % 4;
    return kind == 0 ? next() % 3 : kind == 1 ? -(next() % 3) : next();
}

static struct machine after(void (*function)(void), struct machine machine) {
    memcpy(memory, machine.memory, sizeof memory);
    run(function, machine.registers);
    memcpy(machine.memory, memory, sizeof memory);
    return machine;
}

int main(void) {
    for (int pair = 0; first[pair]; pair++) {
        for (int round = 0; round < INPUTS; round++) {
            struct machine start;
            for (int at = 0; at < 32; at++)
                start.registers[at] = input();
            for (int at = 0; at < 9; at++)
                start.memory[at] = input();
            /* Two pointers that may or may not alias. */
            start.registers[R15] = (uintptr_t)memory;
            start.registers[R14] = (uintptr_t)memory + 4 * (next() % 5);
            struct machine one = after(first[pair], start), other = after(second[pair], start);
            if (memcmp(&one, &other, sizeof one) != 0) {
                printf("%d\n", pair);
                break;
            }
        }
    }
    return 0;
}
