//! Visiting a file, and then each file inside it, depth first and in short steps.

use packlens_base::limits::{MAX_BYTES, MAX_EMBEDDED, MAX_NESTING};
use packlens_base::{printable, safe_path};
use packlens_cursor::FindingKind;
use packlens_format::{SpaceId, SpaceInfo};
use packlens_protocol::{Finding, Severity};

use super::findings::{merge, single_finding};
use super::members::{MEMBER_DAMAGED, NOT_OPENED};
use super::unknown::{EMPTY, UNKNOWN_FORMAT};
use super::{Document, Goal, Progress};

/// A walk over a document and all its embedded files. Each call must be given the same document.
pub struct EmbeddedWalker {
    /// What each file is brought to before it is visited.
    goal: Goal<'static>,
    /// Whether files with contents of their own, such as movies, are only decompressed.
    skips_contents: bool,
    /// The files from a member of the document down to the current one.
    stack: Vec<Level>,
    /// The number of the document's own next member.
    next: usize,
    /// How many files have been opened, and how many bytes those that have been left had.
    files: usize,
    bytes: usize,
    is_over: bool,
    findings: Vec<Finding>,
}

struct Level {
    document: Document,
    /// The number of its next member.
    next: usize,
    prefix: String,
    folder: String,
    name: String,
    is_own_file: bool,
}

/// The file that a walker is at.
pub struct Visited<'a> {
    /// The file.
    pub document: &'a mut Document,
    /// What comes before its own paths: nothing, or a path and a slash.
    pub prefix: &'a str,
    /// What comes before the names of files that are made from it: nothing, or a folder and a
    /// slash.
    pub folder: &'a str,
    /// What follows the outermost file's name to make its own, with the names that archives give:
    /// such as `/s/Startup-Sequence` or `-files/3E8-data.bin`.
    pub name: &'a str,
    /// Whether it is more than the plain output of the file around it.
    pub is_own_file: bool,
}

impl EmbeddedWalker {
    /// A walker that brings each file to `goal`, which must include [`Goal::Carved`].
    pub fn new(goal: Goal<'static>) -> Self {
        Self {
            goal,
            skips_contents: false,
            stack: Vec::new(),
            next: 0,
            files: 0,
            bytes: 0,
            is_over: false,
            findings: Vec::new(),
        }
    }

    /// A walker that goes through wrappers, and only decompresses the files with contents of their own.
    pub fn of_wrappers() -> Self {
        Self {
            skips_contents: true,
            ..Self::new(Goal::Carved)
        }
    }

