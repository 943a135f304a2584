fn main() {
  var n = 1;
  var x = 1.5;
  unsafe {
    asm("nop\n\tfrobnicate {0}" : "+r"(n));
    asm("nop
      add {0}, {1}" : "+r"(n));
    asm("add {0}, {1}" : "+r"(n) : "x"(x));
    asm("inc [{0}]" : : "r"(n));
    asm("jmp .nowhere");
    asm(".a:\n.a:");
    asm("mov rax, rxx");
    asm("mov ah, sil");
    asm("mov rax, qword ptr [rbx]");
    asm("mov rax, [rbx + rcx + rdx]");
    asm("mov rax, [rbx");
    asm("add rax, 0x100000000");
    asm("mov rax,");
    asm("db 1 / 0");
    asm("%define a a\na");
    asm("nop" : : : "rsp");
    asm("nop" : : : "rzx");
    asm("nop" : : "m"(n));
    asm("nop" : : "{rax}"(n), "{eax}"(n));
    asm("nop" : : "i"(n + read()));
  }
}

#[cold]
fn read() -> Int { xiom.io.args().len() }
