; AES-GCM with AES-NI, PCLMULQDQ and AVX. The twins are in xiom.crypto.aes and xiom.crypto.gcm.
;
; GHASH works on blocks with their bytes reversed. With the key divided by x beforehand, a
; product then needs no shift, and two more multiplications reduce it. Eight blocks share one
; reduction, by way of the key's first eight powers:
;
;   sum = (sum + b0) * H^8 + b1 * H^7 + ... + b7 * H

bits 64
default rel
section .text

; The fields of `AesGcm` and `Progress` in xiom.crypto.gcm.
KEY_ROUNDS equ 240
KEY_POWERS equ 248
PROGRESS_COUNTER equ 0
PROGRESS_SUM equ 16

%define ROUND_KEY xmm8
%define BLOCK xmm9
%define POWER xmm10
%define SCRATCH xmm11
%define LOW xmm12
%define MIDDLE xmm13
%define SUM xmm14
%define COUNTER xmm15

; Starts a product with BLOCK times POWER. SUM holds its high part until it is reduced.
%macro MULTIPLY 0
    vpclmulqdq LOW, BLOCK, POWER, 0x00
    vpclmulqdq SUM, BLOCK, POWER, 0x11
    vpclmulqdq MIDDLE, BLOCK, POWER, 0x01
    vpclmulqdq SCRATCH, BLOCK, POWER, 0x10
    vpxor MIDDLE, MIDDLE, SCRATCH
%endmacro

%macro MULTIPLY_ADD 0
    vpclmulqdq SCRATCH, BLOCK, POWER, 0x00
    vpxor LOW, LOW, SCRATCH
    vpclmulqdq SCRATCH, BLOCK, POWER, 0x11
    vpxor SUM, SUM, SCRATCH
    vpclmulqdq SCRATCH, BLOCK, POWER, 0x01
    vpxor MIDDLE, MIDDLE, SCRATCH
    vpclmulqdq SCRATCH, BLOCK, POWER, 0x10
    vpxor MIDDLE, MIDDLE, SCRATCH
%endmacro

; Clears the low half of %1 by adding a multiple of the polynomial, and carries the rest into %2.
%macro FOLD 2
    vpclmulqdq SCRATCH, %1, [polynomial], 0x10
    vpshufd %1, %1, 0x4E
    vpxor %2, %2, %1
    vpxor %2, %2, SCRATCH
%endmacro

%macro REDUCE 0
    FOLD LOW, MIDDLE
    FOLD MIDDLE, SUM
%endmacro

; Loads block %2 of those at %1, and power %3 of the key.
%macro LOAD_FACTORS 3
    vmovdqu BLOCK, [%1 + 16 * %2]
    vpshufb BLOCK, BLOCK, [reversed]
    vmovdqu POWER, [rdi + KEY_POWERS + 16 * (%3 - 1)]
%endmacro

%macro LOAD_PROGRESS 0
    vmovdqu COUNTER, [rsi + PROGRESS_COUNTER]
    vpshufb COUNTER, COUNTER, [reversed]
    vmovdqu SUM, [rsi + PROGRESS_SUM]
    vpshufb SUM, SUM, [reversed]
%endmacro

%macro STORE_PROGRESS 0
    vpshufb COUNTER, COUNTER, [reversed]
    vmovdqu [rsi + PROGRESS_COUNTER], COUNTER
    vpshufb SUM, SUM, [reversed]
    vmovdqu [rsi + PROGRESS_SUM], SUM
%endmacro

; Puts the address of the last round key in r10.
%macro FIND_LAST_KEY 0
    mov r10, [rdi + KEY_ROUNDS]
    shl r10, 4
    add r10, rdi
%endmacro

; Puts the next counter block in %1, with the first round key added.
%macro START_BLOCK 1
    vpshufb %1, COUNTER, [reversed]
    vpaddd COUNTER, COUNTER, [one]
    vpxor %1, %1, [rdi]
%endmacro

; Ends the cipher on %1, and adds it to block %2 of the input.
%macro END_BLOCK 2
    vpxor SCRATCH, ROUND_KEY, [rdx + 16 * %2]
    vaesenclast %1, %1, SCRATCH
    vmovdqu [rcx + 16 * %2], %1
%endmacro

