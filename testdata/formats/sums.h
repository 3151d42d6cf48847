static __attribute__((noinline)) long twice(long value) {
    emit("doubling", value);
    return 2 * value;
}

long (*reducer)(long) = twice;

long checksum(const long *values, int count) {
    unsigned long state = 7;
    while (count-- > 0) state = state * MULTIPLIER + (unsigned long)twice(values[count]);
    return (long)state;
}
