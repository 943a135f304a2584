// error: T001
// message: unknown type `Missing`
fn known() -> &*Int { &null }

fn unknown() -> &Missing { return null; }

fn main() {}
