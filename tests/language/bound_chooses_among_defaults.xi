// Of two default methods with one name, a generic function means its bound's.
interface G { fn hi(self) -> Str { "hi" } }
interface H { fn hi(self) -> Str { "ho" } }
fn g[T: G](t: T) -> Str { t.hi() }
fn h[T: H](t: T) -> Str { t.hi() }
fn main() { io.println(g(1) + h(1)); }
