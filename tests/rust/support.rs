//! What several tests need.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use std::process::{Command, Output};

use fastrand::Rng;
use packlens_codec::{Decoder, Ending, Input, Status};
use packlens_explorer::{
    Conversion, Converted, DecodedStream, Document, Extracted, Extraction, ExtractionScope, Goal,
    Refusal, Session,
};
use packlens_protocol::conversion::ConversionOptions;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::{Detail, Located, Target};

/// A document with all its work done.
pub fn read(file: impl Into<Vec<u8>>) -> Document {
    let mut document = Document::from_bytes(file.into());
    document.reach(Goal::Checked);
    assert_eq!(document.reading_progress(), None);
    document
}

/// A session on a file that has been read and analyzed.
pub fn analyzed(file: &[u8]) -> Session {
    let mut document = read(file);
    document.reach(Goal::Analyzed);
    Session::new(document)
}

/// The table's rows for a file named `f`, and for those inside it.
pub fn rows(file: &[u8]) -> Vec<FileSummary> {
    Document::from_bytes(file.to_vec())
        .reach(Goal::Tabulated)
        .file_summaries("f")
}

/// The sample with this `name` of the format in `folder`, such as `amiga/src/adf`.
pub fn sample(folder: &str, name: &str) -> Vec<u8> {
    std::fs::read(in_project(&format!("crates/{folder}/samples/{name}"))).unwrap()
}

/// What `packlens unpack` writes for the files inside `file`, by their names.
pub fn unpacked_tree(file: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let files = extracted_in(ExtractionScope::UnpackedData, file.to_vec());
    files
        .into_iter()
        .map(|file| (file.name, file.bytes))
        .collect()
}

/// The output that a stream's packets produce, from their literals and their distances alone.
pub fn rebuilt(stream: &DecodedStream) -> Vec<u8> {
    let mut output = vec![0; stream.output.len()];
    _ = stream.each_packet(|packet| {
        let mut offsets: Vec<_> = (packet.offset as usize..).zip(packet.bytes).collect();
        if stream.is_backwards() {
            offsets.reverse();
        }
        for (offset, byte) in offsets {
            output[offset] = match packet.distance {
                Some(distance) if stream.is_backwards() => output[offset + distance as usize],
                Some(distance) => output[offset - distance as usize],
                None => byte,
            };
        }
        ControlFlow::<()>::Continue(())
    });
    output
}

/// One thing that was extracted. Without a file, its name is empty.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    pub path: String,
    pub remarks: Vec<String>,
}

pub fn extracted(file: impl Into<Vec<u8>>) -> Vec<File> {
    extracted_in(ExtractionScope::Everything, file.into())
}

pub fn extracted_in(scope: ExtractionScope, file: Vec<u8>) -> Vec<File> {
    let mut document = Document::from_bytes(file);
    let mut extraction = Extraction::new(scope);
    let mut files = Vec::new();
    while !extraction.walker().is_over() {
        files.extend(extraction.step(
            &mut document,
            |Extracted {
                 path,
                 file,
                 remarks,
             }| {
                let (name, bytes) = file.unwrap_or_default();
                File {
                    name,
                    bytes: bytes.into(),
                    path,
                    remarks,
                }
            },
        ));
    }
    files
}

pub fn convert(file: &[u8], target: &str, settings: &[(&str, u8)]) -> Result<Converted, Refusal> {
    let document = read(file);
    let settings = settings
        .iter()
        .map(|&(name, value)| (name.to_owned(), value))
        .collect();
    let mut conversion = Conversion::new(
        &document,
        &ConversionOptions {
            target: target.to_owned(),
            settings,
        },
    )?;
    std::iter::repeat_with(|| conversion.step(&document))
        .find_map(Result::transpose)
        .unwrap()
}

pub fn pak(data: &[u8]) -> Vec<u8> {
    convert(data, "pak", &[]).unwrap().bytes
}

pub fn run_on(line: &str, input: &[u8]) -> std::io::Result<Output> {
    let file = tempfile::NamedTempFile::new()?;
    let words = line.split(' ').collect::<Vec<_>>();
    std::fs::write(&file, input)?;
    Command::new(words[0])
        .args(&words[1..])
        .arg(file.path())
        .output()
}

pub fn xz(action: &str, input: &[u8]) -> Vec<u8> {
    run_on(&format!("xz {action} --format=lzma --stdout"), input)
        .expect("xz is on PATH")
        .stdout
}

pub fn gzip(level: u8, input: &[u8]) -> Vec<u8> {
    run_on(&format!("gzip -{level} --no-name --stdout"), input)
        .expect("gzip is on PATH")
        .stdout
}

