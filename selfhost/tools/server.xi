// `xiom lsp`: a language server on standard input and output. It checks an open file and its
// project again after each edit, with the editor's text in place of what is on the disk.
module selfhost.tools.server

use selfhost.driver.commands.VERSION;
use selfhost.driver.options.Status;
use selfhost.driver.session.Session;
use selfhost.source.json;
use selfhost.source.span.Span;
use selfhost.tools.format;
use selfhost.tools.server.analysis.Analysis;
use selfhost.tools.server.analysis.analyse;
use selfhost.tools.server.answers;
use selfhost.tools.server.protocol;
use selfhost.tools.server.protocol.find;
use selfhost.tools.server.protocol.text_at;
use xiom.io;
use xiom.serialize.reader.json_parse;
use xiom.serialize.value.JsonValue;
use xiom.serialize.writer;

enum Life { Starting, Running, ShutDown }

type Server = {
  template: &Session;
  life: Life;
  /// The real path of each open file, by URI.
  paths: Map[Str, Str];
  /// The text of each, by real path.
  texts: Map[Str, Str];
  /// The latest analysis, and the URI that it is for. Only one is kept, since each holds a project.
  latest: Option[(Str, Analysis)];
}

pub fn serve(session: &mut Session) -> Status {
  var server = Server{
    template: &*session,
    life: Life.Starting,
    paths: Map[Str, Str].new(),
    texts: Map[Str, Str].new(),
    latest: None,
  };
  while protocol.receive() is Some(body) {
    match json_parse(body) {
      Ok(message) => {
        if text_at(&message, "method") == Some("exit") { break; }
        server.handle(&message);
      }
      Err(error) => protocol.respond("null", Err((protocol.PARSE_ERROR, error.to_str()))),
    }
  }
  if server.life == Life.ShutDown { Status.Success } else { Status.Errors }
}

fn Server.handle(&mut self, message: &JsonValue) {
  let method = text_at(message, "method").unwrap_or("");
  let nothing = JsonValue.Null;
  let parameters = find(message, "params").unwrap_or(&nothing);
  match find(message, "id") {
    Some(id) => protocol.respond(id.to_str(), self.answer(method, parameters)),
    None => if self.life == Life.Running { self.take_notice(method, parameters); },
  }
}

fn Server.take_notice(&mut self, method: Str, parameters: &JsonValue) {
  let uri = text_at(parameters, "textDocument.uri").unwrap_or("");
  match method {
    "textDocument/didOpen" => self.update(uri, text_at(parameters, "textDocument.text")),
    "textDocument/didChange" => self.update(uri, last_change(parameters)),
    // Other open files may depend on this one. Checking each at every key would be slow.
    "textDocument/didSave" => for other in self.paths.keys() {
      if other != uri { self.publish(other); }
    },
    "textDocument/didClose" => {
      if let Some(path) = self.paths.remove(&uri) { self.texts.remove(&path); }
      self.latest = None;
      publish_diagnostics(uri, "[]");
    }
    _ => {}
  }
}

fn last_change(parameters: &JsonValue) -> Option[Str] {
  let changes = find(parameters, "contentChanges")?.as_array()?;
  text_at(changes.get_ref(changes.len() - 1)?, "text")
}

fn Server.update(&mut self, uri: Str, text: Option[Str]) {
  if uri.is_empty() || text.is_none() { return; }
  let given = protocol.path_of(uri);
  let path = io.real_path(given).unwrap_or(given);
  self.paths.insert(uri, path);
  self.texts.insert(path, text.unwrap());
  self.latest = None;
  self.publish(uri);
}

fn Server.publish(&mut self, uri: Str) {
  if let Some(analysis) = self.analysis_of(uri) {
    publish_diagnostics(uri, analysis.diagnostics_json());
  }
}

