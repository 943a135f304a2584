// Spreads heat over a plate held as a vector of rows.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long long i64;

static double **plate(i64 n) {
    double **rows = malloc(n * sizeof(double *));
    for (i64 i = 0; i < n; i++) {
        rows[i] = malloc(n * sizeof(double));
        for (i64 j = 0; j < n; j++) rows[i][j] = i == 0 ? 100.0 : 1.0;
    }
    return rows;
}

static void step(double **old, double **new, i64 n) {
    for (i64 i = 1; i < n - 1; i++)
        for (i64 j = 1; j < n - 1; j++)
            new[i][j] = 0.25 * (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]);
}

int main(void) {
    i64 n = 200;
    double **a = plate(n), **b = plate(n), total = 0.0;
    for (int round = 0; round < 7000; round++) {
        step(a, b, n);
        step(b, a, n);
    }
    for (i64 i = 0; i < n; i++)
        for (i64 j = 0; j < n; j++) total += a[i][j];
    printf("%lld\n", (i64)total);
}
