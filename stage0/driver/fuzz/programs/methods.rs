//! The oracle's own account of the library: methods, iterators and the programs' helpers.

use std::{cmp::Ordering, mem};

use super::{
    oracle::Machine,
    program::{INT, Node, Type},
    values::{Exit, Flow, UNIT, Value, cast, exact, infix, integer_method, rounded},
};

fn position_of(key: &Value, pairs: &[Value]) -> Option<usize> {
    let has_key = |pair: &Value| matches!(pair, Value::Parts(_, parts) if parts[0].order(key) == Some(Ordering::Equal));
    pairs.iter().position(has_key)
}

/// A key keeps the place of its first insertion.
fn insert<'a>(pairs: &mut Vec<Value<'a>>, pair: Vec<Value<'a>>) {
    match position_of(&pair[0], pairs) {
        Some(position) => pairs[position] = Value::Parts(0, pair),
        None => pairs.push(Value::Parts(0, pair)),
    }
}

fn second(pair: Value) -> Option<Value> {
    if let Value::Parts(_, mut parts) = pair { parts.pop() } else { None }
}

impl<'a> Machine<'a> {
    fn values(&mut self, nodes: &'a [Node]) -> Flow<'a, Vec<Value<'a>>> {
        nodes.iter().map(|node| self.run(node)).collect()
    }