fn publish_diagnostics(uri: Str, diagnostics: Str) {
  let parameters = json.object([("uri", json.quote(uri)), ("diagnostics", diagnostics)]);
  protocol.notify("textDocument/publishDiagnostics", parameters);
}

/// `None` if the file is not open.
fn Server.analysis_of(&mut self, uri: Str) -> Option[&Analysis] {
  if !(self.latest is Some((analysed, _)) && analysed == uri) {
    self.latest = None;
    self.latest = Some((uri, analyse(self.template, self.paths.get(&uri)?, &self.texts)));
  }
  match self.latest {
    Some((_, analysis)) if !analysis.session.trees.is_empty() => Some(&analysis),
    _ => None,
  }
}

fn Server.answer(&mut self, method: Str, parameters: &JsonValue) -> Result[Str, (Int, Str)] {
  match (self.life, method) {
    (Life.Starting, "initialize") => {
      self.life = Life.Running;
      Ok(capabilities())
    }
    (Life.Starting, _) => Err((protocol.NOT_INITIALISED, "the server has not been initialised")),
    (Life.ShutDown, _) | (_, "initialize" | "") =>
      Err((protocol.INVALID_REQUEST, "this request is not valid now")),
    (_, "shutdown") => {
      self.life = Life.ShutDown;
      Ok("null")
    }
    _ => self.answer_about_file(method, parameters),
  }
}

fn capabilities() -> Str {
  var offered = [
    ("textDocumentSync", json.object([("openClose", "true"), ("change", "1"), ("save", "true")])),
    ("completionProvider", json.object([("triggerCharacters", "[\".\"]")])),
  ];
  for feature in ["hover", "definition", "references", "documentSymbol", "documentFormatting"] {
    offered.push((feature + "Provider", "true"));
  }
  let about = json.object([("name", json.quote("xiom")), ("version", json.quote(VERSION))]);
  json.object([("capabilities", json.object(&offered)), ("serverInfo", about)])
}

fn Server.answer_about_file(
  &mut self,
  method: Str,
  parameters: &JsonValue,
) -> Result[Str, (Int, Str)] {
  let feature = method.strip_prefix("textDocument/").unwrap_or("");
  if !["hover", "definition", "references", "completion", "documentSymbol", "formatting"].contains(
    &feature,
  ) {
    return Err((protocol.METHOD_NOT_FOUND, "there is no method " + method));
  }
  let uri = text_at(parameters, "textDocument.uri").unwrap_or("");
  let analysis =
    self.analysis_of(uri).ok_or((protocol.INVALID_PARAMETERS, "the file is not open"))?;
  if feature == "documentSymbol" { return Ok(analysis.symbols()); }
  if feature == "formatting" { return Ok(formatting_edits(analysis).unwrap_or("null")); }
  let offset =
    cursor(analysis, parameters).ok_or((protocol.INVALID_PARAMETERS, "a position is needed"))?;
  let answer = match feature {
    "hover" => analysis.hover(offset),
    "definition" => analysis.definition(offset),
    "references" => {
      let wants_declaration =
        find(parameters, "context.includeDeclaration") is Some(JsonValue.Bool(true));
      analysis.references_json(offset, wants_declaration)
    }
    _ => Some(analysis.completion(offset)),
  };
  Ok(answer.unwrap_or("null"))
}

fn cursor(analysis: &Analysis, parameters: &JsonValue) -> Option[Int] {
  protocol.offset_in(analysis.file(), find(parameters, "position")?)
}

/// `None` for a file with syntax errors.
fn formatting_edits(analysis: &Analysis) -> Option[Str] {
  let file = analysis.file();
  var session = analysis.session.fresh();
  let tidy = session.formatted(file.path, file.text)?;
  if tidy == file.text { return Some("[]"); }
  let whole =
    protocol.range(file, Span{ start: file.start, end: file.position_at(file.text.len()) });
  Some(json.array([json.object([("range", whole), ("newText", json.quote(tidy))])]))
}
