//! A plain x86-64 code generator, which walks each typed tree once.
//!
//! Every variable and temporary lives in the frame, below `rbp`. A *word*, which is any value of
//! 1, 2, 4 or 8 bytes, is computed in `rax`: a float as its bits, and an integer extended to 64
//! bits by its sign. Larger values are built straight into their destination.
//!
//! XIOM functions call each other with every argument on the stack. `r10` carries a closure's
//! environment and `r11` the address for a result that is no word. No register survives a call.

mod arithmetic;
pub mod assembler;
mod calls;
mod control;
mod frame;
mod memory;
mod primitives;
mod values;

use crate::check::Program;
use crate::layout::Layouts;
use crate::target::Target;
use crate::tree::{Body, InstanceId, Static};
use crate::types::Type;
use assembler::{Image, Label, Reference};
use frame::Writer;
use std::collections::HashMap;

/// Data that the program holds only once.
#[derive(PartialEq, Eq, Hash)]
enum Shared {
    Text(&'static str),
    Static(Static),
    /// Eight bytes that hold an address.
    Cell(Reference),
}

pub struct Generator<'a> {
    program: &'a mut Program,
    target: &'static Target,
    layouts: Layouts,
    image: Image,
    call_sites: Label,
    instances: HashMap<InstanceId, Label>,
    c_entries: HashMap<InstanceId, Label>,
    shared: HashMap<Shared, Reference>,
}

/// Checks and compiles every instance that the program asks for, and those that they call.
/// `entry` becomes C's `main`. The image is incomplete if the program has errors.
pub fn generate(
    program: &mut Program,
    target: &'static Target,
    entry: Option<(InstanceId, Type)>,
) -> Image {
    let mut image = Image::default();
    let call_sites = image.label();
    let (layouts, instances, c_entries, shared) = Default::default();
    let mut generator =
        Generator { program, target, layouts, image, call_sites, instances, c_entries, shared };
    if let Some((instance, signature)) = entry {
        generator.c_entry(instance, signature, "main".into());
    }
    let mut next = 0;
    while next < generator.program.instances.len() {
        if let Some(body) = generator.program.check(next) {
            generator.instance(next, &body);
        }
        next += 1;
    }
    let files: Vec<_> = generator.program.modules.all.iter().map(|module| module.file).collect();
    generator.image.finish(call_sites, &files);
    generator.image
}

impl Generator<'_> {
    fn instance(&mut self, id: InstanceId, body: &Body) {
        let instance = self.program.instances[id];
        let (name, label) = (format!("xiom.{}", instance.name()), self.instance_label(id));
        let closures: Vec<_> = body.closures.iter().map(|_| self.image.label()).collect();
        for (routine, &label) in body.closures.iter().zip(&closures) {
            let writer = Writer::new(self, &body.locals, &body.callees, &closures, routine.code.at);
            writer.routine(routine, format!("{name}.closure"), label);
        }
        let writer = Writer::new(self, &body.locals, &body.callees, &closures, instance.position());
        writer.routine(&body.routine, name, label);
    }

    fn instance_label(&mut self, instance: InstanceId) -> Label {
        *self.instances.entry(instance).or_insert_with(|| self.image.label())
    }

    /// The code through which C calls an instance.
    fn c_entry(&mut self, instance: InstanceId, signature: Type, name: String) -> Label {
        if let Some(&label) = self.c_entries.get(&instance) {
            return label;
        }
        let (label, at) = (self.image.label(), self.program.instances[instance].position());
        self.c_entries.insert(instance, label);
        Writer::new(self, &[], &[], &[], at).c_entry(instance, signature, name, label);
        label
    }

    fn shared(&mut self, key: Shared, add: impl FnOnce(&mut Image) -> Reference) -> Reference {
        *self.shared.entry(key).or_insert_with(|| add(&mut self.image))
    }

    /// Data that holds the address of `target`. C's functions and data are reached this way.
    fn cell(&mut self, target: Reference) -> Reference {
        self.shared(Shared::Cell(target), |image| image.add_words(&[(0, Some(target))]))
    }
}
