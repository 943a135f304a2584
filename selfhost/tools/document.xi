// `xiom doc`: a page for each module, an index, and a search that needs no server.
module selfhost.tools.document

use selfhost.check.options.Product;
use selfhost.driver.commands.Flag;
use selfhost.driver.folders.sources_at;
use selfhost.driver.folders.within;
use selfhost.driver.front.Job;
use selfhost.driver.options.Status;
use selfhost.driver.project.manifest_in;
use selfhost.driver.session.Session;
use selfhost.source.json;
use selfhost.syntax.lexer.is_name_character;
use selfhost.tools.document.html;
use selfhost.tools.document.html.element;
use selfhost.tools.document.html.escape;
use selfhost.tools.document.model.Entry;
use selfhost.tools.document.model.Module;
use selfhost.tools.document.model.Section;
use selfhost.tools.document.model.home_of;
use selfhost.tools.document.model.homes_of_types;
use selfhost.tools.document.model.modules_of;
use xiom.io;
use xiom.path;

type Site = { title: Str; modules: Vec[Module]; homes: Map[Str, Vec[Int]]; }

pub fn write_documentation(session: &mut Session) -> Status {
  let job = documented(session);
  session.load_sources(&job);
  if session.has_errors() { return session.finish(); }
  var modules = modules_of(&session.trees, &session.files, &session.names);
  merge_namesakes(&mut modules);
  let site = Site{ title: job.name, homes: homes_of_types(&modules), modules };
  let home = if job.project is Some(project) { project.folder } else { "" };
  let folder = session.options.value(Flag.DocumentFolder).unwrap_or(within(home, "doc"));
  match site.write(folder) {
    Ok(_) => io.eprintln("Wrote " + path.join(folder, "index.html")),
    Err(error) => session.fail(error.message),
  }
  session.finish()
}

fn documented(session: &mut Session) -> Job {
  let given = session.options.operands.first().unwrap_or("");
  let product = Product.Library;
  if session.options.has(Flag.Library) {
    let sources = sources_at([session.toolchain.file("stdlib")]);
    return Job{ name: "The XIOM standard library", product, sources, project: None };
  }
  if io.is_dir(given) && manifest_in(given).is_none() {
    let name = path.file_name(io.real_path(given).unwrap_or(given)).unwrap_or(given);
    return Job{ name, product, sources: sources_at([given]), project: None };
  }
  session.plan_job([given], product)
}

/// Files with one header share a page.
fn merge_namesakes(modules: &mut Vec[Module]) {
  var position = 1;
  while position < modules.len() {
    if modules[position].name != modules[position - 1].name {
      position += 1;
    } elif modules.remove(position) is Some(namesake) {
      modules[position - 1].entries.extend(&namesake.entries);
      modules[position - 1].exports.extend(&namesake.exports);
    }
  }
}

/// A module that is named after its file can have any characters in its name.
fn page_name(module_name: Str) -> Str {
  var name = "";
  for byte in module_name.as_bytes() {
    let character = byte as Char;
    if is_name_character(character) || character == '.' {
      name.push(character);
    } else {
      name += "-" + (byte as Int).to_hex(2);
    }
  }
  name + if name == "index" { "-module.html" } else { ".html" }
}

fn summary(comment: Str) -> Str {
  let paragraph = comment.split("\n\n")[0].replace("\n", " ");
  if paragraph.find(". ") is Some(end) { paragraph.slice(0, end + 1) } else { paragraph }
}

fn Site.write(&self, folder: Str) -> Result[(), io.IOError] {
  io.create_dir_all(folder)?;
  var pages = [
    ("style.css", html.STYLE),
    ("search.js", self.search_script()),
    ("index.html", self.index()),
  ];
  for position in 0..self.modules.len() {
    pages.push((page_name(self.modules[position].name), self.module_page(position)));
  }
  for (name, text) in pages { io.replace_file(path.join(folder, name), text.as_bytes(), 0o666)?; }
  Ok(())
}

