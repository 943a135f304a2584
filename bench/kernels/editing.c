// Fills tables by dynamic programming: an edit distance, and a knapsack.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long long i64;

static i64 min(i64 a, i64 b) { return a < b ? a : b; }

static i64 distance(const uint8_t *a, i64 n, const uint8_t *b, i64 m) {
    i64 *above = malloc((m + 1) * sizeof(i64)), *row = malloc((m + 1) * sizeof(i64));
    for (i64 j = 0; j <= m; j++) above[j] = j;
    for (i64 i = 1; i <= n; i++) {
        row[0] = i;
        for (i64 j = 1; j <= m; j++) {
            i64 cost = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = min(min(above[j - 1] + cost, above[j] + 1), row[j - 1] + 1);
        }
        i64 *held = above;
        above = row;
        row = held;
    }
    return above[m];
}

static i64 knapsack(const uint8_t *weights, const uint8_t *values, i64 n, i64 room) {
    i64 *best = calloc(room + 1, sizeof(i64));
    for (i64 i = 0; i < n; i++) {
        i64 weight = weights[i] + 1;
        for (i64 w = room; w >= weight; w--) {
            i64 taken = best[w - weight] + values[i];
            if (taken > best[w]) best[w] = taken;
        }
    }
    return best[room];
}

int main(void) {
    i64 seed = 42, n = 10000;
    uint8_t *a = malloc(n), *b = malloc(n);
    for (i64 i = 0; i < n; i++) {
        seed = (seed * 1103515245 + 12345) % 2147483648;
        a[i] = seed >> 16 & 15;
        b[i] = seed >> 22 & 15;
    }
    printf("%lld\n", distance(a, n, b, n));
    printf("%lld\n", knapsack(a, b, n, 25000));
}
