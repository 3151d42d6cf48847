long slots[4] = {3, 1, 4, 1};

static __attribute__((noinline)) long clamp(long value) {
    if (value > 99) emit("too large", value);
    return value & 63;
}

long push(int at, long value) {
    slots[at & 3] = clamp(value);
    return clamp(at);
}

void dispatch(int code, long value) {
    switch (code) {
    case 0: emit("zero", value); break;
    case 1: push(1, value); break;
    case 2: slots[2] += value; break;
    case 3: emit("three", slots[0]); break;
    case 4: slots[1] ^= value; break;
    case 5: slots[3] = -value; break;
    }
}
