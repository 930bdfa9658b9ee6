//! Visiting a file, and then each file inside it, depth first and in short steps.

use packlens_cursor::limits::{MAX_BYTES, MAX_EMBEDDED, MAX_NESTING};
use packlens_cursor::{Findings, Place};

use crate::Document;
use crate::embedded::{MEMBER_DAMAGED, NOT_OPENED};

/// A visit to all that a document holds. Each call must be given the same document.
#[derive(Default)]
pub struct Tour {
    /// The way from the document down to the current file.
    stack: Vec<Stop>,
    /// The number of the document's own next file.
    next: usize,
    /// How many files it has come to, and how many bytes those that it has left had.
    files: usize,
    effort: usize,
    is_over: bool,
    warning: Option<String>,
    /// What kept files from being opened in full.
    pub(crate) findings: Findings,
}

struct Stop {
    document: Document,
    next: usize,
    prefix: String,
    folder: String,
}

/// The file that a tour is at. Its stock has been taken.
pub struct Visited<'a> {
    /// The file.
    pub document: &'a mut Document,
    /// What comes before its own paths: nothing, or a path and a slash.
    pub prefix: &'a str,
    /// Likewise for the names of files that are made of it.
    pub folder: &'a str,
}

impl Tour {
    /// Whether every file has been visited.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Why not all files were visited, if so.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Ends it early, for a reason that is told as its warning.
    pub(crate) fn abandon(&mut self, reason: &str) {
        (self.is_over, self.warning) = (true, Some(reason.to_owned()));
    }

    /// The current file. Until it has been read, this reads it for a millisecond or so and gives `None`.
    pub fn current<'a>(&'a mut self, root: &'a mut Document) -> Option<Visited<'a>> {
        let visited = match self.stack.last_mut() {
            Some(Stop { document, prefix, folder, .. }) => Visited { document, prefix, folder },
            None => Visited { document: root, prefix: "", folder: "" },
        };
        (!self.is_over && !visited.document.step_to_holdings()).then_some(visited)
    }

    /// Leaves the current file for the next.
    pub fn advance(&mut self, root: &mut Document) {
        let current = self.stack.last().map(|stop| &stop.document);
        self.effort +=
            current.map_or(0, |file| file.bytes().len() + file.unpacked().map_or(0, |(bytes, _)| bytes.len()));
        while !self.is_over {
            let depth = self.stack.len();
            let (parent, next, prefix, folder) = match self.stack.last_mut() {
                Some(Stop { document, next, prefix, folder }) => (document, next, &**prefix, &**folder),
                None => (&mut *root, &mut self.next, "", ""),
            };
            if *next >= parent.embedded_count() {
                self.is_over = self.stack.pop().is_none();
                continue;
            }
            let Some(file) = parent.embedded(std::mem::replace(next, *next + 1)) else { continue };
            self.files += 1;
            let child = match parent.child(file.number as usize) {
                _ if self.effort > MAX_BYTES || self.files > MAX_EMBEDDED => {
                    self.is_over = true;
                    Err("the files inside have reached the limit of 10,000, or of 1 GiB in all")
                }
                _ if depth >= MAX_NESTING => Err("it lies more than 8 files deep"),
                child => child,
            };
            let (prefix, folder) =
                (format!("{prefix}{}/", file.path), format!("{folder}embedded/{}-files/", file.name));
            let place = |message: String| Place { path: prefix.trim_end_matches('/').to_owned(), offset: 0, message };
            match child {
                Ok((document, remark)) => {
                    remark.into_iter().for_each(|remark| self.findings.add(MEMBER_DAMAGED, || place(remark.into())));
                    return self.stack.push(Stop { document, next: 0, prefix, folder });
                }
                Err(reason) => {
                    self.findings.add(NOT_OPENED, || place(format!("It was not opened: {reason}.")));
                    self.warning = Some(format!("{} was not opened: {reason}.", prefix.trim_end_matches('/')));
                }
            }
        }
    }
}
