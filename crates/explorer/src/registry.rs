//! The registry of formats. A new format needs a row here, and nothing else outside its own folder.

use packlens_format::{Match, Probe, Writer};

/// Every format. Of probes that are equally sure of a file, the first wins.
pub static FORMATS: &[&Probe] = &[
    &packlens_swf::PROBE,
    &packlens_swf::ENCRYPTED_PROBE,
    &packlens_swf::wrappers::projector::PROBE,
    &packlens_swf::wrappers::swz::PROBE,
    &packlens_amiga::hunk::PROBE,
    &packlens_amiga::packers::PROBE,
    &packlens_amiga::xpk::PROBE,
    &packlens_amiga::bytekiller::PROBE,
    &packlens_amiga::iff::PROBE,
    &packlens_amiga::protracker::PROBE,
    &packlens_amiga::dms::PROBE,
    &packlens_amiga::lzx::PROBE,
    &packlens_archive::lha::PROBE,
    &packlens_archive::iso::PROBE,
    &packlens_archive::gzip::PROBE,
    &packlens_archive::lzma::PROBE,
    &packlens_archive::xz::PROBE,
    &packlens_archive::png::PROBE,
    &packlens_archive::zip::PROBE,
    &packlens_archive::zlib::PROBE,
    &packlens_amiga::adf::PROBE,
];

/// Recognises a file by its `start`, if its format can be read while it arrives.
pub(crate) fn probe_start(start: &[u8]) -> Option<(&'static Probe, Match)> {
    let mut ready = FORMATS
        .iter()
        .filter(|probe| probe.needs_only.is_some_and(|size| size <= start.len()));
    ready.find_map(|&probe| Some((probe, (probe.open)(start)?)))
}

/// Recognises a whole `file`.
pub(crate) fn probe(file: &[u8]) -> Option<(&'static Probe, Match)> {
    let matches = |by_start: bool| {
        let probes = FORMATS
            .iter()
            .filter(move |probe| probe.needs_only.is_some() == by_start);
        probes.filter_map(|&probe| Some((probe, (probe.open)(file)?)))
    };
    // A file must get the same format whether or not it arrives in pieces.
    matches(true).next().or_else(|| {
        matches(false)
            .rev()
            .max_by_key(|(_, found)| found.confidence())
    })
}

/// Whether the finding with this `code` explains where extracted output comes from, or what it lacks.
pub fn is_explanation(code: &str) -> bool {
    FORMATS
        .iter()
        .flat_map(|probe| probe.explanations)
        .any(|kind| kind.code == code)
}

/// The format of a file of `size` bytes, if its `start` already has all that describes it.
pub(crate) fn open_start(start: &[u8], size: usize) -> Option<Match> {
    FORMATS
        .iter()
        .find_map(|probe| (probe.open_start)(start, size))
}

/// Every writer. Several may have the same id, and then the first that has a plan for a file is
/// used.
pub fn writers() -> impl Iterator<Item = &'static Writer> + Clone {
    FORMATS.iter().flat_map(|probe| probe.writers)
}
