// An audit as text, as JSON, and as SARIF 2.1.0.
module selfhost.safety.reports

use selfhost.check.typed.RegionKind;
use selfhost.safety.audit.Audit;
use selfhost.safety.audit.Block;
use selfhost.safety.audit.Finding;
use selfhost.safety.categories.Category;
use selfhost.safety.categories.Level;
use selfhost.source.files.Files;
use selfhost.source.json;
use selfhost.source.json.quote;
use selfhost.source.span.Position;

fn Block.keyword(&self) -> Str { if self.kind == RegionKind.Unsafe { "unsafe" } else { "checked" } }

pub fn Audit.to_text(&self, files: &Files) -> Str {
  var text = "";
  for block in self.blocks {
    let kind = if block.is_direct { "direct " + block.keyword() } else { block.keyword() };
    text += files.describe(block.span.start) + ": " + kind + " block in `" + block.function + "`\n";
    text += "  contract: " + block.contract.unwrap_or("none") + "\n";
    if let Some(reason) = block.reason { text += "  reason: " + quote(reason) + "\n"; }
    if !block.operations.is_empty() { text += "  does: " + block.operations.join("; ") + "\n"; }
    for finding in block.findings {
      let location = files.locate(finding.position);
      let wording = finding.category.wording();
      text += "  " + finding.level.name() + " " + wording.name + " at " + location.line.to_str()
        + ":" + location.column.to_str() + "\n    " + wording.description + "\n    "
        + wording.suggestion + "\n";
    }
    text += "\n";
  }
  text + self.blocks.len().to_str()
    + (if self.blocks.len() == 1 { " block: " } else { " blocks: " })
    + self.count(Level.High).to_str() + " HIGH, " + self.count(Level.Medium).to_str() + " MEDIUM, "
    + self.count(Level.Low).to_str() + " LOW"
}

fn place_members(files: &Files, position: Position, block: &Block) -> Vec[(Str, Str)] {
  let location = files.locate(position);
  [
    ("file", quote(files[location.file].path)),
    ("line", location.line.to_str()),
    ("column", location.column.to_str()),
    ("function", quote(block.function)),
  ]
}

fn block_json(files: &Files, block: &Block) -> Str {
  var members = [("kind", quote(block.keyword()))];
  members.extend(&place_members(files, block.span.start, block));
  members.push(("reason", if let Some(reason) = block.reason { quote(reason) } else { "null" }));
  json.object(&members)
}

fn finding_json(files: &Files, block: &Block, finding: Finding, id: Int) -> Str {
  let wording = finding.category.wording();
  var members = [
    ("id", id.to_str()),
    ("severity", quote(finding.level.name())),
    ("category", quote(wording.name)),
  ];
  members.extend(&place_members(files, finding.position, block));
  members.extend([
    ("is_public", block.is_public.to_str()),
    ("has_contract", block.contract.is_some().to_str()),
    ("description", quote(wording.description)),
    ("suggestion", quote(wording.suggestion)),
  ]);
  json.object(&members)
}

pub fn Audit.to_json(&self, files: &Files, entry: Str, version: Str) -> Str {
  var blocks = Vec[Str].new();
  var findings = Vec[Str].new();
  for block in self.blocks {
    blocks.push(block_json(files, &block));
    for finding in block.findings {
      findings.push(finding_json(files, &block, finding, findings.len() + 1));
    }
  }
  let summary = json.object([
    ("total_unsafe_blocks", self.blocks.len().to_str()),
    ("high_severity", self.count(Level.High).to_str()),
    ("medium_severity", self.count(Level.Medium).to_str()),
    ("low_severity", self.count(Level.Low).to_str()),
  ]);
  json.object([
    ("schema_version", "1"),
    ("compiler_version", quote(version)),
    ("file", quote(entry)),
    ("summary", summary),
    ("blocks", json.array(&blocks)),
    ("findings", json.array(&findings)),
  ])
}

fn message(text: Str) -> Str { json.object([("text", quote(text))]) }

/// A path as a URI reference, in which most bytes need an escape.
fn uri(path: Str) -> Str {
  var text = if path.starts_with("/") { "file://" } else { "" };
  for byte in path.as_bytes() {
    match byte as Char {
      'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '.' | '_' | '~' | '/' => text.push(byte as Char),
      _ => text += "%" + (byte as Int).to_hex(2),
    }
  }
  text
}

fn sarif_result(files: &Files, block: &Block, finding: Finding) -> Str {
  let location = files.locate(finding.position);
  let wording = finding.category.wording();
  let level = match finding.level {
    Level.High => "error",
    Level.Medium => "warning",
    Level.Low => "note",
  };
  let physical = json.object([
    ("artifactLocation", json.object([("uri", quote(uri(files[location.file].path)))])),
    (
      "region",
      json.object([
        ("startLine", location.line.to_str()),
        ("startColumn", location.column.to_str()),
      ]),
    ),
  ]);
  let function = json.object([("name", quote(block.function)), ("kind", quote("function"))]);
  json.object([
    ("ruleId", quote(wording.name)),
    ("level", quote(level)),
    ("message", message(wording.description)),
    (
      "locations",
      json.array([
        json.object([("physicalLocation", physical), ("logicalLocations", json.array([function]))]),
      ]),
    ),
  ])
}

pub fn Audit.to_sarif(&self, files: &Files, version: Str) -> Str {
  var described = Set[Category].new();
  var rules = Vec[Str].new();
  var results = Vec[Str].new();
  for block in self.blocks {
    for finding in block.findings {
      results.push(sarif_result(files, &block, finding));
      if !described.insert(finding.category) { continue; }
      let wording = finding.category.wording();
      rules.push(json.object([
        ("id", quote(wording.name)),
        ("shortDescription", message(wording.description)),
        ("help", message(wording.suggestion)),
      ]));
    }
  }
  let driver = json.object([
    ("name", quote("xiom")),
    ("version", quote(version)),
    ("rules", json.array(&rules)),
  ]);
  let run = json.object([
    ("tool", json.object([("driver", driver)])),
    ("columnKind", quote("unicodeCodePoints")),
    ("results", json.array(&results)),
  ]);
  json.object([
    ("$schema", quote("https://json.schemastore.org/sarif-2.1.0.json")),
    ("version", quote("2.1.0")),
    ("runs", json.array([run])),
  ])
}
