//! Visiting a file, and then each file inside it, depth first and in short steps.

use packlens_cursor::limits::{MAX_BYTES, MAX_NESTING};

use crate::Document;

/// What opening a file is counted as at least, in bytes, so that countless empty ones reach the limit too.
const MIN_EFFORT: usize = 16 * 1024;

/// A visit to all that a document holds. Each call must be given the same document.
#[derive(Default)]
pub struct Tour {
    /// The way from the document down to the current file.
    stack: Vec<Stop>,
    /// The number of the document's own next file.
    next: usize,
    effort: usize,
    is_over: bool,
    shortfall: Option<String>,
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
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }

    /// Ends it early, for a reason that is told as its shortfall.
    pub(crate) fn abandon(&mut self, reason: &str) {
        (self.is_over, self.shortfall) = (true, Some(reason.to_owned()));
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
        self.effort += current
            .map_or(0, |file| MIN_EFFORT.max(file.bytes().len() + file.unpacked().map_or(0, |(bytes, _)| bytes.len())));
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
            let child = match parent.child(file.number as usize) {
                _ if self.effort > MAX_BYTES => {
                    self.is_over = true;
                    Err("the files inside have reached the limit of 1 GiB in all")
                }
                _ if depth >= MAX_NESTING => Err("it lies more than 8 files deep"),
                child => child,
            };
            let (prefix, folder) =
                (format!("{prefix}{}/", file.path), format!("{folder}embedded/{}-files/", file.name));
            match child {
                Ok(document) => return self.stack.push(Stop { document, next: 0, prefix, folder }),
                Err(reason) => {
                    self.shortfall = Some(format!("{} was not opened: {reason}.", prefix.trim_end_matches('/')));
                }
            }
        }
    }
}
