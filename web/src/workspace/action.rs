//! What the user can do with an open file. Views emit these, and only the workspace acts on them.

use packlens_protocol::contents::{AssetKind, Export, InventoryItem, Location, StringFilter};
use packlens_protocol::conversion::Format;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::query::Query;
use packlens_protocol::{Coloring, Target};

use super::View;
use super::selection::Caret;

#[derive(Clone, PartialEq)]
pub enum Action {
    /// Selects a field, and brings it into view in the tree and the hex view.
    Select(Target, History),
    /// Selects a field, and stays in the view.
    Inspect(Target),
    /// Likewise with some of its bytes.
    ShowSpot(Location, History),
    /// Selects nothing, so that the inspector shows the file at a glance.
    ShowOverview,
    ShowScript(InventoryItem),
    ShowStrings(StringFilter),
    ShowAssets(Option<AssetKind>),
    Search(Query),
    ShowPacket(PacketTarget, History),
    MovePacket(i64),
    ShowStep(usize),
    MoveStep(isize),
    ShowView(View),
    SetColoring(Coloring),
    /// Puts the caret on a byte, and selects the field or the packet that the byte belongs to.
    MoveCaret(Caret, History),
    /// Selects a finding's field, with the caret on the byte concerned.
    ShowPlace {
        path: String,
        offset: u64,
    },
    Hover(Option<Target>),
    SetExpanded {
        path: String,
        expanded: bool,
    },
    /// Shows only the tags with this name, or else all.
    SetFilter(Option<String>),
    SetEncoding(String),
    ShowSpace(String),
    /// Stops reading, or goes on with it.
    SetRunning(bool),
    ShowPicture,
    Copy(Copied),
    Save(Export),
    /// Saves all that the file holds, as a zip.
    SaveAll,
    /// Opens the dialog that makes this kind of file.
    Convert(Format),
}

/// What goes to the clipboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Copied {
    Link,
    LinkWithFile,
    Hex,
    Markdown,
    Json,
    /// That of the script with this number.
    Listing(u64),
}

/// What a change of selection does to the browser's history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum History {
    /// A click or a link: Back returns from it.
    Push,
    /// A step of the caret or an arrow key.
    Replace,
    /// The address already says it.
    Keep,
}
