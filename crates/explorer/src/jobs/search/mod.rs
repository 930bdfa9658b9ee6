//! Looking for something in every space of a file and of the files inside it, in short steps.

mod pattern;

use std::collections::VecDeque;
use std::ops::Range;

use packlens_format::Pass;
use packlens_protocol::contents::{Hit, Location};
use packlens_protocol::query::Query;
use packlens_protocol::scripts::comparable;

use self::pattern::Pattern;
use crate::document::{Document, EmbeddedWalker, Goal, Visited};
use crate::tree::{Entry, Wanted, find_in_any_case};

/// The most and the fewest bytes that one step goes through. Each hit takes a lookup, so steps
/// shrink where they are dense.
const STRIDES: Range<usize> = 4096..1 << 20;
const HITS_AT_ONCE: usize = 256;
const STRINGS_AT_ONCE: usize = 4096;

/// A search under way. Each call must be given the same document.
pub struct Search {
    query: Query,
    walker: EmbeddedWalker,
    /// What is left to do in the current file. `None` until it has been read.
    tasks: Option<VecDeque<Task>>,
    patterns: Vec<Pattern>,
    stride: usize,
}

enum Task {
    /// In this space, from this offset on.
    Bytes(String, usize),
    /// Strings that are not stored as text, from the one with this number on.
    ComposedStrings(usize),
    /// Names that are put together from parts, such as a class's with its package.
    Names,
    Fields(String, Pass),
    Occurrences(Vec<usize>),
    Offset(String, u64),
    Path(String),
}

impl Search {
    /// Starts on `query`.
    pub fn new(query: Query) -> Self {
        Self {
            query,
            walker: EmbeddedWalker::new(Goal::Carved),
            tasks: None,
            patterns: Vec::new(),
            stride: STRIDES.start,
        }
    }

    /// What is looked for.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The walk over the files. Its findings say what could not be searched.
    pub fn walker(&self) -> &EmbeddedWalker {
        &self.walker
    }

    /// Searches for a millisecond or so, and returns what that found.
    pub fn step(&mut self, root: &mut Document) -> Vec<Hit> {
        let Some(Visited {
            document, prefix, ..
        }) = self.walker.current(root)
        else {
            return Vec::new();
        };
        let tasks = self.tasks.get_or_insert_with(|| {
            self.patterns = match &self.query {
                Query::Text(text) => Pattern::of_text(text, document.text_encoding()),
                Query::Hex(bytes) => vec![Pattern::of_bytes(bytes)],
                _ => Vec::new(),
            };
            plan(document, &self.query, prefix)
        });
        let Some(task) = tasks.pop_front() else {
            self.tasks = None;
            self.walker.advance(root);
            return Vec::new();
        };
        let (mut hits, rest) = match (task, &self.query) {
            (Task::Bytes(space, start), _) => {
                in_bytes(document, space, start, &self.patterns, &mut self.stride)
            }
            (Task::ComposedStrings(first), Query::Text(text)) => {
                in_composed_strings(document, first, text)
            }
            (Task::Names, Query::Text(text)) => (in_names(document, text), None),
            (Task::Fields(space, pass), Query::Field(name, value)) => {
                let value = value.as_deref().map_or(Wanted::Any, Wanted::equal_to);
                in_fields(document, space, pass, name.as_deref(), &value)
            }
            (Task::Fields(space, pass), Query::Comparison(name, comparison)) => in_fields(
                document,
                space,
                pass,
                Some(name),
                &Wanted::Compared(comparison),
            ),
            (Task::Occurrences(mut offsets), _) => {
                let rest = (offsets.len() > HITS_AT_ONCE)
                    .then(|| Task::Occurrences(offsets.split_off(HITS_AT_ONCE)));
                (
                    offsets
                        .into_iter()
                        .filter_map(|offset| document.occurrence(offset))
                        .collect(),
                    rest,
                )
            }
            (Task::Offset(space, offset), _) => {
                let path = document.owner(&space, offset);
                let hit = path
                    .and_then(|path| document.find(&path).ok())
                    .map(|found| field(found.entry));
                (
                    hit.map(|hit| Hit {
                        location: Location {
                            bytes: offset..offset + 1,
                            ..hit.location
                        },
                        ..hit
                    })
                    .into_iter()
                    .collect(),
                    None,
                )
            }
            (Task::Path(path), _) => (
                document
                    .find(&path)
                    .into_iter()
                    .map(|found| field(found.entry))
                    .collect(),
                None,
            ),
            _ => (Vec::new(), None),
        };
        if let Some(task) = rest {
            tasks.push_front(task);
        }
        for hit in hits.iter_mut() {
            hit.location.path.insert_str(0, prefix);
        }
        hits
    }
}

