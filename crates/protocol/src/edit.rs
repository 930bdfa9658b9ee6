//! Changing the fields of a file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One change that the user asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// Gives a number, a flag, a colour or a string another value.
    Set {
        /// The field.
        path: String,
        /// The value, as the user has typed it.
        value: String,
    },
    /// Puts other bytes, of any length, in the place of a run of bytes.
    Replace {
        /// The field.
        path: String,
        /// Its new bytes.
        bytes: Vec<u8>,
    },
    /// Removes a tag.
    Delete {
        /// The tag.
        path: String,
    },
    /// Writes over bytes, whatever fields they belong to. Nothing follows it.
    Overwrite {
        /// The name of the space, such as `movie`.
        space: String,
        /// The first byte to write over.
        offset: u64,
        /// The new bytes.
        bytes: Vec<u8>,
    },
}

impl Edit {
    /// The path of its field, or the name of its space.
    pub fn path(&self) -> &str {
        match self {
            Self::Set { path, .. } | Self::Replace { path, .. } | Self::Delete { path } => path,
            Self::Overwrite { space, .. } => space,
        }
    }

    /// The same edit, of the field or the space at `path`.
    pub fn at(&self, path: String) -> Self {
        let mut edit = self.clone();
        let (Self::Set { path: own, .. }
        | Self::Replace { path: own, .. }
        | Self::Delete { path: own }
        | Self::Overwrite { space: own, .. }) = &mut edit;
        *own = path;
        edit
    }
}

/// A field that an edit has changed. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// Its path.
    pub path: String,
    /// Its value before, in a few words. `None` if the edit has added it.
    pub old: Option<String>,
    /// Its value now. `None` if the edit has removed it.
    pub new: Option<String>,
    /// Whether it has only followed the field that was edited, as a length does.
    pub follows: bool,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.path)?;
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => write!(f, "{old} → {new}"),
            (None, Some(new)) => write!(f, "added, {new}"),
            (_, None) => f.write_str("removed"),
        }
    }
}

/// What edits have done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditReport {
    /// The fields that have changed: for each edit, in the order of the file.
    pub changes: Vec<Change>,
    /// What the user should know, in sentences.
    pub remarks: Vec<String>,
}

impl EditReport {
    /// Adds the report of a later edit.
    pub fn append(&mut self, later: Self) {
        self.changes.extend(later.changes);
        self.remarks.extend(later.remarks);
    }
}
