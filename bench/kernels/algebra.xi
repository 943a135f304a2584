// Differentiates and evaluates expressions held as a recursive enum.
use xiom.io;

enum Expr {
  Number(value: Int),
  Variable,
  Sum(left: Box[Expr], right: Box[Expr]),
  Product(left: Box[Expr], right: Box[Expr]),
}

fn sum(left: Expr, right: Expr) -> Expr {
  if left is Expr.Number(0) { return right; }
  if right is Expr.Number(0) { return left; }
  Expr.Sum(Box.new(left), Box.new(right))
}

fn product(left: Expr, right: Expr) -> Expr {
  if left is Expr.Number(0) || right is Expr.Number(0) { return Expr.Number(0); }
  Expr.Product(Box.new(left), Box.new(right))
}

fn grow(depth: Int, seed: Int) -> Expr {
  if depth == 0 { return if seed % 3 == 0 { Expr.Number(seed % 7 + 1) } else { Expr.Variable }; }
  let left = grow(depth - 1, seed * 5 % 1009);
  let right = grow(depth - 1, seed * 7 % 1013);
  if seed % 2 == 0 { sum(left, right) } else { product(left, right) }
}

fn Expr.derivative(&self) -> Expr {
  match self {
    Expr.Number(_) => Expr.Number(0),
    Expr.Variable => Expr.Number(1),
    Expr.Sum(left, right) => sum(left.derivative(), right.derivative()),
    Expr.Product(left, right) => sum(
      product(left.derivative(), (*right).clone()),
      product((*left).clone(), right.derivative()),
    ),
  }
}

fn Expr.at(&self, x: Int) -> Int {
  match self {
    Expr.Number(value) => value,
    Expr.Variable => x,
    Expr.Sum(left, right) => left.at(x) + right.at(x),
    Expr.Product(left, right) => left.at(x) * right.at(x),
  }
}

fn main() {
  var total = 0;
  for seed in 1..400 {
    let curvature = grow(9, seed).derivative().derivative();
    for x in 0..8 { total = total * 31 + curvature.at(x); }
  }
  io.println(total.to_str());
}
