//! Turns instructions into bytes, and keeps the program's data, labels and call sites.

use crate::source::{File, Id, Position};
use crate::syntax::Name;
use iced_x86::{Code, Encoder, Instruction};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reference {
    Code(Label),
    /// An offset in the initialised data.
    Data(usize),
    /// An offset in the data that starts as zero.
    Zeroed(usize),
    External(Name),
}

pub enum Item {
    Instruction(Instruction),
    /// An instruction whose last four bytes are the distance to the reference.
    Relative(Instruction, Reference),
    Label(Label),
    /// Where the code that follows was written.
    Line(Position),
    /// Follows each call.
    Site(Position),
}

pub struct Symbol {
    pub name: String,
    pub start: usize,
    pub end: usize,
}

struct Site {
    return_address: usize,
    frame_size: i32,
    at: Position,
}

#[derive(Default)]
pub struct Image {
    pub code: Vec<u8>,
    pub data: Vec<u8>,
    pub zeroed_size: usize,
    /// Four bytes of code each, relative to their end.
    pub code_references: Vec<(usize, Reference)>,
    /// An address in the data each.
    pub data_references: Vec<(usize, Reference)>,
    pub functions: Vec<Symbol>,
    pub lines: Vec<(usize, Position)>,
    labels: Vec<usize>,
    /// The references from code to code.
    patches: Vec<(usize, Label)>,
    sites: Vec<Site>,
}

/// A jump or call whose distance is filled in later.
pub fn branch(code: Code, label: Label) -> Item {
    let instruction = Instruction::with_branch(code, 0).expect("the code is a branch");
    Item::Relative(instruction, Reference::Code(label))
}

impl Image {
    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    pub fn offset_of(&self, label: Label) -> usize {
        self.labels[label.0]
    }

    /// Adds eight bytes of data for each word, which is a number or an address.
    pub fn add_words(&mut self, words: &[(u64, Option<Reference>)]) -> Reference {
        let start = self.data.len().next_multiple_of(8);
        self.data.resize(start, 0);
        for (number, reference) in words {
            self.data_references.extend(reference.map(|reference| (self.data.len(), reference)));
            self.data.extend(number.to_le_bytes());
        }
        Reference::Data(start)
    }

    pub fn add_text(&mut self, text: &str) -> Reference {
        let bytes = Reference::Data(self.data.len());
        self.data.extend(text.bytes().chain([0]));
        self.add_words(&[(0, Some(bytes)), (text.len() as u64, None), (0, None)])
    }

    pub fn add_zeroed(&mut self, size: usize) -> Reference {
        let start = self.zeroed_size.next_multiple_of(16);
        self.zeroed_size = start + size;
        Reference::Zeroed(start)
    }

    /// `frame_size` is the distance from the function's stack pointer to its return address.
    pub fn add_function(
        &mut self,
        name: String,
        frame_size: i32,
        items: impl Iterator<Item = Item>,
    ) {
        const BREAKPOINT: u8 = 0xCC;
        self.code.resize(self.code.len().next_multiple_of(16), BREAKPOINT);
        let (start, mut encoder) = (self.code.len(), Encoder::new(64));
        let mut encode = |instruction: Instruction, code: &mut Vec<u8>| {
            encoder.set_buffer(std::mem::take(code));
            encoder.encode(&instruction, 0).expect("the generator makes only valid instructions");
            *code = encoder.take_buffer();
        };
        for item in items {
            let here = self.code.len();
            match item {
                Item::Instruction(instruction) => encode(instruction, &mut self.code),
                Item::Relative(instruction, reference) => {
                    encode(instruction, &mut self.code);
                    let offset = self.code.len() - 4;
                    self.code[offset..].fill(0);
                    match reference {
                        Reference::Code(label) => self.patches.push((offset, label)),
                        _ => self.code_references.push((offset, reference)),
                    }
                }
                Item::Label(label) => self.labels[label.0] = here,
                Item::Line(at) => self.lines.push((here, at)),
                Item::Site(at) => self.sites.push(Site { return_address: here, frame_size, at }),
            }
        }
        self.functions.push(Symbol { name, start, end: self.code.len() });
    }

    /// Ends the code with the table of call sites, and fills in every distance.
    pub fn finish(&mut self, table: Label, files: &[Id<File>]) {
        let start = self.code.len().next_multiple_of(16);
        self.code.resize(start, 0);
        self.labels[table.0] = start;
        self.code
            .extend([self.sites.len() as u32, files.len() as u32].map(u32::to_le_bytes).concat());
        for Site { return_address, frame_size, at } in &self.sites {
            let line = if at.in_library() { 0 } else { at.line() as i32 };
            let fields = [*return_address as i32 - start as i32, *frame_size, line];
            self.code.extend(fields.map(i32::to_le_bytes).concat());
            let column = at.column().min(u16::MAX.into());
            self.code.extend([at.file.index as u16, column as u16].map(u16::to_le_bytes).concat());
        }
        let mut name_offset = self.code.len() + 4 * files.len() - start;
        for file in files {
            self.code.extend((name_offset as i32).to_le_bytes());
            name_offset += file.name.len() + 1;
        }
        self.code.extend(files.iter().flat_map(|file| file.name.bytes().chain([0])));
        for &(offset, label) in &self.patches {
            let distance = self.labels[label.0] as i32 - (offset + 4) as i32;
            self.code[offset..offset + 4].copy_from_slice(&distance.to_le_bytes());
        }
    }
}
