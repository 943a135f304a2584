; Comparing and searching with AVX2. The twins are in runtime.runs, which also takes short runs.
;
; Each routine looks for the first of `count` offsets, at least 16, at which something holds. It reads
; no byte outside its runs: the last vectors end where they do, and may overlap.

bits 64
default rel
section .text

; Searches the rdx offsets from rdi. The macro %1 marks the bytes of a vector, the instruction %2
; joins two sets of marks, and %3 is -1 if the search is for a byte that has no mark, or else 0.
; The macro %4 fills vectors with the bytes that are sought.
; It returns NOTHING, or goes on past its end with the address of what it found in rax.
%macro SEARCH 4
    mov rax, rdi
    cmp rdx, 32
    ja %%beyond_one
    %4 xmm0, xmm1, xmm2
    %1 xmm4, 0, xmm0, xmm1, xmm2, xmm3
    CHECK xmm4, (%3 & 0xFFFF), %%found
    lea rax, [rdi + rdx - 16]
    %1 xmm4, 0, xmm0, xmm1, xmm2, xmm3
    CHECK xmm4, (%3 & 0xFFFF), %%found
    mov rax, NOTHING
    ret
align 32
%%beyond_one:
    %4 ymm0, ymm1, ymm2
    STEP %1, %3, rdi, %%found
    cmp rdx, 64
    jbe %%last
    STEP %1, %3, rdi + 32, %%found
    cmp rdx, 128
    ja %%beyond_four
%%last_two:
    STEP %1, %3, rdi + rdx - 64, %%found
%%last:
    STEP %1, %3, rdi + rdx - 32, %%found
    NONE
align 32
%%beyond_four:
    STEP %1, %3, rdi + 64, %%found
    STEP %1, %3, rdi + 96, %%found
    lea r8, [rdi + rdx - 128]
    cmp rdx, 256
    jbe %%last_four
    add rax, 32
    and rax, -32
%%four:
    MARK_FOUR %1, %2
    CHECK ymm7, %3, %%among_four
    sub rax, -128
    cmp rax, r8
    jb %%four
    sub rax, r8
    cmp rax, 64
    jae %%last_two
%%last_four:
    mov rax, r8
    MARK_FOUR %1, %2
    CHECK ymm7, %3, %%among_four
    NONE
%%among_four:
    CHECK ymm4, %3, %%found
    add rax, 32
    CHECK ymm5, %3, %%found
    add rax, 32
    CHECK ymm6, %3, %%found
    add rax, 32
    CHECK ymm7, %3, %%found
%%found:
    tzcnt ecx, ecx
    add rax, rcx
    vzeroupper
%endmacro

%macro NONE 0
    mov rax, NOTHING
    vzeroupper
    ret
%endmacro

; Looks at the vector at %3.
%macro STEP 4
    lea rax, [%3]
    %1 ymm4, 0, ymm0, ymm1, ymm2, ymm3
    CHECK ymm4, %2, %4
%endmacro

; Jumps to %3 unless the marks in %1 are %2. Then ecx has a bit for each that differs.
%macro CHECK 3
    vpmovmskb ecx, %1
    xor ecx, %2
    jnz %3
%endmacro

; ymm5 and ymm7 also get the marks of all the vectors before it.
%macro MARK_FOUR 2
    %1 ymm4, 0, ymm0, ymm1, ymm2, ymm3
    %1 ymm5, 32, ymm0, ymm1, ymm2, ymm3
    %1 ymm6, 64, ymm0, ymm1, ymm2, ymm3
    %1 ymm7, 96, ymm0, ymm1, ymm2, ymm3
    %2 ymm5, ymm5, ymm4
    %2 ymm7, ymm7, ymm6
    %2 ymm7, ymm7, ymm5
%endmacro

; These put the marks for rax + %2 in %1. %3 to %5 hold the bytes that are sought, and %6 is spare.
%macro MARK_SAME 6
    vmovdqu %1, [rax + rsi + %2]
    vpcmpeqb %1, %1, [rax + %2]
%endmacro

%macro MARK_BYTE 6
    vpcmpeqb %1, %3, [rax + %2]
%endmacro

%macro MARK_LEAD 6
    vpcmpeqb %1, %3, [rax + %2]
    vpcmpeqb %6, %4, [rax + r9 + %2]
    vpand %1, %1, %6
    vpcmpeqb %6, %5, [rax + r10 + %2]
    vpand %1, %1, %6
%endmacro

%macro SPREAD_NOTHING 3
%endmacro

%macro SPREAD_BYTE 3
    vmovd xmm0, esi
    vpbroadcastb %1, xmm0
%endmacro

%macro SPREAD_LEAD 3
    vpbroadcastb %1, [rsi]
    vpbroadcastb %2, [rsi + r9]
    vpbroadcastb %3, [rsi + r10]
%endmacro

; xiom_asm_search_order(left: *UInt8, right: *UInt8, count: Int, tie: Int) -> Int
; -1 or 1, by the first byte that differs, or else `tie`.
%define NOTHING r9
global xiom_asm_search_order
xiom_asm_search_order:
align 64
    mov r9, rcx
    sub rsi, rdi
    SEARCH MARK_SAME, vpand, -1, SPREAD_NOTHING
    movzx ecx, byte [rax]
    cmp cl, [rax + rsi]
    sbb rax, rax
    or rax, 1
    ret

; These two give an offset, or else `count`.
%define NOTHING rdx

; xiom_asm_search_byte(bytes: *UInt8, byte: UInt8, count: Int) -> Int
global xiom_asm_search_byte
xiom_asm_search_byte:
align 64
    SEARCH MARK_BYTE, vpor, 0, SPREAD_BYTE
    sub rax, rdi
    ret

; xiom_asm_search_lead(bytes: *UInt8, part: *UInt8, count: Int, last: Int) -> Int
; Looks for text that agrees with `part` in its first byte, its middle one and byte `last`.
global xiom_asm_search_lead
xiom_asm_search_lead:
align 64
    mov r10, rcx
    lea r9, [rcx + 1]
    shr r9, 1
    SEARCH MARK_LEAD, vpor, 0, SPREAD_LEAD
    sub rax, rdi
    ret
