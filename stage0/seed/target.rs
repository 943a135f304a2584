//! All that differs between the systems that stage 0 compiles for.

use crate::types::Type;
use iced_x86::Register::{self, R8, R9, RCX, RDI, RDX, RSI};
use object::BinaryFormat;

pub struct Target {
    /// Names the runtime's folder, and is what `#[cfg]` tests.
    pub system: &'static str,
    pub format: BinaryFormat,
    pub linker: &'static str,
    pub link_options: &'static [&'static str],
    integer_registers: &'static [Register],
    float_registers: u32,
    /// Whether an argument uses up a register of both kinds.
    is_positional: bool,
    /// The bytes above the return address that belong to the callee.
    shadow_space: i32,
}

pub const LINUX: Target = Target {
    system: "linux",
    format: BinaryFormat::Elf,
    linker: "cc",
    link_options: &["-pie", "-pthread", "-lm"],
    integer_registers: &[RDI, RSI, RDX, RCX, R8, R9],
    float_registers: 8,
    is_positional: false,
    shadow_space: 0,
};

pub const WINDOWS: Target = Target {
    system: "windows",
    format: BinaryFormat::Coff,
    linker: if cfg!(windows) { "gcc" } else { "x86_64-w64-mingw32-gcc" },
    link_options: &[
        "-Wl,--stack,8388608",
        // The runtime is written for the Universal C library, which is not MinGW's default.
        "-nodefaultlibs",
        "-Wl,-(,-lmingw32,-lgcc,-lucrtbase,-lmingwex,-lkernel32,-lsynchronization,-lws2_32,-lntdll,-)",
    ],
    integer_registers: &[RCX, RDX, R8, R9],
    float_registers: 4,
    is_positional: true,
    shadow_space: 32,
};

/// Where C expects a scalar argument.
#[derive(Clone, Copy)]
pub enum Passing {
    Integer(Register),
    /// A variadic Win64 function reads a float from the integer register of its position.
    Float(Register, Option<Register>),
    /// An offset from the stack pointer at the call.
    Stack(i32),
}

impl Target {
    /// Where each argument goes, and how much stack the call needs.
    pub fn pass(&self, arguments: &[Type]) -> (Vec<Passing>, i32) {
        let (mut integers, mut floats, mut stack) = (0, 0, self.shadow_space);
        let pass = |ty: &Type| {
            let integer = self.integer_registers.get(integers).copied();
            let float = (floats < self.float_registers).then(|| Register::XMM0 + floats);
            integers += usize::from(self.is_positional || !ty.is_float());
            floats += u32::from(self.is_positional || ty.is_float());
            match (integer, float) {
                (_, Some(float)) if ty.is_float() => {
                    Passing::Float(float, integer.filter(|_| self.is_positional))
                }
                (Some(integer), _) if !ty.is_float() => Passing::Integer(integer),
                _ => {
                    stack += 8;
                    Passing::Stack(stack - 8)
                }
            }
        };
        (arguments.iter().map(pass).collect(), stack)
    }
}
