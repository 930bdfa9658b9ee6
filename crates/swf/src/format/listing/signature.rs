//! An ABC method's parameters and its type, as ActionScript writes them.

use std::collections::HashMap;

use packlens_base::printable;
use packlens_cursor::{Node, NodeKind, PathStack, Value, Visit, Visitor};
use packlens_format::{Tree, leaf_label};

/// The parameters of a method that has more are only counted.
const MAX_PARAMETERS: i64 = 64;
const NEEDS_REST: i64 = 0x04;

#[derive(Default)]
struct Signature {
    /// The name of the list that began last.
    list: &'static str,
    count: i64,
    types: Vec<String>,
    names: Vec<String>,
    defaults: Vec<String>,
    return_type: String,
    has_rest: bool,
}

/// The signature at `offset`, such as `(x: int, y: int = 0): void`. A parameter without a name of
/// its own takes that of its register.
pub(super) fn of(
    offset: u64,
    register_names: &HashMap<u32, String>,
    movie: &mut dyn Tree,
) -> String {
    let mut signature = Signature::default();
    if let Some(path) = movie.item_at(offset as usize) {
        movie.visit(&path, &mut signature);
    }
    let Signature {
        count,
        types,
        names,
        defaults,
        return_type,
        has_rest,
        ..
    } = signature;
    if count > MAX_PARAMETERS {
        return format!("({count} parameters)");
    }
    let name = |index: usize| {
        let own = names.get(index).map(|name| name.trim_matches(['“', '”']));
        let known = own.or(register_names.get(&(index as u32 + 1)).map(String::as_str));
        known.map_or(format!("local{}", index + 1), str::to_owned)
    };
    let parameter = |(index, ty): (usize, &String)| {
        let default = (index + defaults.len())
            .checked_sub(types.len())
            .and_then(|index| defaults.get(index));
        format!(
            "{}: {ty}{}",
            name(index),
            default
                .map(|value| format!(" = {value}"))
                .unwrap_or_default()
        )
    };
    let rest = has_rest.then(|| format!("...{}", name(types.len())));
    let parameters: Vec<_> = types
        .iter()
        .enumerate()
        .map(parameter)
        .chain(rest)
        .collect();
    printable(&format!("({}): {return_type}", parameters.join(", ")))
}

impl Visitor for Signature {
    fn enter(&mut self, _: &PathStack, node: &Node) -> Visit {
        let leaf = match &node.kind {
            NodeKind::Leaf(leaf) => leaf,
            NodeKind::List { .. } => {
                self.list = node.name;
                return Visit::Enter;
            }
            _ => return Visit::Enter,
        };
        let text = || leaf_label(leaf).text;
        match (node.name, self.list, leaf.value) {
            ("param_count" | "option_count", _, Value::Integer(count))
                if count > MAX_PARAMETERS =>
            {
                self.count = count;
                return Visit::Done;
            }
            ("return_type", ..) => self.return_type = text(),
            ("flags", _, Value::Integer(flags)) => self.has_rest = flags & NEEDS_REST != 0,
            ("index", "param_type", _) => self.types.push(text()),
            ("index", "param_name", _) => self.names.push(text()),
            ("val", ..) => self.defaults.push(text()),
            _ => {}
        }
        Visit::Skip
    }
}
