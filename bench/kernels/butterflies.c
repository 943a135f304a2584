// Runs the passes of a Fourier transform over a vector of complex numbers.
#include <stdio.h>
#include <stdlib.h>

typedef struct { double re, im; } Complex;

static Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static void transform(Complex *items, long count, const Complex *roots) {
  for (long half = 1; half < count; half *= 2) {
    long stride = count / 2 / half;
    for (long start = 0; start < count; start += half * 2)
      for (long k = 0; k < half; k++) {
        Complex u = items[start + k], v = times(items[start + k + half], roots[k * stride]);
        items[start + k] = (Complex){u.re + v.re, u.im + v.im};
        items[start + k + half] = (Complex){u.re - v.re, u.im - v.im};
      }
  }
}

int main(void) {
  Complex turn = {0.9999811752826011, -0.006135884649154475};
  Complex *roots = malloc(512 * sizeof(Complex)), *items = malloc(1024 * sizeof(Complex));
  roots[0] = (Complex){1, 0};
  for (long i = 1; i < 512; i++) roots[i] = times(roots[i - 1], turn);
  double total = 0;
  for (long round = 0; round < 25000; round++) {
    for (long i = 0; i < 1024; i++) items[i] = (Complex){i ^ round, 1};
    transform(items, 1024, roots);
    total += items[round % 1024].re;
  }
  printf("%ld\n", (long)total);
}
