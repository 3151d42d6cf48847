/* What the generated units call. It is compiled apart from them, so that their data cannot be folded away. */
int printf(const char *, ...);
unsigned alarm(unsigned);
void run_all(void);

int shared_first[4] = {11, 12, 13, 14};
int shared_second[4] = {21, 22, 23, 24};

void show(long value) { printf("%ld\n", value); }
void say(const char *text) { printf("%s\n", text); }
void last(const int *end) { show(end[-1]); }
int any(int value) { return value; }
void *hide(const void *pointer) { return (void *)pointer; }
long apply(long (*function)(long)) { return function(7); }

void dump(const void *bytes, long count) {
    for (long at = 0; at < count; at++) printf("%02x", ((const unsigned char *)bytes)[at]);
    say("");
}

__attribute__((visibility("default"))) int main(void) {
#ifdef __linux__
    alarm(20);
#endif
    run_all();
    return 0;
}
