// Exception tables, class data and landing pads.
#include <cstdio>

extern "C" int restock(int);

struct Refusal {
    virtual int code() const { return 4; }
    virtual ~Refusal() = default;
};
struct LateRefusal : Refusal {
    int code() const override { return 9; }
};

__attribute__((noinline)) static void check(int days) {
    if (days > 30) throw LateRefusal();
    if (days < 0) throw Refusal();
}

int refund(int days) {
    if (days == 7) return restock(1);
    try {
        check(days);
    } catch (const Refusal &refusal) {
        std::printf("refused: %d\n", refusal.code());
    }
    return 0;
}

static int warm_up = refund(40);
