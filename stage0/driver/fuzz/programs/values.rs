//! The oracle's values, and the arithmetic on them.

use std::{cmp::Ordering, collections::BTreeMap, rc::Rc};

use super::program::{Integer, Node, Type, Variable};

#[derive(Clone)]
pub enum Value<'a> {
    Integer(i128),
    /// A `UInt128` that is too large for an `i128`.
    Huge(u128),
    Float(f64),
    Text(String),
    Parts(usize, Vec<Value<'a>>),
    Closure(Variable, &'a Node, Rc<Frame<'a>>),
    Moved,
}

pub const UNIT: Value = Value::Integer(0);

pub type Frame<'a> = BTreeMap<usize, Value<'a>>;

pub enum Exit<'a> {
    Break(usize),
    Continue(usize),
    Return(Value<'a>),
    /// Leaves every function up to the nearest confined block.
    Fault,
    /// A fault that has ended its block, and makes the block's function return its zero.
    Caught,
    Panic,
    /// Too long a run, or a tree that the reducer has broken.
    Unusable,
}

pub type Flow<'a, T = Value<'a>> = Result<T, Exit<'a>>;

impl Value<'_> {
    pub fn wrapped(bits: i128, ty: Integer) -> Self {
        match ty.wrap(bits) {
            value if value < 0 && !ty.signed => Value::Huge(value as u128),
            value => Value::Integer(value),
        }
    }

    /// An integer's lowest 128 bits.
    pub fn bits(&self) -> Option<i128> {
        match self {
            Value::Integer(value) => Some(*value),
            Value::Huge(value) => Some(*value as i128),
            _ => None,
        }
    }

    pub fn option(value: Option<Self>) -> Self {
        Value::Parts(value.is_some().into(), value.into_iter().collect())
    }

    pub fn weight(&self) -> usize {
        match self {
            Value::Text(text) => 1 + text.len() / 8,
            Value::Parts(_, parts) => 1 + parts.iter().map(Value::weight).sum::<usize>(),
            _ => 1,
        }
    }

    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Value::Integer(left), Value::Integer(right)) => left.partial_cmp(right),
            (Value::Huge(left), Value::Huge(right)) => left.partial_cmp(right),
            (Value::Huge(_), _) => Some(Ordering::Greater),
            (_, Value::Huge(_)) => Some(Ordering::Less),
            (Value::Float(left), Value::Float(right)) => left.partial_cmp(right),
            (Value::Text(left), Value::Text(right)) => left.partial_cmp(right),
            (Value::Parts(first, left), Value::Parts(second, right)) if first == second => {
                let mut orders = left.iter().zip(right).map(|(left, right)| left.order(right));
                orders
                    .find(|order| *order != Some(Ordering::Equal))
                    .unwrap_or(left.len().partial_cmp(&right.len()))
            }
            (Value::Parts(first, _), Value::Parts(second, _)) => first.partial_cmp(second),
            _ => None,
        }
    }
}

pub fn rounded<'a>(value: f64, ty: &Type) -> Value<'a> {
    Value::Float(if *ty == (Type::Float { bits: 32 }) { f64::from(value as f32) } else { value })
}

pub fn infix<'a>(operator: &str, ty: &Type, left: Value<'a>, right: Value<'a>) -> Flow<'a> {
    let holds =
        |wanted: &[Ordering]| left.order(&right).is_some_and(|order| wanted.contains(&order));
    let truth = match operator {
        "==" => Some(holds(&[Ordering::Equal])),
        "!=" => Some(!holds(&[Ordering::Equal])),
        "<" => Some(holds(&[Ordering::Less])),
        "<=" => Some(holds(&[Ordering::Less, Ordering::Equal])),
        ">" => Some(holds(&[Ordering::Greater])),
        ">=" => Some(holds(&[Ordering::Greater, Ordering::Equal])),
        _ => None,
    };
    if let Some(truth) = truth {
        return Ok(Value::Integer(truth.into()));
    }
    match (left, right, ty) {
        (Value::Text(left), Value::Text(right), _) => Ok(Value::Text(left + &right)),
        // A `Float64` has enough bits that rounding twice gives what `Float32` arithmetic does.
        (Value::Float(left), Value::Float(right), _) => Ok(rounded(
            match operator {
                "+" => left + right,
                "-" => left - right,
                "*" => left * right,
                "/" => left / right,
                _ => left % right,
            },
            ty,
        )),
        (left, right, Type::Integer(integer)) => {
            let (left, right) = left.bits().zip(right.bits()).ok_or(Exit::Unusable)?;
            let count = right.rem_euclid(integer.bits.into());
            let bits = match operator {
                "/" | "%" if right == 0 => return Err(Exit::Panic),
                "/" if !integer.signed => (left as u128 / right as u128) as i128,
                "%" if !integer.signed => (left as u128 % right as u128) as i128,
                ">>" if !integer.signed => (left as u128 >> count) as i128,
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                "/" => left.wrapping_div(right),
                "%" => left.wrapping_rem(right),
                "&" => left & right,
                "|" => left | right,
                "^" => left ^ right,
                "<<" => left << count,
                _ => left >> count,
            };
            Ok(Value::wrapped(bits, *integer))
        }
        _ => Err(Exit::Unusable),
    }
}

/// A sum, difference or product, if it fits its type.
pub fn exact(operator: &str, ty: &Type, left: i128, right: i128) -> Option<i128> {
    let result = match operator {
        "+" | "checked_add" => left.checked_add(right),
        "-" | "checked_sub" => left.checked_sub(right),
        _ => left.checked_mul(right),
    };
    result.filter(|it| matches!(ty, Type::Integer(integer) if integer.wrap(*it) == *it))
}

pub fn cast<'a>(value: Value<'a>, ty: &Type) -> Flow<'a> {
    Ok(match (value, ty) {
        (value, Type::Bool) => value,
        (Value::Integer(value), Type::Integer(to)) => Value::wrapped(value, *to),
        (Value::Huge(value), Type::Integer(to)) => Value::wrapped(value as i128, *to),
        (Value::Huge(value), Type::Float { bits: 32 }) => Value::Float(f64::from(value as f32)),
        (Value::Huge(value), _) => Value::Float(value as f64),
        (Value::Float(value), Type::Integer(to @ Integer { bits: 128, signed: false })) => {
            Value::wrapped(value as u128 as i128, *to)
        }
        (Value::Integer(value), Type::Float { bits: 32 }) => Value::Float(f64::from(value as f32)),
        (Value::Integer(value), _) => Value::Float(value as f64),
        (Value::Float(value), Type::Integer(to)) => {
            Value::Integer((value as i128).clamp(to.least(), to.most()))
        }
        (Value::Float(value), _) => rounded(value, ty),
        _ => return Err(Exit::Unusable),
    })
}

pub fn integer_method(name: &str, ty: Integer, value: i128, argument: i128) -> i128 {
    let bits = Integer { signed: false, ..ty }.wrap(value);
    let turn = argument.rem_euclid(ty.bits.into());
    match name {
        "min" => value.min(argument),
        "max" => value.max(argument),
        "abs" => ty.wrap(value.abs()),
        "rotate_left" => ty.wrap(bits << turn | bits >> (i128::from(ty.bits) - turn)),
        "swap_bytes" => ty.wrap(bits.swap_bytes() >> (128 - ty.bits)),
        "count_ones" => bits.count_ones().into(),
        "leading_zeros" => (bits.leading_zeros() - (128 - ty.bits)).into(),
        _ => bits.trailing_zeros().min(ty.bits).into(),
    }
}
