//! Shrinks a program while it still shows a fault.

use super::program::{Form, Node, Program, Type};

/// Tries smaller forms of each node, parents first, until a whole pass changes nothing.
pub fn reduce(mut program: Program, still_fails: &dyn Fn(&Program) -> bool) -> Program {
    let size = |program: &Program| program.functions.iter().map(|it| it.body.size()).sum::<usize>();
    let attempt = |program: &mut Program, change: &dyn Fn(&mut Program)| {
        let mut candidate = program.clone();
        change(&mut candidate);
        if still_fails(&candidate) {
            *program = candidate;
        }
    };
    attempt(&mut program, &|it| it.habits.clear());
    for function in 0..program.functions.len() {
        attempt(&mut program, &|it| it.functions[function].clauses.clear());
    }
    loop {
        let before = size(&program);
        for function in (0..program.functions.len()).rev() {
            if program.used_functions().contains(&function) {
                shrink(&mut program, function, &mut Vec::new(), still_fails);
            }
        }
        if size(&program) == before {
            return program;
        }
    }
}

fn node_at<'a>(program: &'a mut Program, function: usize, path: &[usize]) -> &'a mut Node {
    path.iter()
        .fold(&mut program.functions[function].body, |node, &child| &mut node.children[child])
}

fn shrink(
    program: &mut Program,
    function: usize,
    path: &mut Vec<usize>,
    still_fails: &dyn Fn(&Program) -> bool,
) {
    let attempt = |program: &mut Program, candidate: Node| {
        let original = std::mem::replace(node_at(program, function, path), candidate);
        let is_kept = still_fails(program);
        if !is_kept {
            *node_at(program, function, path) = original;
        }
        is_kept
    };
    while replacements(node_at(program, function, path)).into_iter().any(|it| attempt(program, it))
    {
    }
    let block = node_at(program, function, path);
    if matches!(block.form, Form::Block) {
        // Removes runs of statements, from the end, since later ones use earlier ones.
        let value_count = usize::from(block.ty != Type::Unit);
        for run in [16, 4, 1] {
            let mut end = node_at(program, function, path).children.len() - value_count;
            while end >= run {
                let mut candidate = node_at(program, function, path).clone();
                candidate.children.drain(end - run..end);
                attempt(program, candidate);
                end -= run;
            }
        }
    }
    for child in 0..node_at(program, function, path).children.len() {
        path.push(child);
        shrink(program, function, path, still_fails);
        path.pop();
    }
}

/// A literal, and each child or grandchild that has the node's type.
fn replacements(node: &Node) -> Vec<Node> {
    if matches!(node.form, Form::Borrow(_) | Form::Move) {
        return Vec::new();
    }
    let is_value = |it: &&Node| {
        it.ty == node.ty && !matches!(it.form, Form::Borrow(_) | Form::Let(_) | Form::Unpack(_))
    };
    let is_block = matches!(node.form, Form::Block) && node.children.len() > 1;
    let below = node.children.iter().chain(node.children.iter().flat_map(|child| &child.children));
    let below = below.filter(|_| !is_block).filter(is_value).cloned();
    Node::simplest(&node.ty).into_iter().filter(|it| it.size() < node.size()).chain(below).collect()
}
