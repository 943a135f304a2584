; Tells the loops that the optimiser has vectorised whether AVX2 can be used.

bits 64
default rel
section .text

; xiom_asm_vectors_probe(flag: *Int32) -> Bool
; The flag is 0 until the processor has been asked, and then 1 for no or 2 for yes. Threads that
; race to set it store the same value.
global xiom_asm_vectors_probe
xiom_asm_vectors_probe:
    mov esi, [rdi]
    test esi, esi
    jnz .known
    mov r8, rbx
    mov esi, 1
    xor eax, eax
    cpuid
    cmp eax, 7
    jb .asked
    mov eax, 1
    cpuid
    not ecx
    test ecx, 0x18000000        ; AVX, and xgetbv
    jnz .asked
    xor ecx, ecx
    xgetbv
    not eax
    test eax, 6                 ; the system saves both halves of the registers
    jnz .asked
    mov eax, 7
    cpuid
    shr ebx, 5                  ; AVX2
    and ebx, 1
    add esi, ebx
.asked:
    mov rbx, r8
    mov [rdi], esi
.known:
    lea eax, [rsi - 1]
    ret
