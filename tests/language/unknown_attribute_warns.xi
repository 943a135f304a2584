// warning: W001
#[shiny]
fn main() { }
