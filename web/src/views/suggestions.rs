//! Each way to read what is in the search box, and what it would do.

use packlens_base::Count;
use packlens_protocol::contents::Searching;
use packlens_protocol::limits::MAX_QUERY_LENGTH;
use packlens_protocol::offset::{self, Reading};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::query::{self, Query};
use packlens_protocol::{Section, SpaceSummary, Summary, Target};

use super::searches::Searches;
use crate::state::{Caret, History, SearchSettings, ViewAction};

const MAX_OFFSETS: usize = 8;

#[derive(Clone)]
pub struct Suggestion {
    pub text: String,
    pub remark: String,
    /// `None` if it leads nowhere.
    pub action: Option<ViewAction>,
    /// What to search for, to learn whether it has results.
    pub query: Option<Query>,
}

impl Suggestion {
    fn new(text: String, remark: String, action: Option<ViewAction>) -> Self {
        Self {
            text,
            remark,
            action,
            query: None,
        }
    }
}

/// Adds to each suggestion what its search has found, and drops the fruitless if any other is left.
pub fn ranked(mut suggestions: Vec<Suggestion>, searches: &Searches) -> Vec<Suggestion> {
    for suggestion in &mut suggestions {
        let Some(query) = &suggestion.query else {
            continue;
        };
        match (query, searches.of(query)) {
            (Query::Path(_), _) if searches.is_fruitless(query) => {
                "there is no such field".clone_into(&mut suggestion.remark);
                suggestion.action = None;
            }
            _ if searches.is_fruitless(query) => {
                "no results".clone_into(&mut suggestion.remark);
                suggestion.action = None;
            }
            (Query::Path(_), _) | (_, None) => {}
            (_, Some(Searching { hits, is_busy, .. })) => {
                let so_far = if *is_busy { " so far…" } else { "" };
                suggestion.remark = format!("{}{so_far}", Count(hits, "result"));
            }
        }
    }
    if suggestions
        .iter()
        .any(|suggestion| suggestion.action.is_some())
    {
        suggestions.retain(|suggestion| suggestion.action.is_some() || suggestion.query.is_none());
    }
    suggestions.sort_by_key(|suggestion| suggestion.action.is_none());
    suggestions
}

pub fn suggestions(typed: &str, shown: &SpaceSummary, summary: &Summary) -> Vec<Suggestion> {
    let mut offsets = Some(offsets(typed, shown, summary));
    let mut suggestions = Vec::from_iter(packet(typed).filter(|_| summary.stream.is_some()));
    let lists = summary.main_list.iter().map(|list| &*list.name);
    let roots: Vec<_> = summary
        .spaces
        .iter()
        .map(|space| &*space.name)
        .chain(lists)
        .collect();
    let queries = query::readings(typed, &roots);
    let has_text = queries.iter().any(|query| matches!(query, Query::Text(_)));
    let mut searched = queries.clone();
    searched.retain(|query| !matches!(query, Query::Offset(_)));
    for query in queries {
        let search = ViewAction::Search(SearchSettings {
            readings: searched.clone(),
            chosen: Some(query.clone()),
            result: None,
        });
        let (remark, action) = match &query {
            Query::Offset(_) => {
                suggestions.extend(offsets.take().unwrap_or_default());
                continue;
            }
            Query::Path(path) => (
                "go to this field",
                ViewAction::Select(Target::Path(path.clone()), History::Push),
            ),
            Query::Text(_) => ("search in any case, also in UTF-16 and static text", search),
            Query::Character(_) => ("its definition and its uses", search),
            Query::Hex(_) | Query::Field(..) | Query::Comparison(..) => {
                ("search everywhere", search)
            }
        };
        suggestions.push(Suggestion {
            text: query.to_string(),
            remark: remark.to_owned(),
            action: Some(action),
            query: Some(query),
        });
    }
    if typed.trim().chars().count() > MAX_QUERY_LENGTH && !has_text {
        let remark = format!("the limit is {MAX_QUERY_LENGTH} characters or bytes");
        suggestions.push(Suggestion::new(
            "too long to search for as text".to_owned(),
            remark,
            None,
        ));
    }
    suggestions.sort_by_key(|suggestion| suggestion.action.is_none());
    suggestions
}

fn packet(typed: &str) -> Option<Suggestion> {
    let number = query::integer(typed.trim().to_lowercase().strip_prefix("packet")?)?
        .try_into()
        .ok()?;
    let action = Some(ViewAction::ShowPacket(
        PacketTarget::Number(number),
        History::Push,
    ));
    let text = format!("packet {}", Count(number, ""));
    Some(Suggestion::new(
        text,
        "go to this packet".to_owned(),
        action,
    ))
}

/// Offsets in the space that is shown, in the others, and in each section.
fn offsets(typed: &str, shown: &SpaceSummary, summary: &Summary) -> Vec<Suggestion> {
    let suggestion = |Reading { offset, is_hex }, remark, place: Option<(&str, u64)>| Suggestion {
        text: if is_hex {
            format!("0x{offset:X} = {}", Count(offset, ""))
        } else {
            format!("{} = 0x{offset:X}", Count(offset, ""))
        },
        remark,
        query: None,
        action: place.map(|(space, start)| {
            ViewAction::SetCaret(Caret::at(space, start + offset), History::Push)
        }),
    };
    let readings = offset::readings(typed);
    let mut suggestions = Vec::new();
    for space in [shown]
        .into_iter()
        .chain(summary.spaces.iter().filter(|&space| space != shown))
    {
        for &reading in &readings {
            if reading.offset < space.size {
                let base = if reading.is_hex { "hex" } else { "decimal" };
                let remark = format!("{base} offset in the {}", space.noun);
                suggestions.push(suggestion(reading, remark, Some((&space.name, 0))));
            } else if space == shown {
                let remark = format!(
                    "past the end: the {} has {}",
                    space.noun,
                    Count(space.size, "byte")
                );
                suggestions.push(suggestion(reading, remark, None));
            }
        }
    }
    for Section { name, space, bytes } in &summary.sections {
        for &reading in readings
            .iter()
            .filter(|reading| reading.offset < bytes.end - bytes.start)
        {
            suggestions.push(suggestion(
                reading,
                format!("offset in {name}"),
                Some((space, bytes.start)),
            ));
        }
    }
    suggestions.truncate(MAX_OFFSETS);
    suggestions
}
