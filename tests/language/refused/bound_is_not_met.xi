// error: T001
// message: `Int` does not satisfy `Shape`: it has no method `area`
interface Shape { fn area(&self) -> Int; }

fn twice[T: Shape](shape: T) -> Int { shape.area() * 2 }

fn main() { twice(4); }
