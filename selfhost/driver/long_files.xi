// Parses a long file on several threads. The result is several trees of one module.
module selfhost.driver.long_files

use selfhost.driver.commands.Command;
use selfhost.driver.session.Session;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.names.Names;
use selfhost.syntax.parse.ParseOptions;
use selfhost.syntax.parse.parse_part;
use selfhost.syntax.parts.Renaming;
use selfhost.syntax.parts.cut_points;
use selfhost.syntax.tree.Tree;
use xiom.mem;
use xiom.thread;

type Work = { files: &Files; file: FileId; names: &Names; options: ParseOptions; cuts: Vec[Int]; }

type Part = { tree: Tree; names: Names; }

/// Each part but the first must be renumbered, so few are best. The number must not depend on that of
/// the threads.
fn part_count(length: Int) -> Int {
  if length < 256 << 10 { 1 } elif length < 8 << 20 { 2 } else { 8 }
}

/// `None` if the file should be parsed whole, as one with any error is.
pub fn Session.parse_in_parts(&mut self, file: FileId, options: ParseOptions) -> Option[Vec[Tree]] {
  let count = part_count(self.files[file].text.len());
  // Scripts, views and tools want one tree for each file.
  let is_plain_build = self.options.command <= Command.Check && !self.options.shows_syntax();
  if count == 1 || options.allows_script || !is_plain_build { return None; }
  let cuts = cut_points(self.files[file].text, count);
  let work = Work{ files: &self.files, file, names: &self.names, options, cuts };
  var parts =
    thread.parallel_map_with(&work, work.cuts.len() - 1, self.options.jobs(), no_state, parse_one);
  for position in 0..parts.len() {
    let tree = &parts[position].tree;
    if tree.is_damaged || (position > 0 && !tree.header.is_empty()) { return None; }
  }
  let shared = self.names.len();
  mem.swap(&mut self.names, &mut parts[0].names);
  var trees = Vec[Tree].new();
  for part in &mut parts {
    if !trees.is_empty() {
      Renaming.new(&part.names, shared, &mut self.names).apply(&mut part.tree);
    }
    trees.push(mem.replace(&mut part.tree, Tree.new(file)));
  }
  Some(trees)
}

fn no_state(work: &Work) -> Bool { false }

fn parse_one(work: &Work, unused: &mut Bool, index: Int) -> Part {
  var names = work.names.clone();
  var errors = Vec[Diagnostic].new();
  let extent = (work.cuts[index], work.cuts[index + 1]);
  let tree = parse_part(work.files, work.file, extent, &mut names, work.options, &mut errors);
  Part{ tree, names }
}
