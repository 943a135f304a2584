__attribute__((noinline)) static void fill(volatile char *bytes, long long count) {
    while (count > 0) bytes[--count] = 0x41;
}

/* Overwrites its own frame, saved registers and return address, and then faults. */
__attribute__((noinline, no_stack_protector)) static int smash(long long count, volatile int *bad) {
    volatile char *bytes = __builtin_alloca(count / 8);
    fill(bytes, count);
    return bad ? bytes[0] : *bad;
}

int smash_and_fault(long long count) {
    volatile char margin[1024];
    margin[0] = 0;
    return smash(count, 0) + margin[0];
}
