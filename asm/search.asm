; Finding text with SSE2, which every x86_64 processor has. The twin is in runtime.runs.

bits 64
default rel
section .text

%macro SPREAD 2
    movzx eax, byte %2
    imul eax, eax, 0x01010101
    movd %1, eax
    pshufd %1, %1, 0
%endmacro

; Marks the 16 places from rax + %2 that have all three bytes.
%macro MARK 2
    movdqu %1, [rdi + rax + %2]
    movdqu xmm2, [rcx + rax + %2]
    movdqu xmm6, [r9 + rax + %2]
    pcmpeqb %1, xmm0
    pcmpeqb xmm2, xmm1
    pcmpeqb xmm6, xmm5
    pand %1, xmm2
    pand %1, xmm6
%endmacro

; xiom_asm_search_lead(bytes: *UInt8, count: Int, part: *UInt8, last: Int) -> Int
; The first of `count` offsets, at least 16, that agrees with `part` in its first byte, its middle
; one and byte `last`, or else `count`.
global xiom_asm_search_lead
xiom_asm_search_lead:
    SPREAD xmm0, [rdx]
    SPREAD xmm1, [rdx + rcx]
    lea r9, [rcx + 1]
    shr r9, 1
    SPREAD xmm5, [rdx + r9]
    add r9, rdi
    add rcx, rdi
    xor eax, eax
    lea r8, [rsi - 32]
    jmp .test_two
align 16
.two:
    MARK xmm3, 0
    MARK xmm4, 16
    por xmm4, xmm3
    pmovmskb edx, xmm4
    test edx, edx
    jnz .found
    add rax, 32
.test_two:
    cmp rax, r8
    jl .two
    ; The last two vectors end where the offsets do, and may overlap.
    add r8, 16
    cmp rax, r8
    cmovg rax, r8
    MARK xmm3, 0
    pmovmskb edx, xmm3
    bsf edx, edx
    jnz .done
    mov rax, r8
    MARK xmm3, 0
    pmovmskb edx, xmm3
    or edx, 0x10000
    bsf edx, edx
    add rax, rdx
    ret
.found:
    pmovmskb ecx, xmm3
    shl edx, 16
    or edx, ecx
    bsf edx, edx
.done:
    add rax, rdx
    ret
