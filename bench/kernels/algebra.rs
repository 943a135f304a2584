// Differentiates and evaluates expressions held as a recursive enum.
#[derive(Clone)]
enum Expr {
    Number(i64),
    Variable,
    Sum(Box<Expr>, Box<Expr>),
    Product(Box<Expr>, Box<Expr>),
}

fn sum(left: Expr, right: Expr) -> Expr {
    match (left, right) {
        (Expr::Number(0), other) | (other, Expr::Number(0)) => other,
        (left, right) => Expr::Sum(Box::new(left), Box::new(right)),
    }
}

fn product(left: Expr, right: Expr) -> Expr {
    match (left, right) {
        (Expr::Number(0), _) | (_, Expr::Number(0)) => Expr::Number(0),
        (left, right) => Expr::Product(Box::new(left), Box::new(right)),
    }
}

fn grow(depth: i64, seed: i64) -> Expr {
    if depth == 0 {
        return if seed % 3 == 0 { Expr::Number(seed % 7 + 1) } else { Expr::Variable };
    }
    let left = grow(depth - 1, seed * 5 % 1009);
    let right = grow(depth - 1, seed * 7 % 1013);
    if seed % 2 == 0 { sum(left, right) } else { product(left, right) }
}

impl Expr {
    fn derivative(&self) -> Expr {
        match self {
            Expr::Number(_) => Expr::Number(0),
            Expr::Variable => Expr::Number(1),
            Expr::Sum(left, right) => sum(left.derivative(), right.derivative()),
            Expr::Product(left, right) => sum(
                product(left.derivative(), (**right).clone()),
                product((**left).clone(), right.derivative()),
            ),
        }
    }

    fn at(&self, x: i64) -> i64 {
        match self {
            Expr::Number(value) => *value,
            Expr::Variable => x,
            Expr::Sum(left, right) => left.at(x).wrapping_add(right.at(x)),
            Expr::Product(left, right) => left.at(x).wrapping_mul(right.at(x)),
        }
    }
}

fn main() {
    let mut total = 0i64;
    for seed in 1..400 {
        let curvature = grow(9, seed).derivative().derivative();
        for x in 0..8 {
            total = total.wrapping_mul(31).wrapping_add(curvature.at(x));
        }
    }
    println!("{total}");
}
