//! Mutants: the project's own tests after a few random edits.

pub mod corpus;
pub mod crashes;
mod edits;
pub mod formats;
mod fragments;
pub mod safety;
pub mod text;
