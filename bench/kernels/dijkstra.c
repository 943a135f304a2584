// Finds shortest paths in a random graph, with a binary heap of structs.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long long i64;

typedef struct { i64 to, length; } Road;
typedef struct { Road *items; i64 count; } Roads;
typedef struct { i64 distance, town; } Entry;
typedef struct { Entry *entries; i64 count, room; } Heap;

static void push(Heap *heap, Entry entry) {
    if (heap->count == heap->room) {
        heap->room = 2 * heap->room + 4;
        heap->entries = realloc(heap->entries, heap->room * sizeof(Entry));
    }
    i64 i = heap->count++;
    while (i > 0) {
        i64 parent = (i - 1) / 2;
        if (heap->entries[parent].distance <= entry.distance) break;
        heap->entries[i] = heap->entries[parent];
        i = parent;
    }
    heap->entries[i] = entry;
}

static Entry pop(Heap *heap) {
    Entry *entries = heap->entries, top = entries[0], last = entries[--heap->count];
    i64 count = heap->count, i = 0;
    while (2 * i + 1 < count) {
        i64 child = 2 * i + 1;
        if (child + 1 < count && entries[child + 1].distance < entries[child].distance) child++;
        if (last.distance <= entries[child].distance) break;
        entries[i] = entries[child];
        i = child;
    }
    entries[i] = last;
    return top;
}

static i64 total_distance(const Roads *roads, i64 n, i64 start) {
    i64 *best = malloc(n * sizeof(i64)), total = 0;
    for (i64 i = 0; i < n; i++) best[i] = 1000000000;
    Heap heap = {0};
    best[start] = 0;
    push(&heap, (Entry){0, start});
    while (heap.count > 0) {
        Entry entry = pop(&heap);
        if (entry.distance > best[entry.town]) continue;
        total += entry.distance;
        for (i64 i = 0; i < roads[entry.town].count; i++) {
            Road road = roads[entry.town].items[i];
            i64 distance = entry.distance + road.length;
            if (distance < best[road.to]) {
                best[road.to] = distance;
                push(&heap, (Entry){distance, road.to});
            }
        }
    }
    free(best);
    free(heap.entries);
    return total;
}

int main(void) {
    i64 n = 20000, seed = 42, total = 0;
    Roads *roads = malloc(n * sizeof(Roads));
    for (i64 town = 0; town < n; town++) {
        roads[town] = (Roads){malloc((3 + town % 5) * sizeof(Road)), 3 + town % 5};
        for (i64 i = 0; i < roads[town].count; i++) {
            seed = (seed * 1103515245 + 12345) % 2147483648;
            roads[town].items[i] = (Road){(seed >> 8) % n, 1 + seed % 97};
        }
    }
    for (i64 start = 0; start < 120; start++) total += total_distance(roads, n, start);
    printf("%lld\n", total);
}
