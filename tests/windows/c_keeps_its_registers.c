long long work(long long number);

/* Fills each register that Win64 preserves, calls `work`, and gives a bit for each that changed. */
__asm__(
    ".globl changed_registers\n"
    ".seh_proc changed_registers\n"
    "changed_registers:\n"
    ".irp r,rbx,rbp,rsi,rdi,r12,r13,r14,r15\n push %\\r\n .seh_pushreg %\\r\n .endr\n"
    "sub $200, %rsp\n .seh_stackalloc 200\n"
    ".irp n,6,7,8,9,10,11,12,13,14,15\n"
    "  movups %xmm\\n, \\n*16-64(%rsp)\n .seh_savexmm %xmm\\n, \\n*16-64\n"
    ".endr\n"
    ".seh_endprologue\n"
    ".set value, 100\n"
    ".irp r,rbx,rbp,rsi,rdi,r12,r13,r14,r15\n mov $value, %\\r\n .set value, value+1\n .endr\n"
    ".irp n,6,7,8,9,10,11,12,13,14,15\n"
    "  mov $\\n, %eax\n movd %eax, %xmm\\n\n pshufd $0, %xmm\\n, %xmm\\n\n"
    ".endr\n"
    "call work\n"
    "xor %eax, %eax\n"
    ".set value, 100\n"
    ".irp r,rbx,rbp,rsi,rdi,r12,r13,r14,r15\n"
    "  xor $value, %\\r\n neg %\\r\n adc %eax, %eax\n .set value, value+1\n"
    ".endr\n"
    ".irp n,6,7,8,9,10,11,12,13,14,15\n"
    "  mov $\\n, %ecx\n movd %ecx, %xmm0\n pshufd $0, %xmm0, %xmm0\n pcmpeqd %xmm\\n, %xmm0\n"
    "  pmovmskb %xmm0, %ecx\n cmp $0xFFFF, %ecx\n adc %eax, %eax\n"
    "  movups \\n*16-64(%rsp), %xmm\\n\n"
    ".endr\n"
    "add $200, %rsp\n"
    ".irp r,r15,r14,r13,r12,rdi,rsi,rbp,rbx\n pop %\\r\n .endr\n"
    "ret\n"
    ".seh_endproc\n");

long long high_of_sum(__int128 left, int scale, __int128 right) { return (left * scale + right) >> 64; }
