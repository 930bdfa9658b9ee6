//! Comparing two files, in short steps.
//!
//! `files` takes off the compression and chooses how to go on: by `members`, by `fields` or by
//! `runs` of bytes. Each of these can lead to another pair of files. What is left to do is a stack
//! of tasks, so no step recurses.

mod alignment;
mod bytes;
mod fields;
mod files;
mod items;
mod jumps;
mod lists;
mod members;
mod parts;
mod runs;

use packlens_base::limits::{MAX_BYTES, MAX_CHANGES, MAX_EMBEDDED, MAX_NESTING};
use packlens_protocol::diff::{Change, Part, Verdict};

use self::fields::{Children, Unit};
use self::files::Stage;
use self::lists::ListReading;
use self::members::MemberMatching;
use self::runs::Runs;
use crate::tree::Reader;
use crate::{Document, Goal, Progress};

/// The comparison of two documents, A and B. Each call must be given the same two.
pub struct Comparison {
    state: State,
    /// For each side, the files inside it that are open, outermost first.
    opened: [Vec<Document>; 2],
}

#[derive(Default)]
struct State {
    tasks: Vec<Task>,
    changes: Vec<Change>,
    shows_all: bool,
    is_identical: bool,
    is_cut_short: bool,
    /// The units that the current field lies in, outermost first.
    units: Vec<Unit>,
    /// The pairs of inner files that are open, outermost first.
    levels: Vec<Level>,
    /// How many inner files have been opened, and how many bytes have been unpacked for them.
    files_opened: usize,
    bytes_unpacked: usize,
}

#[derive(Clone, Default)]
struct Level {
    /// What comes before each side's paths.
    prefixes: [String; 2],
    member: Option<String>,
    /// Which sides have gone into a file of their own for it.
    is_opened: [bool; 2],
    /// Which sides are the unpacked data of the file around them.
    is_unpacked: [bool; 2],
}

enum Task {
    Files(Stage),
    /// Leaves the innermost pair of files.
    CloseFiles,
    Members(Box<MemberMatching>),
    /// Compares the innermost unit, from its start.
    BeginUnit,
    EndUnit,
    List(Box<ListReading>),
    Children(Box<Children>),
    Runs(Box<Runs>),
    /// Reports this change, unless there are more changes than this number by now.
    Fallback(usize, Box<Change>),
}

/// One step's access to the comparison, and to the innermost pair of files.
struct Step<'a> {
    state: &'a mut State,
    documents: [&'a mut Document; 2],
    /// The files to go into after this step.
    opening: [Option<Document>; 2],
}

impl Comparison {
    /// With `shows_all`, it lists every stored value that differs: also lengths, counts and indexes
    /// that only follow from another change.
    pub fn new(shows_all: bool) -> Self {
        Self {
            state: State {
                tasks: vec![Task::Files(Stage::Begin)],
                shows_all,
                ..State::default()
            },
            opened: Default::default(),
        }
    }

    /// Works for a moment. Both documents must have been fed in full before it can start.
    pub fn advance(&mut self, a: &mut Document, b: &mut Document) -> Progress {
        if !a.missing().is_empty() || !b.missing().is_empty() {
            return Progress::NeedsInput;
        }
        let Some(task) = self.state.tasks.pop() else {
            return Progress::Reached;
        };
        if matches!(task, Task::CloseFiles) {
            let level = self.state.levels.pop().unwrap_or_default();
            for side in (0..2).filter(|&side| level.is_opened[side]) {
                self.opened[side].pop();
            }
            return Progress::Advanced;
        }
        let [in_a, in_b] = &mut self.opened;
        let mut step = Step {
            state: &mut self.state,
            documents: [in_a.last_mut().unwrap_or(a), in_b.last_mut().unwrap_or(b)],
            opening: [None, None],
        };
        step.run(task);
        for (document, opened) in step.opening.into_iter().zip(&mut self.opened) {
            opened.extend(document);
        }
        if self.state.changes.len() > MAX_CHANGES {
            self.state.changes.truncate(MAX_CHANGES);
            self.state.is_cut_short = true;
            self.state.tasks.clear();
            self.opened = Default::default();
        }
        Progress::Advanced
    }

    /// Works until the end.
    pub fn finish(&mut self, a: &mut Document, b: &mut Document) -> &mut Self {
        while self.advance(a, b) == Progress::Advanced {}
        self
    }

    /// The changes, in the order of the files. Until the end, the last ones may still be replaced.
    pub fn changes(&self) -> &[Change] {
        &self.state.changes
    }

    /// Whether there are more changes than the limit, so that the rest has not been compared.
    pub fn is_cut_short(&self) -> bool {
        self.state.is_cut_short
    }

