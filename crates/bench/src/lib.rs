//! Packlens and its peers. JavaScript times each job's `run`, and checks its `result` afterwards.

pub mod fields;
pub mod lzma;
