//! The loops of a kernel: their bounds, their stores and reductions, and the values of each turn.

use super::{
    expressions::COMPARISONS,
    generate::Generator,
    iterators::stage,
    program::{Form, Holding, INT, Integer, Node, Pattern, Type, Variable, int},
};

/// What the body of a loop may use.
#[derive(Clone)]
pub struct Kernel {
    /// The first can be changed, and so can any other that is not lent by `&`.
    pub sequences: Vec<Node>,
    /// The parameters: how far to go, a small number, a `Bool`, and a value like an element.
    pub count: Node,
    pub offset: Node,
    pub flag: Node,
    pub factor: Node,
    /// The variables that gather results.
    pub totals: Vec<Node>,
    /// Of the loops around, as `Int`s.
    pub counters: Vec<Node>,
    /// The variables of the turn.
    pub values: Vec<Node>,
    /// The percentage of choices that go past the simplest shapes.
    pub oddness: u8,
    /// The percentage of indices that are more than the counter.
    pub spread: u8,
    /// Whether it keeps to what vectors can do, and tries more of that.
    pub is_dense: bool,
}

impl Kernel {
    /// Widens a range of choices, of which the last are the plainest, for a plain kernel.
    fn choices(&self, count: u8) -> u8 {
        if self.oddness == 0 && !self.is_dense { 2 * count } else { count }
    }
}

fn operate(operator: &'static str, left: &Node, right: Node) -> Node {
    Node::infix(operator, &left.ty, left.clone(), right)
}

fn assign(operator: &'static str, place: Node, value: Node) -> Node {
    Node::statement(Form::Assign(operator), [place, value])
}

fn length(sequence: &Node) -> Node {
    Node::new(Form::Method("len"), &INT, [sequence.clone()])
}

fn can_change(sequence: &Node) -> bool {
    !matches!(sequence.form, Form::Variable(variable) if variable.holding == Holding::Borrow)
}

fn converted(value: Node, ty: &Type) -> Node {
    if value.ty == *ty { value } else { value.cast(ty) }
}

impl Generator {
    /// The bounds of a loop, as `Int`s.
    fn bounds(&mut self, kernel: &Kernel) -> (Node, Node) {
        let start = match self.random.u8(..10) {
            0..3 if kernel.spread > 10 => self.pick(&[int(1), int(8), kernel.offset.clone()]),
            0..6 => int(0),
            6..9 => int(self.random.i128(1..5)),
            _ => self
                .random
                .choice(kernel.counters.iter().chain([&kernel.offset]).collect::<Vec<_>>())
                .cloned()
                .unwrap_or(int(0)),
        };
        let whole = length(&self.pick(&kernel.sequences));
        let end = match self.random.u8(..10) {
            0..4 if !kernel.counters.is_empty() => {
                self.pick(&[kernel.offset.clone(), int(3), int(4)])
            }
            0..4 => kernel.count.clone(),
            4..7 => whole,
            7 => operate("-", &whole, self.pick(&[int(1), int(2), kernel.offset.clone()])),
            8 => Node::new(Form::Method("min"), &INT, [whole, length(&kernel.sequences[0])]),
            _ => int(self.pick(&[1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33])),
        };
        (start, end)
    }

