//! Bytes, and how they are coloured.

use serde::{Deserialize, Serialize};

use crate::packets::PacketKind;

/// How a leaf's bytes are coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tint(pub u8);

impl Tint {
    /// Values take the tints below this one, by their names.
    pub const HUES: u8 = 8;
    /// A run of bytes, or padding.
    pub const DATA: Self = Self(8);
    /// Bytes that should have had structure.
    pub const UNPARSED: Self = Self(9);
    /// Bytes that have not been read yet.
    pub const PENDING: Self = Self(10);
    /// A value that owns no bits.
    pub const DERIVED: Self = Self(11);
    /// The bits a byte at which each tint for cost starts.
    pub const COSTS: [f64; 8] = [0.0, 0.25, 0.5, 1.0, 2.0, 4.0, 6.0, 8.0];

    /// That of bytes that cost so many bits each.
    pub fn of_cost(bits: f64) -> Self {
        Self(20 + Self::COSTS[1..].partition_point(|&least| least <= bits) as u8)
    }

    /// That of a kind of packet.
    pub fn of_packet(kind: &PacketKind) -> Self {
        Self(30 + kind.color)
    }
}

/// Bytes for the hex view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexWindow {
    /// Where they are.
    pub space: String,
    /// The offset of the first.
    pub start: u64,
    /// The bytes that were asked for, as far as they exist.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// For each byte a [`Tint`], plus [`Self::FIELD_START`] where a new field begins.
    #[serde(with = "serde_bytes")]
    pub tints: Vec<u8>,
}

impl HexWindow {
    /// Marks a byte that belongs to another field than the byte before it.
    pub const FIELD_START: u8 = 0x80;
}
