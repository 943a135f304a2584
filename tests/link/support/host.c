#include <stdio.h>

int triple(int value);
long long next_ticket(void);
long long survive(long long address);

int main(void) {
    long long word = 8;
    printf("%d %d\n", triple(-5), (int)next_ticket());
    printf("%d %d\n", (int)survive((long long)&word), (int)survive(0));
    return 0;
}
