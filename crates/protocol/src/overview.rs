//! A file at a glance.

use serde::{Deserialize, Serialize};

use crate::contents::{Embedded, Hit};
use crate::{Block, SpaceSummary, Target};

/// What a file is, and what it contains.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// A heading, what there is to say under it, and the path of the field that says so.
    pub facts: Vec<(String, String, String)>,
    /// What its bytes are spent on, once that is known.
    pub breakdown: Option<Breakdown>,
    /// The explanation of the settings in its header, if it has one.
    pub explanation: Vec<Block>,
    /// The first files inside it.
    pub embedded: Vec<Embedded>,
    /// The other ways to unpack it, if it does not say which is right.
    pub alternatives: Vec<SpaceSummary>,
    /// The first of the different URLs that it mentions, apart from the names of namespaces.
    pub urls: Vec<Hit>,
    /// How many of those there are.
    pub url_count: u64,
    /// Its first strings, if its data has no structure.
    pub strings: Vec<Hit>,
}

/// Some bytes, divided into their largest parts and the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    /// Which bytes they are, and what they are divided by.
    pub title: String,
    /// How many bytes there are.
    pub size: u64,
    /// The largest first.
    pub parts: Vec<Share>,
}

/// One part of a [`Breakdown`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// Its name.
    pub name: String,
    /// How many bytes it has.
    pub size: u64,
    /// What it stands for.
    pub subject: Subject,
}

/// What a [`Share`] stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// The main list's items that have its name.
    Items,
    /// The packets that have its name.
    Packets,
    /// A field, or a file inside.
    Place(Target),
}
