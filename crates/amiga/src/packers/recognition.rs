//! Choosing among the ways to read some bytes: by magic number, lengths, checksum and decoding.

use packlens_codec::Fault;
use packlens_cursor::limits::MAX_PACKED_INPUT;
use packlens_format::Evidence;

use super::{Bounds, PACKERS, Packed};

/// With its own magic number, a stream only has to decode this far to show which version it is.
pub(super) const SHORT_TRIAL: usize = 1024;
/// Without it, a stream with fewer matches could be chance, unless it fills its file.
const MIN_MATCHES: usize = 4;
/// Packers round their streams up, and some flush a few bytes more.
const MAX_UNUSED_BYTES: usize = 8;
/// No sound header claims more, and most chance ones do.
const MAX_PLAUSIBLE_SIZE: usize = 1 << 28;

/// The best reading of `data`, and why it is believed. `effort` grows by the bytes gone through.
pub(super) fn recognize(
    data: &[u8],
    bounds: Bounds,
    effort: &mut usize,
) -> Option<(Packed, Vec<Evidence>)> {
    let candidates: Vec<_> = PACKERS
        .iter()
        .flat_map(|packer| (packer.candidates)(data, bounds, effort))
        .collect();
    // A sound stream with its own magic number spares the others a decoding of all their data.
    let (own, replaced): (Vec<_>, Vec<_>) = candidates
        .into_iter()
        .partition(|packed| packed.replaced_magic.is_none());
    let best_own = own
        .into_iter()
        .rev()
        .filter_map(|packed| with_magic(packed, data, bounds, effort));
    let rank = |reading: &Reading| {
        (
            Evidence::confidence(&reading.evidence),
            !reading.is_contradicted,
        )
    };
    let best = best_own.max_by_key(rank);
    match best.map(|reading| (reading.packed, reading.evidence)) {
        Some(best) if best.1.contains(&Evidence::Decoding) => Some(best),
        best => replaced
            .into_iter()
            .find_map(|packed| without_magic(packed, data, bounds, effort))
            .or(best),
    }
}

/// Packed data that has its own magic number.
struct Reading {
    packed: Packed,
    evidence: Vec<Evidence>,
    /// Whether its stream has a fault that a cut does not explain.
    is_contradicted: bool,
}

fn with_magic(
    mut packed: Packed,
    data: &[u8],
    bounds: Bounds,
    effort: &mut usize,
) -> Option<Reading> {
    let fits = packed.length <= data.len();
    let is_plausible = packed.length < MAX_PLAUSIBLE_SIZE
        && packed.size.is_none_or(|size| size < MAX_PLAUSIBLE_SIZE);
    if !is_plausible || !fits && (bounds == Bounds::Inside || !packed.is_size_possible()) {
        return None;
    }
    let limit = if bounds == Bounds::Inside {
        MAX_PACKED_INPUT
    } else {
        SHORT_TRIAL
    };
    let matches = decode(&packed, data, limit, effort);
    let holds = packed.checksum_holds == Some(true);
    let has_lost_its_start = !fits && packed.is_backwards();
    let is_contradicted =
        !has_lost_its_start && matches.is_err_and(|fault| fault != Some(Fault::Cut));
    if let Err(Some(Fault::Unsupported(reason))) = matches
        && holds
    {
        packed.codec = Err(reason);
    }
    // Programs have the magic numbers that they look for in their code.
    if bounds == Bounds::Inside && matches.is_err() && !holds && packed.size.is_some() {
        return None;
    }
    let evidence = [
        Some(Evidence::Signature),
        fits.then_some(Evidence::Lengths),
        matches.is_ok().then_some(Evidence::Decoding),
        holds.then_some(Evidence::Checksum),
    ];
    Some(Reading {
        packed,
        evidence: evidence.into_iter().flatten().collect(),
        is_contradicted,
    })
}

fn without_magic(
    packed: Packed,
    data: &[u8],
    bounds: Bounds,
    effort: &mut usize,
) -> Option<(Packed, Vec<Evidence>)> {
    if packed.length > data.len() || packed.size? > MAX_PACKED_INPUT {
        return None;
    }
    let fills_file = bounds == Bounds::WholeFile && packed.length == data.len();
    let holds = packed.checksum_holds == Some(true);
    let matches = decode(&packed, data, usize::MAX, effort).ok()?;
    let evidence = [Evidence::Lengths, Evidence::Decoding]
        .into_iter()
        .chain(holds.then_some(Evidence::Checksum));
    (matches >= MIN_MATCHES || holds || fills_file && matches > 0)
        .then(|| (packed, evidence.collect()))
}

/// Counts the matches in the first `limit` bytes of output. If that is all of it, the stream must
/// end there too.
pub(super) fn decode(
    packed: &Packed,
    data: &[u8],
    limit: usize,
    effort: &mut usize,
) -> Result<usize, Option<Fault>> {
    let codec = packed
        .codec
        .as_ref()
        .ok()
        .filter(|_| packed.is_size_possible())
        .ok_or(None)?;
    let input = packed.stream.read(data);
    let trial = codec.trial(&input, limit);
    *effort += trial.consumed + packed.stream.contiguous().map_or(input.len(), |_| 0);
    let is_left_over =
        Some(trial.produced) == packed.size && input.len() - trial.consumed > MAX_UNUSED_BYTES;
    match trial.fault {
        None if !is_left_over => Ok(trial.matches),
        fault => Err(fault),
    }
}
