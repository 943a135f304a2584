// stage0-error: asks for instances without end
fn nest[T](value: T) { nest(Some(value)); }
fn main() { nest(1); }
