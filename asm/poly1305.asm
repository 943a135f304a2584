; Poly1305's blocks, with BMI2. The twin, in xiom.crypto.poly1305, explains the arithmetic.

bits 64
default rel
section .text

%define FACTOR_LOW [rdi]
%define FACTOR_HIGH [rdi + 8]
%define FOLDED rbx
%define LOW r8
%define HIGH r9
%define TOP r10

; xiom_asm_poly1305_absorb(state: *Poly1305, blocks: *UInt8, count: Int). `count` is at least 1.
global xiom_asm_poly1305_absorb
xiom_asm_poly1305_absorb:
    push rbx
    push rbp
    push r12
    push r13
    mov rcx, rdx
    mov LOW, [rdi + 32]
    mov HIGH, [rdi + 40]
    mov TOP, [rdi + 48]
    mov FOLDED, FACTOR_HIGH
    shr FOLDED, 2
    add FOLDED, FACTOR_HIGH
.block:
    add LOW, [rsi]
    adc HIGH, [rsi + 8]
    adc TOP, 1
    mov rdx, LOW
    mulx r11, LOW, FACTOR_LOW       ; the first column is r11:LOW
    mulx r13, r12, FACTOR_HIGH      ; the second is r13:r12
    mov rdx, HIGH
    mulx rbp, rax, FOLDED
    mulx rdx, HIGH, FACTOR_LOW
    add LOW, rax
    adc r11, rbp
    mov rax, TOP
    imul rax, FOLDED
    imul TOP, FACTOR_LOW
    add r12, rax
    adc r13, TOP
    add HIGH, r12
    adc rdx, r13
    add HIGH, r11
    adc rdx, 0
    mov TOP, rdx
    and TOP, 3
    mov rax, rdx
    and rax, -4
    shr rdx, 2
    add rax, rdx
    add LOW, rax
    adc HIGH, 0
    adc TOP, 0
    add rsi, 16
    dec rcx
    jnz .block
    mov [rdi + 32], LOW
    mov [rdi + 40], HIGH
    mov [rdi + 48], TOP
    pop r13
    pop r12
    pop rbp
    pop rbx
    ret
