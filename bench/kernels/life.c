// Plays the game of life on a torus, with a method for each small step.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long long i64;

typedef struct { i64 width, height; _Bool *cells; } Board;

static _Bool is_alive(const Board *board, i64 x, i64 y) {
    i64 column = x < 0 ? board->width - 1 : x == board->width ? 0 : x;
    i64 row = y < 0 ? board->height - 1 : y == board->height ? 0 : y;
    return board->cells[row * board->width + column];
}

static i64 neighbours(const Board *board, i64 x, i64 y) {
    i64 count = 0;
    for (i64 dy = -1; dy < 2; dy++)
        for (i64 dx = -1; dx < 2; dx++)
            if ((dx != 0 || dy != 0) && is_alive(board, x + dx, y + dy)) count++;
    return count;
}

static void advance(Board *board) {
    _Bool *cells = calloc(board->width * board->height, 1);
    for (i64 y = 0; y < board->height; y++)
        for (i64 x = 0; x < board->width; x++) {
            i64 count = neighbours(board, x, y);
            cells[y * board->width + x] = count == 3 || (count == 2 && is_alive(board, x, y));
        }
    free(board->cells);
    board->cells = cells;
}

int main(void) {
    Board board = {200, 150, malloc(200 * 150)};
    i64 seed = 42, alive = 0;
    for (i64 i = 0; i < board.width * board.height; i++) {
        seed = (seed * 1103515245 + 12345) % 2147483648;
        board.cells[i] = (seed >> 16) % 3 == 0;
    }
    for (int round = 0; round < 1000; round++) advance(&board);
    for (i64 i = 0; i < board.width * board.height; i++) alive += board.cells[i];
    printf("%lld\n", alive);
}
