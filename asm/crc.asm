; Shortens a message, by carry-less multiplication, to one with the same CRC. The twin is the table in
; xiom.hash.crc, which also finishes the job.
;
; To fold a vector is to multiply it by a power of x, modulo the polynomial, and add it to the vector
; that far on. Each 16 bytes have two factors, one for each half.

bits 64
default rel
section .text

; Folds %1 onto %2.
%macro FOLD 2
    vpclmulqdq SPARE, %1, FACTORS, 0x00
    vpclmulqdq %1, %1, FACTORS, 0x11
    PLUS SPARE, SPARE, %2
    PLUS %1, %1, SPARE
%endmacro

; Leaves in %1 to %4 what stands for the state in edi and the rdx groups of four vectors at rsi.
%macro FOLD_GROUPS 4
    vmovd xmm4, edi
    PLUS %1, SPARE, [rsi]
    MOVE %2, [rsi + SIZE]
    MOVE %3, [rsi + 2 * SIZE]
    MOVE %4, [rsi + 3 * SIZE]
    jmp %%count
%%group:
    add rsi, 4 * SIZE
    FOLD %1, [rsi]
    FOLD %2, [rsi + SIZE]
    FOLD %3, [rsi + 2 * SIZE]
    FOLD %4, [rsi + 3 * SIZE]
%%count:
    dec rdx
    jnz %%group
%endmacro

%define SIZE 16
%define MOVE vmovdqu
%define PLUS vpxor
%define SPARE xmm4
%define FACTORS xmm5

; xiom_asm_crc_fold_128(state: UInt32, groups: *UInt8, count: Int, factors: *[4]UInt64, rest: *[16]UInt8)
; The factors are for the distances 64 and 16.
global xiom_asm_crc_fold_128
xiom_asm_crc_fold_128:
    vmovdqu FACTORS, [rcx]
    FOLD_GROUPS xmm0, xmm1, xmm2, xmm3
    vmovdqu FACTORS, [rcx + 16]
    FOLD xmm0, xmm1
    FOLD xmm0, xmm2
    FOLD xmm0, xmm3
    vmovdqu [r8], xmm0
    ret

%define SIZE 64
%define MOVE vmovdqu64
%define PLUS vpxord
%define SPARE zmm4
%define FACTORS zmm5

; xiom_asm_crc_fold_512(state: UInt32, groups: *UInt8, count: Int, factors: *[4]UInt64, rest: *[64]UInt8)
; The factors are for the distances 256 and 64.
global xiom_asm_crc_fold_512
xiom_asm_crc_fold_512:
    vbroadcasti32x4 FACTORS, [rcx]
    FOLD_GROUPS zmm0, zmm1, zmm2, zmm3
    vbroadcasti32x4 FACTORS, [rcx + 16]
    FOLD zmm0, zmm1
    FOLD zmm0, zmm2
    FOLD zmm0, zmm3
    vmovdqu64 [r8], zmm0
    vzeroupper
    ret
