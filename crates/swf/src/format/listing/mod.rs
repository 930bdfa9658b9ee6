//! Code as a disassembly, and what can be read from it: functions, names and calls to the outside.
//!
//! It is made from the fields and the labels that the parsers report, and decodes nothing itself.

mod abc_stack;
mod avm1_stack;
mod disassembler;
mod externals;
mod index;
mod labels;
mod long_strings;
mod signature;
mod stack;

use std::collections::HashMap;

use packlens_format::{Listing, Tree};
use packlens_protocol::scripts::{ListingLine, Reference};

use self::disassembler::{Disassembler, is_obfuscated};
use self::long_strings::LongStrings;
use crate::Catalog;
use crate::contents::ScriptCode;
use crate::flow::{Flows, OVERLAY};

pub(super) use index::{index, names};

pub(super) fn of(code: &ScriptCode, catalog: &Catalog, movie: &mut dyn Tree) -> Listing {
    let mut listing = Listing::default();
    let mut long_strings = LongStrings::default();
    for path in paths(code, &catalog.flows, movie) {
        let mut part = Disassembler::new(&catalog.flows);
        movie.visit(&path, &mut part);
        let mut part = part.finish();
        long_strings.spell_out(&mut part.lines, part.long_strings, movie);
        if let Some(offset) = part.signature {
            part.lines[0].label += &signature::of(offset, &part.register_names, movie);
        }
        listing
            .lines
            .extend(labels::with_labels(part.lines, &part.jumps));
        if part.is_past_limit {
            listing.omission = Some("Hidden code past the limit is not listed.".to_owned());
        }
    }
    link_traits(&mut listing.lines);
    listing
}

/// The nodes that make up a script.
fn paths(code: &ScriptCode, flows: &Flows, movie: &mut dyn Tree) -> Vec<String> {
    match code {
        ScriptCode::Actions(bytes) => {
            let path = |first_action: String| {
                let (list, _) = first_action.rsplit_once('/')?;
                if !is_obfuscated(flows, bytes.start as u64) {
                    return Some(list.to_owned());
                }
                Some(format!("{}/{OVERLAY}", list.rsplit_once('/')?.0))
            };
            Vec::from_iter(movie.item_at(bytes.start).and_then(path))
        }
        ScriptCode::Entries(offsets) => offsets
            .iter()
            .filter_map(|&offset| movie.item_at(offset))
            .collect(),
    }
}

/// Makes the names that the class itself declares lead to its own traits, or to their code.
fn link_traits(lines: &mut [ListingLine]) {
    let mut traits = HashMap::new();
    for line in lines.iter().filter(|line| line.name == "trait") {
        // Such as `var private::speed: int = 1`.
        let name = line
            .label
            .split(' ')
            .nth(1)
            .unwrap_or_default()
            .trim_end_matches(':');
        let reference = line
            .reference
            .clone()
            .unwrap_or(Reference::Line(line.offset));
        traits
            .entry(stack::bare(name).to_owned())
            .or_insert(reference);
    }
    for line in lines {
        if let Some(Reference::Name(name)) = &line.reference
            && let Some(reference) = traits.get(stack::bare(name))
        {
            line.reference = Some(reference.clone());
        }
    }
}
