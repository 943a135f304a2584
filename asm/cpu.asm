; Asks the processor what it can do, for runtime.cpu.

bits 64
default rel
section .text

; xiom_asm_cpu_identify(leaf: UInt32, registers: *[4]UInt32)
global xiom_asm_cpu_identify
xiom_asm_cpu_identify:
    push rbx
    mov eax, edi
    xor ecx, ecx
    cpuid
    mov [rsi], eax
    mov [rsi + 4], ebx
    mov [rsi + 8], ecx
    mov [rsi + 12], edx
    pop rbx
    ret

; xiom_asm_cpu_saved_state() -> UInt32: the kinds of register that the system saves.
global xiom_asm_cpu_saved_state
xiom_asm_cpu_saved_state:
    xor ecx, ecx
    xgetbv
    ret
