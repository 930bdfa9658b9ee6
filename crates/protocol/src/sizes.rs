//! Where the bytes went.

use serde::{Deserialize, Serialize};

use crate::packets::PacketKind;

/// What a file's size is made of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sizes {
    /// Each kind of item in the main list.
    pub items: Vec<ItemKind>,
    /// Only for a stream that has packets.
    pub packet_stats: Option<PacketStats>,
}

/// The number, size and cost of some items or packets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    /// How many there are.
    pub count: u64,
    /// Their decompressed bytes.
    pub size: u64,
    /// Their compressed bits, where that is known.
    pub cost: f64,
}

impl std::ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            size: self.size + other.size,
            cost: self.cost + other.cost,
        };
    }
}

impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        let mut sum = Self::default();
        for amount in amounts {
            sum += amount;
        }
        sum
    }
}

/// All items of one kind, such as all DefineShape tags.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemKind {
    /// Their name.
    pub name: String,
    /// Their total.
    pub amount: Amount,
    /// The largest of them, by either measure.
    pub largest: Vec<SizedItem>,
}

/// One item of a list, or one field of a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SizedItem {
    /// Its path.
    pub path: String,
    /// A summary of it, in a few words.
    pub label: String,
    /// Whether it has fields, whose sizes can be asked for in turn.
    pub has_parts: bool,
    /// Its size and cost.
    pub amount: Amount,
}

/// What all packets add up to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PacketStats {
    /// Each kind that occurs.
    pub kinds: Vec<(PacketKind, Amount)>,
    /// How many copies have a length of 1, of 2, of up to 4, of up to 8, and so on.
    pub lengths: Vec<u64>,
    /// Likewise for their distances.
    pub distances: Vec<u64>,
}
