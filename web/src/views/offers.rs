//! Each way to read what is in the search box, and what it would do.

use packlens_base::Count;
use packlens_protocol::offset::{self, Reading};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::query::{self, Query};
use packlens_protocol::{SpaceSummary, Summary, Target};

use crate::workspace::{Action, Caret, History};

const MAX_OFFSETS: usize = 8;

#[derive(Clone)]
pub struct Offer {
    pub text: String,
    pub remark: String,
    /// `None` if it leads nowhere.
    pub action: Option<Action>,
}

pub fn offers(typed: &str, shown: &SpaceSummary, summary: &Summary) -> Vec<Offer> {
    let mut offsets = Some(offsets(typed, shown, summary));
    let mut offers = Vec::from_iter(packet(typed).filter(|_| summary.stream.is_some()));
    for query in query::readings(typed) {
        let (remark, action) = match &query {
            Query::Offset(_) => {
                offers.extend(offsets.take().unwrap_or_default());
                continue;
            }
            Query::Path(path) => ("go to this field", Action::Select(Target::Path(path.clone()), History::Push)),
            Query::Text(_) => ("search in any case, also in UTF-16 and static text", Action::Search(query.clone())),
            Query::Character(_) => ("its definition and its uses", Action::Search(query.clone())),
            Query::Hex(_) | Query::Field(..) => ("search everywhere", Action::Search(query.clone())),
        };
        offers.push(Offer { text: query.to_string(), remark: remark.to_owned(), action: Some(action) });
    }
    offers.sort_by_key(|offer| offer.action.is_none());
    offers
}

fn packet(typed: &str) -> Option<Offer> {
    let number = query::integer(typed.trim().to_lowercase().strip_prefix("packet")?)?.try_into().ok()?;
    let action = Some(Action::ShowPacket(PacketTarget::Number(number), History::Push));
    Some(Offer { text: format!("packet {}", Count(number, "")), remark: "go to this packet".to_owned(), action })
}

/// In the space that is shown, in the others, and in the body of each hunk.
fn offsets(typed: &str, shown: &SpaceSummary, summary: &Summary) -> Vec<Offer> {
    let offer = |Reading { offset, is_hex }, remark, place: Option<(&str, u64)>| Offer {
        text: match is_hex {
            true => format!("0x{offset:X} = {}", Count(offset, "")),
            false => format!("{} = 0x{offset:X}", Count(offset, "")),
        },
        remark,
        action: place.map(|(space, start)| Action::MoveCaret(Caret::at(space, start + offset), History::Push)),
    };
    let (readings, mut offers) = (offset::readings(typed), Vec::new());
    for space in [shown].into_iter().chain(summary.spaces.iter().filter(|&space| space != shown)) {
        offers.extend(readings.iter().filter_map(|&reading| match reading.offset < space.size {
            true => {
                let base = if reading.is_hex { "hex" } else { "decimal" };
                Some(offer(reading, format!("{base} offset in the {}", space.noun), Some((&space.name, 0))))
            }
            false => (space == shown).then(|| {
                offer(reading, format!("past the end: the {} has {}", space.noun, Count(space.size, "byte")), None)
            }),
        }));
    }
    for (number, body) in summary.hunk_bodies.iter().enumerate() {
        let inside = readings.iter().filter(|reading| reading.offset < body.end - body.start);
        offers.extend(inside.map(|&reading| {
            offer(reading, format!("offset in the body of hunk {number}"), Some(("file", body.start)))
        }));
    }
    offers.truncate(MAX_OFFSETS);
    offers
}
