// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Book = { title: Str; pages: Vec[UInt8]; }

type Shelf = { books: Vec[Book]; next: Option[Box[Shelf]]; }

var LIBRARY: Shelf = Shelf{ books: [], next: None };

fn Shelf.find(&self, title: Str) -> Option[Book] {
  for book in self.books {
    if book.title == title { return Some(book); }
  }
  match self.next {
    Some(shelf) => shelf.find(title),
    None => None,
  }
}

fn pages_of(title: &Str, shelf: &Shelf) -> Vec[UInt8] {
  match shelf.find(*title) {
    Some(book) => book.pages,
    None => Vec.new(),
  }
}

fn thickest(books: Slice[Book]) -> Result[Book, Str] {
  if books.is_empty() { return Err("no books"); }
  var best = books[0];
  for index in 1..books.len() {
    let book = books[index];
    if book.pages.len() > best.pages.len() { best = book; }
  }
  Ok(best)
}

fn library() -> Shelf { LIBRARY }

fn annexe() -> Vec[Book] { LIBRARY.next.unwrap().books }

fn large() -> Vec[UInt8] { pages_of("large", &LIBRARY) }

fn main() {
  let books = [Book{ title: "small", pages: [1] }, Book{ title: "large", pages: [7; 64 << 20] }];
  LIBRARY.next = Some(Box.new(Shelf{ books, next: None }));
  io.println(library().books.len() + annexe().len() + large().len());
  io.println(pages_of("absent", &LIBRARY).len());
  if LIBRARY.find("large") is Some(book) { io.println(book.pages[9]); }
  let all = annexe();
  io.println(thickest(&all).unwrap().title);
  var sizes = Map[Int, Vec[UInt8]].new();
  sizes.insert(1, LIBRARY.next.unwrap().books.pop().unwrap().pages);
  let spare: Vec[UInt8] = [0];
  io.println(sizes.get(1).unwrap_or(spare).len());
}
