//! Works out what a generated program must print, by interpreting it. It shares no code with
//! either compiler.
//!
//! XIOM has value semantics, and a `&mut` is exclusive. So a borrow is a copy that is written back.

use std::{collections::BTreeMap, fmt::Write, rc::Rc};

use super::{
    program::{Form, Function, Holding, INT, Node, Pattern, Program, Type, Variable},
    values::{Exit, Flow, Frame, UNIT, Value, cast, exact, infix, rounded},
};

/// A program that takes more steps is not used.
const STEP_LIMIT: usize = 600_000;

/// A variable, and the index of each part on the way to a place.
pub type Path = (usize, Vec<usize>);

#[derive(PartialEq)]
pub struct Behaviour {
    pub output: String,
    pub status: i32,
}

pub struct Machine<'a> {
    functions: &'a [Function],
    run: usize,
    frame: Frame<'a>,
    globals: BTreeMap<Type, Value<'a>>,
    /// The sum of what the clauses of contracts have noted.
    pub notes: i64,
    pub output: String,
    steps: usize,
}

/// For each run of the program.
pub fn behaviours(program: &Program) -> Option<Vec<Behaviour>> {
    (0..program.runs).map(|number| run(&program.functions, number)).collect()
}

pub fn run(functions: &[Function], run: usize) -> Option<Behaviour> {
    let mut machine = Machine {
        functions,
        run,
        frame: Frame::new(),
        globals: BTreeMap::new(),
        notes: 0,
        output: String::new(),
        steps: 0,
    };
    let status = match machine.call(functions.len() - 1, &[]) {
        Ok(_) if machine.notes == 0 => 0,
        Ok(_) => writeln!(machine.output, "{}", machine.notes).map_or(1, |()| 0),
        Err(Exit::Panic) => 1,
        Err(_) => return None,
    };
    Some(Behaviour { output: machine.output, status })
}

