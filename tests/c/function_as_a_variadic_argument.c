#include <stdarg.h>

typedef int (*Step)(int);

int call_first(int n, ...) {
  va_list rest;
  va_start(rest, n);
  Step step = va_arg(rest, Step);
  va_end(rest);
  return step(n);
}
