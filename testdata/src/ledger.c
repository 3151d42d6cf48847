/* Small loops and inlined calls, whose variables two optimisers track differently. */
struct entry { int account, amount; };

static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

int balance(const struct entry *entries, int count, int account) {
    int total = 0, seen = 0;
    for (int index = 0; index < count; index++) {
        int amount = entries[index].amount;
        if (entries[index].account == account) {
            total += clamp(amount, -1000, 1000);
            seen++;
        }
    }
    return seen ? total : -1;
}

void sort(struct entry *entries, int count) {
    for (int next = 1; next < count; next++) {
        struct entry moved = entries[next];
        int hole = next;
        while (hole > 0 && entries[hole - 1].account > moved.account) {
            entries[hole] = entries[hole - 1];
            hole--;
        }
        entries[hole] = moved;
    }
}

void histogram(const unsigned char *days, int count, int *busiest) {
    int counts[32], best = 0, day;
    for (day = 0; day < 32; day++) counts[day] = 0;
    for (int index = 0; index < count; index++) counts[days[index] & 31]++;
    for (day = 1; day < 32; day++) {
        int lead = counts[day] - counts[best];
        if (lead > 0) best = day;
    }
    *busiest = best;
}

long interest(long capital, int years, int rate) {
    long gained = 0;
    int months = years * 12, monthly = rate / 12;
    for (int month = 0; month < months; month++) {
        long step = (capital + gained) * monthly / 10000;
        gained += step;
    }
    return gained;
}
