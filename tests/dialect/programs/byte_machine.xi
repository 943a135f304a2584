// C habits: fixed arrays, sized integers, globals, while loops.
module chip.vm;
use xiom.io;
use xiom.convert;
const MEM_SIZE: Int = 256;
const STACK_MAX = 16;
const OP_HALT: UInt8 = 0x00;
const OP_PUSH: UInt8 = 0x01;
const OP_ADD: UInt8 = 2;
const OP_MUL: UInt8 = 3;
const OP_JNZ: UInt8 = 4;
const OP_DUP = 5;
const OP_DEC = 6;
const OP_OUT = 7;
var crc_table: [256]UInt32;
var crc_ready: Bool = false;
var rng_state: UInt64 = 88172645463325252;
type Vm = {
  mem: [MEM_SIZE]UInt8;
  stack: [STACK_MAX]Int32;
  sp: Int;
  pc: UInt16;
  flags: UInt8;
  steps: UInt64;
}
fn crc_init() {
  var n: UInt32 = 0;
  while n < 256 {
    var c = n;
    var k = 0;
    while k < 8 {
      if (c & 1) != 0 { c = 0xEDB88320 ^ (c >> 1); } else { c = c >> 1; };
      k = k + 1;
    };
    crc_table[n] = c;
    n = n + 1;
  };
  crc_ready = true;
}
fn crc32(data: &[MEM_SIZE]UInt8, len: Int) -> UInt32 {
  if !crc_ready { crc_init(); }
  var c: UInt32 = 0xFFFFFFFF;
  for i in 0..len { c = crc_table[(c ^ data[i]) & 0xFF] ^ (c >> 8); }
  return ~c;
}
fn next_rand() -> UInt64 {
  rng_state ^= rng_state << 13;
  rng_state ^= rng_state >> 7;
  rng_state ^= rng_state << 17;
  return rng_state;
}
fn vm_init() -> Vm {
  var vm: Vm;
  vm.sp = -1;
  return vm;
}
fn vm_load(vm: &mut Vm, code: &Vec[UInt8]) {
  var i = 0;
  while i < code.len() {
    vm.mem[i] = code[i];
    i += 1;
  }
}
fn push(vm: &mut Vm, v: Int32) -> Bool {
  if vm.sp + 1 >= STACK_MAX {
    vm.flags |= 1 << 2;
    return false;
  }
  vm.sp += 1;
  vm.stack[vm.sp] = v;
  return true;
}
fn pop(vm: &mut Vm) -> Int32 {
  vm.sp -= 1;
  return vm.stack[vm.sp + 1];
}
fn fetch(vm: &mut Vm) -> UInt8 {
  let b = vm.mem[vm.pc];
  vm.pc += 1;
  b
}
fn read16(b: &Vec[UInt8], o: Int) -> Int { return (b[o] as Int) << 8 | b[o + 1]; }
fn run(vm: &mut Vm) -> Int {
  while true {
    let op = fetch(vm);
    vm.steps = vm.steps + 1;
    match op {
      OP_HALT => { return 0; }
      OP_PUSH => push(vm, fetch(vm)),
      OP_ADD => { push(vm, pop(vm) + pop(vm)); }
      OP_MUL => {
        let b = pop(vm);
        vm.stack[vm.sp] *= b;
      }
      OP_JNZ => {
        let t = fetch(vm);
        if pop(vm) != 0 { vm.pc = t; }
      }
      OP_DUP => { push(vm, vm.stack[vm.sp]); }
      OP_DEC => { vm.stack[vm.sp] -= 1; }
      OP_OUT => { io.println(int_to_string(vm.stack[vm.sp])); }
      _ => {
        vm.flags = vm.flags & ~1 | 0x80;
        return -1;
      }
    }
  }
  return 1;
}
fn hex(n: UInt32) -> Str {
  let digits = "0123456789abcdef";
  var s = "";
  var i = 28;
  while i >= 0 {
    s = s + digits.char_at((n >> i) & 15);
    i -= 4;
  }
  s
}
fn mat_mul(a: [2][2]Float64, b: [2][2]Float64) -> [2][2]Float64 {
  var r = [[0.0, 0.0], [0.0, 0.0]];
  for i in 0..2 { for j in 0..2 { for k in 0..2 { r[i][j] += a[i][k] * b[k][j]; } } }
  return r;
}
fn zeros() -> [8]Int {
  var z = [0; 8];
  z[1] = 1;
  return z;
}
fn sum(a: &[4]Int) -> Int { a[0] + a[3] }
fn fill(a: &mut [4]Int) { a[0] = 9; }
type Buf = { d: [4]UInt8; }
fn main() -> Int32 {
  var vm = vm_init();
  let code = [OP_PUSH, 3, OP_OUT, OP_DEC, OP_DUP, OP_JNZ, 2, OP_HALT];
  vm_load(&mut vm, &code);
  let rc = run(&mut vm);
  io.println(
    hex(crc32(&vm.mem, 8)) + " " + vm.steps + " " + next_rand() % 100 + " " + read16(code, 0),
  );
  let m = [[1.0, 1.0], [1.0, 0.0]];
  io.println(mat_mul(m, m)[0][0] + zeros()[1] as Float64);
  var four = [1, 2, 3, 4];
  fill(&mut four);
  io.println(sum(&four));
  let raw = [1, 2, 3, 4];
  let b = Buf{ d: raw };
  var avg = 0;
  for x in b.d { avg += x; }
  var mask = 0xFF;
  var lo: UInt8 = (avg & mask) as UInt8;
  let neg = -(lo as Int);
  let big = 1 << 40 | lo;
  let t = if lo > 5 { 1 } else { 0 } as UInt8;
  let sz = sizeof[Vm]() / size_of[Int]();
  return rc;
}
