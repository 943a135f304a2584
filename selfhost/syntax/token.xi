// The tokens of XIOM, and how each is spelt.
module selfhost.syntax.token

use selfhost.source.names.Name;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.syntax.tree.Suffix;

pub type Token = {
  kind: TokenKind;
  word: Word;
  /// Of a float.
  suffix: Suffix;
  /// The index of a name's, string's or float's `Name`, or of an integer's `IntegerId`; or a
  /// character's code point.
  value: Int32;
  span: Span;
}

pub fn Token.name(&self) -> Name { Name{ index: self.value } }

/// The order matters: the tests below, and `Parser.at_assignment`, are of ranges.
pub enum TokenKind {
  Name, Integer, Float, String, Character, True, False,
  Break, Const, Continue, Elif, Else, Enum, Extern, Fn, For, If, Impl, In, Interface, Let, Match,
  Module, Pub, Return, SelfValue, Type, Unsafe, Use, Var, While, As, Is,
  Plus, Minus, Star, Slash, Percent, Ampersand, Bar, Caret, ShiftLeft, ShiftRight, And, Or,
  DotDot, DotDotEqual, FatArrow, EqualEqual, BangEqual, LessEqual, Greater, GreaterEqual, Less,
  Dot, ColonColon, LeftParen, LeftBracket, LeftBrace, Question, At,
  RightParen, RightBracket, RightBrace, Comma, Semicolon, Colon, Ellipsis, Arrow, Hash, Tilde, Bang,
  Equal, PlusEqual, MinusEqual, StarEqual, SlashEqual, PercentEqual,
  AmpersandEqual, BarEqual, CaretEqual, ShiftLeftEqual, ShiftRightEqual,
  /// Text for which the lexer has reported an error.
  Invalid,
  /// What the parser sees between a syntax error and the place where it recovers.
  Halt,
  End,
}

/// The names that mean something to the parser in some places, and are ordinary elsewhere.
pub enum Word {
  Ordinary,
  Asm, Async, Await, Cfg, Checked, Comptime, Dbg, Defer, Derive, Dyn, Ensures, Invariant, Loop,
  Move, Mut, Pre, Ptr, Ref, Requires, Spawn, Struct, Todo, Unchecked, Underscore, Unimplemented,
  Where,
}

pub const RESERVED_COUNT: Int = 31;
pub const CONTEXTUAL_COUNT: Int = 26;

pub const RESERVED_WORDS: [RESERVED_COUNT](Str, TokenKind) = [
  ("and", TokenKind.And), ("or", TokenKind.Or), ("not", TokenKind.Bang), ("as", TokenKind.As),
  ("break", TokenKind.Break), ("const", TokenKind.Const), ("continue", TokenKind.Continue),
  ("elif", TokenKind.Elif), ("else", TokenKind.Else), ("enum", TokenKind.Enum),
  ("extern", TokenKind.Extern), ("false", TokenKind.False), ("fn", TokenKind.Fn),
  ("for", TokenKind.For), ("if", TokenKind.If), ("impl", TokenKind.Impl), ("in", TokenKind.In),
  ("interface", TokenKind.Interface), ("is", TokenKind.Is), ("let", TokenKind.Let),
  ("match", TokenKind.Match), ("module", TokenKind.Module), ("pub", TokenKind.Pub),
  ("return", TokenKind.Return), ("self", TokenKind.SelfValue), ("true", TokenKind.True),
  ("type", TokenKind.Type), ("unsafe", TokenKind.Unsafe), ("use", TokenKind.Use),
  ("var", TokenKind.Var), ("while", TokenKind.While),
];

pub const CONTEXTUAL_WORDS: [CONTEXTUAL_COUNT](Str, Word) = [
  ("asm", Word.Asm), ("async", Word.Async), ("await", Word.Await), ("cfg", Word.Cfg),
  ("checked", Word.Checked), ("comptime", Word.Comptime), ("dbg", Word.Dbg), ("defer", Word.Defer),
  ("derive", Word.Derive), ("dyn", Word.Dyn), ("ensures", Word.Ensures),
  ("invariant", Word.Invariant), ("loop", Word.Loop), ("move", Word.Move), ("mut", Word.Mut),
  ("pre", Word.Pre), ("ptr", Word.Ptr), ("ref", Word.Ref), ("requires", Word.Requires),
  ("spawn", Word.Spawn), ("struct", Word.Struct), ("todo", Word.Todo),
  ("unchecked", Word.Unchecked), ("_", Word.Underscore), ("unimplemented", Word.Unimplemented),
  ("where", Word.Where),
];

