//! Random C signatures, called in both directions against the system's C compiler.
//!
//! Every argument and result is a constant that the side receiving it checks, leaf by leaf.

use std::{fmt::Write, path::Path};

use anyhow::Result;
use fastrand::Rng;

use super::{Context, Suite, cases::Case};
use crate::files;

const BATCH_COUNT: u64 = 5;
const SIGNATURES_PER_BATCH: usize = 200;

/// XIOM's name, C's name, and the range of the values tried.
type Scalar = (&'static str, &'static str, i64, i64);

const SCALARS: [Scalar; 12] = [
    ("Int8", "int8_t", -128, 127),
    ("UInt8", "uint8_t", 0, 255),
    ("Int16", "int16_t", -32768, 32767),
    ("UInt16", "uint16_t", 0, 65535),
    ("Int32", "int32_t", -(1 << 31) + 1, (1 << 31) - 1),
    ("UInt32", "uint32_t", 0, (1 << 32) - 1),
    ("Int", "int64_t", -i64::MAX, i64::MAX),
    ("UInt", "uint64_t", 0, i64::MAX),
    ("Float32", "float", -9999, 9999),
    ("Float32", "float", -9999, 9999),
    ("Float64", "double", -(1 << 40), 1 << 40),
    ("Float64", "double", -(1 << 40), 1 << 40),
];

enum Type {
    Scalar(Scalar),
    Array(Scalar, usize),
    Struct(String, Vec<Type>),
}

/// A constant as each language writes it, with the path and value of each of its scalars.
struct Constant {
    xiom: String,
    c: String,
    leaves: Vec<(String, String)>,
}

impl Type {
    fn xiom(&self) -> String {
        match self {
            Self::Scalar(scalar) => scalar.0.into(),
            Self::Array(scalar, length) => format!("[{length}]{}", scalar.0),
            Self::Struct(name, _) => name.clone(),
        }
    }

    fn c(&self, declared: &str) -> String {
        match self {
            Self::Scalar(scalar) => format!("{} {declared}", scalar.1),
            Self::Array(scalar, length) => format!("{} {declared}[{length}]", scalar.1),
            Self::Struct(name, _) => format!("{name} {declared}"),
        }
    }

    fn constant(&self, random: &mut Rng, path: &str) -> Constant {
        let parts: Vec<Constant> = match self {
            Self::Scalar((name, _, low, high)) => {
                let fraction = if name.starts_with("Float") { ".5" } else { "" };
                let text = format!("{}{fraction}", random.i64(*low..=*high));
                let leaves = vec![(path.into(), text.clone())];
                return Constant { xiom: text.clone(), c: text, leaves };
            }
            Self::Array(scalar, length) => (0..*length)
                .map(|index| Self::Scalar(*scalar).constant(random, &format!("{path}[{index}]")))
                .collect(),
            Self::Struct(_, fields) => (0..fields.len())
                .map(|index| fields[index].constant(random, &format!("{path}.f{index}")))
                .collect(),
        };
        let xiom = match self {
            Self::Struct(name, _) => {
                format!(
                    "{name}{{ {} }}",
                    list(&parts, |index, it| format!("f{index}: {}", it.xiom))
                )
            }
            _ => format!("[{}]", list(&parts, |_, part| part.xiom.clone())),
        };
        let c = format!("{{ {} }}", list(&parts, |_, part| part.c.clone()));
        Constant { xiom, c, leaves: parts.into_iter().flat_map(|part| part.leaves).collect() }
    }
}

fn list<T>(items: &[T], show: impl Fn(usize, &T) -> String) -> String {
    items.iter().enumerate().map(|(index, item)| show(index, item)).collect::<Vec<_>>().join(", ")
}

/// Statements that mean the same in both languages.
fn checks<'a>(number: usize, constants: impl IntoIterator<Item = &'a Constant>) -> String {
    let leaves = constants.into_iter().flat_map(|constant| &constant.leaves);
    let check = |(path, value): &(String, String)| {
        format!("  if ({path} != {value}) {{ wrong({number}, \"{path}\"); }}\n")
    };
    leaves.map(check).collect()
}

struct Generator {
    random: Rng,
    xiom: String,
    c: String,
    struct_count: usize,
}

