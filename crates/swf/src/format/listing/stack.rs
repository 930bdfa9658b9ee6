//! What is known of the values on a script's stack, as the expressions that made them.
//!
//! Instructions are taken in the order of the listing. One whose effect is not known empties the
//! stack, so a value is either right for the path that falls through, or unknown.

use std::collections::HashMap;

/// Stands for a value that is not known.
pub(super) const UNKNOWN: &str = "…";
/// A longer expression is cut, so that doubling one costs little.
const MAX_BYTES: usize = 400;
const MAX_DEPTH: usize = 256;

#[derive(Default)]
pub(super) struct Stack {
    values: Vec<String>,
    /// What was stored in each register last.
    pub registers: HashMap<u32, String>,
    /// What debugging instructions call each register.
    pub register_names: HashMap<u32, String>,
    /// The values of the code around each function that is being read.
    outer: Vec<Vec<String>>,
}

impl Stack {
    pub fn push(&mut self, mut value: String) {
        if value.len() > MAX_BYTES {
            value.truncate(value.floor_char_boundary(MAX_BYTES));
            value += UNKNOWN;
        }
        if self.values.len() >= MAX_DEPTH {
            self.values.drain(..MAX_DEPTH / 2);
        }
        self.values.push(value);
    }

    pub fn pop(&mut self) -> String {
        self.values.pop().unwrap_or_else(|| UNKNOWN.to_owned())
    }

    pub fn top(&self) -> &str {
        self.values.last().map_or(UNKNOWN, String::as_str)
    }

    /// Pops as many values as `count` says, top first. If that is not known, nothing is.
    pub fn pop_many(&mut self, count: &str) -> Vec<String> {
        match count.parse::<f64>() {
            Ok(count) if count <= self.values.len() as f64 => {
                (0..count as usize).map(|_| self.pop()).collect()
            }
            _ => {
                self.clear();
                vec![UNKNOWN.to_owned()]
            }
        }
    }

    /// Replaces the top `count` values by one that is not known.
    pub fn consume(&mut self, count: usize) {
        self.values
            .truncate(self.values.len().saturating_sub(count));
        self.push(UNKNOWN.to_owned());
    }

    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// Adds the top two values. Strings that meet are joined.
    pub fn add(&mut self) {
        let right = self.pop();
        let left = self.pop();
        self.push(match (left.strip_suffix('”'), right.strip_prefix('“')) {
            (Some(left), Some(right)) => format!("{left}{right}"),
            _ if left == UNKNOWN && right == UNKNOWN => left,
            _ => format!("{left} + {right}"),
        });
    }

    pub fn enter_function(&mut self) {
        self.outer.push(std::mem::take(&mut self.values));
        self.registers.clear();
    }

    pub fn leave_function(&mut self) {
        self.values = self.outer.pop().unwrap_or_default();
        self.registers.clear();
    }
}

/// The text of a value that is one string.
pub(super) fn string(value: &str) -> Option<&str> {
    value
        .strip_prefix('“')?
        .strip_suffix('”')
        .filter(|text| !text.contains('”'))
}

/// A name without its namespace or its object.
pub(super) fn bare(name: &str) -> &str {
    name.rsplit([':', '.']).next().unwrap_or(name)
}

/// The property `name` of `object`. An object that is not known is left out.
pub(super) fn member(object: &str, name: &str) -> String {
    if object == UNKNOWN {
        name.to_owned()
    } else {
        format!("{object}.{name}")
    }
}