    pub fn kernel_loop(&mut self, mut kernel: Kernel) -> Node {
        match self.random.u8(..20) {
            _ if !kernel.counters.is_empty() => {}
            0 | 1 => return self.element_loop(kernel),
            2 | 3 if !self.is_in_subset => return self.zipped_loop(kernel),
            4 => return self.meeting_loop(kernel),
            _ => {}
        }
        let narrow = Type::Integer(Integer {
            bits: self.pick(&[8, 16, 32, 32, 64]),
            signed: self.random.bool(),
        });
        let ty = if self.chance(10 + kernel.oddness) { narrow } else { INT };
        let (start, end) = self.bounds(&kernel);
        let (start, end) = (converted(start, &ty), converted(end, &ty));
        let counter = self.new_variable(Holding::Value);
        let (node, label) = (Node::variable(counter, &ty), counter.id);
        kernel.counters.push(converted(node.clone(), &INT));
        if self.chance(kernel.oddness) {
            return self.followed_loop(kernel, counter, [start, end]);
        }
        let limit =
            converted(self.bounds(&Kernel { counters: Vec::new(), ..kernel.clone() }).1, &ty);
        let is_within = Node::infix("<", &Type::Bool, node.clone(), limit);
        if !self.chance(20 + kernel.oddness) {
            let (body, inclusive) = (self.kernel_body(kernel, Some(label)), self.chance(20));
            return Node::statement(Form::Range { counter, inclusive }, [start, end, body]);
        }
        let step = Node::integer(self.pick(&[1, 1, 1, 2, 3, 4]), &ty);
        let (first, test, last, parts) = if self.chance(65) {
            let body = self.kernel_body(kernel, None);
            (
                start,
                self.pick(&["<", "<", "<=", "!="]),
                end,
                [body, assign("+", node.clone(), step)],
            )
        } else {
            (
                end,
                ">",
                start,
                [assign("-", node.clone(), step), self.kernel_body(kernel, Some(label))],
            )
        };
        let (condition, body) =
            (Node::infix(test, &Type::Bool, node, last), Node::statement(Form::Block, parts));
        let condition =
            if self.chance(20) { operate("&&", &condition, is_within) } else { condition };
        let repeat = Node::statement(Form::While { label }, [condition, body]);
        Node::statement(Form::Block, [Node::statement(Form::Let(counter), [first]), repeat])
    }

    /// The body also has an index that lags a turn behind, and may or may not start in step.
    fn followed_loop(&mut self, mut kernel: Kernel, counter: Variable, bounds: [Node; 2]) -> Node {
        let ([start, end], mut statements) = (bounds, Vec::new());
        let before = operate("-", &converted(start.clone(), &INT), int(self.pick(&[1, 1, 0])));
        let first = Node::new(Form::Method("max"), &INT, [before, int(0)]);
        let follower = self.define(first, &mut statements);
        let step = assign("", follower.clone(), kernel.counters[kernel.counters.len() - 1].clone());
        kernel.counters.insert(0, follower);
        let body = Node::statement(Form::Block, [self.kernel_body(kernel, None), step]);
        let range = Form::Range { counter, inclusive: false };
        statements.push(Node::statement(range, [start, end, body]));
        Node::statement(Form::Block, statements)
    }

    /// Two indices that start at the ends, and meet in the middle.
    fn meeting_loop(&mut self, mut kernel: Kernel) -> Node {
        let ((start, end), mut statements) = (self.bounds(&kernel), Vec::new());
        let [low, high] =
            [start, operate("-", &end, int(1))].map(|it| self.define(it, &mut statements));
        kernel.counters = vec![high.clone(), low.clone()];
        let condition =
            Node::infix(self.pick(&["<", "<="]), &Type::Bool, low.clone(), high.clone());
        let parts =
            [self.kernel_body(kernel, None), assign("+", low, int(1)), assign("-", high, int(1))];
        let label = self.new_variable(Holding::Value).id;
        statements.push(Node::statement(
            Form::While { label },
            [condition, Node::statement(Form::Block, parts)],
        ));
        Node::statement(Form::Block, statements)
    }

