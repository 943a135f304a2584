// A lending library, written as existing programs are: bare receivers, `;` in literals, `while`.
module town.library;

use xiom.io;
use xiom.string;
use xiom.collections.Vec;
use xiom.convert;

const MAX_LOANS: Int = 2;
const FINE_PER_DAY = 25;

type Genre = enum { Novel, Science, Poetry }

type Book = {
  id: Int;
  title: Str;
  genre: Genre;
  copies: UInt8;
} derive[Eq, Clone]

struct Loan { book: Int, due: Int }

type Member = {
  name: Str;
  loans: Vec<Loan>;
  fines: Int;
  invariant: fines >= 0;
}

enum LoanError {
  NoSuchBook(id: Int)
  NoSuchMember(name: Str)
  NoCopies
  TooMany(limit: Int)
  Owes(cents: Int)
}

interface Printable {
  fn line() -> Str;
  fn print() { io.println("* " + line()); }
}

fn genre_name(g: Genre) -> Str {
  match g {
    Novel => return "novel";
    Science => return "science";
    Poetry => return "poetry";
  };
}

impl Printable for Book {
  fn line(self) -> Str {
    return "#" + id + " " + str_upper(title) + " (" + genre_name(genre) + ", " + copies + " left)";
  }
}

fn Member.line() -> Str { return name + ": " + loans.len() + " out, owes " + fines; }

fn Member.new(name: Str) -> Member {
  return Member{ name: name; loans: Vec[Loan]::new(); fines: 0; };
}

fn Member.find_loan(self, book: Int) -> Int {
  var i = 0;
  while i < loans.len() {
    if loans.get(i).unwrap().book == book { return i; };
    i = i + 1;
  };
  return -1;
}

fn Member.pay(self, cents: Int) -> Int
  requires: cents > 0;
  ensures: result >= 0;
{
  if cents >= fines {
    let change = cents - fines;
    fines = 0;
    return change;
  }
  this.fines -= cents;
  return 0;
}

fn describe(e: LoanError) -> Str {
  match e {
    NoSuchBook(id) => { return "no book " + int_to_string(id); }
    LoanError::NoSuchMember(n) => { return str_concat("no member ", n); }
    NoCopies => { "no copies"; }
    TooMany{ limit } => { return "more than " + limit; }
    LoanError.Owes(cents: c) => { return "owes " + to_string(c); }
  }
}

type Library = {
  books: Vec[Book];
  members: Map[Str, Member];
  today: Int;
  log: Vec[Str];
}

fn Library.new() -> Library {
  { books: []; members: Map[Str, Member].new(); today: 0; log: Vec.new(); }
}

fn Library.note(message: Str) { log.push("day " + today + ": " + message); }

fn Library.add(self, title: Str, genre: Genre, copies: Int) -> Int {
  let id = books.len() + 1;
  books.push({ id: id; title: title; genre: genre; copies: copies as UInt8; });
  note("added " + title);
  id;
}

fn Library.enrol(library: &mut Library, name: Str) {
  library.members.insert(name, Member::new(name));
}

fn Library.index_of(self, id: Int) -> Option[Int] {
  for i in range(0, self.books.len()) {
    if self.books[i].id == id { return Some(i); }
  }
  return None;
}

fn Library.lend(self, name: Str, id: Int) -> Result[Int, LoanError]
  ensures: result is Ok => result > today;
{
  let found = index_of(id);
  if found.is_none { return Err(NoSuchBook(id)); }
  if not members.contains(name) { return Err(NoSuchMember(name)); }
  var member = members.get(name).value;
  if member.fines > 0 {
    return Err(Owes(member.fines));
  } else if member.loans.len() >= MAX_LOANS {
    return Err(LoanError.TooMany(limit: MAX_LOANS));
  } else if books[found.value].copies == 0 {
    return Err(NoCopies);
  }
  books[found.value].copies = books[found.value].copies - 1;
  member.loans.push(Loan{ book: id; due: today + 14; });
  members.insert(name, member);
  self.note(name + " took " + id);
  return Ok(today + 14);
}

fn Library.take_back(self, name: Str, id: Int) -> Result[Unit, LoanError] {
  let at = members.get(&name).unwrap().find_loan(id);
  if at < 0 { return Err(NoSuchBook(id)); }
  let loan = members.get(name).unwrap().loans.remove(at).unwrap();
  if today > loan.due { members.get(name).unwrap().fines += (today - loan.due) * FINE_PER_DAY; }
  var book = books.get(index_of(id).unwrap()).unwrap();
  book.copies += 1;
  books.set(id - 1, book);
  return Ok(());
}

fn attempt(library: &mut Library, name: Str, id: Int) {
  let r = library.lend(name, id);
  if r.is_ok() {
    println(name + " until day " + r.value);
  } else {
    println(name + " refused: " + describe(r.error));
  }
}

fn count_genre(books: Vec[Book], genre: Genre) -> Int {
  let mut n = 0;
  for b in books { if b.genre == genre { n += 1; } }
  return n;
}

fn longest[T: Comparable](items: &Vec[T]) -> T
  requires: items.len() > 0
{
  var best = items[0];
  for item in items { if item.compare(best) > 0 { best = item; } }
  return best;
}

fn main() -> Int {
  let library = Library::new();
  library.add("Dune", Novel, 1);
  library.add("Cosmos", Genre::Science, 2);
  library.add("Odes", Poetry, 1);
  library.enrol("ana");
  library.enrol("bo");
  attempt(library, "ana", 1);
  attempt(&mut library, "bo", 1);
  attempt(library, "ana", 2);
  attempt(library, "ana", 3);
  attempt(library, "cy", 3);
  attempt(library, "bo", 9);
  var later = library;
  later.today = 18;
  assert(later.take_back("ana", 1).is_ok);
  attempt(later, "ana", 3);
  io.println("change " + later.members.get("ana").unwrap().pay(130));
  attempt(later, "ana", 3);
  for book in later.books { book.print(); }
  for (name, member) in later.members { member.print(); }
  io.println(count_genre(later.books, Novel) + count_genre(later.books, Poetry));
  io.println(longest(later.log));
  io.println(library.log.len() + " " + later.log.len());
  return 0;
}
