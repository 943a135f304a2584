//! Source files, positions in them, and located errors.
//!
//! Stage 0 runs once and exits, so whatever several phases share is leaked and passed around as a
//! `&'static` reference.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// A leaked value that is compared by address.
pub struct Id<T: 'static>(pub &'static T);

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T> Deref for Id<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// Where a file really is, which decides what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Library,
    Compiler,
    User,
}

pub struct File {
    /// The index of the file's module.
    pub index: usize,
    /// The path that messages show.
    pub name: String,
    pub text: &'static str,
    pub origin: Origin,
    line_starts: Vec<usize>,
}

impl File {
    pub fn new(index: usize, name: String, text: String, origin: Origin) -> File {
        let text: &str = text.leak();
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let after_newlines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|offset| offset + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        File { index, name, text, origin, line_starts }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub file: Id<File>,
    pub offset: usize,
}

impl Position {
    pub fn line(self) -> usize {
        self.file.line_starts.partition_point(|&start| start <= self.offset)
    }

    pub fn column(self) -> usize {
        self.file.text[self.file.line_starts[self.line() - 1]..self.offset].chars().count() + 1
    }

    pub fn in_library(self) -> bool {
        self.file.origin == Origin::Library
    }

    pub fn is_trusted(self) -> bool {
        self.file.origin != Origin::User
    }

    pub fn error<T>(self, message: impl Into<String>) -> Outcome<T> {
        Err(Error::New(self, message.into()))
    }

    pub fn outside_subset<T>(self, what: &str) -> Outcome<T> {
        self.error(format!("{what} is outside the bootstrap subset"))
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.file.name, self.line(), self.column())
    }
}

#[derive(Clone)]
pub enum Error {
    New(Position, String),
    /// A consequence of an error that is already reported.
    Reported,
}

pub type Outcome<T> = Result<T, Error>;

/// Every error of a run, each place once.
#[derive(Default)]
pub struct Errors(pub Vec<(Position, String)>);

impl Errors {
    pub fn report(&mut self, outcome: Outcome<()>) {
        self.recover(outcome);
    }

    /// Keeps the error of `outcome`, so that the caller can go on without its value.
    pub fn recover<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        if let Err(Error::New(at, message)) = &outcome
            && self.0.iter().all(|(earlier, _)| earlier != at)
        {
            self.0.push((*at, message.clone()));
        }
        outcome.ok()
    }
}