    /// Over iterators, which give an index and one or two elements.
    fn zipped_loop(&mut self, mut kernel: Kernel) -> Node {
        let mut source = |this: &mut Self| {
            let sequence = kernel.sequences.pop()?;
            let element = sequence.ty.element();
            let items = stage("iter", element.clone(), [sequence]);
            Some(match this.random.u8(..6) {
                0 => stage("rev", element, [items]),
                1 => stage("skip", element, [items, int(this.random.i128(0..4))]),
                2 => stage("take", element, [items, operate("&", &kernel.count, int(63))]),
                _ => items,
            })
        };
        let first = source(self).expect("a kernel has a sequence");
        let items = match self.chance(60).then(|| source(self)).flatten() {
            Some(other) => stage(
                "zip",
                Type::Tuple(vec![first.ty.element(), other.ty.element()]),
                [first, other],
            ),
            None => first,
        };
        let (pair, item) =
            (Type::Tuple(vec![INT, items.ty.element()]), self.new_variable(Holding::Value));
        let parts = |whole: Node| -> Vec<Node> {
            let types = whole.ty.variants().concat().into_iter().enumerate();
            types.map(|(index, ty)| Node::new(Form::Field(index), &ty, [whole.clone()])).collect()
        };
        kernel.counters = parts(Node::variable(item, &pair));
        let value = kernel.counters.remove(1);
        kernel.values = if value.ty.is_scalar() { vec![value] } else { parts(value) };
        Node::statement(
            Form::Each(item),
            [stage("enumerate", pair, [items]), self.kernel_body(kernel, Some(item.id))],
        )
    }

    /// `for item in &mut items`, or the same to read, perhaps with a count kept by hand.
    fn element_loop(&mut self, mut kernel: Kernel) -> Node {
        let sequence = kernel.sequences.remove(self.random.usize(..kernel.sequences.len()));
        let is_changed = can_change(&sequence) && self.chance(50);
        let (lent, holding) = if is_changed {
            (Holding::MutableBorrow, Holding::MutableBorrow)
        } else {
            (Holding::Borrow, Holding::Value)
        };
        let (item, mut statements) = (self.new_variable(holding), Vec::new());
        let (element, counter) =
            (Node::variable(item, &sequence.ty.element()), self.define(int(0), &mut statements));
        kernel.values.push(element.clone());
        kernel.counters.push(counter.clone());
        let change =
            is_changed.then(|| assign("", element.clone(), self.lane(&kernel, &element.ty, 2)));
        let parts = change
            .into_iter()
            .chain([self.kernel_body(kernel, None), assign("+", counter, int(1))]);
        let body = Node::statement(Form::Block, parts.collect::<Vec<_>>());
        let borrow = Node::new(Form::Borrow(lent), &sequence.ty.clone(), [sequence]);
        statements.push(Node::statement(Form::Each(item), [borrow, body]));
        Node::statement(Form::Block, statements)
    }

    /// With a `label`, it may leave the loop or the turn.
    fn kernel_body(&mut self, mut kernel: Kernel, label: Option<usize>) -> Node {
        let mut statements = Vec::new();
        for _ in 0..self.pick(&[1, 1, 1, 2, 2, 3]) {
            let total = self.pick(&kernel.totals);
            let is_odd = self.chance(2 * kernel.oddness);
            let statement = match (self.random.u8(..10), label) {
                (0..3, _) if is_odd || kernel.is_dense && statements.is_empty() => {
                    let (condition, action) =
                        (self.lane_test(&kernel), self.kernel_body(kernel.clone(), label));
                    let otherwise = self.chance(40).then(|| self.kernel_step(&kernel));
                    Node::statement(
                        Form::If,
                        [
                            condition,
                            action,
                            Node::statement(Form::Block, Vec::from_iter(otherwise)),
                        ],
                    )
                }
                (3, Some(label)) if is_odd => {
                    let exit = self.pick(&[Form::Break { label }, Form::Continue { label }]);
                    Node::statement(exit, []).only_if(self.lane_test(&kernel))
                }
                (4, _) if is_odd && kernel.counters.len() < 2 && !kernel.sequences.is_empty() => {
                    self.kernel_loop(kernel.clone())
                }
                (5, _) if is_odd => assign("", total.clone(), self.lane(&kernel, &total.ty, 1)),
                (6, _) if is_odd && self.chance(20) => total.shown(),
                (8, _) if is_odd => self.dispatch(&kernel),
                (9, _) if is_odd => self.scratch(&kernel),
                (7, _) => {
                    let value = self.lane(&kernel, &total.ty, 1);
                    kernel.values.push(self.define(value, &mut statements));
                    self.kernel_step(&kernel)
                }
                _ => self.kernel_step(&kernel),
            };
            statements.push(statement);
        }
        Node::statement(Form::Block, statements)
    }

