//! The Amiga's crunchers: small LZ77 codecs that differ in how they spell literals and matches.
//!
//! Each is a [`Scheme`] that reads one packet from the shared [bit reader](bits). One loop then
//! gives all of them decoding, packets and steps.

pub mod byte_run;
pub mod crunch_mania;
pub mod imploder;
pub mod pack_ice;
pub mod powerpacker;
pub mod rnc;
pub mod stonecracker;
pub mod turbo_packer;

pub(crate) mod bits;
pub(crate) mod codes;
pub(crate) mod parts;
pub(crate) mod scheme;

mod codec;
mod decruncher;
mod replay;
mod steps;

pub(crate) use codec::cruncher;
pub use codec::{Cruncher, Trial};
pub(crate) use decruncher::out_of_reach;
pub(crate) use replay::{LITERALS, MATCH};