impl Generator {
    fn any_type(&mut self, depth: usize) -> Result<Type> {
        let scalar = SCALARS[self.random.usize(..SCALARS.len())];
        if depth > 0 && self.random.u8(..8) == 0 {
            return Ok(Type::Array(scalar, self.random.usize(1..=5)));
        }
        if depth == 2 || self.random.usize(..2 + depth * 4) > 0 {
            return Ok(Type::Scalar(scalar));
        }
        let count = self.random.usize(1..=4);
        let fields = (0..count).map(|_| self.any_type(depth + 1)).collect::<Result<Vec<_>>>()?;
        self.struct_count += 1;
        let name = format!("S{}", self.struct_count);
        let (mut xiom, mut c) = (String::new(), String::new());
        for (index, field) in fields.iter().enumerate() {
            write!(xiom, "f{index}: {}; ", field.xiom())?;
            write!(c, "{}; ", field.c(&format!("f{index}")))?;
        }
        writeln!(self.xiom, "type {name} = {{ {xiom}}}")?;
        writeln!(self.c, "typedef struct {{ {c}}} {name};")?;
        Ok(Type::Struct(name, fields))
    }

    /// `in_c_N` and `in_xiom_N` have the signature, and `test_N` has each called from the other side.
    fn add_signature(&mut self, number: usize) -> Result<()> {
        let count = self.random.usize(1..=14);
        let types = (0..count).map(|_| self.any_type(0)).collect::<Result<Vec<_>>>()?;
        let result = self.any_type(0)?;
        let random = &mut self.random;
        let arguments: Vec<_> =
            (0..count).map(|index| types[index].constant(random, &format!("a{index}"))).collect();
        let answer = result.constant(random, "r");
        let (check_arguments, check_answer) =
            (checks(number, &arguments), checks(number, [&answer]));

        let parameters = list(&types, |index, it| format!("a{index}: {}", it.xiom()));
        let head = format!("{number}({parameters}) -> {}", result.xiom());
        let passed = list(&arguments, |_, argument| argument.xiom.clone());
        write!(
            self.xiom,
            "extern \"C\" {{ fn in_c_{head}; fn call_back_{number}(); }}\n\
             extern \"C\" fn in_xiom_{head} {{\n{check_arguments}  return {};\n}}\n\
             fn test_{number}() {{\n  let r = unsafe {{ in_c_{number}({passed}) }};\n\
             {check_answer}  unsafe {{ call_back_{number}(); }}\n}}\n",
            answer.xiom,
        )?;

        let parameters = list(&types, |index, it| it.c(&format!("a{index}")));
        let head = |name: &str| result.c(&format!("{name}_{number}({parameters})"));
        let passed = list(&arguments, |index, it| format!("({}){}", types[index].c(""), it.c));
        let local = result.c("r");
        write!(
            self.c,
            "{} {{\n{check_arguments}  {local} = {};\n  return r;\n}}\n{};\n\
             void call_back_{number}(void) {{\n  {local} = in_xiom_{number}({passed});\n\
             {check_answer}  finished({number});\n}}\n",
            head("in_c"),
            answer.c,
            head("in_xiom"),
        )?;
        Ok(())
    }
}

const XIOM_START: &str = r#"use xiom.io;
extern "C" fn wrong(number: Int32, path: Str) { io.println(number.to_str() + " " + path); }
extern "C" fn finished(number: Int32) { io.println(number); }
"#;

const C_START: &str =
    "#include <stdint.h>\nvoid wrong(int32_t, const char *);\nvoid finished(int32_t);\n";

pub fn add(suite: &mut Suite) -> Result<()> {
    for seed in 0..BATCH_COUNT {
        let body = move |context: &Context, scratch: &Path| check_batch(context, scratch, seed);
        suite.test(format!("generated/c-signatures/{seed}"), 1, &[], body);
    }
    Ok(())
}

fn check_batch(context: &Context, scratch: &Path, seed: u64) -> Result<()> {
    let random = Rng::with_seed(seed);
    let mut generator =
        Generator { random, xiom: XIOM_START.into(), c: C_START.into(), struct_count: 0 };
    let (mut calls, mut expected) = (String::new(), String::new());
    for number in 0..SIGNATURES_PER_BATCH {
        generator.add_signature(number)?;
        writeln!(calls, "  test_{number}();")?;
        writeln!(expected, "{number}")?;
    }
    let source = scratch.join("signatures.xi");
    files::write(&source, format!("{}fn main() {{\n{calls}}}\n", generator.xiom))?;
    files::write(&source.with_extension("c"), generator.c)?;
    files::write(&source.with_extension("out"), expected)?;
    let case = Case::read(&source)?;
    for level in ["-O0", "-O2"] {
        case.check(context, tempfile::tempdir_in(scratch)?.path(), level)?;
    }
    Ok(())
}
