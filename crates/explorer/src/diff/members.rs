//! Comparing two archives or disks: members are matched by name, and the rest by content.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;

use packlens_base::limits::MAX_EMBEDDED;
use packlens_base::printable;
use packlens_format::Storage;
use packlens_protocol::diff::Part;
use sha2::{Digest, Sha256};

use super::files::{DAMAGED, PAST_LIMIT};
use super::{Step, Task};

/// The members that have yet to be compared, by their numbers.
#[derive(Default)]
pub(super) struct MemberMatching {
    pairs: VecDeque<[usize; 2]>,
    /// Those whose name only one side has.
    single: [VecDeque<usize>; 2],
    /// Those of A among them whose content has been read, by its SHA-256.
    by_content: HashMap<[u8; 32], VecDeque<usize>>,
    /// Those of A that have not been found in B under another name.
    removed: BTreeSet<usize>,
    /// The stream that each side has last taken a member from.
    solid: [Option<Range<usize>>; 2],
}

/// The bytes of a member.
#[derive(PartialEq)]
enum Content {
    Whole(Vec<u8>),
    /// As far as they can be decoded, and as they are stored.
    Damaged(Vec<u8>, Vec<u8>),
    /// As they are stored, since they cannot be decoded.
    Unreadable(Vec<u8>),
}

impl Step<'_> {
    pub(super) fn begin_members(&mut self) {
        let [a, b] = self.documents.each_ref().map(|document| {
            let listed = document
                .file
                .format()
                .map_or(0, |format| format.members().len());
            let members = document.members().unwrap_or_default();
            &members[..listed.min(MAX_EMBEDDED).min(members.len())]
        });
        let mut in_b: HashMap<&str, VecDeque<usize>> = HashMap::new();
        for (number, member) in b.iter().enumerate() {
            in_b.entry(&member.name).or_default().push_back(number);
        }
        let mut matching = MemberMatching::default();
        for (number, member) in a.iter().enumerate() {
            match in_b.get_mut(&*member.name).and_then(VecDeque::pop_front) {
                Some(partner) => matching.pairs.push_back([number, partner]),
                None => matching.single[0].push_back(number),
            }
        }
        matching.single[1].extend(in_b.into_values().flatten());
        matching.single[1].make_contiguous().sort_unstable();
        self.push(Task::Members(Box::new(matching)));
    }

    /// Handles one member, or one pair of them.
    pub(super) fn match_members(&mut self, mut matching: Box<MemberMatching>) {
        if let Some(numbers) = matching.pairs.pop_front() {
            let contents = [0, 1].map(|side| self.content(&mut matching, side, numbers[side]));
            self.push(Task::Members(matching));
            return self.compare_members(numbers, contents);
        }
        if let Some(number) = matching.single[0].pop_front() {
            if !matching.single[1].is_empty()
                && let Some(sum) = self.sha256(&mut matching, 0, number)
            {
                matching
                    .by_content
                    .entry(sum)
                    .or_default()
                    .push_back(number);
            }
            matching.removed.insert(number);
        } else if let Some(number) = matching.single[1].pop_front() {
            let may_be_renamed = !matching.by_content.is_empty();
            let sum = may_be_renamed.then(|| self.sha256(&mut matching, 1, number));
            let old = sum
                .flatten()
                .and_then(|sum| matching.by_content.get_mut(&sum)?.pop_front());
            if let Some(old) = old {
                matching.removed.remove(&old);
            }
            self.report_members([old, Some(number)], old.map(|_| "renamed"));
        } else if let Some(number) = matching.removed.pop_first() {
            self.report_members([Some(number), None], None);
        } else {
            return;
        }
        self.push(Task::Members(matching));
    }

    /// `None` past the limits.
    fn content(
        &mut self,
        matching: &mut MemberMatching,
        side: usize,
        number: usize,
    ) -> Option<Content> {
        if !self.may_open() {
            return None;
        }
        let document = &self.documents[side];
        let member = document.members()?.get(number)?;
        let stored = || {
            member
                .data()
                .read(document.file.view().bytes(member.region.space))
                .into_owned()
        };
        let content = match document.member_bytes(number) {
            Ok(read) if read.damage.is_none() => Content::Whole(read.bytes.into_owned()),
            Ok(read) => Content::Damaged(read.bytes.into_owned(), stored()),
            Err(_) => Content::Unreadable(stored()),
        };
        let mut cost = match &content {
            Content::Whole(bytes) | Content::Unreadable(bytes) => bytes.len(),
            Content::Damaged(bytes, stored) => bytes.len() + stored.len(),
        };
        // Each change from one shared stream to another decodes all of it again.
        if matches!(member.storage, Storage::Solid(..)) {
            let stream = member.data().contiguous();
            if std::mem::replace(&mut matching.solid[side], stream.clone()) != stream {
                let ends = document
                    .members()?
                    .iter()
                    .filter_map(|other| match &other.storage {
                        Storage::Solid(_, part) if other.data().contiguous() == stream => {
                            Some(part.end)
                        }
                        _ => None,
                    });
                cost = cost.max(ends.max().unwrap_or(0));
            }
        }
        self.charge(cost);
        Some(content)
    }

    fn sha256(
        &mut self,
        matching: &mut MemberMatching,
        side: usize,
        number: usize,
    ) -> Option<[u8; 32]> {
        match self.content(matching, side, number)? {
            // Two empty files have nothing in common.
            Content::Whole(bytes) if !bytes.is_empty() => Some(Sha256::digest(bytes).into()),
            _ => None,
        }
    }

    fn compare_members(&mut self, numbers: [usize; 2], contents: [Option<Content>; 2]) {
        let both = numbers.map(Some);
        let [Some(a), Some(b)] = contents else {
            return self.report_members(both, Some(PAST_LIMIT));
        };
        if a == b {
            return;
        }
        if matches!(a, Content::Damaged(..)) || matches!(b, Content::Damaged(..)) {
            self.report_members(both, Some(DAMAGED));
        }
        let decoded = [a, b].map(|content| match content {
            Content::Whole(bytes) | Content::Damaged(bytes, _) => Some(bytes),
            Content::Unreadable(_) => None,
        });
        let embedded = [0, 1].map(|side| self.documents[side].embedded(numbers[side]));
        match (decoded, embedded) {
            ([Some(a), Some(b)], [Some(in_a), Some(in_b)]) => {
                self.open(
                    [Some((a, in_a.path)), Some((b, in_b.path))],
                    Some(&in_b.title),
                );
            }
            _ => self.report_members(both, Some("it cannot be read, and is stored differently")),
        }
    }

    /// Reports whole members as one change.
    fn report_members(&mut self, numbers: [Option<usize>; 2], note: Option<&str>) {
        let parts = [0, 1].map(|side| {
            let number = numbers[side]?;
            let document = &mut self.documents[side];
            let path = document.embedded(number).map(|embedded| embedded.path);
            let member = document.members()?.get(number)?;
            let space = document.file.info(member.region.space).name.to_owned();
            let bytes = &member.region.bytes;
            Some(Part {
                path: path.unwrap_or_else(|| space.clone()),
                space,
                bits: bytes.start as u64 * 8..bytes.end as u64 * 8,
                value: None,
                label: printable(&member.name),
            })
        });
        let name = parts
            .iter()
            .flatten()
            .last()
            .map(|part| self.member_name(&part.label));
        let mut change = self.change(parts, note);
        change.member = name;
        self.state.changes.push(change);
    }
}
