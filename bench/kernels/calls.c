// Makes many small recursive calls.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long long i64;

static i64 fibonacci(i64 n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static i64 ackermann(i64 m, i64 n) {
    if (m == 0) return n + 1;
    if (n == 0) return ackermann(m - 1, 1);
    return ackermann(m - 1, ackermann(m, n - 1));
}

static i64 gcd(i64 a, i64 b) { return b == 0 ? a : gcd(b, a % b); }

int main(void) {
    printf("%lld\n", fibonacci(40));
    printf("%lld\n", ackermann(3, 10));
    i64 total = 0;
    for (i64 i = 1; i < 3000000; i++) total += gcd(i, 720720);
    printf("%lld\n", total);
}
