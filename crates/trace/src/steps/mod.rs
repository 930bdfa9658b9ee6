//! One packet bit by bit, in words.

mod bytekiller;
mod decisions;
mod lzma;

use packlens_protocol::packets::Step;

use crate::Stream;
use crate::replay::{Record, Replay};

type Facts = Vec<(String, String)>;

/// The facts and the steps of `record`. `earlier` is the decoder at some packet before it, or at that one.
pub(crate) fn explain(stream: &Stream, earlier: &Replay, record: &Record) -> (Facts, Vec<Step>) {
    match earlier {
        Replay::Lzma(earlier) => lzma::explain(stream, earlier.clone(), record.produced.start),
        Replay::Bytekiller(_) => bytekiller::explain(stream, record),
    }
}

/// The number that `bits` spell, highest first.
fn number(bits: &[bool]) -> u32 {
    bits.iter().fold(0, |number, &bit| number << 1 | u32::from(bit))
}

/// The first `bits` of a field of `width`, with a dot for each that is still to come.
fn partial(bits: &[bool], width: usize) -> String {
    format!("{:·<width$}", bits.iter().map(|&bit| if bit { '1' } else { '0' }).collect::<String>())
}
