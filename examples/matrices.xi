// Numerical code: sizes that the compiler checks, operators, and tables made at compile time.
use xiom.io;
use xiom.math;

type Matrix[const R: Int, const C: Int] = { cells: [R][C]Float64; }

type Vector[const N: Int] = Matrix[N, 1];

enum Trouble { Singular(column: Int), NoConvergence(steps: Int) } derive[Display]

const TOLERANCE = 1e-12;
const TERMS = 16;
const INVERSE_FACTORIALS: [TERMS]Float64 = inverse_factorials();

fn inverse_factorials() -> [TERMS]Float64 {
  var table = [1.0; TERMS];
  for n in 1..TERMS { table[n] = table[n - 1] / n as Float64; }
  table
}

fn Matrix[R, C].zero() -> Matrix[R, C] { Matrix{ cells: [[0.0; C]; R] } }

fn Matrix[R, C].of(cells: [R][C]Float64) -> Matrix[R, C] { Matrix{ cells } }

fn Matrix[R, C].from_fn(cell: impl fn(Int, Int) -> Float64) -> Self {
  var made = Self.zero();
  for row in 0..R {
    for column in 0..C { made[row, column] = cell(row, column); }
  }
  made
}

fn identity[const N: Int]() -> Matrix[N, N] {
  Matrix.from_fn(|row, column| if row == column { 1 } else { 0 })
}

fn Matrix[R, C].index(&self, row: Int, column: Int) -> &Float64 { &self.cells[row][column] }

fn Matrix[R, C].index_mut(&mut self, row: Int, column: Int) -> &mut Float64 {
  &mut self.cells[row][column]
}

fn Matrix[R, C].add(&self, other: &Self) -> Self {
  Self.from_fn(|row, column| self[row, column] + other[row, column])
}

fn Matrix[R, C].sub(&self, other: &Self) -> Self { self + other.scaled(-1) }

fn Matrix[R, C].scaled(&self, factor: Float64) -> Self {
  Self.from_fn(|row, column| self[row, column] * factor)
}

fn Matrix[R, C].mul[const K: Int](&self, other: &Matrix[C, K]) -> Matrix[R, K] {
  Matrix.from_fn(|row, column| (0..C).map(|i| self[row, i] * other[i, column]).sum())
}

fn Matrix[R, C].transposed(&self) -> Matrix[C, R] {
  Matrix.from_fn(|row, column| self[column, row])
}

fn Matrix[R, C].norm(&self) -> Float64 {
  var squares = 0.0;
  for row in self.cells {
    for cell in row { squares += cell * cell; }
  }
  squares.sqrt()
}

fn rounded(value: Float64) -> Float64 { (value * 1e4).round() / 1e4 }

fn Matrix[R, C].to_str(&self) -> Str {
  let rows = self.cells.iter().map(|row| row.iter().map(rounded).collect().to_str());
  rows.collect().join(" ")
}

/// Gaussian elimination, with the largest pivot of each column.
fn solve[const N: Int, const K: Int](
  left: Matrix[N, N],
  right: Matrix[N, K],
) -> Result[Matrix[N, K], Trouble]
  ensures: result is Ok(found) => (left@pre * found - right@pre).norm() < 1e-6
{
  for column in 0..N {
    var pivot = column;
    for row in column + 1..N {
      if left[row, column].abs() > left[pivot, column].abs() { pivot = row; }
    }
    if left[pivot, column].abs() < TOLERANCE { return Err(Trouble.Singular(column)); }
    left.cells.swap(column, pivot);
    right.cells.swap(column, pivot);
    for row in 0..N {
      if row == column { continue; }
      let factor = left[row, column] / left[column, column];
      for i in 0..N { left[row, i] -= factor * left[column, i]; }
      for i in 0..K { right[row, i] -= factor * right[column, i]; }
    }
  }
  Ok(Matrix.from_fn(|row, column| right[row, column] / left[row, row]))
}