/// `None`, said loudly, if 7-Zip is not installed.
pub fn seven_zip(arguments: &str, input: &[u8]) -> Option<Output> {
    let skipped = |_: &_| {
        _ = writeln!(
            std::io::stderr(),
            "\n*** SKIPPED: 7-Zip is not on PATH, so it read nothing ***"
        );
    };
    let run = |program| run_on(&format!("{program} {arguments}"), input);
    run("7zz").or_else(|_| run("7z")).inspect_err(skipped).ok()
}

pub fn codes(document: &mut Document) -> Vec<String> {
    document
        .findings()
        .into_iter()
        .map(|finding| finding.code)
        .collect()
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The folder of real files. Its absence is said past the test harness's capture, so that it is
/// seen.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var("PACKLENS_CORPUS")
        .ok()
        .map(|folder| in_project(&folder));
    if folder.is_none() {
        _ = writeln!(
            std::io::stderr(),
            "\n*** SKIPPED: PACKLENS_CORPUS is not set, so no real file was tested ***"
        );
    }
    folder
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub path: String,
    pub space: String,
    pub bits: Vec<Range<u64>>,
    pub integer: Option<i64>,
}

/// Every leaf, in one straight walk of each tree.
pub fn leaves(document: &mut Document) -> Vec<Line> {
    let mut lines = Vec::new();
    for root in document.roots() {
        let listed = document.leaves(&root, |path, space, leaf| {
            let integer = if let packlens_explorer::Value::Integer(number) = leaf.value {
                Some(number)
            } else {
                None
            };
            lines.push(Line {
                path: path.into(),
                space: space.into(),
                bits: leaf.bits.ranges().collect(),
                integer,
            });
            ControlFlow::Continue(())
        });
        listed.unwrap();
    }
    lines
}

/// Every bit of every space has exactly one leaf, and no two leaves share a path.
pub fn assert_tiles(document: &mut Document, name: &str) -> Vec<Line> {
    let lines = leaves(document);
    let mut spaces: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for line in lines.iter() {
        spaces.entry(&line.space).or_default().extend(&line.bits);
    }
    assert!(
        document.size() == 0
            || document
                .roots()
                .iter()
                .all(|root| spaces.contains_key(root.as_str()))
    );
    for (space, mut ranges) in spaces {
        let size = document.space_size(space).unwrap();
        ranges.sort_by_key(|range| range.start);
        let end = ranges.iter().fold(0, |end, range| {
            assert_eq!(range.start, end, "{name}: a gap or an overlap in {space}");
            range.end
        });
        assert_eq!(end, size * 8, "{name}: the end of {space}");
    }
    let mut paths = std::collections::HashSet::new();
    for line in &lines {
        assert!(
            paths.insert(&line.path),
            "{name}: {} occurs twice",
            line.path
        );
    }
    assert_eq!(
        document.totals().fields,
        lines.len() as u64,
        "{name}: the count of fields"
    );
    lines
}

#[derive(Debug, PartialEq)]
pub struct Decoded {
    pub ending: Ending,
    pub consumed: usize,
    pub output: Vec<u8>,
}

pub fn decode(mut decoder: impl Decoder, stream: &[u8]) -> Decoded {
    let mut output = Vec::new();
    let ending = decoder.decode_to_end(stream, &mut output);
    Decoded {
        ending,
        consumed: decoder.consumed(),
        output,
    }
}

/// Decodes with input and output cut into random pieces of at most `most` bytes.
pub fn decode_in_pieces(
    mut decoder: impl Decoder,
    stream: &[u8],
    seed: u64,
    most: usize,
) -> Decoded {
    let mut random = Rng::with_seed(seed);
    let mut output = Vec::new();
    let mut arrived = 0;
    loop {
        let before = output.len();
        let input = Input {
            bytes: &stream[..arrived.min(stream.len())],
            complete: arrived > stream.len(),
        };
        let status = decoder.decode(input, &mut output, random.usize(1..=most));
        assert!(output.len() >= before, "output was withdrawn");
        match status {
            Status::Paused => {}
            Status::NeedsInput => arrived += random.usize(1..=most),
            Status::Ended(ending) => {
                return Decoded {
                    ending,
                    consumed: decoder.consumed(),
                    output,
                };
            }
        }
    }
}

/// Small uncompressed movies that between them have every kind of field.
pub fn specimens() -> Vec<Vec<u8>> {
    packlens_fixtures::specimens::all()
        .map(|(_, file)| file)
        .into()
}

pub fn found(session: &mut Session, target: &Target) -> Detail {
    match session.locate(target, true) {
        Located::Found(detail) => *detail,
        other => panic!("{target:?}: {other:?}"),
    }
}
