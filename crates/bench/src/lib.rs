//! Packlens and its peers. JavaScript times each job's `run`, and checks its `result` afterwards.

pub mod bytekiller;
pub mod fields;
pub mod lzma;
pub mod search;