    pub fn map(&mut self, pairs: &'a [Node]) -> Flow<'a> {
        let mut map = Vec::new();
        for pair in pairs {
            insert(&mut map, self.parts(pair)?);
        }
        Ok(Value::Parts(0, map))
    }

    /// The methods that work on a container where it is.
    fn in_place(&mut self, name: &str, operands: &'a [Node]) -> Flow<'a> {
        let (path, mut arguments) = (self.path(&operands[0])?, self.values(&operands[1..])?);
        let place = self.place(&path)?;
        let Value::Parts(_, items) = place else { return Err(Exit::Unusable) };
        let number = arguments.first().and_then(Value::bits).unwrap_or(0) as usize;
        match name {
            "len" => return Ok(Value::Integer(items.len() as i128)),
            "take" => return Ok(mem::replace(place, Value::option(None))),
            "insert" if matches!(operands[0].ty, Type::Map(_)) => insert(items, arguments),
            "insert" if number <= items.len() => items.insert(number, arguments.remove(1)),
            "remove" => {
                let removed = position_of(&arguments[0], items).map(|it| items.remove(it));
                return Ok(Value::option(removed.and_then(second)));
            }
            "get_or" => {
                let found = position_of(&arguments[0], items).map(|it| items[it].clone());
                return Ok(found.and_then(second).unwrap_or(arguments.remove(1)));
            }
            "set" => *items.get_mut(number).ok_or(Exit::Panic)? = arguments.remove(1),
            "push" => items.append(&mut arguments),
            "reverse" => items.reverse(),
            "truncate" => {
                let lost = items.split_off(number.min(items.len()));
                self.drop(&Value::Parts(0, lost), &operands[0].ty);
            }
            _ => return Err(Exit::Unusable),
        }
        Ok(UNIT)
    }

    pub fn method(&mut self, name: &str, operands: &'a [Node]) -> Flow<'a> {
        match name {
            "push" | "set" | "truncate" | "reverse" | "insert" | "remove" | "get_or" | "take" => {
                return self.in_place(name, operands);
            }
            "len" if operands[0].is_place() && operands[0].ty != Type::Text => {
                return self.in_place(name, operands);
            }
            "compare" => {
                let order = self.run(&operands[0])?.order(&self.run(&operands[1])?);
                return Ok(Value::Integer(order.ok_or(Exit::Unusable)? as i128));
            }
            "unwrap" => return self.parts(&operands[0])?.pop().ok_or(Exit::Panic),
            "unwrap_or" => {
                return Ok(self.parts(&operands[0])?.pop().unwrap_or(self.run(&operands[1])?));
            }
            _ => {}
        }
        let receiver = self.run(&operands[0])?;
        let argument = operands.get(1).map_or(Ok(0), |argument| self.integer(argument))?;
        Ok(match (name, receiver, &operands[0].ty) {
            ("clone", value, _) => value,
            ("get", Value::Parts(_, items), _) => {
                Value::option(usize::try_from(argument).ok().and_then(|it| items.get(it).cloned()))
            }
            ("len", Value::Text(text), _) => Value::Integer(text.len() as i128),
            ("len", Value::Parts(_, parts), _) => Value::Integer(parts.len() as i128),
            ("to_str", Value::Integer(value), _) => Value::Text(value.to_string()),
            ("to_str", Value::Huge(value), _) => Value::Text(value.to_string()),
            ("sqrt", Value::Float(value), ty) => rounded(value.sqrt(), ty),
            ("abs", Value::Float(value), _) => Value::Float(value.abs()),
            (_, Value::Integer(value), ty) if name.starts_with("checked_") => {
                Value::option(exact(name, ty, value, argument).map(Value::Integer))
            }
            (_, Value::Integer(value), Type::Integer(ty)) => {
                Value::Integer(integer_method(name, *ty, value, argument))
            }
            _ => return Err(Exit::Unusable),
        })
    }

    /// An iterator is the list of all that it would give.
    pub fn iterate(&mut self, name: &str, ty: &Type, operands: &'a [Node]) -> Flow<'a> {
        if name == "range" {
            let numbers = self.integer(&operands[0])?..self.integer(&operands[1])?;
            return Ok(Value::Parts(0, numbers.take(100).map(Value::Integer).collect()));
        }
        let mut items = self.parts(&operands[0])?.into_iter();
        let argument = operands.get(1).map_or(Ok(UNIT), |argument| self.run(argument))?;
        let count = argument.bits().unwrap_or(0) as usize;
        let (results, others) = match argument {
            Value::Closure(..) => {
                let results = items.clone().map(|item| self.apply(&argument, item));
                (results.collect::<Flow<_>>()?, Vec::new())
            }
            Value::Parts(_, others) => (Vec::new(), others),
            _ => Default::default(),
        };
        let mut passes = results.iter().map(|result| result.bits() == Some(1));
        let mut next_passes = |_: &Value| passes.next() == Some(true);
        let order = |left: &Value, right: &Value| left.order(right).unwrap_or(Ordering::Equal);
        let pair = |(first, second)| Value::Parts(0, vec![first, second]);
        let items = match name {
            "iter" | "collect" => items.collect(),
            "map" => results,
            "filter" => items.filter(next_passes).collect(),
            "take_while" => items.take_while(next_passes).collect(),
            "skip_while" => items.skip_while(next_passes).collect(),
            "take" => items.take(count).collect(),
            "skip" => items.skip(count).collect(),
            "step_by" if count > 0 => items.step_by(count).collect(),
            "rev" => items.rev().collect(),
            "chain" => items.chain(others).collect(),
            "zip" => items.zip(others).map(pair).collect(),
            "enumerate" => (0..).map(Value::Integer).zip(items).map(pair).collect(),
            "count" => return Ok(Value::Integer(items.len() as i128)),
            "sum" => return items.try_fold(cast(UNIT, ty)?, |sum, item| infix("+", ty, sum, item)),
            "any" => return Ok(Value::Integer(items.any(|item| next_passes(&item)).into())),
            "all" => return Ok(Value::Integer(items.all(|item| next_passes(&item)).into())),
            "find" => return Ok(Value::option(items.find(next_passes))),
            "last" => return Ok(Value::option(items.last())),
            "min" => return Ok(Value::option(items.min_by(order))),
            "max" => return Ok(Value::option(items.max_by(order))),
            _ => return Err(Exit::Unusable),
        };
        Ok(Value::Parts(0, items))
    }

    /// `mem.swap` and `mem.replace`.
    fn exchange(&mut self, is_swap: bool, arguments: &'a [Node]) -> Flow<'a> {
        let first = self.path(&arguments[0])?;
        let second = is_swap.then(|| self.path(&arguments[1])).transpose()?;
        let new = self.run(&arguments[1])?;
        let old = mem::replace(self.place(&first)?, new);
        let Some(second) = second else { return Ok(old) };
        *self.place(&second)? = old;
        Ok(UNIT)
    }

    pub fn generic(&mut self, name: &str, ty: &Type, arguments: &'a [Node]) -> Flow<'a> {
        if let "mem.swap" | "mem.replace" = name {
            return self.exchange(name == "mem.swap", arguments);
        }
        let mut values = self.values(arguments)?;
        let number = |index: usize| values[index].bits().unwrap_or(0) as i64;
        match name {
            "hidden" | "getter" => Ok(values.remove(0)),
            "first_of" => match values.remove(0) {
                Value::Parts(_, items) => Ok(Value::option(items.into_iter().next())),
                _ => Err(Exit::Unusable),
            },
            "choose" | "either" => Ok(values.remove(if number(0) == 0 { 2 } else { 1 })),
            "apply" => self.apply(&values[0], values[1].clone()),
            "on_two_threads" => {
                self.spend(5000).and_then(|()| self.apply(&values[0], values[1].clone()))
            }
            "noted" if arguments[0].ty == INT => {
                self.notes = self.notes.wrapping_add(number(0));
                Ok(Value::Integer(1))
            }
            "noise" => {
                let (mut state, shift, length) = (number(1), number(2), number(3));
                self.spend(length.max(0) as usize)?;
                let next = |_| {
                    state =
                        state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                    cast(
                        Value::Integer(((state ^ state >> 29) >> (shift & 63)).into()),
                        &ty.element(),
                    )
                };
                Ok(Value::Parts(0, (0..length).map(next).collect::<Flow<_>>()?))
            }
            // The rest only drop their parameters, last first.
            _ => {
                values.iter().zip(arguments).rev().for_each(|(it, node)| self.drop(it, &node.ty));
                Ok(UNIT)
            }
        }
    }
}
