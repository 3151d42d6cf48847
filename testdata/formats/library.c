/* The library from which a dynamically linked image takes `emit`. */
void emit(const char *text, long value) { (void)text, (void)value; }
