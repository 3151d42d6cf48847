/* What a linked image needs beside unit.c. */
long checksum(const long *values, int count);
void dispatch(int code, long value);

void start(void) {
    for (long value = 0;; value++) dispatch((int)checksum(&value, 1), value);
}
