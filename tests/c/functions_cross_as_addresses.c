#include <stdarg.h>

typedef long long (*Step)(long long);

static long long negate(long long n) { return -n; }

Step c_step(void) { return negate; }

long long apply_each(long long n, int count, ...) {
  va_list steps;
  va_start(steps, count);
  while (count-- > 0) n = va_arg(steps, Step)(n);
  va_end(steps);
  return n;
}

long long apply(Step step, long long n) { return step(n); }