    /// A `match` with dense cases, as an interpreter has.
    fn dispatch(&mut self, kernel: &Kernel) -> Node {
        let (first, mask) = (self.pick(&[0, 0, 1, 5]), self.pick(&[7, 15, 11]));
        let mut children = vec![operate("&", &self.lane(kernel, &INT, 0), int(mask))];
        let cases = (first..first + self.random.i128(4..9)).map(|it| Pattern::Range(it, it));
        let patterns: Vec<_> = cases.chain([Pattern::Any]).collect();
        for _ in &patterns {
            children.extend([Node::integer(1, &Type::Bool), self.kernel_step(kernel)]);
        }
        Node::statement(Form::Match(patterns), children)
    }

    /// A step that uses a number and an array, which are in memory and last for only a part of the turn.
    fn scratch(&mut self, kernel: &Kernel) -> Node {
        let element = self.number_type();
        let array = Type::Array(4, element.clone().into());
        let ty = Type::Tuple(vec![INT, array.clone()]);
        let [first, second] = [(); 2].map(|()| {
            let items = [(); 4].map(|()| self.lane(kernel, &element, 0));
            let parts = [self.lane(kernel, &INT, 0), Node::new(Form::Build(0), &array, items)];
            Node::new(Form::Build(0), &ty, parts)
        });
        let (form, mut statements) = (self.pick(&[Form::If, Form::Generic("choose")]), Vec::new());
        let chosen = Node::new(form, &ty, [self.lane_test(kernel), first, second]);
        let owner = self.define(chosen, &mut statements);
        let (borrow, index) = (self.new_variable(Holding::Borrow), &self.pick(&kernel.counters));
        let field =
            |index, part| Node::new(Form::Field(index), part, [Node::variable(borrow, &ty)]);
        let item =
            Node::new(Form::Index, &element, [field(1, &array), operate("&", index, int(3))]);
        let (sum, total) =
            (operate("+", &field(0, &INT), converted(item, &INT)), self.pick(&kernel.totals));
        let step = assign("+", total.clone(), converted(sum, &total.ty));
        let lent = Node::new(Form::Borrow(Holding::Borrow), &ty, [owner]);
        statements.push(Node::statement(Form::With(borrow), [lent, step]));
        Node::statement(Form::Block, statements)
    }

