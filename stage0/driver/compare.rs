//! Finds where two binaries first differ.
//!
//! One function that changes its size moves all that follow, and so changes the bytes of everyone
//! who calls them. So functions are first compared as text, with names in place of addresses. Only
//! if that finds nothing do raw bytes decide.

use std::path::Path;

use anyhow::{Context, Result};
use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, NasmFormatter, SymbolResult};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use serde_json::{Value, json};

use crate::files;

/// It differs whenever anything else does.
const BUILD_ID: &str = ".note.gnu.build-id";

/// The instructions that are shown on each side of the first that differs.
const CONTEXT: usize = 6;

struct Section {
    name: String,
    address: u64,
    size: u64,
    bytes: Vec<u8>,
    is_code: bool,
}

struct Symbol {
    name: String,
    address: u64,
    size: u64,
}

struct Binary {
    sections: Vec<Section>,
    /// In order of address.
    symbols: std::rc::Rc<Vec<Symbol>>,
}

struct Line {
    address: u64,
    bytes: String,
    text: String,
}

struct Difference {
    section: String,
    /// Into the section, in the first binary.
    offset: u64,
    symbol: Option<String>,
    /// Both disassemblies, and the number of the first line that differs.
    listings: Option<([Vec<Line>; 2], usize)>,
}

/// Prints the result, and says whether the two are the same.
pub fn report(a: &Path, b: &Path, as_json: bool) -> Result<bool> {
    let paths = [a, b];
    let contents = [files::read(a)?, files::read(b)?];
    let hashes = contents.each_ref().map(|bytes| files::sha256(bytes));
    let mut difference = None;
    if contents[0] != contents[1] {
        let parse = |side: usize| {
            Binary::parse(&contents[side])
                .with_context(|| format!("{} is not an ELF or PE file", paths[side].display()))
        };
        difference = Some(first_difference(&parse(0)?, &parse(1)?));
    }
    match &difference {
        _ if as_json => println!("{:#}", to_json(paths, &hashes, difference.as_ref())),
        Some(difference) => print_difference(paths, difference),
        None => println!("the same: SHA-256 {}", hashes[0]),
    }
    Ok(difference.is_none())
}

fn first_difference(a: &Binary, b: &Binary) -> Difference {
    differing_function(a, b, |line| &line.text).or_else(|| differing_section(a, b)).unwrap_or(
        Difference { section: "headers".into(), offset: 0, symbol: None, listings: None },
    )
}

fn differing_function(a: &Binary, b: &Binary, key: fn(&Line) -> &String) -> Option<Difference> {
    a.functions().zip(b.functions()).find_map(|((section, ours), (other, theirs))| {
        let listings = [a.disassemble(section, ours), b.disassemble(other, theirs)];
        let [left, right] = &listings;
        let line = (0..left.len().max(right.len()))
            .find(|&line| left.get(line).map(key) != right.get(line).map(key))?;
        Some(Difference {
            section: section.name.clone(),
            offset: left.get(line).map_or(ours.address, |line| line.address) - section.address,
            symbol: Some(ours.name.clone()),
            listings: Some((listings, line)),
        })
    })
}

fn differing_section(a: &Binary, b: &Binary) -> Option<Difference> {
    let mut pairs: Vec<_> = a.sections.iter().zip(&b.sections).collect();
    pairs.sort_by_key(|(section, _)| section.name == BUILD_ID);
    let (ours, theirs) = pairs
        .into_iter()
        .find(|(a, b)| (&a.name, a.size, &a.bytes) != (&b.name, b.size, &b.bytes))?;
    let offset = ours.bytes.iter().zip(&theirs.bytes).take_while(|(a, b)| a == b).count() as u64;
    let function = ours.is_code.then(|| differing_function(a, b, |line| &line.bytes)).flatten();
    let symbol = symbol_at(&a.symbols, ours.address + offset).filter(|_| ours.address != 0);
    let symbol = symbol.map(|symbol| symbol.name.clone());
    function.or(Some(Difference { section: ours.name.clone(), offset, symbol, listings: None }))
}

