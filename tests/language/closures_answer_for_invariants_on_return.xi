// flags: --strict
// A closure that is given a `&mut` may break its invariant on the way, as a function may.
use xiom.error.ContractViolation;

type Span = { low: Int; high: Int; invariant: low <= high; }

fn main() {
  var spans = [Span{ low: 0, high: 1 }];
  spans.iter_mut().for_each(|span| {
    span.low += 10;
    span.high += 10;
  });
  let shift = fn(span: &mut Span, by: Int) -> Result[Int, ContractViolation] {
    span.low += by;
    if by > 50 { return Ok(0); }
    span.high += by;
    Ok(span.high)
  };
  assert(shift(&mut spans[0], 5).unwrap() == 16);
  assert(shift(&mut spans[0], 99).unwrap_err().contract == "low <= high");
}