/// `prefix` is what comes before the paths of `document`.
fn plan(document: &Document, query: &Query, prefix: &str) -> VecDeque<Task> {
    let roots = document.roots();
    let spaces = roots.iter().cloned().chain(
        roots
            .iter()
            .flat_map(|root| document.field_spaces.under(root)),
    );
    match query {
        Query::Text(_) => [Task::Names]
            .into_iter()
            .chain(spaces.map(|space| Task::Bytes(space, 0)))
            .chain([Task::ComposedStrings(0)])
            .collect(),
        Query::Hex(_) => spaces.map(|space| Task::Bytes(space, 0)).collect(),
        Query::Field(..) | Query::Comparison(..) => spaces
            .map(|space| Task::Fields(space, Pass::default()))
            .collect(),
        Query::Character(id) => {
            let offsets = document
                .inventory
                .contents()
                .map(|contents| contents.occurrences_of(document.file.view(), *id));
            offsets.map(Task::Occurrences).into_iter().collect()
        }
        Query::Offset(offset) => roots
            .iter()
            .map(|root| Task::Offset(root.clone(), *offset))
            .collect(),
        Query::Path(path) => [Task::Path(
            path.strip_prefix(prefix).unwrap_or(path).to_owned(),
        )]
        .into(),
    }
}

/// The hits, and what is left of the task.
type Done = (Vec<Hit>, Option<Task>);

fn in_bytes(
    document: &mut Document,
    space: String,
    start: usize,
    patterns: &[Pattern],
    stride: &mut usize,
) -> Done {
    let Some(mut reader) = document.reader(&space) else {
        return (Vec::new(), None);
    };
    let bytes = reader.tree.space.bytes;
    let end = start + *stride;
    let mut found = Vec::new();
    for pattern in patterns {
        // Latin letters in UTF-16 match in the other byte order too, one byte earlier.
        let is_echo = |extent: &Range<usize>| {
            let next = extent.start + 1..extent.start + 2;
            pattern.is_big_endian()
                && patterns
                    .iter()
                    .any(|other| !other.matches(bytes, next.clone()).is_empty())
        };
        found.extend(
            pattern
                .matches(bytes, start..end)
                .into_iter()
                .filter(|extent| !is_echo(extent))
                .map(|extent| (extent, pattern)),
        );
    }
    found.sort_by_key(|(extent, _)| extent.start);
    found.dedup_by_key(|(extent, _)| extent.start);
    let end = found
        .get(HITS_AT_ONCE)
        .map_or(end, |(extent, _)| extent.start);
    *stride = if found.len() > HITS_AT_ONCE {
        STRIDES.start
    } else {
        STRIDES.end.min(2 * *stride)
    };
    found.truncate(HITS_AT_ONCE);

    let locations = reader.locations(
        found
            .iter()
            .map(|(extent, _)| extent.start as u64..extent.end as u64)
            .collect(),
    );
    let hit = |((extent, pattern), location): ((Range<usize>, &Pattern), Location)| {
        let (text, matched) = pattern.context(bytes, &extent);
        Hit::new(location, &text, &[matched])
    };
    (
        found.into_iter().zip(locations).map(hit).collect(),
        (end < bytes.len()).then_some(Task::Bytes(space, end)),
    )
}

fn in_names(document: &mut Document, wanted: &str) -> Vec<Hit> {
    let parts = comparable(wanted);
    let has_parts = parts.contains('.');
    // Text with dots that is stored in one piece is found among the bytes.
    let is_wanted =
        |name: &str| comparable(name).contains(&parts) && (!has_parts || name.contains([':', '/']));
    let names =
        document.with_contents(|contents, tree| contents.names(tree, has_parts, &is_wanted));
    let hit = |(name, offset): (String, usize)| {
        let location = Location {
            path: document.item_at(offset)?,
            bytes: offset as u64..offset as u64,
        };
        Some(Hit::new(
            location,
            &name,
            find_in_any_case(&name, wanted).as_slice(),
        ))
    };
    names.into_iter().flatten().filter_map(hit).collect()
}

fn in_fields(
    document: &mut Document,
    space: String,
    mut pass: Pass,
    name: Option<&str>,
    value: &Wanted,
) -> Done {
    let found = document
        .reader(&space)
        .map(|mut reader| reader.matching(&mut pass, name, value));
    let rest = (found.is_some() && !pass.is_finished()).then_some(Task::Fields(space, pass));
    (found.into_iter().flatten().map(field).collect(), rest)
}

fn in_composed_strings(document: &mut Document, first: usize, wanted: &str) -> Done {
    let Some(contents) = document.inventory.contents() else {
        return (Vec::new(), None);
    };
    let end = contents.string_count().min(first + STRINGS_AT_ONCE);
    let rest = (end < contents.string_count()).then_some(Task::ComposedStrings(end));
    let is_hit = |&number: &usize| {
        contents.string_span(number).is_composed
            && find_in_any_case(&document.string(number), wanted).is_some()
    };
    let numbers: Vec<_> = (first..end).filter(is_hit).collect();
    let hits = document
        .strings_numbered(&numbers)
        .into_iter()
        .map(|string| {
            Hit::new(
                string.location,
                &string.text,
                find_in_any_case(&string.text, wanted).as_slice(),
            )
        });
    (hits.collect(), rest)
}

fn field(entry: Entry) -> Hit {
    let start = entry.span.start / 8;
    let text = format!("{}  {}", entry.name, entry.label.text);
    Hit::new(
        Location {
            path: entry.path,
            bytes: start..start,
        },
        text.trim_end(),
        &[],
    )
}