fn Site.page(&self, title: Str, content: Str) -> Str {
  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    + "<meta name=\"viewport\" content=\"width=device-width\">\n" + element("title", escape(title))
    + "\n<link rel=\"stylesheet\" href=\"style.css\">\n<header>"
    + html.link("index.html", escape(self.title))
    + "<input type=\"search\" placeholder=\"Search\" aria-label=\"Search\"></header>\n"
    + "<table id=\"search-results\"></table>\n"
    + element("main", element("h1", escape(title)) + "\n" + content)
    + "\n<script src=\"search.js\"></script>\n</html>\n"
}

fn Site.index(&self) -> Str {
  var rows = "";
  for listed in self.modules {
    let name = element("td", html.link(page_name(listed.name), escape(listed.name)));
    rows += element("tr", name + element("td", html.inline(summary(listed.comment)))) + "\n";
  }
  self.page(self.title, element("table", rows))
}

fn Site.search_script(&self) -> Str {
  var rows = Vec[Str].new();
  for listed in self.modules {
    let page = page_name(listed.name);
    rows.push(search_row(listed.name, page, listed.comment));
    for entry in listed.entries {
      rows.push(search_row(listed.name + "." + entry.name, page + "#" + entry.name, entry.comment));
      for member in entry.members {
        let name = entry.name + "." + member.name;
        if !member.name.is_empty() {
          rows.push(search_row(listed.name + "." + name, page + "#" + name, member.comment));
        }
      }
    }
  }
  "const ENTRIES = [\n" + rows.join(",\n") + "\n];\n" + html.SEARCH
}

fn search_row(name: Str, target: Str, comment: Str) -> Str {
  json.array([json.quote(name), json.quote(target), json.quote(summary(comment).replace("`", ""))])
}

fn Site.module_page(&self, position: Int) -> Str {
  let shown = &self.modules[position];
  var content = html.prose(shown.comment);
  var exports = "";
  for export in shown.exports {
    exports += element("li", element("code", self.linked_path(export)));
  }
  if !exports.is_empty() { content += element("h2", "Re-exports") + element("ul", exports); }
  let sections = [
    (Section.Types, "Types"),
    (Section.Interfaces, "Interfaces"),
    (Section.Constants, "Constants and globals"),
    (Section.Functions, "Functions"),
    (Section.Methods, "Methods of other types"),
  ];
  for (section, title) in sections {
    var contents = "";
    var entries = "";
    for entry in shown.entries {
      if entry.section != section { continue; }
      contents += html.link("#" + entry.name, escape(entry.name)) + "\n";
      entries += self.entry_html(position, &entry);
    }
    if !entries.is_empty() { content += element("h2", title) + element("nav", contents) + entries; }
  }
  self.page(shown.name, content)
}

fn Site.entry_html(&self, from: Int, entry: &Entry) -> Str {
  var members = "";
  for member in entry.members {
    let anchor = if member.name.is_empty() { "" } else { entry.name + "." + member.name };
    members += section(anchor, self.linked_code(from, member.heading), html.prose(member.comment));
  }
  section(entry.name, self.linked_code(from, entry.heading), html.prose(entry.comment) + members)
}

fn section(anchor: Str, heading: Str, content: Str) -> Str {
  let opening = if anchor.is_empty() {
    "<section>"
  } else {
    "<section id=\"" + escape(anchor) + "\">"
  };
  opening + element("pre", heading) + content + "</section>\n"
}

/// The path of a module or an item, as a link if that is documented.
fn Site.linked_path(&self, dotted: Str) -> Str {
  let (holder, item) = dotted.rsplit_once(".").unwrap_or(("", ""));
  var html_text = escape(dotted);
  for listed in self.modules {
    if listed.name == dotted { return html.link(page_name(dotted), escape(dotted)); }
    if listed.name == holder {
      html_text = html.link(page_name(holder) + "#" + item, escape(dotted));
    }
  }
  html_text
}

/// Code in which each documented type is a link.
fn Site.linked_code(&self, from: Int, code: Str) -> Str {
  var linked = "";
  var start = 0;
  while start < code.len() {
    let is_name = is_name_character(code.byte_at(start) as Char);
    var end = start;
    while end < code.len() && is_name_character(code.byte_at(end) as Char) == is_name { end += 1; }
    let part = code.slice(start, end);
    linked += match home_of(&self.modules, &self.homes, from, part) {
      Some(home) => html.link(page_name(self.modules[home].name) + "#" + part, part),
      None => escape(part),
    };
    start = end;
  }
  linked
}
