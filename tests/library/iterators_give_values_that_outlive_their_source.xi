// These searches and adapters copy an element only if it is kept, which nothing may be able to tell.
use xiom.io;

type Person = { name: Str; marks: Vec[Int]; }

fn crowd() -> Vec[Person] {
  (0..6).map(|number| Person{ name: "p" + number, marks: [number % 3, number] }).collect()
}

fn Person.to_str(&self) -> Str { self.name + self.marks.to_str() }

fn main() {
  var people = crowd();
  let found = people.iter().find(|person| person.marks[0] == 2).unwrap();
  let most = people.iter().max_by_key(|person| person.marks[0]).unwrap();
  let least = people.iter().min_by_key(|person| person.name + "!").unwrap();
  let first = people.iter().min_by(|one, other| one.marks[0] - other.marks[0]).unwrap();
  let last = people.iter().skip(1).step_by(2).last().unwrap();
  let pair = people.iter().zip(people.iter().rev()).nth(1).unwrap();
  let both = people.iter().chain(crowd().into_iter()).step_by(5).collect();
  var ends = people.iter().chain(people.iter()).skip(5);
  let (before, after) = (ends.next().unwrap(), ends.next().unwrap());
  people.clear();
  io.println([found, most, least, first, last, pair.0, pair.1, before, after].join(" "));
  io.println(both.join(" "));
  io.println(crowd().iter().max_by(|one, other| one.marks[1] - other.marks[1]).unwrap());

  let counted = crowd().iter().max_by_key(fn(person: &Person) -> Int { io.print("k"); 0 });
  io.println(counted.unwrap().name);
}
