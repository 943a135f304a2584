// Turns comments and code into HTML. Whatever they hold stays text.
module selfhost.tools.document.html

pub fn escape(text: Str) -> Str {
  text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\"", "&quot;")
}

/// `content` is HTML already.
pub fn element(tag: Str, content: Str) -> Str { "<" + tag + ">" + content + "</" + tag + ">" }

pub fn link(target: Str, content: Str) -> Str {
  "<a href=\"" + escape(target) + "\">" + content + "</a>"
}

enum Block { Paragraph, List, Indented, Fenced }

/// A comment's paragraphs, `-` lists, indented or fenced examples, and `code`.
pub fn prose(comment: Str) -> Str {
  var html = "";
  var block = Block.Paragraph;
  var lines = Vec[Str].new();
  for line in comment.lines() {
    let is_fence = line.trim_start().starts_with("```");
    let is_blank = line.trim().is_empty();
    let next = match block {
      Block.Fenced => if is_fence { Block.Paragraph } else { Block.Fenced },
      _ if is_fence => Block.Fenced,
      Block.Indented if is_blank || line.starts_with("  ") => Block.Indented,
      _ if line.starts_with("- ") => Block.List,
      _ if is_blank => Block.Paragraph,
      _ if lines.is_empty() && line.starts_with("  ") => Block.Indented,
      Block.List => Block.List,
      _ => Block.Paragraph,
    };
    let ends_paragraph = is_blank && next == Block.Paragraph;
    if next != block || ends_paragraph {
      html += block_html(block, &lines);
      lines.clear();
    }
    block = next;
    if !is_fence && !ends_paragraph { lines.push(line); }
  }
  html + block_html(block, &lines)
}

fn block_html(block: Block, lines: Slice[Str]) -> Str {
  if lines.is_empty() { return ""; }
  let text = lines.join("\n");
  match block {
    Block.Paragraph => element("p", inline(text)),
    Block.Indented | Block.Fenced => element("pre", escape(text.trim_end())),
    Block.List => {
      var items = "";
      for item in text.slice(2, text.len()).split("\n- ") { items += element("li", inline(item)); }
      element("ul", items)
    }
  }
}

/// Text in which `code` is between backquotes.
pub fn inline(text: Str) -> Str {
  let parts = text.split("`");
  var html = "";
  for position in 0..parts.len() {
    let part = escape(parts[position]);
    html += if position % 2 == 0 {
      part
    } elif position + 1 < parts.len() {
      element("code", part)
    } else {
      "`" + part
    };
  }
  html
}

pub const STYLE: Str =
  ":root { color-scheme: light dark; --soft: #8881; --line: #8884; --link: #0b62c4; }
@media (prefers-color-scheme: dark) { :root { --link: #7db7ff; } }
body { font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 58rem; margin: 0 auto; padding: 0 1rem 4rem; }
header { display: flex; gap: 1rem; align-items: center; padding: 1rem 0; }
header a { font-weight: bold; }
input { flex: 1; min-width: 0; font: inherit; padding: .3rem .6rem; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
h1 { overflow-wrap: anywhere; }
h2 { border-bottom: 1px solid var(--line); margin-top: 2rem; }
code, pre { font: .9em ui-monospace, monospace; }
pre { background: var(--soft); padding: .5rem .7rem; border-radius: 4px; white-space: pre-wrap; }
nav a { margin-right: .7rem; display: inline-block; }
section { margin: 1.2rem 0; }
section section { margin: .6rem 0 .6rem 1.5rem; }
section > pre:first-child { margin: 0; }
section > p { margin: .4rem .7rem; }
:target > pre:first-child { outline: 2px solid var(--link); }
td { padding: .15rem 1rem .15rem 0; vertical-align: top; }
";

/// Follows the definition of `ENTRIES`, whose rows are a name, a link and a summary.
pub const SEARCH: Str = "const box = document.querySelector('input');
const page = document.querySelector('main');
const results = document.querySelector('#search-results');
function search() {
  const wanted = box.value.trim().toLowerCase();
  const rank = name => (name.endsWith('.' + wanted) ? 0 : 1000) + name.length;
  const found = ENTRIES.filter(([name]) => wanted && name.toLowerCase().includes(wanted));
  found.sort(([left], [right]) => rank(left.toLowerCase()) - rank(right.toLowerCase()));
  page.hidden = wanted !== '';
  results.replaceChildren();
  if (wanted && found.length === 0) results.insertRow().insertCell().textContent = 'Nothing found.';
  for (const [name, target, summary] of found.slice(0, 100)) {
    const row = results.insertRow();
    const link = row.insertCell().appendChild(document.createElement('a'));
    link.href = target;
    link.textContent = name;
    link.onclick = () => setTimeout(() => { box.value = ''; search(); location.href = target; });
    row.insertCell().textContent = summary;
  }
}
box.oninput = search;
";
