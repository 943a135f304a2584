// Computes CRC-32, Adler-32 and FNV-1a over a buffer of bytes, and encodes it as Base64.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long long i64;

static uint32_t table[256];

static uint32_t crc(const uint8_t *data, i64 n) {
    uint32_t c = 0xffffffff;
    for (i64 i = 0; i < n; i++) c = table[(c ^ data[i]) & 255] ^ (c >> 8);
    return ~c;
}

static uint32_t adler(const uint8_t *data, i64 n) {
    uint32_t a = 1, b = 0;
    for (i64 i = 0; i < n; i++) {
        a = (a + data[i]) % 65521;
        b = (b + a) % 65521;
    }
    return b << 16 | a;
}

static uint32_t fnv(const uint8_t *data, i64 n) {
    uint32_t hash = 2166136261u;
    for (i64 i = 0; i < n; i++) hash = (hash ^ data[i]) * 16777619;
    return hash;
}

static i64 base64(const uint8_t *data, i64 n, uint8_t *text) {
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    i64 length = 0;
    for (i64 i = 0; i + 2 < n; i += 3) {
        i64 word = data[i] << 16 | data[i + 1] << 8 | data[i + 2];
        text[length++] = digits[word >> 18];
        text[length++] = digits[word >> 12 & 63];
        text[length++] = digits[word >> 6 & 63];
        text[length++] = digits[word & 63];
    }
    return length;
}

int main(void) {
    for (uint32_t n = 0; n < 256; n++) {
        uint32_t c = n;
        for (int k = 0; k < 8; k++) c = c & 1 ? 0xedb88320 ^ (c >> 1) : c >> 1;
        table[n] = c;
    }
    i64 n = 300000;
    uint8_t *data = malloc(n), *text = malloc(2 * n);
    for (i64 i = 0; i < n; i++) data[i] = i * i >> 7;
    uint32_t total = 0;
    for (int round = 0; round < 150; round++) {
        data[round] = total;
        i64 length = base64(data, n, text);
        total += crc(data, n) ^ adler(data, n) ^ fnv(text, length);
    }
    printf("%u\n", total);
}
