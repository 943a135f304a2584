; Bulk memory with AVX2. The twins are in xiom.mem.bulk, which also takes runs of under 32 bytes.
;
; No routine touches a byte outside its run. The odd bytes at either end are covered by one
; unaligned vector that overlaps its neighbour.

bits 64
default rel
section .text

; From here on, the string instructions beat a loop of vectors.
STRING_THRESHOLD equ 4096

; xiom_asm_bulk_copy(to: *UInt8, from: *UInt8, count: Int). The runs do not overlap.
global xiom_asm_bulk_copy
xiom_asm_bulk_copy:
    cmp rdx, STRING_THRESHOLD
    jae .string
    vmovdqu ymm0, [rsi]
    vmovdqu ymm1, [rsi + rdx - 32]
    vmovdqu [rdi], ymm0
    vmovdqu [rdi + rdx - 32], ymm1
    sub rsi, rdi
    lea rdx, [rdi + rdx - 32]
    or rdi, 31
    inc rdi
    lea rax, [rdx - 96]
    jmp .test_four
.four:
    vmovdqu ymm0, [rdi + rsi]
    vmovdqu ymm1, [rdi + rsi + 32]
    vmovdqu ymm2, [rdi + rsi + 64]
    vmovdqu ymm3, [rdi + rsi + 96]
    vmovdqa [rdi], ymm0
    vmovdqa [rdi + 32], ymm1
    vmovdqa [rdi + 64], ymm2
    vmovdqa [rdi + 96], ymm3
    add rdi, 128
.test_four:
    cmp rdi, rax
    jb .four
    jmp .test_one
.one:
    vmovdqu ymm0, [rdi + rsi]
    vmovdqa [rdi], ymm0
    add rdi, 32
.test_one:
    cmp rdi, rdx
    jb .one
    vzeroupper
    ret
.string:
    mov rcx, rdx
    rep movsb
    ret

; xiom_asm_bulk_fill(to: *UInt8, byte: UInt8, count: Int)
global xiom_asm_bulk_fill
xiom_asm_bulk_fill:
    cmp rdx, STRING_THRESHOLD
    jae .string
    vmovd xmm0, esi
    vpbroadcastb ymm0, xmm0
    lea rdx, [rdi + rdx - 32]
    vmovdqu [rdi], ymm0
    vmovdqu [rdx], ymm0
    or rdi, 31
    inc rdi
    lea rax, [rdx - 96]
    jmp .test_four
.four:
    vmovdqa [rdi], ymm0
    vmovdqa [rdi + 32], ymm0
    vmovdqa [rdi + 64], ymm0
    vmovdqa [rdi + 96], ymm0
    add rdi, 128
.test_four:
    cmp rdi, rax
    jb .four
    jmp .test_one
.one:
    vmovdqa [rdi], ymm0
    add rdi, 32
.test_one:
    cmp rdi, rdx
    jb .one
    vzeroupper
    ret
.string:
    mov eax, esi
    mov rcx, rdx
    rep stosb
    ret

; Both searches skip 128 bytes at a time, and then go through the rest a vector at a time.
; %1 is a macro that marks the equal bytes of one vector, %2 is the instruction that joins
; two sets of marks, and %3 is the mask of marks that lets the search go on.
%macro SEARCH 3
    mov rax, rdi
    add rdx, rdi
    lea r8, [rdx - 128]
    lea r9, [rdx - 32]
    jmp %%test_four
align 32
%%four:
    %1 ymm1, 0
    %1 ymm2, 32
    %1 ymm3, 64
    %1 ymm4, 96
    %2 ymm1, ymm1, ymm2
    %2 ymm3, ymm3, ymm4
    %2 ymm1, ymm1, ymm3
    vpmovmskb ecx, ymm1
    cmp ecx, %3
    jne %%one
    add rax, 128
%%test_four:
    cmp rax, r8
    jb %%four
%%one:
    cmp rax, r9
    cmova rax, r9
    %1 ymm1, 0
    vpmovmskb ecx, ymm1
    xor ecx, %3
    jnz %%found
    add rax, 32
    cmp rax, rdx
    jb %%one
    jmp %%done
%%found:
    bsf ecx, ecx
    add rax, rcx
%%done:
    sub rax, rdi
    vzeroupper
    ret
%endmacro

%macro MARK_SAME 2
    vmovdqu %1, [rax + rsi + %2]
    vpcmpeqb %1, %1, [rax + %2]
%endmacro

%macro MARK_BYTE 2
    vpcmpeqb %1, ymm0, [rax + %2]
%endmacro

; xiom_asm_bulk_mismatch(left: *UInt8, right: *UInt8, count: Int) -> Int
; The offset of the first difference, or else `count`.
global xiom_asm_bulk_mismatch
xiom_asm_bulk_mismatch:
    sub rsi, rdi
    SEARCH MARK_SAME, vpand, -1

; xiom_asm_bulk_find(bytes: *UInt8, byte: UInt8, count: Int) -> Int
; The offset of the first `byte`, or else `count`.
global xiom_asm_bulk_find
xiom_asm_bulk_find:
    vmovd xmm0, esi
    vpbroadcastb ymm0, xmm0
    SEARCH MARK_BYTE, vpor, 0
