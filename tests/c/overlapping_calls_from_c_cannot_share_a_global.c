#include <pthread.h>

long count(long again);

static void *run(void *unused) { return (void *)count(0); }

long on_another_thread(void) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, 0, run, 0);
    pthread_join(thread, &result);
    return (long)result;
}

long from_c(long again) { return count(again); }