    /// A store, or a step of a reduction.
    fn kernel_step(&mut self, kernel: &Kernel) -> Node {
        let targets: Vec<_> = kernel.sequences.iter().filter(|it| can_change(it)).collect();
        let stores = if matches!(kernel.factor.ty, Type::Float { .. }) { 80 } else { 55 };
        let target = self.random.choice(targets).filter(|_| self.chance(stores));
        if let Some(vector @ Node { ty: Type::Vector(element), .. }) = target
            && !kernel.is_dense
            && self.chance(8)
        {
            return Node::statement(
                Form::Method("push"),
                [vector.clone(), self.lane(kernel, element, 1)],
            );
        }
        if let Some(sequence) = target.filter(|_| self.chance(kernel.spread / 2)) {
            return self.recurrence(kernel, sequence);
        }
        let place = match target {
            Some(sequence) => self.element(kernel, sequence),
            None => self.pick(&kernel.totals),
        };
        let depth = self.random.usize(..3) + usize::from(kernel.is_dense);
        let (value, is_integer) =
            (self.lane(kernel, &place.ty, depth), matches!(place.ty, Type::Integer(_)));
        match self.random.u8(..kernel.choices(10)) {
            0..6 if target.is_some() => assign("", place, value),
            0 if is_integer => {
                let form = Form::Method(self.pick(&["min", "max"]));
                assign("", place.clone(), Node::new(form, &value.ty.clone(), [place, value]))
            }
            1 => {
                let test = Node::infix(
                    self.pick(&COMPARISONS[2..]),
                    &Type::Bool,
                    value.clone(),
                    place.clone(),
                );
                assign("", place, value).only_if(test)
            }
            2 => assign("+", place.clone(), int(1).cast(&place.ty)).only_if(self.lane_test(kernel)),
            4 | 5 if self.chance(60) => {
                let sum =
                    operate("+", &operate("+", &place, value), self.lane(kernel, &place.ty, 0));
                let step = assign("", place, sum);
                if self.chance(50) { step.only_if(self.lane_test(kernel)) } else { step }
            }
            3 if self.chance(30) => {
                let scaled = operate("*", &place, self.constant(&place.ty));
                assign("", place, operate("+", &scaled, value))
            }
            _ => assign(
                self.pick(
                    &["+", "+", "+", "-", "*", "^", "|", "&"][..if is_integer { 8 } else { 5 }],
                ),
                place,
                value,
            ),
        }
    }

    /// A store of something made from another element of the same sequence.
    fn recurrence(&mut self, kernel: &Kernel, sequence: &Node) -> Node {
        let (counter, ty) = (&kernel.counters[kernel.counters.len() - 1], sequence.ty.element());
        let distance = self.pick(&[int(1), kernel.offset.clone()]);
        if self.chance(25) {
            // One element gathers a total, and the moving store passes over it.
            let step = |index: &Node| {
                let place = Node::new(Form::Index, &ty, [sequence.clone(), index.clone()]);
                assign("+", place, self.lane(&Kernel { spread: 0, ..kernel.clone() }, &ty, 0))
            };
            return Node::statement(Form::Block, [&distance, counter].map(step));
        }
        let mut indices =
            [counter.clone(), operate(self.pick(&["+", "+", "-"]), counter, distance)];
        self.random.shuffle(&mut indices);
        let [to, from] =
            indices.map(|index| Node::new(Form::Index, &ty, [sequence.clone(), index]));
        let from = if self.chance(30) { operate("/", &from, int(2).cast(&ty)) } else { from };
        assign(
            "",
            to,
            operate("+", &from, self.lane(&Kernel { spread: 0, ..kernel.clone() }, &ty, 0)),
        )
    }

    fn element(&mut self, kernel: &Kernel, sequence: &Node) -> Node {
        let (outer, counter) = (&kernel.counters[0], &kernel.counters[kernel.counters.len() - 1]);
        let constant = int(self.pick(&[1, 1, 1, 2, 3, 4, 7, 8]));
        let distance = if self.chance(40) { kernel.offset.clone() } else { constant };
        let index = match self.random.u8(..14) {
            0..4 if kernel.counters.len() > 1 => outer.clone(),
            _ if !self.chance(kernel.spread) => counter.clone(),
            0..4 | 9..12 => operate(self.pick(&["+", "+", "-"]), counter, distance),
            4 if kernel.counters.len() > 1 => {
                operate("+", &operate("*", outer, distance), counter.clone())
            }
            4 => operate("+", &operate("*", counter, int(2)), int(self.random.i128(0..2))),
            5 => operate(
                "-",
                &operate("-", &self.pick(&[length(sequence), kernel.count.clone()]), int(1)),
                counter.clone(),
            ),
            6 | 12 | 13 => distance,
            7 => operate(self.pick(&["/", "%", "&", ">>"]), counter, int(self.random.i128(1..4))),
            _ => operate("&", &self.lane(kernel, &INT, 0), int(3)),
        };
        Node::new(Form::Index, &sequence.ty.element(), [sequence.clone(), index])
    }

