// Traces rays among spheres, passing small structs of floats by value.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <math.h>

typedef long long i64;

typedef struct { double x, y, z; } Vector;
typedef struct { Vector centre; double radius; } Sphere;
typedef struct { double distance; i64 sphere; } Hit;

static Vector plus(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vector times(Vector a, double k) { return (Vector){a.x * k, a.y * k, a.z * k}; }
static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vector unit(Vector a) { return times(a, 1.0 / sqrt(dot(a, a))); }

static Hit nearest(const Sphere *spheres, i64 n, Vector origin, Vector direction) {
    Hit best = {0.0, -1};
    for (i64 i = 0; i < n; i++) {
        Vector offset = plus(spheres[i].centre, times(origin, -1.0));
        double along = dot(offset, direction);
        double gap = along * along - dot(offset, offset) + spheres[i].radius * spheres[i].radius;
        if (gap < 0.0) continue;
        double distance = along - sqrt(gap);
        if (distance < 0.001 || (best.sphere >= 0 && best.distance <= distance)) continue;
        best = (Hit){distance, i};
    }
    return best;
}

static double shade(const Sphere *spheres, i64 n, Vector origin, Vector direction, i64 depth) {
    Hit hit = nearest(spheres, n, origin, direction);
    if (hit.sphere < 0 || depth == 0) return 0.5 + 0.5 * direction.y;
    Vector point = plus(origin, times(direction, hit.distance));
    Vector normal = unit(plus(point, times(spheres[hit.sphere].centre, -1.0)));
    Vector bounced = plus(direction, times(normal, -2.0 * dot(direction, normal)));
    return 0.2 * normal.y + 0.7 * shade(spheres, n, point, bounced, depth - 1);
}

int main(void) {
    Sphere *spheres = malloc(36 * sizeof(Sphere));
    for (int i = 0; i < 36; i++) spheres[i] = (Sphere){{i % 6 - 2.5, i / 6 - 2.5, 6.0}, 0.45};
    double total = 0.0;
    for (int row = -800; row < 800; row++)
        for (int column = -800; column < 800; column++)
            total += shade(spheres, 36, (Vector){0}, unit((Vector){column, row, 1600.0}), 5);
    printf("%lld\n", (i64)total);
}
