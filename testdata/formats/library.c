/* What unit.c imports. */
const char *volatile last_text;

void emit(const char *text, long value) { last_text = text + (value & 1); }
