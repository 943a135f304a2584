// Fills knapsacks by dynamic programming, in one row that is walked downwards.
#include <stdio.h>
#include <stdlib.h>

static long best_value(const long *weights, const long *values, long count, long capacity) {
  long *best = calloc(capacity + 1, sizeof(long));
  for (long i = 0; i < count; i++)
    for (long room = capacity; room >= weights[i]; room--) {
      long with = best[room - weights[i]] + values[i];
      best[room] = with > best[room] ? with : best[room];
    }
  long value = best[capacity];
  free(best);
  return value;
}

int main(void) {
  long weights[400], values[400], total = 0;
  for (long i = 0; i < 400; i++) {
    weights[i] = 1 + i * 7919 % 97;
    values[i] = i * 104729 % 1009;
  }
  for (long capacity = 8000; capacity < 8120; capacity++)
    total += best_value(weights, values, 400, capacity);
  printf("%ld\n", total);
}
