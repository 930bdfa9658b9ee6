//! Editing, against the `swf` crate, 7-Zip and files that are built with the new value from the start.

mod dependants;
mod oracle;
mod property;
mod refusals;
mod saving;

use packlens_explorer::Document;
use packlens_explorer::edit::{EditError, EditedCopy, Packaging};
use packlens_protocol::edit::Edit;

fn set(path: &str, value: &str) -> Edit {
    Edit::Set {
        path: path.to_owned(),
        value: value.to_owned(),
    }
}

fn replace(path: &str, bytes: &[u8]) -> Edit {
    Edit::Replace {
        path: path.to_owned(),
        bytes: bytes.to_vec(),
    }
}

fn delete(path: &str) -> Edit {
    Edit::Delete {
        path: path.to_owned(),
    }
}

fn overwrite(space: &str, offset: u64, bytes: &[u8]) -> Edit {
    Edit::Overwrite {
        space: space.to_owned(),
        offset,
        bytes: bytes.to_vec(),
    }
}

fn copy(file: &[u8], edits: &[Edit]) -> Result<EditedCopy, EditError> {
    Document::from_bytes(file.to_vec()).edited_copy(edits, Packaging::Original, &mut |_| {})
}

#[track_caller]
fn edited(file: &[u8], edit: Edit) -> Vec<u8> {
    let copy = copy(file, &[edit]).unwrap();
    assert_eq!(copy.data_only, None);
    copy.bytes
}
