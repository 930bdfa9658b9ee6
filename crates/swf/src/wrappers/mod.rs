//! Files that exist to carry one movie.

pub mod projector;
pub mod swz;
