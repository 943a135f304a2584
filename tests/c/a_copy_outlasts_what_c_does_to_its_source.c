#include <stdint.h>

void wipe(void);

static void (*callback)(void);
static int64_t *number;

void call_wipe(void) { wipe(); }
void keep_callback(void (*given)(void)) { callback = given; }
void call_back(void) { callback(); }
void keep_pointer(int64_t *given) { number = given; }
void scribble(void) { *number += 100; }
