// The method comes first, and the function where the types of the arguments rule that out.
type Basket = { total: Int; }

fn Basket.add(&mut self, amount: Int) { self.total += amount; }

fn add(basket: &mut Basket, amount: Str) { basket.add(amount.len() * 100); }

fn push(items: &mut Vec[Int], words: Vec[Str]) { for word in words { items.push(word.len()); } }

fn main() {
  var basket = Basket{ total: 0 };
  basket.add(1);
  basket.add("ab");
  let later = |text: Str| {
    var other = Basket{ total: 5 };
    other.add(text);
    other.total
  };
  assert(basket.total == 201 && later("a") == 105);
  var items = [1];
  items.push(2);
  items.push("three four".split(" "));
  assert(items == [1, 2, 5, 4]);
}
