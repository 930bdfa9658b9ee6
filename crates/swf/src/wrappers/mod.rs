//! Files that exist to carry one movie.

pub(crate) mod mochicrypt;
pub mod projector;
pub mod swz;
