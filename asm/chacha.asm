; ChaCha20 with AVX2 or AVX-512. Its twin is in xiom.crypto.chacha.
;
; Each 16 bytes of a vector are one row of one block, so four vectors hold two blocks or four. Three
; such sets take their steps in turn, since each step waits for the one before.

bits 64
default rel
section .text

; Gives the macro %1 the rows of each set, and the set's number.
%macro EACH_SET 1
    %1 V0, V1, V2, V3, 0
    %1 V4, V5, V6, V7, 1
    %1 V8, V9, V10, V11, 2
%endmacro

%macro START 5
    SPREAD %1, [rdi]
    SPREAD %2, [rdi + 16]
    SPREAD %3, [rdi + 32]
    SPREAD %4, [rdi + 48]
    vpaddd %4, %4, [block_numbers + SIZE * %5]
%endmacro

%macro MIX 5
    vpaddd %1, %1, %2
    PLUS %3, %3, %1
    %4 %3, %5
%endmacro

%macro FIRST_HALF 5
    MIX %1, %2, %4, ROTATE_BYTES, 16
    MIX %3, %4, %2, ROTATE_BITS, 12
%endmacro

%macro SECOND_HALF 5
    MIX %1, %2, %4, ROTATE_BYTES, 8
    MIX %3, %4, %2, ROTATE_BITS, 7
%endmacro

; The second row, which is the last to be ready, stays where it is.
%macro TO_DIAGONALS 5
    vpshufd %1, %1, 0x93
    vpshufd %3, %3, 0x39
    vpshufd %4, %4, 0x4E
%endmacro

%macro TO_COLUMNS 5
    vpshufd %1, %1, 0x39
    vpshufd %3, %3, 0x93
    vpshufd %4, %4, 0x4E
%endmacro

; Adds the start to %1, which is row %2 of set %3, and ciphers the text with it.
%macro FINISH_ROW 3
    SPREAD SPARE, [rdi + 16 * %2]
    vpaddd %1, %1, SPARE
%assign lane 0
%rep SIZE / 16
    EXTRACT xmm12, %1, lane
    vpxor xmm12, xmm12, [rsi + 4 * SIZE * %3 + 64 * lane + 16 * %2]
    vmovdqu [rdx + 4 * SIZE * %3 + 64 * lane + 16 * %2], xmm12
%assign lane lane + 1
%endrep
%endmacro

%macro FINISH 5
    vpaddd %4, %4, [block_numbers + SIZE * %5]
    FINISH_ROW %1, 0, %5
    FINISH_ROW %2, 1, %5
    FINISH_ROW %3, 2, %5
    FINISH_ROW %4, 3, %5
%endmacro

%macro CIPHER 0
%%group:
    EACH_SET START
    mov eax, 10
%%rounds:
    EACH_SET FIRST_HALF
    EACH_SET SECOND_HALF
    EACH_SET TO_DIAGONALS
    EACH_SET FIRST_HALF
    EACH_SET SECOND_HALF
    EACH_SET TO_COLUMNS
    dec eax
    jnz %%rounds
    EACH_SET FINISH
    add dword [rdi + 48], 3 * SIZE / 16
    add rsi, 12 * SIZE
    add rdx, 12 * SIZE
    dec rcx
    jnz %%group
    vzeroupper
    ret
%endmacro

%macro BY_SHUFFLE 2
    vpshufb %1, %1, [rotations + 4 * (%2 - 8)]
%endmacro

%macro BY_SHIFTS 2
    vpsrld SPARE, %1, 32 - %2
    vpslld %1, %1, %2
    vpor %1, %1, SPARE
%endmacro

%macro BY_ROTATION 2
    vprold %1, %1, %2
%endmacro

%define SIZE 32
%define V0 ymm0
%define V1 ymm1
%define V2 ymm2
%define V3 ymm3
%define V4 ymm4
%define V5 ymm5
%define V6 ymm6
%define V7 ymm7
%define V8 ymm8
%define V9 ymm9
%define V10 ymm10
%define V11 ymm11
%define SPARE ymm12
%define SPREAD vbroadcasti128
%define EXTRACT vextracti128
%define PLUS vpxor
%define ROTATE_BYTES BY_SHUFFLE
%define ROTATE_BITS BY_SHIFTS

; xiom_asm_chacha_cipher_256(start: *[16]UInt32, from: *UInt8, to: *UInt8, count: Int)
; Ciphers `count` groups, at least 1, of six blocks, and moves the counter in `start` on.
global xiom_asm_chacha_cipher_256
xiom_asm_chacha_cipher_256:
    CIPHER

%define SIZE 64
%define V0 zmm0
%define V1 zmm1
%define V2 zmm2
%define V3 zmm3
%define V4 zmm4
%define V5 zmm5
%define V6 zmm6
%define V7 zmm7
%define V8 zmm8
%define V9 zmm9
%define V10 zmm10
%define V11 zmm11
%define SPARE zmm12
%define SPREAD vbroadcasti32x4
%define EXTRACT vextracti32x4
%define PLUS vpxord
%define ROTATE_BYTES BY_ROTATION
%define ROTATE_BITS BY_ROTATION

; The same, for groups of twelve blocks.
global xiom_asm_chacha_cipher_512
xiom_asm_chacha_cipher_512:
    CIPHER

align 64
block_numbers:
%assign number 0
%rep 12
    dd number, 0, 0, 0
%assign number number + 1
%endrep

rotations:
    times 2 db 3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14
    times 2 db 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13