    /// Whether every file has been visited.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The findings of the embedded files so far, and of those that could not be opened. The
    /// document's own are not here.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The first error of each kind among those findings, as a sentence that says where it is.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let errors = self
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error);
        errors
            .filter_map(|error| error.places.first())
            .map(|first| format!("{}: {}", first.path, first.message))
    }

    pub(crate) fn report(&mut self, kind: &'static FindingKind, path: &str, message: &str) {
        merge(
            &mut self.findings,
            single_finding(kind, path.trim_end_matches('/'), message),
        );
    }

    /// Ends the walk early.
    pub(crate) fn stop(&mut self) {
        self.is_over = true;
    }

    /// The current file. Until it has reached the goal, this works on it for a moment and returns
    /// `None`.
    pub fn current<'a>(&'a mut self, root: &'a mut Document) -> Option<Visited<'a>> {
        let visited = match self.stack.last_mut() {
            Some(Level {
                document,
                prefix,
                folder,
                name,
                is_own_file,
                ..
            }) => Visited {
                document,
                prefix,
                folder,
                name,
                is_own_file: *is_own_file,
            },
            None => Visited {
                document: root,
                prefix: "",
                folder: "",
                name: "",
                is_own_file: true,
            },
        };
        let is_skipped = self.skips_contents && visited.document.has_contents();
        let goal = if is_skipped {
            Goal::Decompressed
        } else {
            self.goal
        };
        (!self.is_over && visited.document.advance(goal) == Progress::Reached).then_some(visited)
    }

    /// Leaves the current file for the next.
    pub fn advance(&mut self, root: &mut Document) {
        self.leave_current();
        while !self.is_over && !self.enter_next(root) {}
    }

    fn leave_current(&mut self) {
        let Some(Level {
            document,
            prefix,
            name,
            ..
        }) = self.stack.last_mut()
        else {
            return;
        };
        self.bytes += document.bytes().len() + document.unpacked().map_or(0, <[u8]>::len);
        // An archive may hold any kind of file, so one of an unknown format is no fault.
        let is_ordinary =
            |finding: &Finding| [UNKNOWN_FORMAT.code, EMPTY.code].contains(&&*finding.code);
        for mut finding in document
            .findings()
            .into_iter()
            .filter(|finding| !is_ordinary(finding))
        {
            finding.failing_stream = None;
            for place in &mut finding.places {
                // Its offsets count in that file.
                if let Some(member) = name.strip_prefix('/') {
                    place.message = format!("In {}: {}", printable(member), place.message);
                }
                place.path = format!("{prefix}{}", place.path)
                    .trim_end_matches('/')
                    .to_owned();
            }
            merge(&mut self.findings, finding);
        }
    }

    /// Tries the next member of the innermost file, or else goes back up. Returns whether it has
    /// opened a file.
    fn enter_next(&mut self, root: &mut Document) -> bool {
        let depth = self.stack.len();
        let (parent, next, prefix, folder, name) = match self.stack.last_mut() {
            Some(Level {
                document,
                next,
                prefix,
                folder,
                name,
                ..
            }) => (document, next, &**prefix, &**folder, &**name),
            None => (root, &mut self.next, "", "", ""),
        };
        let number = *next;
        if number >= parent.member_count() {
            self.is_over = self.stack.pop().is_none();
            return false;
        }
        *next += 1;
        let Some(member) = parent.embedded(number) else {
            return false;
        };
        self.files += 1;
        let opened = if self.bytes > MAX_BYTES || self.files > MAX_EMBEDDED {
            self.is_over = true;
            Err(
                "the files inside have reached the limit of 10,000, or of 1 GiB in all, and no later one is opened either".into(),
            )
        } else if depth >= MAX_NESTING {
            Err("it lies more than 8 files deep".into())
        } else {
            parent.open_member(number)
        };
        let prefix = format!("{prefix}{}/", member.path);
        let folder = format!("{folder}embedded/{}-files/", member.name);
        match opened {
            Ok((document, damage)) => {
                let (name, is_own_file) = name_of(parent, name, number, &document);
                if let Some(damage) = damage {
                    self.report(MEMBER_DAMAGED, &prefix, &damage);
                }
                self.stack.push(Level {
                    document,
                    next: 0,
                    prefix,
                    folder,
                    name,
                    is_own_file,
                });
                true
            }
            Err(reason) => {
                self.report(
                    NOT_OPENED,
                    &prefix,
                    &format!("It was not opened: {reason}."),
                );
                false
            }
        }
    }
}

/// The [`Visited::name`] and [`Visited::is_own_file`] of `document`, which is member `number` of `parent`.
fn name_of(
    parent: &Document,
    parent_name: &str,
    number: usize,
    document: &Document,
) -> (String, bool) {
    let member = &parent.members().unwrap_or_default()[number];
    let offset = member.region.bytes.start;
    let unpacks_to_plain_data = document.unpacked_space() == Some(SpaceInfo::UNPACKED.name);
    let name = if parent.is_listed(number) {
        safe_path(&member.name)
    } else if unpacks_to_plain_data {
        format!("{offset:X}-data.bin")
    } else {
        format!("{offset:X}-{}", member.name)
    };
    let is_output =
        member.region.space != SpaceId::File && parent.unpacked() == Some(document.bytes());
    if is_output && document.is_archive() {
        (format!("{parent_name}-files"), false)
    } else if is_output && (document.is_media() || document.file.view().stream().is_none()) {
        (parent_name.to_owned(), false)
    } else if is_output {
        (format!("{parent_name}-files/{name}"), true)
    } else if parent.is_archive() {
        (format!("{parent_name}/{name}"), true)
    } else {
        (format!("{parent_name}-files/{name}"), true)
    }
}
