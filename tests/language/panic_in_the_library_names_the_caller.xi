// exit: 1
// stderr: panic_in_the_library_names_the_caller.xi:6:3
// A panic inside the library is reported at the user's call.
fn main() {
  var items = [1];
  items.insert(5, 2);
}
