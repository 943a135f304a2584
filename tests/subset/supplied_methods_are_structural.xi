// stage0
// Comparing and hashing go through every part in order, and a type's own method wins.
enum Suit { Clubs, Hearts }

enum Card { Joker, Pip(Suit, Int), Face(Str) }

type Loose = { value: Int; }

fn Loose.eq(&self, other: &Loose) -> Bool { self.value % 10 == other.value % 10 }

type Id = { index: Int32; }

fn first[I]() -> I { I{ index: -1 } }

fn main() {
  var cards = [Card.Face("b"), Card.Pip(Suit.Hearts, 1), Card.Face("a"), Card.Pip(Suit.Clubs, 9)];
  cards.push(Card.Joker);
  cards.sort();
  assert(cards[0] == Card.Joker && cards[1] == Card.Pip(Suit.Clubs, 9));
  assert(cards[3] == Card.Face("a") && cards[2].compare(&cards[4]) == -1);
  assert((1, Loose{ value: 3 }) == (1, Loose{ value: 13 }));
  assert(first[Id]() < Id{ index: 0 });
  let low: [3]UInt8 = [1, 2, 3];
  let high: [3]UInt8 = [1, 200, 0];
  assert(low < high && low != high && low.hash() == low.clone().hash());
  var counts = Map[(Card, Id), Int].new();
  for round in 0..3 {
    for card in cards { *counts.get_or_insert((card, Id{ index: 1 }), 0) += round; }
  }
  assert(counts.len() == 5 && counts.get(&(Card.Face("a"), Id{ index: 1 })) == Some(3));
  assert(Vec[[2](Int, Bool)].filled(1, [(1, true), (2, false)])[0][1] == (2, false));
  let nan = 0.0 / 0.0;
  assert((nan, 1) != (nan, 1) && !(nan < 1.0) && !(nan >= 1.0) && 7.5 % 2.0 == 1.5);
}
