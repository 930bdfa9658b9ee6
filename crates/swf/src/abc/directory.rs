//! Where each entry of a file lies, and whose each method is. Made when a label first needs it, by reading the file again.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use packlens_cursor::{Cursor, Mode};

use super::{Abc, Table};
use crate::events::{Owner, Record};

/// A screen of rows comes from fewer files than this, unless they are so small that it does not matter.
const DIRECTORIES_KEPT: usize = 8;

#[derive(Default)]
pub(super) struct Directory {
    /// The offsets of each table's entries.
    pub entries: [Vec<u32>; Table::COUNT],
    /// By method.
    pub owners: HashMap<u32, (Holder, Role)>,
    /// By method, the offset of its body.
    pub bodies: HashMap<u32, u32>,
}

/// What has traits.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Instance(u32),
    Class(u32),
    Script(u32),
    Activation,
}

impl Holder {
    pub fn owner(self) -> Option<Owner> {
        match self {
            Self::Instance(class) | Self::Class(class) => Some(Owner::Class(class)),
            Self::Script(script) => Some(Owner::Script(script)),
            Self::Activation => None,
        }
    }
}

/// What a method is to its holder.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Initializer,
    /// A trait with this multiname, after a word such as `get `.
    Trait(&'static str, u32),
}

/// The directories that were used last, each under the first and the last offset of what it was made from.
#[derive(Default)]
pub(crate) struct Directories(RefCell<VecDeque<([u64; 2], Rc<Directory>)>>);

impl Abc<'_> {
    pub(super) fn directory(&self) -> Rc<Directory> {
        let extent = [self.start.offset(), self.start.end()];
        let mut kept = self.catalog.abc.0.borrow_mut();
        if let Some((_, directory)) = kept.iter().find(|(made_from, _)| *made_from == extent) {
            return directory.clone();
        }
        let recording = RefCell::default();
        self.start.read(|c| Abc { recording: Some(&recording), ..*self }.file(c));
        let directory = Rc::new(recording.into_inner());
        kept.truncate(DIRECTORIES_KEPT - 1);
        kept.push_front((extent, Rc::clone(&directory)));
        directory
    }

    pub(super) fn record_owner(&self, c: &Cursor<impl Mode>, method: u32, holder: Holder, role: Role) {
        holder.owner().into_iter().for_each(|owner| self.tell(c, || Record::Method(method, owner)));
        self.record(|directory| _ = directory.owners.entry(method).or_insert((holder, role)));
    }
}
