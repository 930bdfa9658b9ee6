//! A movie's code: its tree of scripts, their listings, and what they need from outside. All text in
//! here is ready to show.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Target;

/// A line of a disassembly.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListingLine {
    /// The offset of its first byte in the decompressed data.
    pub offset: u64,
    /// The path of its field, if that is not the one that owns this byte.
    pub path: Option<Box<str>>,
    /// How many lines it lies in.
    pub depth: u32,
    /// What it is.
    pub kind: LineKind,
    /// The instruction.
    pub name: Cow<'static, str>,
    /// Its operands.
    pub label: String,
    /// The name that it takes from the stack, if that is known.
    pub comment: Option<Box<str>>,
    /// What it refers to.
    pub reference: Option<Reference>,
}

/// A sort of line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineKind {
    /// The start of a class or a function.
    Heading,
    /// A name for the target of a jump.
    Label,
    /// An instruction that jumps.
    Jump,
    /// One that calls or constructs.
    Call,
    /// Any other instruction or declaration.
    #[default]
    Plain,
    /// Debugging information, or an entry of a list that other lines spell out. It can be folded away.
    Detail,
    /// Code that no path reaches.
    Unreachable,
}

/// What a line refers to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reference {
    /// The line at this offset, in any script.
    Line(u64),
    /// A field that is not the owner of its bytes.
    Path(Box<str>),
    /// Whatever has this name. In a reply, there are several such definitions.
    Name(Box<str>),
}

impl ListingLine {
    /// What selects it.
    pub fn target(&self) -> Target {
        self.path
            .as_deref()
            .map_or(Target::Item(self.offset), |path| {
                Target::Path(path.to_owned())
            })
    }
}

impl fmt::Display for ListingLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            offset,
            depth,
            name,
            label,
            comment,
            ..
        } = self;
        write!(f, "{offset:08X}  {:1$}{name}", "", 2 * *depth as usize)?;
        if !label.is_empty() {
            write!(f, " {label}")?;
        }
        comment
            .iter()
            .try_for_each(|comment| write!(f, " ; {comment}"))
    }
}

/// How the tree of scripts is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptTreeSettings {
    /// What a name must contain, in any case.
    pub filter: String,
    /// The rows that the user has unfolded or folded, and which of the two.
    pub folds: Vec<(RowKey, bool)>,
    /// The script that is listed. The way to it is unfolded.
    pub script: Option<u64>,
    /// The offset of the selection in it.
    pub offset: Option<u64>,
}

/// Identifies a row of that tree: its depth, and the number of its first script.
pub type RowKey = (u32, u64);

/// A package, a timeline, a script or a function in that tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptRow {
    /// Which row it is.
    pub key: RowKey,
    /// Its own name.
    pub title: String,
    /// Where its code starts. A package or a timeline has none.
    pub offset: Option<u64>,
    /// `None` if nothing is in it.
    pub is_expanded: Option<bool>,
}

/// Something outside the movie that its code mentions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct External {
    /// What is done with it.
    pub kind: ExternalKind,
    /// The call or the property, as far as the code spells it out.
    pub text: String,
    /// The offset of the first instruction that mentions it.
    pub offset: u64,
    /// The script and the function that it is in.
    pub context: String,
    /// How many instructions mention it.
    pub count: u32,
}

/// A way to depend on the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ExternalKind {
    /// It looks at its own address, as a site lock does.
    OwnAddress,
    /// It loads a file, or connects to a server.
    Load,
    /// It opens a page, or calls the one that it is in.
    Call,
}

impl ExternalKind {
    /// A heading for those of this kind.
    pub fn title(self) -> &'static str {
        ["Looks at its own address", "Loads", "Opens or calls"][self as usize]
    }
}

/// `name` in lower case and with dots between its parts, so that `a::B/c` and `a.b.c` are alike.
pub fn comparable(name: &str) -> String {
    name.trim()
        .to_lowercase()
        .replace("::", ".")
        .replace('/', ".")
}
