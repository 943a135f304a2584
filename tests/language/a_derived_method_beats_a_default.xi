// flags: --strict
// What a type derives is its own. A type that derives nothing inherits the default.
interface Ranked {
  rank: Int;
  fn eq(&self, other: &Self) -> Bool { self.rank == other.rank }
  fn compare(&self, other: &Self) -> Int { other.rank - self.rank }
  fn to_str(&self) -> Str { "rank " + self.rank.to_str() }
}

type Derived = { rank: Int; suit: Char; } derive[Eq, Ord, Display]

type Heir = { rank: Int; suit: Char; }

fn shown(card: &dyn Ranked) -> Str { card.to_str() }

fn main() {
  let (derived, heir) = (Derived{ rank: 1, suit: 'a' }, Heir{ rank: 1, suit: 'a' });
  assert(derived != Derived{ suit: 'b', ..derived } && heir == Heir{ suit: 'b', ..heir });
  assert(derived < Derived{ rank: 2, ..derived } && heir > Heir{ rank: 2, ..heir });
  assert(shown(&derived) == "Derived{ rank: 1, suit: a }" && shown(&heir) == "rank 1");
}
