// Filters an image of bytes: a blur that minds the edges, a change of brightness, and a count.
#include <stdio.h>
#include <stdlib.h>

typedef struct { long width, height; unsigned char *pixels; } Image;

static void blur(const Image *source, Image *target) {
  long width = source->width, height = source->height;
  const unsigned char *from = source->pixels;
  unsigned char *to = target->pixels;
  for (long y = 0; y < height; y++)
    for (long x = 0; x < width; x++) {
      long sum = 0;
      for (long dy = -1; dy <= 1; dy++)
        for (long dx = -1; dx <= 1; dx++) {
          long row = y + dy, column = x + dx;
          if (row >= 0 && row < height && column >= 0 && column < width)
            sum += from[row * width + column];
        }
      to[y * width + x] = sum / 9;
    }
}

static void brighten(Image *image, int amount) {
  unsigned char *pixels = image->pixels;
  for (long i = 0, count = image->width * image->height; i < count; i++) {
    int level = pixels[i] + amount;
    pixels[i] = level < 0 ? 0 : level > 255 ? 255 : level;
  }
}

int main(void) {
  Image image = {320, 200, malloc(64000)}, blurred = {320, 200, malloc(64000)};
  for (long i = 0; i < 64000; i++) image.pixels[i] = i * 7919 % 10007;
  long total = 0;
  for (long round = 0; round < 1000; round++) {
    brighten(&image, round % 7 - 3);
    blur(&image, &blurred);
    for (long i = 0; i < 64000; i++)
      if (blurred.pixels[i] > 128) total++;
  }
  printf("%ld\n", total);
}
