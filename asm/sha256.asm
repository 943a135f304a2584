; SHA-256's compression function, with the SHA extensions. Its twin is in xiom.crypto.sha2.
;
; The instructions want the eight words of the state as ABEF and CDGH, and take two rounds' worth
; of message and constants in xmm0.

bits 64
default rel
section .text

%define ABEF xmm1
%define CDGH xmm2
%define SCRATCH xmm7
%define SWAP xmm8

; Four rounds. %1 is their number, counted in fours, and %2 holds their words of the message.
%macro ROUNDS 2
    movdqu xmm0, [rcx + 16 * %1]
    paddd xmm0, %2
    sha256rnds2 CDGH, ABEF
    pshufd xmm0, xmm0, 0x0E
    sha256rnds2 ABEF, CDGH
%endmacro

%macro LOAD_ROUNDS 2
    movdqu %2, [rsi + 16 * %1]
    pshufb %2, SWAP
    ROUNDS %1, %2
%endmacro

; %2 to %5 hold the last sixteen words, the oldest first. The next four replace %2.
%macro EXTEND_ROUNDS 5
    sha256msg1 %2, %3
    movdqa SCRATCH, %5
    palignr SCRATCH, %4, 4
    paddd %2, SCRATCH
    sha256msg2 %2, %5
    ROUNDS %1, %2
%endmacro

; xiom_asm_sha256_compress(state: *[8]UInt32, blocks: *UInt8, count: Int, constants: *[64]UInt32)
; `count` is at least 1.
global xiom_asm_sha256_compress
xiom_asm_sha256_compress:
    movdqu SWAP, [big_endian_words]
    movdqu SCRATCH, [rdi]
    movdqu CDGH, [rdi + 16]
    movdqa ABEF, CDGH
    punpcklqdq ABEF, SCRATCH
    punpckhqdq CDGH, SCRATCH
    pshufd ABEF, ABEF, 0xB1
    pshufd CDGH, CDGH, 0xB1
.block:
    movdqa xmm9, ABEF
    movdqa xmm10, CDGH
    LOAD_ROUNDS 0, xmm3
    LOAD_ROUNDS 1, xmm4
    LOAD_ROUNDS 2, xmm5
    LOAD_ROUNDS 3, xmm6
%assign group 4
%rep 3
    EXTEND_ROUNDS group, xmm3, xmm4, xmm5, xmm6
    EXTEND_ROUNDS (group + 1), xmm4, xmm5, xmm6, xmm3
    EXTEND_ROUNDS (group + 2), xmm5, xmm6, xmm3, xmm4
    EXTEND_ROUNDS (group + 3), xmm6, xmm3, xmm4, xmm5
%assign group group + 4
%endrep
    paddd ABEF, xmm9
    paddd CDGH, xmm10
    add rsi, 64
    dec rdx
    jnz .block
    pshufd ABEF, ABEF, 0xB1
    pshufd CDGH, CDGH, 0xB1
    movdqa SCRATCH, ABEF
    punpckhqdq SCRATCH, CDGH
    punpcklqdq ABEF, CDGH
    movdqu [rdi], SCRATCH
    movdqu [rdi + 16], ABEF
    ret

align 16
big_endian_words:
    db 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12
