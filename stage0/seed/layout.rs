//! The size and alignment of each type, and where its fields are.
//!
//! Structs and tuples have C's layout. Each variant of an enum is laid out like a struct that
//! starts with the tag, so zeroed bytes are the first variant.

use crate::check::Program;
use crate::source::{Position, leak};
use crate::types::{Head, Type};
use std::collections::HashMap;

/// Keeps every offset well inside an instruction's 32 bits.
pub const SIZE_LIMIT: i32 = 1 << 29;

pub struct Layout {
    pub size: i32,
    pub align: i32,
    /// By variant, and then by field.
    pub offsets: Vec<Vec<i32>>,
}

const fn scalar(size: i32) -> Layout {
    Layout { size, align: size, offsets: Vec::new() }
}

static SCALARS: [Layout; 4] = [scalar(1), scalar(2), scalar(4), scalar(8)];

pub fn round_up(size: i32, align: i32) -> i32 {
    (size + align - 1) & -align
}

/// `None` marks a type whose layout is being worked out.
#[derive(Default)]
pub struct Layouts(HashMap<Type, Option<&'static Layout>>);

impl Layouts {
    /// `at` is a use of the type, to blame if it has no layout.
    pub fn of(&mut self, program: &mut Program, ty: Type, at: Position) -> &'static Layout {
        if !matches!(ty.head(), Head::Tuple | Head::Array { .. } | Head::Named(_) | Head::Never) {
            return &SCALARS[(ty.bits() / 8).ilog2() as usize];
        }
        let ty = ty.exact();
        let at = ty.declaration().map_or(at, |declaration| declaration.header.at);
        match self.0.get(&ty) {
            Some(Some(layout)) => layout,
            Some(None) => {
                program.errors.report(at.outside_subset("a type that holds itself with no `Box`"));
                &SCALARS[0]
            }
            None => {
                self.0.insert(ty, None);
                let mut layout = self.compute(program, ty, at);
                if layout.size >= SIZE_LIMIT {
                    program.errors.report(at.error(format!("`{ty}` is too large")));
                    layout.size = 0;
                }
                let layout = leak(layout);
                self.0.insert(ty, Some(layout));
                layout
            }
        }
    }

    fn compute(&mut self, program: &mut Program, ty: Type, at: Position) -> Layout {
        if let Head::Array { length } = ty.head() {
            let element = self.of(program, ty.element(), at);
            let size = element.size.saturating_mul(length as i32);
            return Layout { size, ..scalar(element.align) };
        }
        let tag_size = if ty.is_enum() { i32::from(ty.tag().bits() / 8) } else { 0 };
        let mut layout = Layout { size: tag_size, ..scalar(tag_size.max(1)) };
        for variant in 0..ty.variant_count() {
            let (mut end, mut offsets) = (tag_size, Vec::new());
            for &field in program.field_types(ty, variant) {
                let field = self.of(program, field, at);
                offsets.push(round_up(end, field.align));
                end = SIZE_LIMIT.min(round_up(end, field.align) + field.size);
                layout.align = layout.align.max(field.align);
            }
            layout.size = layout.size.max(end);
            layout.offsets.push(offsets);
        }
        Layout { size: round_up(layout.size, layout.align), ..layout }
    }
}
