// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Bytes = Vec[UInt8];
type Book = { title: Str; pages: Bytes; marks: Vec[Int]; }

fn Book.labelled(&self, number: Int) -> (Bytes, Str) { (self.pages, "copy " + number) }

fn Book.marked(&self, page: Int) -> Book {
  var copy = *self;
  copy.marks.push(page);
  copy.title = self.title + ", marked";
  copy
}

fn Book.or_blank(&self, is_blank: Bool) -> Result[(Bytes, Bytes), Str] {
  Ok(if is_blank { ([0], self.pages) } else { (self.pages, self.pages) })
}

fn main() {
  let book = Book{ title: "book " + 1, pages: [7; 64 << 20], marks: [1] };
  let (pages, label) = book.labelled(2);
  io.println(label + ": " + pages[5]);
  let marked = book.marked(9);
  io.println(marked.title + " " + marked.marks + " " + marked.pages[6] + " " + book.marks);
  for is_blank in [true, false] {
    if book.or_blank(is_blank) is Ok((front, back)) { io.println(front[0] + back[0]); }
  }
  checked {
    let both = (book.pages, "inside " + 1);
    io.println(both.1 + ": " + both.0[3]);
  }
  let fallback = None.unwrap_or_else(|| book.pages);
  io.println(fallback[1] + book.pages[2]);
}
