// `iter` on what the closure of `flat_map` owns takes the elements.
type Post = { tags: Vec[Str]; }
fn main() {
  let posts = [Post{ tags: ["a", "b"] }, Post{ tags: ["c"] }];
  let all: Vec[Str] =
    posts.iter().flat_map(|post| post.tags.iter().map(|tag| tag + post.tags.len())).collect();
  io.println(all);
  io.println([[1], [2, 3]].iter().flat_map(|row| row.iter()).sum());
}