impl Binary {
    fn parse(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let (mut sections, mut symbols) = (Vec::new(), Vec::new());
        for section in file.sections() {
            let (address, size) = (section.address(), section.size());
            let mut own: Vec<_> = file
                .symbols()
                .filter(|symbol| {
                    symbol.section_index() == Some(section.index()) && symbol.is_definition()
                })
                .map(|symbol| (symbol.address(), symbol.size(), symbol.name().unwrap_or_default()))
                .collect();
            own.sort_unstable();
            for (index, &(start, known_size, name)) in own.iter().enumerate() {
                // A COFF symbol has no size.
                let next = own.get(index + 1).map_or(address.saturating_add(size), |next| next.0);
                let size = if known_size > 0 { known_size } else { next.saturating_sub(start) };
                symbols.push(Symbol { name: name.into(), address: start, size });
            }
            let (name, bytes) = (section.name()?.into(), section.data()?.into());
            sections.push(Section {
                name,
                address,
                size,
                bytes,
                is_code: section.kind() == SectionKind::Text,
            });
        }
        symbols.sort_by_key(|symbol| symbol.address);
        Ok(Self { sections, symbols: symbols.into() })
    }

    fn functions(&self) -> impl Iterator<Item = (&Section, &Symbol)> {
        self.sections.iter().filter(|section| section.is_code).flat_map(|section| {
            let range = section.address..section.address.saturating_add(section.bytes.len() as u64);
            let inside = self.symbols.iter().filter(move |symbol| range.contains(&symbol.address));
            inside.map(move |symbol| (section, symbol))
        })
    }

    fn disassemble(&self, section: &Section, function: &Symbol) -> Vec<Line> {
        let rest = &section.bytes[(function.address - section.address) as usize..];
        let code = &rest[..rest.len().min(function.size as usize)];
        let mut formatter =
            NasmFormatter::with_options(Some(Box::new(Names(self.symbols.clone()))), None);
        formatter.options_mut().set_space_after_operand_separator(true);
        let decoder = Decoder::with_ip(64, code, function.address, DecoderOptions::NONE);
        let lines = decoder.into_iter().map(|instruction| {
            let mut text = String::new();
            formatter.format(&instruction, &mut text);
            let bytes =
                &code[(instruction.ip() - function.address) as usize..][..instruction.len()];
            let bytes = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            Line { address: instruction.ip(), bytes, text }
        });
        lines.collect()
    }
}

fn symbol_at(symbols: &[Symbol], address: u64) -> Option<&Symbol> {
    let after = symbols.partition_point(|symbol| symbol.address <= address);
    symbols[..after].last().filter(|symbol| address - symbol.address < symbol.size)
}

/// Names the targets of branches and of references to data.
struct Names(std::rc::Rc<Vec<Symbol>>);

impl iced_x86::SymbolResolver for Names {
    fn symbol(
        &mut self,
        instruction: &Instruction,
        _: u32,
        _: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<SymbolResult<'_>> {
        let is_data = instruction.is_ip_rel_memory_operand()
            && instruction.ip_rel_memory_address() == address;
        let is_branch = address != 0 && instruction.near_branch_target() == address;
        (is_data || is_branch).then(|| match symbol_at(&self.0, address) {
            Some(symbol) => SymbolResult::with_str(symbol.address, &symbol.name),
            None => SymbolResult::with_str(address, "unnamed"),
        })
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:8x}  {:22}  {}", self.address, self.bytes, self.text)
    }
}

fn print_difference(paths: [&Path; 2], difference: &Difference) {
    println!("{} and {} differ", paths[0].display(), paths[1].display());
    println!("section: {} at offset {:#x}", difference.section, difference.offset);
    if let Some(symbol) = &difference.symbol {
        println!("{}: {symbol}", if difference.listings.is_some() { "function" } else { "symbol" });
    }
    let Some((listings, first)) = &difference.listings else { return };
    for (path, listing) in paths.iter().zip(listings) {
        println!("\n{}:", path.display());
        for (number, line) in listing.iter().enumerate() {
            if number.abs_diff(*first) <= CONTEXT {
                println!("{} {line}", if number == *first { '>' } else { ' ' });
            }
        }
    }
}

fn to_json(paths: [&Path; 2], hashes: &[String; 2], difference: Option<&Difference>) -> Value {
    let listings = difference.and_then(|difference| difference.listings.as_ref());
    let side = |index: usize| {
        let lines =
            listings.map(|(both, _)| both[index].iter().map(Line::to_string).collect::<Vec<_>>());
        json!({ "path": paths[index].to_string_lossy(), "sha256": hashes[index], "disassembly": lines })
    };
    let symbol = difference.and_then(|difference| difference.symbol.as_ref());
    json!({
        "same": difference.is_none(),
        "section": difference.map(|difference| &difference.section),
        "offset": difference.map(|difference| difference.offset),
        "symbol": symbol,
        "function": listings.and(symbol),
        "first_differing_line": listings.map(|(_, line)| line),
        "a": side(0),
        "b": side(1),
    })
}
