; The context switch behind xiom.async.
;
; A suspended context is a stack pointer. Above it lie the registers that a call must preserve,
; and then the address to go on from.

bits 64
default rel
section .text

; xiom_asm_switch_context(save: *Int, resume: Int)
global xiom_asm_switch_context
xiom_asm_switch_context:
    push rbp
    push rbx
    push r12
    push r13
    push r14
    push r15
    mov [rdi], rsp
    mov rsp, rsi
    pop r15
    pop r14
    pop r13
    pop r12
    pop rbx
    pop rbp
    ; A `ret` would be predicted to go back to the context that was just left.
    pop rax
    jmp rax
