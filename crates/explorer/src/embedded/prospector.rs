//! Searching the bytes that have no structure for movies, also under a one-byte XOR.

use std::collections::VecDeque;
use std::ops::Range;

use packlens_codec::sieve::find_difference;
use packlens_cursor::limits::{MAX_BYTES, MAX_EMBEDDED};
use packlens_cursor::{Count, Findings, Place};
use packlens_swf::Signature;

use super::trial::{Trial, Verdict};
use super::{Find, Storage};
use crate::content::Content;
use crate::source::Source;

packlens_cursor::finding_kinds! {
    /// The findings about files inside a file.
    EMBEDDED_FINDINGS {
        MEMBER_DAMAGED = Error "member-damaged" "A member of a zip does not unpack in full, or fails its checksum.";
        NOT_OPENED = Warning "not-opened" "A file inside a zip or a projector is encrypted or past a limit, and so is not checked.";
        SEARCH_STOPPED = Warning "embedded-limit" "The search for files inside this one has reached a limit.";
        MOVIE_INSIDE = Note "movie-inside" "A file of unknown format has a movie somewhere inside it.";
    }
}

/// Offsets tried in one step.
const STRIDE: usize = 1 << 20;
/// What setting up a trial is counted as, in bytes unpacked.
const TRIAL_EFFORT: usize = 4096;

#[derive(Default)]
pub(crate) struct Prospector {
    pub finds: Vec<Find>,
    pub findings: Findings,
    /// What has yet to be searched, and whether it lies in the payload. `None` before the start.
    blobs: Option<VecDeque<(bool, Range<usize>)>>,
    trial: Option<Trial>,
    /// How many bytes trials have copied and unpacked.
    effort: usize,
}

impl Prospector {
    pub fn is_finished(&self) -> bool {
        self.blobs.as_ref().is_some_and(VecDeque::is_empty)
    }

    /// Searches a little further in a file that has been read, whose movie has these `opaque` bytes.
    pub fn step(&mut self, content: &Content, source: &Source, opaque: &[Range<usize>]) -> bool {
        if self.blobs.is_none() {
            self.start(content, source, opaque);
        }
        let Some((is_in_payload, rest)) = self.blobs.as_mut().and_then(VecDeque::pop_front) else { return false };
        let bytes = &content.space_bytes(source, is_in_payload)[..rest.end];
        let (next, find) = self.search(bytes, rest.start);
        if let Some(find) = find {
            if matches!(content, Content::Unknown(_)) {
                let message = format!("At 0x{:X} lies a movie: {}.", find.bytes.start, find.about);
                self.findings.add(MOVIE_INSIDE, || Place {
                    path: "file/Data".into(),
                    offset: find.bytes.start as u64,
                    message,
                });
            }
            self.finds.push(Find { is_in_payload, ..find });
        }
        if next < rest.end {
            self.blobs.iter_mut().for_each(|blobs| blobs.push_front((is_in_payload, next..rest.end)));
        }
        self.keep_limits();
        true
    }

    fn start(&mut self, content: &Content, source: &Source, opaque: &[Range<usize>]) {
        let (file, payload) = (content.space_bytes(source, false), content.space_bytes(source, true));
        let mut blobs = VecDeque::new();
        match content {
            Content::Swf(..) => blobs.extend(opaque.iter().map(|bytes| (true, bytes.clone()))),
            Content::Unknown(_) => blobs.push_back((false, 0..file.len())),
            Content::Carrier(carrier) => blobs.push_back((false, carrier.stub())),
            _ => blobs.push_back((true, 0..payload.len())),
        }
        blobs.extend(content.stream().map(|stream| (false, stream.used().end..file.len())));
        self.finds = content.finds();
        blobs.retain(|(is_in_payload, bytes)| {
            let is_own_file = !is_in_payload && bytes.start == 0;
            let whole =
                whole_file(&content.space_bytes(source, *is_in_payload)[bytes.clone()]).filter(|_| !is_own_file);
            let find = whole.map(|(name, about)| Find {
                is_in_payload: *is_in_payload,
                name: name.into(),
                ..Find::new(bytes.clone(), about)
            });
            self.finds.extend(find.clone());
            find.is_none() && !bytes.is_empty()
        });
        self.blobs = Some(blobs);
        self.keep_limits();
    }

    /// Returns the offset to go on from, and what has been found.
    fn search(&mut self, bytes: &[u8], start: usize) -> (usize, Option<Find>) {
        let Some(mut trial) = self.trial.take() else {
            let end = bytes.len().min(start + STRIDE);
            // An XOR changes the letters of a signature, but not how its last two differ.
            let next = |from: usize| {
                let [second, third] =
                    [1, 2].map(|place| bytes.get(from + place..bytes.len().min(end + place)).unwrap_or_default());
                Some(from + find_difference(second, third, [b'W' ^ b'S', b'F' ^ b'X'])?)
            };
            let first = std::iter::successors(next(start), |last| next(last + 1))
                .find_map(|offset| Some((offset, Trial::new(&bytes[offset..])?)));
            let next = first.as_ref().map_or(end, |(offset, _)| *offset);
            self.trial = first.map(|(_, trial)| trial);
            return (next, None);
        };
        let verdict = trial.step(&bytes[start..]);
        self.effort += if let Verdict::Open = verdict { 0 } else { TRIAL_EFFORT + trial.effort() };
        match verdict {
            Verdict::Open => {
                self.trial = Some(trial);
                (start, None)
            }
            Verdict::False => (start + 1, None),
            Verdict::Movie { length, description } => {
                let xor = if trial.key == 0 { String::new() } else { format!(", under XOR 0x{:02X}", trial.key) };
                let find = Find::new(start..start + length, description + &xor);
                (start + length, Some(Find { storage: Storage::Xor(trial.key), ..find }))
            }
        }
    }

    fn keep_limits(&mut self) {
        let message = match self.finds.len() > MAX_EMBEDDED {
            true => format!("Only the first {} inside this one are listed.", Count(MAX_EMBEDDED, "file")),
            false if self.effort > MAX_BYTES && !self.is_finished() => {
                "What looks like movies inside this file unpacks to more than 1 GiB, so the rest is not searched."
                    .to_owned()
            }
            false => return,
        };
        self.findings.add(SEARCH_STOPPED, || Place { path: String::new(), offset: 0, message });
        self.finds.truncate(MAX_EMBEDDED);
        self.blobs = Some(VecDeque::new());
    }
}

/// A name and some words for bytes that are a file whose end a trial could not find.
fn whole_file(bytes: &[u8]) -> Option<(&'static str, String)> {
    let (name, what) = match Signature::of(bytes) {
        Some(signature) if signature.is_encrypted() => ("", "a movie with Harman AIR encryption"),
        None if bytes.starts_with(b"PK\x03\x04") => ("archive.zip", "a zip"),
        _ => return None,
    };
    Some((name, format!("{what} of {}", Count(bytes.len(), "byte"))))
}