impl<'a> Machine<'a> {
    pub fn spend(&mut self, steps: usize) -> Flow<'a, ()> {
        self.steps += steps;
        if self.steps > STEP_LIMIT { Err(Exit::Unusable) } else { Ok(()) }
    }

    pub fn integer(&mut self, node: &'a Node) -> Flow<'a, i128> {
        if let Value::Integer(value) = self.run(node)? { Ok(value) } else { Err(Exit::Unusable) }
    }

    pub fn parts(&mut self, node: &'a Node) -> Flow<'a, Vec<Value<'a>>> {
        if let Value::Parts(_, parts) = self.run(node)? { Ok(parts) } else { Err(Exit::Unusable) }
    }

    pub fn path(&mut self, node: &'a Node) -> Flow<'a, Path> {
        let (mut path, index) = match node.form {
            Form::Variable(variable) => return Ok((variable.id, Vec::new())),
            Form::Borrow(_) => return self.path(&node.children[0]),
            Form::Field(index) => (self.path(&node.children[0])?, index),
            Form::Index => {
                let path = self.path(&node.children[0])?;
                (path, self.integer(&node.children[1])?.try_into().map_err(|_| Exit::Panic)?)
            }
            _ => return Err(Exit::Unusable),
        };
        path.1.push(index);
        self.place(&path)?;
        Ok(path)
    }

    pub fn place(&mut self, (variable, indices): &Path) -> Flow<'a, &mut Value<'a>> {
        let mut value = self.frame.get_mut(variable).ok_or(Exit::Unusable)?;
        for &index in indices {
            let Value::Parts(_, parts) = value else { return Err(Exit::Unusable) };
            value = parts.get_mut(index).ok_or(Exit::Panic)?;
        }
        Ok(value)
    }

    pub fn read(&mut self, path: &Path) -> Flow<'a> {
        let value = self.place(path)?.clone();
        self.spend(value.weight()).map(|()| value)
    }

    fn call(&mut self, function: usize, arguments: &'a [Node]) -> Flow<'a> {
        let function = &self.functions[function];
        let (mut frame, mut lent) = (Frame::new(), Vec::new());
        for ((parameter, _), argument) in function.parameters.iter().zip(arguments) {
            if parameter.holding == Holding::MutableBorrow {
                let path = self.path(argument)?;
                frame.insert(parameter.id, self.read(&path)?);
                lent.push((parameter.id, path));
            } else {
                frame.insert(parameter.id, self.run(argument)?);
            }
        }
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = self.under_contract(function);
        let frame = std::mem::replace(&mut self.frame, outer);
        for (parameter, path) in lent {
            *self.place(&path)? = frame[&parameter].clone();
        }
        result
    }

    fn under_contract(&mut self, function: &'a Function) -> Flow<'a> {
        let require = |this: &mut Self, condition| match this.integer(condition)? {
            0 => Err(Exit::Panic),
            _ => Ok(()),
        };
        for Node { form, children, .. } in &function.clauses {
            if let Form::Ensures { before, .. } = form {
                let value = self.run(&children[0])?;
                self.frame.insert(before.id, value);
            } else {
                require(self, &children[0])?;
            }
        }
        let value = self.body(&function.body)?;
        for Node { form, children, .. } in &function.clauses {
            if let Form::Ensures { result, .. } = form {
                self.frame.insert(result.id, value.clone());
                require(self, &children[1])?;
            }
        }
        Ok(value)
    }

    fn body(&mut self, body: &'a Node) -> Flow<'a> {
        match self.spend(100).and_then(|()| self.run(body)) {
            Err(Exit::Return(value)) => Ok(value),
            Err(Exit::Caught) => cast(UNIT, &body.ty),
            other => other,
        }
    }

    pub fn apply(&mut self, closure: &Value<'a>, argument: Value<'a>) -> Flow<'a> {
        let Value::Closure(parameter, body, captured) = closure else { return Err(Exit::Unusable) };
        let outer = std::mem::replace(&mut self.frame, (**captured).clone());
        self.frame.insert(parameter.id, argument);
        let result = self.body(body);
        self.frame = outer;
        result
    }

    /// Prints the number of each noisy part, first to last.
    pub fn drop(&mut self, value: &Value, ty: &Type) {
        match value {
            Value::Parts(_, parts) if *ty == Type::Noisy => self.show(&parts[0], &INT),
            Value::Parts(variant, parts) if ty.is_noisy() => {
                let types = &ty.variants()[*variant];
                parts.iter().zip(types.iter().cycle()).for_each(|(part, ty)| self.drop(part, ty));
            }
            _ => {}
        }
    }

    /// Runs `body` while `variable` stands for the place at `path`.
    fn lend(&mut self, variable: Variable, path: &Path, body: &'a Node) -> Flow<'a> {
        let value = self.read(path)?;
        self.frame.insert(variable.id, value);
        let result = self.run(body);
        if variable.holding == Holding::MutableBorrow {
            *self.place(path)? = self.frame[&variable.id].clone();
        }
        result
    }

    /// Repeats `round` with 0, 1, 2 and so on, until it gives false.
    fn repeat(
        &mut self,
        label: usize,
        mut round: impl FnMut(&mut Self, usize) -> Flow<'a, bool>,
    ) -> Flow<'a> {
        for count in 0.. {
            match round(self, count) {
                Ok(true) => {}
                Err(Exit::Continue(target)) if target == label => {}
                Ok(false) => break,
                Err(Exit::Break(target)) if target == label => break,
                Err(exit) => return Err(exit),
            }
        }
        Ok(UNIT)
    }

    fn matches(&mut self, pattern: &Pattern, value: &Value<'a>) -> bool {
        match (pattern, value) {
            (Pattern::Any, _) => true,
            (Pattern::Bind(variable), _) => {
                self.frame.insert(variable.id, value.clone());
                true
            }
            (Pattern::Range(first, last), Value::Integer(value)) => first <= value && value <= last,
            (Pattern::Text(wanted), Value::Text(text)) => wanted == text,
            (Pattern::Either(choices), _) => choices.iter().any(|it| self.matches(it, value)),
            (Pattern::Parts(wanted, patterns), Value::Parts(variant, parts))
                if wanted == variant =>
            {
                patterns.iter().zip(parts).all(|(pattern, part)| self.matches(pattern, part))
            }
            _ => false,
        }
    }

    fn choose_arm(&mut self, patterns: &[Pattern], children: &'a [Node]) -> Flow<'a> {
        let path = children[0].is_place().then(|| self.path(&children[0])).transpose()?;
        let subject = self.run(&children[0])?;
        for (pattern, arm) in patterns.iter().zip(children[1..].chunks(2)) {
            if self.matches(pattern, &subject) && self.integer(&arm[0])? != 0 {
                let result = self.run(&arm[1]);
                path.map_or(Ok(()), |path| self.write_back(pattern, path))?;
                return result;
            }
        }
        Err(Exit::Unusable)
    }

    /// A pattern's variables are the parts of the place that it matched.
    fn write_back(&mut self, pattern: &Pattern, path: Path) -> Flow<'a, ()> {
        match pattern {
            Pattern::Bind(variable) => *self.place(&path)? = self.frame[&variable.id].clone(),
            Pattern::Parts(_, parts) => {
                for (index, part) in parts.iter().enumerate() {
                    self.write_back(part, (path.0, [&path.1[..], &[index]].concat()))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, value: &Value, ty: &Type) {
        let _ = match (value, ty) {
            (Value::Integer(value), Type::Bool) => writeln!(self.output, "{}", *value != 0),
            (Value::Integer(value), _) => writeln!(self.output, "{value}"),
            (Value::Huge(value), _) => writeln!(self.output, "{value}"),
            (Value::Float(value), _) if value.is_nan() => writeln!(self.output, "1"),
            (Value::Float(value), Type::Float { bits: 32 }) => {
                writeln!(self.output, "{}", (*value as f32).to_bits())
            }
            (Value::Float(value), _) => writeln!(self.output, "{}", value.to_bits()),
            (Value::Text(text), _) => writeln!(self.output, "{text}"),
            (Value::Parts(variant, parts), _) => {
                if matches!(ty, Type::Enum(..) | Type::Option(_)) {
                    self.output += &format!("{variant}\n");
                }
                let types = &ty.variants()[*variant];
                return parts
                    .iter()
                    .zip(types.iter().cycle())
                    .for_each(|(part, ty)| self.show(part, ty));
            }
            (Value::Closure(..) | Value::Moved, _) => return,
        };
    }

    pub fn run(&mut self, node: &'a Node) -> Flow<'a> {
        self.spend(1)?;
        let Node { form, ty, children } = node;
        Ok(match form {
            Form::Integer(value) => cast(Value::Integer(*value), ty)?,
            Form::Run => Value::Integer(self.run as i128),
            Form::Global if !ty.is_scalar() => self.globals.get(ty).ok_or(Exit::Unusable)?.clone(),
            Form::Borrow(_) if matches!(children[0].form, Form::Global) => {
                self.run(&children[0])?
            }
            Form::Global => self.globals.get(ty).cloned().map_or_else(|| cast(UNIT, ty), Ok)?,
            Form::Move => {
                let path = self.path(&children[0])?;
                std::mem::replace(self.place(&path)?, Value::Moved)
            }
            Form::Float(value) => rounded(*value, ty),
            Form::Text(text) => Value::Text(text.to_string()),
            Form::Field(index) if !node.is_place() => self.parts(&children[0])?.swap_remove(*index),
            Form::Update(index) => {
                let (value, mut parts) = (self.run(&children[0])?, self.parts(&children[1])?);
                parts[*index] = value;
                Value::Parts(0, parts)
            }
            Form::Variable(_) | Form::Field(_) | Form::Index | Form::Borrow(_) => {
                let path = self.path(node)?;
                self.read(&path)?
            }
            Form::Build(_) if matches!(ty, Type::Map(_)) => self.map(children)?,
            Form::Build(variant) => Value::Parts(
                *variant,
                children.iter().map(|part| self.run(part)).collect::<Flow<_>>()?,
            ),
            Form::Prefix(operator) => match (self.run(&children[0])?, ty) {
                (Value::Float(value), _) => Value::Float(-value),
                (Value::Integer(value), Type::Bool) => Value::Integer(1 - value),
                (value, _) if *operator == "-" => infix("-", ty, UNIT, value)?,
                (value, _) => infix("^", ty, Value::Integer(-1), value)?,
            },
            Form::Infix(operator @ ("&&" | "||")) => match self.integer(&children[0])? {
                left if (left != 0) == (*operator == "||") => Value::Integer(left),
                _ => self.run(&children[1])?,
            },
            Form::Infix(operator) => {
                infix(operator, ty, self.run(&children[0])?, self.run(&children[1])?)?
            }
            Form::Checked(operator) => {
                let (left, right) = (self.integer(&children[0])?, self.integer(&children[1])?);
                Value::Integer(exact(operator, ty, left, right).ok_or(Exit::Panic)?)
            }
            Form::Cast => cast(self.run(&children[0])?, ty)?,
            Form::Method(name) => self.method(name, children)?,
            Form::Iterate(name) => self.iterate(name, ty, children)?,
            Form::Call(function, _) => self.call(*function, children)?,
            Form::Generic(name) => self.generic(name, ty, children)?,
            Form::Closure(parameter) => {
                self.spend(self.frame.values().map(Value::weight).sum())?;
                Value::Closure(*parameter, &children[0], Rc::new(self.frame.clone()))
            }
            Form::Try => match self.run(&children[0])? {
                Value::Parts(1, mut parts) => parts.remove(0),
                none => return Err(Exit::Return(none)),
            },
            Form::If => {
                let branch = if self.integer(&children[0])? != 0 { 1 } else { 2 };
                self.run(&children[branch])?
            }
            Form::Match(patterns) => self.choose_arm(patterns, children)?,
            Form::Block => self.block(children)?,
            Form::Confined => match self.block(children) {
                Err(Exit::Fault) => return Err(Exit::Caught),
                other => other?,
            },
            _ => return self.statement(node),
        })
    }

    /// On the way out, what was deferred runs, and then the variables are dropped, each last first.
    fn block(&mut self, parts: &'a [Node]) -> Flow<'a> {
        let mut reached = 0;
        let result =
            parts.iter().try_fold(UNIT, |_, part| self.run(part).inspect(|_| reached += 1));
        if matches!(result, Err(Exit::Panic | Exit::Unusable)) {
            return result;
        }
        for part in parts[..reached].iter().rev().filter(|part| matches!(part.form, Form::Defer)) {
            self.run(&part.children[0])?;
        }
        for Node { form, children, .. } in parts[..reached].iter().rev() {
            if let Form::Let(variable) = form
                && let Some(value) = self.frame.remove(&variable.id)
            {
                self.drop(&value, &children[0].ty);
            }
        }
        result
    }

    fn statement(&mut self, Node { form, children, .. }: &'a Node) -> Flow<'a> {
        match *form {
            Form::Let(variable) => {
                let value = self.run(&children[0])?;
                self.frame.insert(variable.id, value);
            }
            Form::Unpack(ref variables) => {
                let parts = self.parts(&children[0])?;
                self.frame.extend(variables.iter().map(|variable| variable.id).zip(parts));
            }
            Form::With(variable) => {
                let path = self.path(&children[0])?;
                self.lend(variable, &path, &children[1])?;
            }
            Form::Assign(operator) => {
                let (path, mut value) = (self.path(&children[0])?, self.run(&children[1])?);
                if !operator.is_empty() {
                    value = infix(operator, &children[0].ty, self.read(&path)?, value)?;
                }
                let old = std::mem::replace(self.place(&path)?, value);
                self.drop(&old, &children[0].ty);
            }
            Form::SetGlobal => {
                let value = self.run(&children[0])?;
                self.globals.insert(children[0].ty.clone(), value);
            }
            Form::Defer => {}
            Form::Each(item) if matches!(children[0].ty, Type::Iterator(_)) => {
                let mut items = self.parts(&children[0])?.into_iter();
                self.repeat(item.id, |this, _| {
                    let Some(next) = items.next() else { return Ok(false) };
                    this.frame.insert(item.id, next);
                    this.run(&children[1]).map(|_| true)
                })?;
            }
            Form::Range { counter, inclusive } => {
                let (start, end) = (self.integer(&children[0])?, self.integer(&children[1])?);
                self.repeat(counter.id, |this, count| {
                    let next = start.checked_add(count as i128);
                    let Some(next) = next.filter(|next| *next < end || inclusive && *next == end)
                    else {
                        return Ok(false);
                    };
                    this.frame.insert(counter.id, Value::Integer(next));
                    this.run(&children[2]).map(|_| true)
                })?;
            }
            Form::Each(item) => {
                let (variable, indices) = self.path(&children[0])?;
                self.repeat(item.id, |this, count| {
                    let path = (variable, [&indices[..], &[count]].concat());
                    Ok(this.place(&path).is_ok()
                        && this.lend(item, &path, &children[1]).map(|_| true)?)
                })?;
            }
            Form::While { label } => {
                self.repeat(label, |this, _| {
                    Ok(this.integer(&children[0])? != 0 && this.run(&children[1]).map(|_| true)?)
                })?;
            }
            Form::Break { label } => return Err(Exit::Break(label)),
            Form::Continue { label } => return Err(Exit::Continue(label)),
            Form::Return => return Err(Exit::Return(self.run(&children[0])?)),
            Form::Show => {
                let value = self.run(&children[0])?;
                self.show(&value, &children[0].ty);
            }
            Form::Fault | Form::DivisionByZero => return Err(Exit::Fault),
            _ => return Err(Exit::Unusable),
        }
        Ok(UNIT)
    }
}
