// Places in the source. All files share one range of offsets, so a position also names its file,
// and lines and columns are worked out only for a message.
module selfhost.source.span

pub type Position = { offset: UInt32; }

/// Stands for code that nobody wrote, such as the glue that drops a struct. No file has offset 0.
pub const NOWHERE: Position = Position{ offset: 0 };

/// The bytes from `start` up to, but not including, `end`.
pub type Span = { start: Position; end: Position; }

pub const NO_SPAN: Span = Span{ start: NOWHERE, end: NOWHERE };

/// From the start of this span to the end of `last`.
pub fn Span.to(&self, last: Span) -> Span { Span{ start: self.start, end: last.end } }

pub fn Position.back(&self, bytes: UInt32) -> Position { Position{ offset: self.offset - bytes } }

pub fn Position.forward(&self, bytes: UInt32) -> Position {
  Position{ offset: self.offset + bytes }
}

pub fn Span.contains(&self, inner: Span) -> Bool {
  self.start.offset <= inner.start.offset && inner.end.offset <= self.end.offset
}
