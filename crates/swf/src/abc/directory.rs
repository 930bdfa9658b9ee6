//! The offsets of an ABC file's entries, and the owners of its methods. They are collected by
//! reading the file again when a label first needs them.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use packlens_cursor::{Cursor, Mode};

use super::{Abc, Table};
use crate::events::{Event, Owner};
use crate::jumps::Bounds;

/// A screen of rows comes from fewer files than this, unless they are so small that it does not
/// matter.
const DIRECTORIES_KEPT: usize = 8;

#[derive(Default)]
pub(super) struct Directory {
    /// The offsets of each table's entries.
    pub entries: [Vec<u32>; Table::COUNT],
    /// By method.
    pub owners: HashMap<u32, (TraitOwner, Role)>,
    /// By method, the offset of its body.
    pub bodies: HashMap<u32, u32>,
    /// The code of each body, in file order.
    pub code: Vec<Code>,
    /// Each method that a trait or an initialiser names, with its owner.
    pub members: Vec<(TraitOwner, u32)>,
    /// The classes that traits name.
    pub declared_classes: Vec<u32>,
}

/// The code of a method body.
pub(super) struct Code {
    pub method: u32,
    /// As the body declares them.
    pub bounds: Bounds,
    pub handlers: Vec<Handler>,
}

/// An exception handler. Its offsets count from the start of the code.
#[derive(Clone, Copy)]
pub(super) struct Handler {
    pub from: u32,
    pub to: u32,
    pub target: u32,
}

/// Something that has traits.
#[derive(Clone, Copy)]
pub(super) enum TraitOwner {
    Instance(u32),
    Class(u32),
    Script(u32),
    Activation,
}

impl TraitOwner {
    pub fn owner(self) -> Option<Owner> {
        match self {
            Self::Instance(class) | Self::Class(class) => Some(Owner::Class(class)),
            Self::Script(script) => Some(Owner::Script(script)),
            Self::Activation => None,
        }
    }
}

/// The role of a method in its class or script.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Initializer,
    /// A trait with this multiname, after a word such as `get `.
    Trait(&'static str, u32),
}

/// A cache of recent directories, keyed by the byte range that each was read from.
#[derive(Default)]
pub(crate) struct Directories(RefCell<VecDeque<([u64; 2], Rc<Directory>)>>);

impl Abc<'_> {
    pub(super) fn directory(&self) -> Rc<Directory> {
        let extent = [self.start.offset(), self.start.end()];
        let mut kept = self.catalog.abc.0.borrow_mut();
        if let Some((_, directory)) = kept.iter().find(|(made_from, _)| *made_from == extent) {
            return directory.clone();
        }
        let new_directory = RefCell::default();
        self.start.read(|c| {
            Abc {
                new_directory: Some(&new_directory),
                ..*self
            }
            .file(c)
        });
        let directory = Rc::new(new_directory.into_inner());
        kept.truncate(DIRECTORIES_KEPT - 1);
        kept.push_front((extent, Rc::clone(&directory)));
        directory
    }

    pub(super) fn set_method_owner(
        &self,
        c: &Cursor<impl Mode>,
        method: u32,
        trait_owner: TraitOwner,
        role: Role,
    ) {
        if let Some(owner) = trait_owner.owner() {
            self.emit(c, || Event::Method(method, owner));
        }
        self.update_directory(|directory| {
            directory.members.push((trait_owner, method));
            _ = directory
                .owners
                .entry(method)
                .or_insert((trait_owner, role));
        });
    }
}
