use xiom.io;

const SHIFT: Int = 3;

fn main() {
  var byte: UInt8 = 250;
  var word: Int16 = -2;
  var bits = 0;
  var half = 0.0;
  var sum = 0;
  let kept = io.args().len() + 40;
  unsafe {
    asm("add {0}, {1}" : "+r"(byte) : "i"(10));
    asm("shl {0}, {1}\nadd {0}, {2}" : "+r"(word) : "i"(SHIFT + 1), "i"(-5));
    asm("mov {0}, {1}" : "=r"(bits) : "r"(1.0));
    asm("movq {0}, {1}" : "=x"(half) : "r"(0x3FE0_0000_0000_0000));
    asm("%assign i 1\n%rep 4\nADD {0}, i * i ; squares\n%assign i i + 1\n%endrep" : "+r"(sum));
    asm(
      "xor ebx, ebx\nxor ebp, ebp\nxor r12d, r12d\nxor r13d, r13d\nxor r14d, r14d\nxor r15d, r15d"
      : : : "rbx", "rbp", "r12", "r13", "r14", "r15", "xmm15", "cc"
    );
    asm("jmp .over\n.data: dd 100, 200\n.over: add {0}, [rel .data]" : "+r"(bits));
  }
  io.println(byte);
  io.println(word);
  io.println(bits.to_hex(16));
  io.println(half);
  io.println(sum);
  io.println(kept);
}