    /// The outcome, once the comparison has ended.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = if !self.state.changes.is_empty() {
            Verdict::Different
        } else if self.state.is_identical {
            Verdict::Identical
        } else {
            Verdict::SameContents
        };
        self.state.tasks.is_empty().then_some(verdict)
    }
}

impl Step<'_> {
    fn run(&mut self, task: Task) {
        match task {
            Task::Files(stage) => self.compare_files(stage),
            Task::CloseFiles => {}
            Task::Members(matching) => self.match_members(matching),
            Task::BeginUnit => self.begin_unit(),
            Task::EndUnit => self.end_unit(),
            Task::List(reading) => self.read_lists(reading),
            Task::Children(children) => self.compare_children(children),
            Task::Runs(runs) => self.compare_runs(runs),
            Task::Fallback(count, change) if count == self.state.changes.len() => {
                self.state.changes.push(*change);
            }
            Task::Fallback(..) => {}
        }
    }

    /// Schedules `task` before all that have been scheduled so far.
    fn push(&mut self, task: Task) {
        self.state.tasks.push(task);
    }

    /// Works on the first document that has not reached `goal`, and returns whether there was none.
    fn have_reached(&mut self, goal: Goal) -> bool {
        let mut documents = self.documents.iter_mut();
        documents.all(|document| document.advance(goal) != Progress::Advanced)
    }

    /// A reader of the space that `path` starts with, even if that path opens a space of its own.
    fn reader(&mut self, side: usize, path: &str) -> Option<Reader<'_>> {
        self.documents[side].reader(path.split('/').next()?)
    }

    /// A change between these parts of the innermost files.
    fn change(&self, mut parts: [Option<Part>; 2], note: Option<&str>) -> Change {
        let level = self.state.levels.last();
        for (side, part) in parts.iter_mut().enumerate() {
            let (Some(part), Some(level)) = (part, level) else {
                continue;
            };
            let prefix = &level.prefixes[side];
            if level.is_unpacked[side] && self.documents[side].file.is_unknown() {
                // Plain data is no file of its own, but the one field of its space.
                prefix.trim_end_matches('/').clone_into(&mut part.path);
                prefix
                    .trim_end_matches("/Data/")
                    .clone_into(&mut part.space);
            } else {
                part.path.insert_str(0, prefix);
                part.space.insert_str(0, prefix);
            }
        }
        let [a, b] = parts;
        Change {
            a,
            b,
            member: level.and_then(|level| level.member.clone()),
            note: note.map(str::to_owned),
        }
    }

    fn report(&mut self, parts: [Option<Part>; 2], note: Option<&str>) {
        if parts.iter().any(Option::is_some) {
            let change = self.change(parts, note);
            self.state.changes.push(change);
        }
    }

    /// Whether the limits on files inside files allow for another pair.
    fn may_open(&self) -> bool {
        // Each side may be unpacked on a level of its own, and each has the limits to itself.
        self.state.levels.len() < 2 * MAX_NESTING
            && self.state.files_opened < 2 * MAX_EMBEDDED
            && self.state.bytes_unpacked / 2 < MAX_BYTES
    }

    /// Goes into these files, each with the path of the field that holds it, and compares them. A
    /// side without one stays where it is.
    fn open(&mut self, files: [Option<(Vec<u8>, String)>; 2], member: Option<&str>) {
        let mut level = self.state.levels.last().cloned().unwrap_or_default();
        level.is_opened = files.each_ref().map(Option::is_some);
        if let Some(name) = member {
            level.member = Some(self.member_name(name));
        }
        for (side, file) in files.into_iter().enumerate() {
            let Some((bytes, path)) = file else { continue };
            self.charge(bytes.len());
            let mut document = Document::from_bytes(bytes);
            document.set_locale(self.documents[side].file.source.locale);
            self.opening[side] = Some(document);
            level.is_unpacked[side] = false;
            level.prefixes[side] += &format!("{path}/");
        }
        self.state.files_opened += 1;
        self.state.levels.push(level);
        self.push(Task::CloseFiles);
        self.push(Task::Files(Stage::Begin));
    }

    fn charge(&mut self, bytes: usize) {
        self.state.bytes_unpacked = self.state.bytes_unpacked.saturating_add(bytes);
    }

    /// The `name` of a member, after those of the members that it lies in.
    fn member_name(&self, name: &str) -> String {
        match self
            .state
            .levels
            .last()
            .and_then(|level| level.member.as_ref())
        {
            Some(outer) => format!("{outer}/{name}"),
            None => name.to_owned(),
        }
    }
}
