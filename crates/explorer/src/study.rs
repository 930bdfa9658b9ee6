//! What can wait until all has been read: taking stock, tracing the packets, and adding up the tags.

use std::collections::VecDeque;
use std::ops::Range;

use packlens_protocol::sizes::{Amount, Sizes, Tag, TagKind};
use packlens_swf::TAGS_PATH;
use packlens_trace::{Packets, Stream, Trace};

use crate::Document;
use crate::ledger::{Account, Ledger};

const TAGS_AT_ONCE: u32 = 2048;
/// A step ends once its tags have so many bytes, since their cost takes a replay.
const BYTES_AT_ONCE: u64 = 32 * 1024;

#[derive(Default)]
pub(crate) struct Study {
    pub trace: Option<Trace>,
    ledger: Ledger,
    /// How many tags are in the ledger, and the offset at which they end.
    entered: (u32, u64),
    waiting: VecDeque<(&'static str, Range<u64>)>,
    is_finished: bool,
}

impl Document {
    /// Studies for a millisecond or so, once [`Self::step`] is done. Returns `false` if there is nothing to do.
    pub fn step_studying(&mut self) -> bool {
        if self.study.is_finished || self.progress().is_some() {
            return false;
        }
        if self.step_taking_stock() {
            return true;
        }
        self.study.is_finished = !self.step_tracing() && !self.enter_tags();
        true
    }

    /// The part of studying that [`Self::packets`] needs, once [`Self::step_unpacking`] is done.
    pub fn step_tracing(&mut self) -> bool {
        let stream = self.content.traceable(&self.source);
        stream.is_some_and(|stream| self.study.trace.get_or_insert_with(|| Trace::new(&stream)).step(&stream))
    }

    /// How much of the studying is done, from 0 to 1. `None` when all is.
    pub fn studying(&self) -> Option<f32> {
        let size = self.unpacked().map_or(0, |(bytes, _)| bytes.len());
        let traced = self.study.trace.as_ref().map_or(0, |trace| trace.tracing_at().unwrap_or(size));
        (!self.study.is_finished).then(|| (traced as f32 + self.study.entered.1 as f32) / (2 * size).max(1) as f32)
    }

    /// The LZMA or Bytekiller stream, once it has been unpacked.
    pub fn traceable(&self) -> Option<Stream<'_>> {
        self.content.traceable(&self.source)
    }

    pub(crate) fn has_packets(&self) -> bool {
        self.traceable().is_some_and(|stream| stream.has_packets())
    }

    /// Its packets, as far as studying has got.
    pub fn packets(&mut self) -> Option<Packets<'_>> {
        Some(Packets { stream: self.content.traceable(&self.source)?, trace: self.study.trace.as_mut()? })
    }

    /// Where the bytes went, as far as studying has got.
    pub fn sizes(&mut self) -> Sizes {
        let mut tags = Vec::new();
        for (name, Account { total: amount, largest }) in self.study.ledger.accounts() {
            let tag = |(item, amount)| {
                let entry = self.find(&format!("{TAGS_PATH}/{item}")).ok()?.entry;
                Some(Tag { path: entry.path, label: entry.label.text, amount })
            };
            tags.push(TagKind {
                name: name.to_owned(),
                amount,
                largest: largest.into_iter().filter_map(tag).collect(),
            });
        }
        Sizes { tags, packet_stats: self.study.trace.as_ref().map(Trace::census) }
    }

    /// Puts some more tags in the ledger, and says whether there were any.
    fn enter_tags(&mut self) -> bool {
        let (first, start) = self.study.entered;
        if self.study.waiting.is_empty() {
            let extents =
                self.reader(TAGS_PATH).map(|mut reader| reader.extents(TAGS_PATH, first..first + TAGS_AT_ONCE));
            self.study.waiting = extents.unwrap_or_default().into();
        }
        while self.study.entered.1 < start + BYTES_AT_ONCE
            && let Some((kind, bytes)) = self.study.waiting.pop_front()
        {
            let cost =
                self.packets().and_then(|mut packets| packets.map_output(&bytes)).map_or(0.0, |mapping| mapping.cost);
            let item = self.study.entered.0;
            self.study.ledger.add(kind, item, Amount { count: 1, size: bytes.end - bytes.start, cost });
            self.study.entered = (item + 1, bytes.end);
        }
        self.study.entered.0 > first
    }
}
