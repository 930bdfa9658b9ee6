//! The code in a hunk file, and the names that its other blocks give.

use std::collections::BTreeMap;
use std::ops::Range;

use packlens_format::{File, SpaceId, SpaceInfo};
use packlens_m68k::{Names, Relocation};
use packlens_protocol::Section;

use super::HunkFile;
use crate::long_at;

/// What a hunk's symbols and relocations say, by offsets in it.
#[derive(Default)]
pub(super) struct Links {
    pub symbols: BTreeMap<u32, String>,
    pub references: Vec<(u32, Reference)>,
}

/// What gets added to a long.
pub(super) enum Reference {
    /// The address of the hunk with this number.
    Hunk(usize),
    /// The value of a symbol from another object.
    External(String),
}

/// A run of code.
struct Part {
    hunk: usize,
    space: SpaceId,
    bytes: Range<usize>,
    /// What follows the hunk's name in its title.
    remark: &'static str,
    /// Whether it is what the loader puts at the hunk's start.
    is_loaded: bool,
}

impl HunkFile {
    fn code_parts(&self, file: File) -> Vec<Part> {
        let first_packed = self.packed_hunks().next().map(|(index, _)| index);
        let mut parts = Vec::new();
        for (index, hunk) in self
            .hunks
            .iter()
            .enumerate()
            .filter(|(_, hunk)| hunk.is_code)
        {
            let end = hunk
                .packed
                .as_ref()
                .map_or(hunk.body.end, |packed| packed.extent().start);
            let remark = if hunk.packed.is_some() {
                ", its unpacker"
            } else {
                ""
            };
            parts.push(Part {
                hunk: index,
                space: SpaceId::File,
                bytes: hunk.body.start..end,
                remark,
                is_loaded: true,
            });
            if first_packed == Some(index) {
                let space = SpaceId::UNPACKED;
                let bytes = 0..file.bytes(space).len();
                parts.push(Part {
                    hunk: index,
                    space,
                    bytes,
                    remark: ", unpacked",
                    is_loaded: end == hunk.body.start,
                });
            }
        }
        parts.retain(|part| !part.bytes.is_empty());
        parts
    }

    pub(super) fn code_sections(&self, file: File) -> Vec<Section> {
        let section = |part: Part| Section {
            name: format!("hunk {}{}", self.number(part.hunk), part.remark),
            space: if part.space == SpaceId::File {
                SpaceInfo::FILE
            } else {
                SpaceInfo::UNPACKED
            }
            .name
            .to_owned(),
            bytes: part.bytes.start as u64..part.bytes.end as u64,
        };
        self.code_parts(file).into_iter().map(section).collect()
    }

    pub(super) fn names(&self, file: File, number: usize) -> Option<Names> {
        let part = self
            .code_parts(file)
            .into_iter()
            .nth(number)
            .filter(|part| part.is_loaded)?;
        let code = file.bytes(part.space).get(part.bytes)?;
        let links = &self.hunks[part.hunk].links;
        let relocation = |(offset, reference): &(u32, Reference)| {
            let value = long_at(code, *offset as usize)?;
            let plus = |name: &str| {
                if value == 0 {
                    name.to_owned()
                } else {
                    format!("{name}+${value:x}")
                }
            };
            let relocation = match *reference {
                Reference::External(ref name) => Relocation::Named(plus(name)),
                Reference::Hunk(target) if target == self.number(part.hunk) => Relocation::Local,
                Reference::Hunk(target) => {
                    // Overlays reuse numbers, and then the symbols are not known.
                    let hunk = self
                        .hunks
                        .get(target)
                        .filter(|_| self.number(target) == target);
                    let symbol = hunk.and_then(|hunk| hunk.links.symbols.get(&value).cloned());
                    Relocation::Named(symbol.unwrap_or_else(|| plus(&format!("hunk{target}"))))
                }
            };
            Some((*offset, relocation))
        };
        Some(Names {
            symbols: links.symbols.clone(),
            relocations: links.references.iter().filter_map(relocation).collect(),
        })
    }
}