; One round on eight blocks, with the round key at %1.
%macro ROUND 1
    vmovdqu ROUND_KEY, [%1]
    vaesenc xmm0, xmm0, ROUND_KEY
    vaesenc xmm1, xmm1, ROUND_KEY
    vaesenc xmm2, xmm2, ROUND_KEY
    vaesenc xmm3, xmm3, ROUND_KEY
    vaesenc xmm4, xmm4, ROUND_KEY
    vaesenc xmm5, xmm5, ROUND_KEY
    vaesenc xmm6, xmm6, ROUND_KEY
    vaesenc xmm7, xmm7, ROUND_KEY
%endmacro

; xiom_asm_gcm_substitute(word: UInt32) -> UInt32: the S-box on each byte.
; With four equal columns, shifting the rows changes nothing.
global xiom_asm_gcm_substitute
xiom_asm_gcm_substitute:
    vmovd xmm0, edi
    vpshufd xmm0, xmm0, 0
    vpxor xmm1, xmm1, xmm1
    vaesenclast xmm0, xmm0, xmm1
    vmovd eax, xmm0
    ret

; xiom_asm_gcm_raise(key: *AesGcm): fills in the other powers from the first.
global xiom_asm_gcm_raise
xiom_asm_gcm_raise:
    vmovdqu POWER, [rdi + KEY_POWERS]
    vmovdqa SUM, POWER
    mov eax, 16
.power:
    vmovdqa BLOCK, SUM
    MULTIPLY
    REDUCE
    vmovdqu [rdi + rax + KEY_POWERS], SUM
    add eax, 16
    cmp eax, 128
    jb .power
    ret

; xiom_asm_gcm_absorb(key: *AesGcm, progress: *Progress, blocks: *UInt8, count: Int)
global xiom_asm_gcm_absorb
xiom_asm_gcm_absorb:
    LOAD_PROGRESS
    jmp .test
.block:
    LOAD_FACTORS rdx, 0, 1
    vpxor BLOCK, BLOCK, SUM
    MULTIPLY
    REDUCE
    add rdx, 16
.test:
    sub rcx, 1
    jae .block
    STORE_PROGRESS
    ret

; xiom_asm_gcm_cipher(key: *AesGcm, progress: *Progress, input: *UInt8, output: *UInt8, count: Int)
global xiom_asm_gcm_cipher
xiom_asm_gcm_cipher:
    LOAD_PROGRESS
    FIND_LAST_KEY
    vmovdqu ROUND_KEY, [r10]
    jmp .test
.block:
    START_BLOCK xmm0
    lea rax, [rdi + 16]
.round:
    vaesenc xmm0, xmm0, [rax]
    add rax, 16
    cmp rax, r10
    jb .round
    END_BLOCK xmm0, 0
    add rdx, 16
    add rcx, 16
.test:
    sub r8, 1
    jae .block
    STORE_PROGRESS
    ret

; xiom_asm_gcm_groups(key, progress, input, output, count: Int, hashed: *UInt8)
; Ciphers `count` groups of eight blocks, at least one, and meanwhile absorbs as many from `hashed`.
global xiom_asm_gcm_groups
xiom_asm_gcm_groups:
    LOAD_PROGRESS
    FIND_LAST_KEY
align 32
.group:
    START_BLOCK xmm0
    START_BLOCK xmm1
    START_BLOCK xmm2
    START_BLOCK xmm3
    START_BLOCK xmm4
    START_BLOCK xmm5
    START_BLOCK xmm6
    START_BLOCK xmm7
    LOAD_FACTORS r9, 0, 8
    vpxor BLOCK, BLOCK, SUM
    MULTIPLY
%assign step 1
%rep 7
    ROUND rdi + 16 * step
    LOAD_FACTORS r9, step, (8 - step)
    MULTIPLY_ADD
%assign step step + 1
%endrep
    REDUCE
    lea rax, [rdi + 16 * 8]
.two_rounds:
    ROUND rax
    ROUND rax + 16
    add rax, 32
    cmp rax, r10
    jb .two_rounds
    vmovdqu ROUND_KEY, [r10]
    END_BLOCK xmm0, 0
    END_BLOCK xmm1, 1
    END_BLOCK xmm2, 2
    END_BLOCK xmm3, 3
    END_BLOCK xmm4, 4
    END_BLOCK xmm5, 5
    END_BLOCK xmm6, 6
    END_BLOCK xmm7, 7
    add rdx, 128
    add rcx, 128
    add r9, 128
    dec r8
    jnz .group
    STORE_PROGRESS
    ret

align 16
reversed:
    db 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
one:
    dq 1, 0
polynomial:
    dq 1, 0xC200000000000000
