//! What a file's bytes are spent on, in a few parts.

use std::cmp::Reverse;

use packlens_format::Member;
use packlens_protocol::Target;
use packlens_protocol::overview::{Breakdown, Share, Subject};

use crate::document::Document;

/// The overview has a colour for this many.
const PARTS: usize = 7;

impl Document {
    /// The most telling way to divide the file. `None` until it has been analyzed.
    pub(super) fn breakdown(&mut self) -> Option<Breakdown> {
        if self.analysis_progress().is_some() {
            return None;
        }
        let mut breakdown = self
            .by_items()
            .or_else(|| self.by_sections())
            .or_else(|| self.by_members())
            .or_else(|| self.by_packets())?;
        breakdown.parts.retain(|part| part.size > 0);
        breakdown.parts.sort_by_key(|part| Reverse(part.size));
        breakdown.parts.truncate(PARTS);
        (!breakdown.parts.is_empty()).then_some(breakdown)
    }

    fn by_items(&mut self) -> Option<Breakdown> {
        let noun = self.file.format()?.main_list()?.noun();
        let kinds = self.item_sizes.kinds().into_iter();
        let parts = kinds.map(|(name, kind)| Share {
            name: name.to_owned(),
            size: kind.total.size,
            subject: Subject::Items,
        });
        Some(Breakdown {
            title: format!("Decompressed bytes, by kind of {noun}"),
            size: self.unpacked()?.len() as u64,
            parts: parts.collect(),
        })
    }

    fn by_sections(&mut self) -> Option<Breakdown> {
        let sections = self.file.format()?.sections().into_iter();
        let parts: Vec<_> = sections
            .map(|section| Share {
                name: section.name,
                size: section.bytes.end - section.bytes.start,
                subject: Subject::Place(Target::Byte {
                    space: section.space,
                    offset: section.bytes.start,
                }),
            })
            .collect();
        (parts.len() > 1).then(|| Breakdown {
            title: "The file's bytes, by section".to_owned(),
            size: self.size(),
            parts,
        })
    }

    fn by_members(&mut self) -> Option<Breakdown> {
        if self.unpacked().is_some() {
            return None;
        }
        let size = |member: &Member| member.data().size() as u64;
        let mut members: Vec<_> = self.members()?.iter().map(size).enumerate().collect();
        members.sort_by_key(|&(_, size)| Reverse(size));
        let parts = members
            .into_iter()
            .take(PARTS)
            .filter_map(|(number, size)| {
                let file = self.embedded(number)?;
                Some(Share {
                    name: file.title,
                    size,
                    subject: Subject::Place(Target::File(file.path)),
                })
            });
        let parts: Vec<_> = parts.collect();
        // The members of a solid archive share their bytes.
        let is_divided = parts.iter().map(|part| part.size).sum::<u64>() <= self.size();
        is_divided.then(|| Breakdown {
            title: "The file's bytes, by the largest files inside".to_owned(),
            size: self.size(),
            parts,
        })
    }

    fn by_packets(&mut self) -> Option<Breakdown> {
        let packets = self.packets(self.unpacked_space()?)?;
        let kinds = packets.trace.stats().kinds.into_iter();
        let parts = kinds.map(|(kind, amount)| Share {
            name: kind.name.into_owned(),
            size: amount.size,
            subject: Subject::Packets,
        });
        Some(Breakdown {
            title: "Unpacked bytes, by kind of packet".to_owned(),
            size: packets.stream.output.len() as u64,
            parts: parts.collect(),
        })
    }
}
