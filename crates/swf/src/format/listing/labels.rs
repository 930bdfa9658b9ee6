//! Names for the places that jumps lead to.

use std::collections::{BTreeMap, HashMap};

use packlens_protocol::scripts::{LineKind, ListingLine, Reference};

/// A field that holds a place in the code.
pub(super) struct Jump {
    /// The number of its line.
    line: usize,
    /// Its label, such as `+11 → 0x17C`.
    text: String,
    pub target: u64,
}

impl Jump {
    /// `None` if its label names no offset.
    pub fn new(line: usize, text: String) -> Option<Self> {
        let (_, target) = text.split_once("→ 0x")?;
        Some(Self {
            line,
            target: u64::from_str_radix(target, 16).ok()?,
            text,
        })
    }
}

/// `lines` with a label before each that one of the `jumps` leads to, and with its name in the jump.
pub(super) fn with_labels(mut lines: Vec<ListingLine>, jumps: &[Jump]) -> Vec<ListingLine> {
    if jumps.is_empty() {
        return lines;
    }
    let starts: HashMap<_, _> = lines
        .iter()
        .enumerate()
        .map(|(number, line)| (line.offset, number))
        .collect();
    let mut names: BTreeMap<_, _> = jumps
        .iter()
        .filter_map(|jump| Some((*starts.get(&jump.target)?, String::new())))
        .collect();
    for (name, number) in names.values_mut().zip(1..) {
        *name = format!("L{number}");
    }

    for own in jumps.chunk_by(|a, b| a.line == b.line) {
        let target = |jump: &Jump| starts.get(&jump.target).copied();
        let name =
            |jump: &Jump| target(jump).map_or(jump.text.clone(), |line| names[&line].clone());
        let last = &own[own.len() - 1];
        let reference = target(last).map(|line| match &lines[line].path {
            Some(path) => Reference::Path(path.clone()),
            None => Reference::Line(last.target),
        });
        let line = &mut lines[last.line];
        line.reference = reference;
        match (own, line.label.rsplit_once(" at 0x")) {
            ([from, to, handler], Some((caught, _))) => {
                line.label = format!(
                    "{caught} from {} to {} → {}",
                    name(from),
                    name(to),
                    name(handler)
                );
            }
            _ if target(last).is_some() => {
                line.label = line
                    .label
                    .replacen(&last.text, &format!("→ {}", name(last)), 1);
            }
            _ => {}
        }
        if line.kind != LineKind::Unreachable {
            line.kind = LineKind::Jump;
        }
    }

    let mut labelled = Vec::with_capacity(lines.len() + names.len());
    for (number, line) in lines.into_iter().enumerate() {
        labelled.extend(names.remove(&number).map(|name| ListingLine {
            offset: line.offset,
            path: line.path.clone(),
            depth: line.depth.saturating_sub(1),
            kind: LineKind::Label,
            name: format!("{name}:").into(),
            ..ListingLine::default()
        }));
        labelled.push(line);
    }
    labelled
}
