//! Finds, reads and parses the modules of a program, and looks names up in them.

use crate::parser::parse;
use crate::source::{Errors, File, Id, Origin, Outcome, Position, leak};
use crate::syntax::{Declaration, Function, Global, Header, Import, Name, TypeDeclaration};
use anyhow::Context;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub type ModuleId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Function(Id<Function>),
    Type(Id<TypeDeclaration>),
    Global(Id<Global>),
}

/// What a name stands for in a module: one of its own items, or another module's.
#[derive(Clone, Copy)]
enum Entry {
    Own(Item),
    Imported(ModuleId, Name),
}

pub struct Module {
    pub file: Id<File>,
    pub declarations: &'static [Declaration],
    items: HashMap<Name, (Entry, &'static Header)>,
    modules: HashMap<Name, ModuleId>,
    /// The modules of `use a.b.*`.
    opened: Vec<(ModuleId, &'static Header)>,
}

pub struct Modules {
    pub all: Vec<Module>,
    pub entry: ModuleId,
    pub prelude: ModuleId,
    pub hooks: ModuleId,
    pub root: PathBuf,
    entry_folder: PathBuf,
    system: Name,
    by_path: HashMap<PathBuf, ModuleId>,
}

impl Modules {
    pub fn load(
        root: &Path,
        entry: &Path,
        system: Name,
        errors: &mut Errors,
    ) -> anyhow::Result<Self> {
        let mut modules = Modules {
            all: Vec::new(),
            entry: 0,
            prelude: 0,
            hooks: 0,
            root: root.canonicalize().with_context(|| format!("cannot find {}", root.display()))?,
            entry_folder: entry.parent().unwrap_or(entry).to_owned(),
            system,
            by_path: HashMap::new(),
        };
        modules.entry = modules.read(entry, errors)?;
        modules.prelude = modules.read(&modules.file_of(&["xiom", "prelude"]), errors)?;
        modules.hooks = modules.read(&modules.file_of(&["runtime", "hooks"]), errors)?;
        let mut next = 0;
        while next < modules.all.len() {
            for declaration in modules.all[next].declarations {
                let outcome = modules.declare(next, declaration, errors);
                errors.recover(outcome);
            }
            next += 1;
        }
        if errors.0.is_empty() {
            modules.check_imports(errors);
        }
        Ok(modules)
    }

    /// Where the entry file starts.
    pub fn start(&self) -> Position {
        Position { file: self.all[self.entry].file, offset: 0 }
    }

    fn file_of(&self, path: &[Name]) -> PathBuf {
        let (folder, rest) = match path {
            ["xiom", rest @ ..] => (self.root.join("stdlib"), rest),
            ["runtime", "os", rest @ ..] => (self.root.join("runtime").join(self.system), rest),
            ["runtime" | "selfhost", ..] => (self.root.clone(), path),
            _ => (self.entry_folder.clone(), path),
        };
        folder.join(rest.join("/") + ".xi")
    }

    fn read(&mut self, path: &Path, errors: &mut Errors) -> anyhow::Result<ModuleId> {
        let failure = || format!("cannot read {}", path.display());
        let real_path = path.canonicalize().with_context(failure)?;
        if let Some(&module) = self.by_path.get(&real_path) {
            return Ok(module);
        }
        let text = std::fs::read_to_string(path).with_context(failure)?;
        let (origin, name) = match real_path.strip_prefix(&self.root) {
            Ok(inner) if inner.starts_with("stdlib") || inner.starts_with("runtime") => {
                (Origin::Library, inner)
            }
            Ok(inner) if inner.starts_with("selfhost") => (Origin::Compiler, inner),
            _ => (Origin::User, path),
        };
        let index = self.all.len();
        let file = Id(leak(File::new(index, name.display().to_string(), text, origin)));
        self.all.push(Module {
            file,
            declarations: parse(file, self.system, errors).leak(),
            items: HashMap::new(),
            modules: HashMap::new(),
            opened: Vec::new(),
        });
        self.by_path.insert(real_path, index);
        Ok(index)
    }

    fn declare(
        &mut self,
        module: ModuleId,
        declaration: &'static Declaration,
        errors: &mut Errors,
    ) -> Outcome<()> {
        let (item, header) = match declaration {
            Declaration::Import(import) => return self.import(module, import, errors),
            Declaration::Function(method) if method.owner.is_some() => return Ok(()),
            Declaration::Function(function) => (Item::Function(Id(function)), &function.header),
            Declaration::Type(ty) => (Item::Type(Id(ty)), &ty.header),
            Declaration::Global(global) => (Item::Global(Id(global)), &global.header),
        };
        self.bind(module, Entry::Own(item), header)
    }

    fn bind(&mut self, module: ModuleId, entry: Entry, header: &'static Header) -> Outcome<()> {
        let earlier = self.all[module].items.insert(header.name, (entry, header));
        earlier.map_or(Ok(()), |(_, first)| header.clashes_with(first))
    }

    fn import(
        &mut self,
        into: ModuleId,
        import: &'static Import,
        errors: &mut Errors,
    ) -> Outcome<()> {
        let Import { header, path } = import;
        let names_module = self.file_of(path).is_file();
        let file = self.file_of(&path[..path.len() - usize::from(!names_module)]);
        if !file.is_file() {
            return header.at.error(format!("no module holds `{}`", path.join(".")));
        }
        let module =
            self.read(&file, errors).or_else(|error| header.at.error(format!("{error:#}")))?;
        if !names_module {
            self.bind(into, Entry::Imported(module, path[path.len() - 1]), header)?;
        } else if header.name == "*" {
            self.all[into].opened.push((module, header));
        } else {
            self.all[into].modules.insert(header.name, module);
        }
        Ok(())
    }

    fn check_imports(&self, errors: &mut Errors) {
        for module in self.all.iter().filter(|module| module.file.origin != Origin::Library) {
            for &(entry, header) in module.items.values() {
                if let Entry::Imported(source, name) = entry {
                    errors.recover(self.member(source, name, header.at));
                }
            }
        }
    }

    /// `visited` stops the search in a cycle of re-exports.
    fn find(
        &self,
        module: ModuleId,
        name: Name,
        sees_private: bool,
        visited: &mut Vec<(ModuleId, Name)>,
    ) -> Option<Item> {
        let Module { items, opened, .. } = &self.all[module];
        let is_visible = |header: &Header| sees_private || header.is_public;
        let entry = items.get(name).filter(|(_, header)| is_visible(header));
        if let Some(&(Entry::Own(item), _)) = entry {
            return Some(item);
        }
        if visited.contains(&(module, name)) {
            return None;
        }
        visited.push((module, name));
        if let Some(&(Entry::Imported(source, name), _)) = entry {
            return self.find(source, name, false, visited);
        }
        let mut opened = opened.iter().filter(|(_, header)| is_visible(header));
        opened.find_map(|&(source, _)| self.find(source, name, false, visited))
    }

    /// An item that `module` declares or imports, public or not.
    pub fn item(&self, module: ModuleId, name: Name) -> Option<Item> {
        self.find(module, name, true, &mut Vec::new())
    }

    /// What a bare name means at `at`.
    pub fn in_scope(&self, name: Name, at: Position) -> Option<Item> {
        self.item(at.file.index, name)
            .or_else(|| self.find(self.prelude, name, false, &mut Vec::new()))
    }

    pub fn module_in_scope(&self, name: Name, at: Position) -> Option<ModuleId> {
        self.all[at.file.index].modules.get(name).copied()
    }

    /// What `module.name` means at `at`.
    pub fn member(&self, module: ModuleId, name: Name, at: Position) -> Outcome<Item> {
        let file = &self.all[module].file.name;
        match self.find(module, name, false, &mut Vec::new()) {
            Some(item) => Ok(item),
            None if self.item(module, name).is_some() => {
                at.error(format!("`{name}` is private to {file}"))
            }
            None => at.error(format!("{file} has no `{name}`")),
        }
    }
}