    fn lane_test(&mut self, kernel: &Kernel) -> Node {
        let ty = kernel.factor.ty.clone();
        let (left, right) = match self.random.u8(..10) {
            0 => return kernel.flag.clone(),
            1 => (kernel.offset.clone(), int(2)),
            2 => (self.pick(&kernel.counters), self.pick(&[int(0), int(5), kernel.offset.clone()])),
            3 if self.chance(50) => {
                return operate(
                    self.pick(&["&&", "||"]),
                    &self.lane_test(kernel),
                    self.lane_test(kernel),
                );
            }
            _ => (self.lane(kernel, &ty, 0), self.lane(kernel, &ty, 0)),
        };
        Node::infix(self.pick(&COMPARISONS), &Type::Bool, left, right)
    }

    /// A value of the turn.
    fn lane(&mut self, kernel: &Kernel, ty: &Type, depth: usize) -> Node {
        let Some(depth) = depth.checked_sub(1) else {
            let leaf = match (self.random.u8(..12), self.random.choice(&kernel.sequences)) {
                (0..3, _) if !kernel.values.is_empty() => self.pick(&kernel.values),
                (0..8, Some(sequence)) => self.element(kernel, sequence),
                (8, _) => kernel.factor.clone(),
                (9, _) if self.chance(kernel.oddness) => self.pick(&kernel.totals),
                (10, _) if kernel.is_dense || self.chance(10 + kernel.oddness) => {
                    self.pick(&kernel.counters)
                }
                _ => self.constant(ty),
            };
            return converted(leaf, ty);
        };
        let left = self.lane(kernel, ty, depth);
        let integer = if let Type::Integer(integer) = ty { Some(integer) } else { None };
        match (self.random.u8(..kernel.choices(15)), integer) {
            (0, _) => {
                Node::new(Form::If, ty, [self.lane_test(kernel), left, self.lane(kernel, ty, 0)])
            }
            (1, _) => {
                let other = self.number_type();
                converted(self.lane(kernel, &other, depth + 1), ty)
            }
            (2..5, None) => Node::new(
                self.pick(&[Form::Prefix("-"), Form::Method("abs"), Form::Method("sqrt")]),
                ty,
                [left],
            ),
            (_, None) => {
                operate(self.pick(&["+", "-", "*", "/"]), &left, self.lane(kernel, ty, depth))
            }
            (2, Some(integer)) => {
                let forms = [Form::Prefix("~"), Form::Method("abs"), Form::Prefix("-")];
                Node::new(self.pick(&forms[..if integer.signed { 3 } else { 1 }]), ty, [left])
            }
            (3, _) => Node::new(
                Form::Method(self.pick(&["min", "max"])),
                ty,
                [left, self.lane(kernel, ty, 0)],
            ),
            (4 | 5, Some(integer)) => {
                let constant = Node::integer(self.random.i128(0..integer.bits.into()), ty);
                let count = if self.chance(70) { constant } else { self.lane(kernel, ty, 0) };
                operate(self.pick(&["<<", ">>"]), &left, count)
            }
            (6, _) if kernel.is_dense => {
                operate("*", &left, Node::integer(self.pick(&[3, 17, 33]), ty))
            }
            (6, _) => {
                operate(self.pick(&["/", "%"]), &left, Node::integer(self.pick(&[2, 3, 8, 10]), ty))
            }
            (8, _) if self.chance(50) => {
                let other = self.lane(kernel, ty, 0);
                self.bit_trick(left, other)
            }
            (7, _) => operate("+", &left, self.lane_test(kernel).cast(ty)),
            _ => operate(
                self.pick(&["+", "+", "-", "*", "&", "|", "^"]),
                &left,
                self.lane(kernel, ty, depth),
            ),
        }
    }
}
