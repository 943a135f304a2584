//! Edits that respect the syntax, so that most mutants get past the parser and many past the checker.
//!
//! An edit puts a template in the place of a fragment. In a template, `#` is that fragment, and `$S`,
//! `$E` and so on are others of the kind with that initial: mostly from just before, where their
//! names are in scope, and sometimes from another program.

use std::ops::Range;

use fastrand::Rng;

use super::fragments::{Kind, Original};

/// The templates for each kind of fragment, between `¦`. A kind or template that repeats is likelier.
pub type Edits = [(Kind, &'static str)];

const STATEMENTS: &str = "¦¦# #¦$S¦$S #¦# $S¦$S #¦{ # }¦defer { # }¦loop { # }¦loop { # break; }¦\
    for _ in 0..2 { # }¦while $V != $V { # continue; }¦if $V == $V { # } else { $S }¦if false { # }¦\
    unsafe { # }¦checked { # }¦spawn { # }¦(fn() { # })();¦let made = || { # }; made();¦return; #¦\
    return $E; #¦panic(\"\"); #¦# $E;¦# $V = $E;¦# $V += $V;¦# let made: $T = $E;¦# var made: $T;¦\
    # var made: $T; let again = made.clone(); assert(made == again);¦# let _ = sizeof[$T]();¦\
    # if $E is $P { $S }¦# match $V { $P => { $S } _ => {} }¦# for made in $V { $S }¦# $V$M;¦\
    # const MADE = $E;¦# assert($V < $V);¦# dbg!($V);¦let $V = $V; #¦var $V = &$V; #¦\
    @made: loop { # if $V == $V { continue @made; } break @made; }¦defer { $S } #";

const EXPRESSIONS: &str = "$E¦$E¦$V¦$L¦&#¦&mut #¦*(#)¦*&(#)¦-(#)¦!(#)¦~(#)¦(#)?¦(#).clone()¦{ # }¦\
    { $S # }¦(#) as $T¦(#) $O (#)¦(#) $O $L¦(#) $O $V¦(#)$M¦[#]¦[#][0]¦[#; 2][1]¦(#, $V).0¦(#, #)¦\
    Some(#)¦Some(#).unwrap()¦Some(#)?¦Ok(#)¦None¦()¦[]¦Box.new(#)¦*Box.new(#)¦(|| #)()¦|| #¦\
    (|made| made)(#)¦(if true { # } else { $E })¦(if $V == $V { # } else { panic(\"\") })¦\
    (match # { made => made })¦(match # { $P => $E, made => made })¦(#) is $P¦const { # }¦\
    comptime (#)¦await (#)¦unsafe { # }¦checked { # }¦{ return #; }¦{ break; }¦loop {}¦panic(\"\")¦\
    (#)..(#)¦(#)[$V]¦(#)($V)¦(#).to_str()¦(#).hash()¦\"\" + (#)¦(#)@pre¦{ let made = #; made }¦\
    { var made; made = #; made }¦{ defer { $S } # }¦dbg!(#)¦$T.new()¦Vec.new()¦(#).len()";

const TYPES: &str = "$T¦$T¦$T¦&#¦&mut #¦*#¦Vec[#]¦Option[#]¦Box[#]¦Rc[#]¦Slice[#]¦Map[#, $T]¦Set[#]¦\
    Result[#, $T]¦(#, $T)¦(#)¦[0]#¦[3]#¦[$L]#¦fn(#) -> #¦impl fn() -> #¦dyn #¦impl #¦#[$T]¦()¦!¦Self¦\
    Int8¦UInt16¦Int32¦UInt¦Int128¦UInt128¦Float32¦Float64¦Bool¦Char¦Str";

const LITERALS: &str = "$L¦$L¦0¦1¦-1¦2¦7¦63¦64¦128¦255¦65536¦2147483647¦-2147483648¦4294967296¦\
    9223372036854775807¦-9223372036854775808¦0xFFFFFFFFFFFFFFFF¦170141183460469231731687303715884105727¦\
    0.0¦1e308¦1u8¦1i32¦1.5f32¦'a'¦'\\u{10FFFF}'¦\"\"¦\"é\\0\"¦true";

/// For finding crashes.
pub const ANY: &Edits = &[
    (Kind::Statement, STATEMENTS),
    (Kind::Statement, STATEMENTS),
    (Kind::Statement, STATEMENTS),
    (Kind::Expression, EXPRESSIONS),
    (Kind::Expression, EXPRESSIONS),
    (Kind::Expression, EXPRESSIONS),
    (Kind::Variable, EXPRESSIONS),
    (Kind::Variable, "$V"),
    (Kind::Type, TYPES),
    (Kind::Type, TYPES),
    (Kind::Literal, LITERALS),
    (Kind::Operator, "$O¦+¦-¦*¦/¦%¦&¦|¦^¦<<¦>>¦==¦<¦>=¦&&¦||¦..¦..="),
    (Kind::Member, "$M¦$M¦¦##¦#$M¦#?¦#.0¦#[0]¦.clone()#¦.iter()#¦.unwrap()#¦.value#"),
    (Kind::Pattern, "$P¦$P¦_¦made¦# | $P¦# | #¦(#)¦(#, _)¦Some(#)¦$L¦$L..=$L¦ref #¦ref mut #"),
    (
        Kind::Item,
        "¦# #¦# $I¦# $I¦pub #¦async #¦module made { # } use made.*;¦# type Made = $T;¦\
        # type Made = { field: $T; invariant: field == field; } derive[Eq, Ord, Hash, Display]¦\
        # var MADE: $T;¦# const MADE = $E;¦# var MADE = $E;¦# fn made(made: $T) -> $T { made }¦\
        # extern \"C\" fn made(made: $T) -> $T { made }¦# enum Made { A($T), B(Made), C }¦\
        # impl Drop for $T { fn drop(&mut self) {} }¦# fn $T.clone(&self) -> $T { $E }",
    ),
];

const MOVES: &str = "¦# #¦$S #¦# $S¦{ # }¦defer { # }¦for _ in 0..2 { # }¦if $V == $V { # }¦\
    let moved = $V; #¦# let moved = $V;¦xiom.mem.drop($V); #¦if $V == $V { xiom.mem.drop($V); } #¦\
    $V = $V.clone(); #¦# $V = $V;¦$V.clear(); #¦$V$M; #¦# $V$M;¦for each in $V { # }¦\
    let held = &$V; # let seen = held.clone();¦let held = &mut $V; # let seen = held.clone();¦\
    let held = &$V[0]; # let seen = held.clone();¦let held = &($E); # let seen = held.clone();¦\
    let held = $V$M; # let seen = held.clone();¦let held = || $V; # let seen = held();¦\
    var held = &$V; { # held = &$V; } let seen = held.clone();¦let made = || { # }; made(); made();¦\
    let held = Some(&$V); # let seen = held.unwrap().clone();¦defer { let seen = $V.clone(); } #¦\
    xiom.mem.swap(&mut $V, &mut $V); #¦if $V == $V { return; } #¦if $V == $V { continue; } #¦\
    let held = $V[0]; let again = Some(held); # let seen = again.clone();¦\
    let held = $V$M; let again = (held, 1); # let seen = again.clone();¦\
    match $V { held => { # let seen = held.clone(); } }¦var $V = $V; #¦let $V = &$V; #";

const BORROWS: &str = "$V¦$V¦$E¦&#¦&mut #¦*#¦*&#¦(#).clone()¦&(#).clone()¦{ # }¦{ $S # }¦{ $S # }¦\
    { let made = #; $S made }¦{ let made = #; &made }¦(#, { $S }).0¦(#, $V).0¦[#][0]¦&[#][0]¦\
    Some(#).unwrap()¦*Box.new(#)¦(|| #)()¦(if $V == $V { # } else { $V })¦(match # { made => made })¦\
    { defer { $S } # }¦{ xiom.mem.drop($V); # }¦{ $V = $V.clone(); # }¦xiom.mem.replace(&mut $V, #)";

/// For finding holes in memory safety.
pub const OWNERSHIP: &Edits = &[
    (Kind::Statement, MOVES),
    (Kind::Statement, MOVES),
    (Kind::Statement, MOVES),
    (Kind::Expression, BORROWS),
    (Kind::Expression, BORROWS),
    (Kind::Variable, BORROWS),
    (Kind::Type, "&#¦&mut #¦$T"),
];

struct Editor<'a> {
    random: &'a mut Rng,
    original: &'a Original,
    donor: &'a Original,
}

/// `original` after one edit, or now and then a few.
pub fn mutate(random: &mut Rng, original: &Original, donor: &Original, edits: &Edits) -> String {
    let count = [1, 1, 1, 1, 2, 2, 3][random.usize(..7)];
    let mut editor = Editor { random, original, donor };
    let mut changes: Vec<_> = (0..20).filter_map(|_| editor.change(edits)).take(count).collect();
    changes.sort_by_key(|(place, _)| place.start);
    let (mut mutant, mut done) = (String::new(), 0);
    for (place, text) in changes {
        if place.start >= done {
            mutant = mutant + &original.text[done..place.start] + &text;
            done = place.end;
        }
    }
    mutant + &original.text[done..]
}

/// `original` with another type wherever it has a certain one, which often leaves it valid.
pub fn retype(random: &mut Rng, original: &Original, donor: &Original) -> String {
    let change = Editor { random, original, donor }.change(&[(Kind::Type, TYPES)]);
    let Some((place, new)) = change else { return original.text.clone() };
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (text, old) = (&original.text, &original.text[place]);
    let mut mutant = text.clone();
    for (start, _) in text.rmatch_indices(old) {
        let (before, after) = (&text[..start], &text[start + old.len()..]);
        let is_declared = before.ends_with("type ") || before.ends_with("enum ");
        if !before.ends_with(is_word) && !after.starts_with(is_word) && !is_declared {
            mutant.replace_range(start..start + old.len(), &new);
        }
    }
    mutant
}

impl<'a> Editor<'a> {
    fn change(&mut self, edits: &Edits) -> Option<(Range<usize>, String)> {
        let (kind, templates) = self.random.choice(edits)?;
        let place = self.random.choice(self.original.fragments(*kind))?.clone();
        let template = self.random.choice(templates.split('¦').collect::<Vec<_>>())?;
        let (mut text, mut characters) = (String::new(), template.chars());
        // Half of the time, each `$V` of a template is the same variable.
        let variable = self.other(Kind::Variable, &place).filter(|_| self.random.bool());
        while let Some(character) = characters.next() {
            match character {
                '#' => text += &self.original.text[place.clone()],
                '$' => match (kind_with(characters.next()?), variable) {
                    (Kind::Variable, Some(name)) => text += name,
                    (kind, _) => text += self.other(kind, &place)?,
                },
                _ => text.push(character),
            }
        }
        Some((place, text))
    }

    fn other(&mut self, kind: Kind, place: &Range<usize>) -> Option<&'a str> {
        let own = self.original.fragments(kind);
        let before = own.partition_point(|fragment| fragment.start < place.end);
        let has_no_scope = matches!(kind, Kind::Item | Kind::Type | Kind::Literal | Kind::Member);
        let (source, choices) = match self.random.u8(..if has_no_scope { 3 } else { 16 }) {
            0 => (self.donor, self.donor.fragments(kind)),
            1 => (self.original, own),
            _ => (self.original, &own[before.saturating_sub(4)..before]),
        };
        Some(&source.text[self.random.choice(choices)?.clone()])
    }
}

fn kind_with(initial: char) -> Kind {
    match initial {
        'I' => Kind::Item,
        'S' => Kind::Statement,
        'E' => Kind::Expression,
        'T' => Kind::Type,
        'P' => Kind::Pattern,
        'V' => Kind::Variable,
        'L' => Kind::Literal,
        'O' => Kind::Operator,
        'M' => Kind::Member,
        _ => unreachable!("no kind of fragment starts with {initial}"),
    }
}
