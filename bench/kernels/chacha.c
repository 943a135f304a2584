// Runs the ChaCha20 block function, which adds, rotates and mixes a small array.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef long long i64;

static uint32_t rotate(uint32_t x, uint32_t n) { return x << n | x >> (32 - n); }

static inline void quarter(uint32_t *s, int a, int b, int c, int d) {
    s[a] += s[b];
    s[d] = rotate(s[d] ^ s[a], 16);
    s[c] += s[d];
    s[b] = rotate(s[b] ^ s[c], 12);
    s[a] += s[b];
    s[d] = rotate(s[d] ^ s[a], 8);
    s[c] += s[d];
    s[b] = rotate(s[b] ^ s[c], 7);
}

static void block(const uint32_t *input, uint32_t *s) {
    memcpy(s, input, 64);
    for (int round = 0; round < 10; round++) {
        for (int i = 0; i < 4; i++) quarter(s, i, 4 + i, 8 + i, 12 + i);
        quarter(s, 0, 5, 10, 15);
        quarter(s, 1, 6, 11, 12);
        quarter(s, 2, 7, 8, 13);
        quarter(s, 3, 4, 9, 14);
    }
    for (int i = 0; i < 16; i++) s[i] += input[i];
}

int main(void) {
    uint32_t state[16], output[16], total = 0;
    for (int i = 0; i < 16; i++) state[i] = i * 0x01010101;
    for (uint32_t counter = 0; counter < 3000000; counter++) {
        state[12] = counter;
        block(state, output);
        for (int i = 0; i < 16; i++) total ^= output[i];
    }
    printf("%u\n", total);
}