/// The names that a lexer needs to start from. The special words are the first, in the order above,
/// so that a name's index says what it means.
pub fn special_names() -> Names {
  var names = Names.new();
  for (text, _) in RESERVED_WORDS { names.intern(text); }
  for (text, _) in CONTEXTUAL_WORDS { names.intern(text); }
  names
}

pub fn TokenKind.is_reserved(&self) -> Bool { *self >= TokenKind.True && *self <= TokenKind.Is }

pub fn TokenKind.is_literal(&self) -> Bool {
  *self >= TokenKind.Integer && *self <= TokenKind.False
}

pub fn TokenKind.is_infix(&self) -> Bool { *self >= TokenKind.As && *self <= TokenKind.Less }

pub fn TokenKind.may_be_postfix(&self) -> Bool { *self >= TokenKind.Less && *self <= TokenKind.At }

/// The text of a token that has only one, and otherwise the name of its kind.
pub fn TokenKind.spelling(&self) -> Str {
  match *self {
    TokenKind.Name => "name",
    TokenKind.Integer => "integer",
    TokenKind.Float => "float",
    TokenKind.String => "string",
    TokenKind.Character => "character",
    TokenKind.As => "as",
    TokenKind.Break => "break",
    TokenKind.Const => "const",
    TokenKind.Continue => "continue",
    TokenKind.Elif => "elif",
    TokenKind.Else => "else",
    TokenKind.Enum => "enum",
    TokenKind.Extern => "extern",
    TokenKind.False => "false",
    TokenKind.Fn => "fn",
    TokenKind.For => "for",
    TokenKind.If => "if",
    TokenKind.Impl => "impl",
    TokenKind.In => "in",
    TokenKind.Interface => "interface",
    TokenKind.Is => "is",
    TokenKind.Let => "let",
    TokenKind.Match => "match",
    TokenKind.Module => "module",
    TokenKind.Pub => "pub",
    TokenKind.Return => "return",
    TokenKind.SelfValue => "self",
    TokenKind.True => "true",
    TokenKind.Type => "type",
    TokenKind.Unsafe => "unsafe",
    TokenKind.Use => "use",
    TokenKind.Var => "var",
    TokenKind.While => "while",
    TokenKind.LeftParen => "(",
    TokenKind.RightParen => ")",
    TokenKind.LeftBracket => "[",
    TokenKind.RightBracket => "]",
    TokenKind.LeftBrace => "{",
    TokenKind.RightBrace => "}",
    TokenKind.Comma => ",",
    TokenKind.Semicolon => ";",
    TokenKind.Colon => ":",
    TokenKind.ColonColon => "::",
    TokenKind.Dot => ".",
    TokenKind.DotDot => "..",
    TokenKind.DotDotEqual => "..=",
    TokenKind.Ellipsis => "...",
    TokenKind.Arrow => "->",
    TokenKind.FatArrow => "=>",
    TokenKind.At => "@",
    TokenKind.Hash => "#",
    TokenKind.Question => "?",
    TokenKind.Plus => "+",
    TokenKind.Minus => "-",
    TokenKind.Star => "*",
    TokenKind.Slash => "/",
    TokenKind.Percent => "%",
    TokenKind.Ampersand => "&",
    TokenKind.Bar => "|",
    TokenKind.Caret => "^",
    TokenKind.Tilde => "~",
    TokenKind.Bang => "!",
    TokenKind.ShiftLeft => "<<",
    TokenKind.ShiftRight => ">>",
    TokenKind.And => "&&",
    TokenKind.Or => "||",
    TokenKind.EqualEqual => "==",
    TokenKind.BangEqual => "!=",
    TokenKind.Less => "<",
    TokenKind.LessEqual => "<=",
    TokenKind.Greater => ">",
    TokenKind.GreaterEqual => ">=",
    TokenKind.Equal => "=",
    TokenKind.PlusEqual => "+=",
    TokenKind.MinusEqual => "-=",
    TokenKind.StarEqual => "*=",
    TokenKind.SlashEqual => "/=",
    TokenKind.PercentEqual => "%=",
    TokenKind.AmpersandEqual => "&=",
    TokenKind.BarEqual => "|=",
    TokenKind.CaretEqual => "^=",
    TokenKind.ShiftLeftEqual => "<<=",
    TokenKind.ShiftRightEqual => ">>=",
    TokenKind.Invalid | TokenKind.Halt => "invalid",
    TokenKind.End => "end",
  }
}
