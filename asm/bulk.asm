; Copying and filling with AVX2 or AVX-512. The twins are in xiom.mem.bulk, which also takes runs of
; up to 64 bytes.
;
; No routine touches a byte outside its run. Up to eight vectors cover a run from both ends, and may
; overlap. A longer run gets such vectors at its ends, and aligned ones between.

bits 64
default rel
section .text

; Covers the rdx bytes at rdi. The macro %1 writes two vectors, and the macro %2 the rcx bytes at rdi.
; Vectors have SIZE bytes, and from STRING_THRESHOLD on the string instructions beat them.
%macro COVER 2
    mov rcx, rdx
    add rdx, rdi
    cmp rcx, 2 * SIZE
    ja %%beyond_two
    %1 rdi, rdx - SIZE
    TIDY
    ret
align 32
%%beyond_two:
    cmp rcx, 4 * SIZE
    ja %%beyond_four
    %1 rdi, rdi + SIZE
    %1 rdx - 2 * SIZE, rdx - SIZE
    TIDY
    ret
align 32
%%beyond_four:
    cmp rcx, 8 * SIZE
    ja %%beyond_eight
    FOUR %1, rdi
    FOUR %1, rdx - 4 * SIZE
    TIDY
    ret
%%beyond_eight:
    cmp rcx, STRING_THRESHOLD
    jae %%string
    %1 rdi, rdi + SIZE
    add rdi, 2 * SIZE
    and rdi, -SIZE
    sub rdx, 4 * SIZE
align 32
%%four:
    FOUR %1, rdi
    add rdi, 4 * SIZE
    cmp rdi, rdx
    jb %%four
    FOUR %1, rdx
    TIDY
    ret
%%string:
    %2
    TIDY
    ret
%endmacro

%macro FOUR 2
    %1 %2, %2 + SIZE
    %1 %2 + 2 * SIZE, %2 + 3 * SIZE
%endmacro

%macro COPY_TWO 2
    MOVE FIRST, [%1 + rsi]
    MOVE SECOND, [%2 + rsi]
    MOVE [%1], FIRST
    MOVE [%2], SECOND
%endmacro

%macro COPY_ALL 0
    add rsi, rdi
    rep movsb
%endmacro

%macro FILL_TWO 2
    MOVE [%1], FIRST
    MOVE [%2], FIRST
%endmacro

%macro FILL_ALL 0
    mov eax, esi
    rep stosb
%endmacro

STRING_THRESHOLD equ 8192

%define SIZE 32
%define MOVE vmovdqu
%define FIRST ymm0
%define SECOND ymm1
%define TIDY vzeroupper

; xiom_asm_bulk_copy_256(to: *UInt8, from: *UInt8, count: Int). The runs do not overlap.
global xiom_asm_bulk_copy_256
xiom_asm_bulk_copy_256:
align 64
    sub rsi, rdi
    COVER COPY_TWO, COPY_ALL

; xiom_asm_bulk_fill_256(to: *UInt8, byte: UInt8, count: Int)
global xiom_asm_bulk_fill_256
xiom_asm_bulk_fill_256:
align 64
    vmovd xmm0, esi
    vpbroadcastb ymm0, xmm0
    COVER FILL_TWO, FILL_ALL

; No SSE instruction can reach these registers, so their upper halves need no clearing.
%define SIZE 64
%define MOVE vmovdqu64
%define FIRST zmm16
%define SECOND zmm17
%define TIDY

global xiom_asm_bulk_copy_512
xiom_asm_bulk_copy_512:
align 64
    sub rsi, rdi
    COVER COPY_TWO, COPY_ALL

global xiom_asm_bulk_fill_512
xiom_asm_bulk_fill_512:
align 64
    vpbroadcastb zmm16, esi
    COVER FILL_TWO, FILL_ALL