fn inverse[const N: Int](matrix: &Matrix[N, N]) -> Result[Matrix[N, N], Trouble] {
  solve(*matrix, identity())
}

/// The polynomial of `D` coefficients that is nearest to the points, by least squares.
fn fit[const D: Int, const N: Int](points: [N](Float64, Float64)) -> Result[Vector[D], Trouble] {
  let powers = Matrix[N, D].from_fn(|row, power| math.pow(points[row].0, power as Float64));
  let heights = Vector[N].from_fn(|row, _| points[row].1);
  solve(powers.transposed() * powers, powers.transposed() * heights)
}

/// The eigenvalue of the greatest size, with its vector, by repeated multiplication.
fn dominant[const N: Int](matrix: &Matrix[N, N]) -> Result[(Float64, Vector[N]), Trouble] {
  const MOST_STEPS = 500;
  var guess = Vector[N].from_fn(|row, _| 1.0 + row as Float64);
  for _ in 0..MOST_STEPS {
    let image = matrix * guess;
    let next = image.scaled(1 / image.norm());
    if (next - guess).norm() < TOLERANCE { return Ok((image.norm(), next)); }
    guess = next;
  }
  Err(Trouble.NoConvergence(MOST_STEPS))
}

/// By the series, after halving until that converges quickly.
fn exponential[const N: Int](matrix: Matrix[N, N]) -> Matrix[N, N] {
  if matrix.norm() > 0.5 {
    let root = exponential(matrix.scaled(0.5));
    return root * root;
  }
  var (sum, power) = (Matrix[N, N].zero(), identity[N]());
  for weight in INVERSE_FACTORIALS {
    sum += power.scaled(weight);
    power *= matrix;
  }
  sum
}

/// One step of the classical Runge-Kutta method.
fn advance[const N: Int](
  state: Vector[N],
  step: Float64,
  slope: impl fn(Vector[N]) -> Vector[N],
) -> Vector[N]
  requires: step > 0
{
  let first = slope(state);
  let second = slope(state + first.scaled(step / 2));
  let third = slope(state + second.scaled(step / 2));
  let fourth = slope(state + third.scaled(step));
  state + (first + second.scaled(2) + third.scaled(2) + fourth).scaled(step / 6)
}

fn show[T, E](title: Str, outcome: Result[T, E]) {
  match outcome {
    Ok(value) => io.println(title + ": " + value),
    Err(trouble) => io.println(title + " fails: " + trouble),
  }
}

fn linear_systems() {
  let system = Matrix.of([[2, 1, -1], [-3, -1, 2], [-2, 1, 2]]);
  show("solution", solve(system, Matrix.of([[8], [-11], [-3]])).map(|x| x.transposed()));
  show("inverse", inverse(&system));
  show("inverse", inverse(&Matrix.of([[1, 2], [2, 4]])));

  let parabola: Result[Vector[3], Trouble] = fit([(0, 1.1), (1, 1.9), (2, 5.2), (3, 9.8), (4, 17)]);
  show("parabola", parabola.map(|coefficients| coefficients.transposed()));
}

fn eigenvalues() {
  let fibonacci = Matrix.of([[1, 1], [1, 0]]);
  let quarter_turn = Matrix.of([[0, -1], [1, 0]]);
  for matrix in [fibonacci, quarter_turn] {
    show("eigenvalue", dominant(&matrix).map(|(value, _)| rounded(value)));
  }
}

/// A swinging spring, followed in small steps and in one exact leap.
fn spring() {
  const STEPS = 100;
  let motion = Matrix.of([[0, 1], [-1, 0]]);
  let start = Matrix.of([[1], [0]]);
  var state = start;
  for _ in 0..STEPS { state = advance(state, math.PI / 3 / STEPS as Float64, |now| motion * now); }
  let exact = exponential(motion.scaled(math.PI / 3)) * start;
  io.println("stepped: " + state.transposed());
  io.println("exact: " + exact.transposed());
  assert((state - exact).norm() < 1e-8);
}

fn main() {
  linear_systems();
  eigenvalues();
  spring();
}
