//! Seeded edits of random fields, in the test movies and in real ones.

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;

use fastrand::Rng;
use packlens_explorer::{Class, Document, Goal, Value};
use packlens_fixtures::{damage, specimens};

use super::{delete, oracle, overwrite, set};
use crate::support::corpus;

/// Numbers that neither steer parsing nor name anything, and that the `swf` crate reports as they are
/// stored, each with the largest value to try.
const PLAIN_NUMBERS: &[(&str, i64)] = &[
    ("Xmin", 1 << 29),
    ("Ymax", 1 << 29),
    ("TranslateX", 1 << 29),
    ("TranslateY", 1 << 29),
    ("MoveDeltaX", 1 << 29),
    ("DeltaX", 65_535),
    ("DeltaY", 65_535),
    ("ControlDeltaX", 65_535),
    ("AnchorDeltaY", 65_535),
    ("RedAddTerm", 16_383),
    ("GlyphAdvance", 1 << 29),
    ("Red", 255),
    ("Integer", 1 << 30),
    ("int", 1 << 30),
    ("uint", 1 << 30),
    ("max_stack", 1 << 29),
    ("linenum", 1 << 29),
];
const PLAIN_TEXTS: &[&str] = &[
    "String",
    "utf8",
    "UrlString",
    "FunctionName",
    "ParamName",
    "InitialText",
    "VariableName",
    "Name",
    "Label",
];

struct Field {
    path: String,
    name: String,
    /// Its value, as `set` takes it.
    value: String,
}

/// One random field of each name, so that rare ones get their turn.
fn sample(document: &mut Document, rng: &mut Rng) -> Vec<Field> {
    let mut chosen: BTreeMap<String, (u32, Field)> = BTreeMap::new();
    _ = document
        .reach(Goal::Parsed)
        .leaves("movie", |path, space, leaf| {
            let name = path
                .rsplit('/')
                .find(|name| name.parse::<u32>().is_err())
                .unwrap();
            let seen = chosen.get_mut(name).map_or(1, |(seen, _)| {
                *seen += 1;
                *seen
            });
            if space == "movie" && leaf.class != Class::Derived && rng.u32(..seen) == 0 {
                let value = match leaf.value {
                    Value::Integer(number) => format!("raw:{number}"),
                    Value::Float(number) => number.to_string(),
                    Value::Text(text) => text.decode().into_owned(),
                    Value::Bytes(_) => return ControlFlow::Continue(()),
                };
                let field = Field {
                    path: path.to_owned(),
                    name: name.to_owned(),
                    value,
                };
                chosen.insert(name.to_owned(), (seen, field));
            }
            ControlFlow::Continue(())
        });
    let mut fields: Vec<_> = chosen.into_values().map(|(_, field)| field).collect();
    rng.shuffle(&mut fields);
    fields
}

/// Another value for a field that is in one of the two lists.
fn other_value(field: &Field, rng: &mut Rng) -> Option<String> {
    let value =
        if let Some(&(name, most)) = PLAIN_NUMBERS.iter().find(|(name, _)| *name == field.name) {
            let most = (most >> rng.u32(..most.ilog2())).max(1);
            let is_unsigned = ["Red", "uint", "max_stack", "linenum"].contains(&name);
            rng.i64(if is_unsigned { 0 } else { -most }..=most)
                .to_string()
        } else if PLAIN_TEXTS.contains(&field.name.as_str()) && !field.value.starts_with("raw:") {
            (0..rng.usize(1..300)).map(|_| rng.alphabetic()).collect()
        } else {
            return None;
        };
    (field.value.trim_start_matches("raw:") != value).then_some(value)
}

#[derive(Debug, Default)]
struct Totals {
    unchanged: u32,
    confirmed: u32,
    refused: Vec<String>,
    failures: Vec<String>,
}

impl Totals {
    fn check(&mut self, name: &str, file: &[u8], rng: &mut Rng, tries: usize) {
        let mut document = Document::from_bytes(file.to_vec());
        let fields = sample(&mut document, rng);
        let Some(old) = document.unpacked().map(<[u8]>::to_vec) else {
            return;
        };
        for Field { path, value, .. } in fields.iter().take(tries) {
            let same = document
                .edit(&set(path, value))
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(
                same.document.bytes() == old && same.report.changes.is_empty(),
                "{name}: {path}"
            );
            self.unchanged += 1;
        }

        let others: Vec<_> = fields
            .iter()
            .filter_map(|field| Some((field, other_value(field, rng)?)))
            .collect();
        for (
            Field {
                path,
                value: old_value,
                ..
            },
            value,
        ) in others.into_iter().take(tries)
        {
            let mut edited = match document.edit(&set(path, &value)) {
                Ok(edited) => edited,
                Err(error) => {
                    self.refused.push(format!("{name}: {error}"));
                    continue;
                }
            };
            let findings = edited.new_findings(&mut document);
            let own: Vec<_> = edited
                .report
                .changes
                .iter()
                .filter(|change| !change.follows)
                .collect();
            let Some(mut differences) = oracle::differences(&old, edited.document.bytes()) else {
                continue;
            };
            // The crate repeats the bounds of a shape that has no separate ones for its edges.
            differences.dedup();
            let is_confirmed = match &differences[..] {
                [(old, new)] if path.ends_with("/Red") => {
                    *new == format!("0x{:02x}{}", value.parse::<u8>().unwrap(), &old[4..])
                }
                // The old words must be those of the field alone.
                [(old, new)] => *new == value && old.len() <= 10 * old_value.len(),
                _ => false,
            };
            if is_confirmed && findings.is_empty() && own.len() == 1 && own[0].path == *path {
                self.confirmed += 1;
            } else {
                let differences = format!("{differences:?}");
                self.failures.push(format!(
                    "{name}: {path}={value:.20}: {differences:.200} {findings:?}"
                ));
            }
        }
    }

    fn assert_sound(&self, least: u32) {
        println!("{self:#?}");
        assert!(self.failures.is_empty() && self.confirmed >= least && self.unchanged >= least);
        assert!(self.refused.len() as u32 <= self.confirmed / 50);
    }
}

#[test]
fn a_value_in_a_test_movie_reads_back_and_nothing_else_differs() {
    let mut totals = Totals::default();
    for seed in 0..5 {
        // The crate does not read Scaleform's tags.
        for (name, movie) in specimens::all()
            .into_iter()
            .filter(|(name, _)| *name != "scaleform")
        {
            totals.check(name, &movie, &mut Rng::with_seed(seed), usize::MAX);
        }
    }
    totals.assert_sound(100);
}

#[test]
fn a_value_in_a_real_movie_reads_back_and_nothing_else_differs() {
    let Some(corpus) = corpus() else { return };
    let mut files: Vec<_> = fs::read_dir(corpus.join("swf"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    let mut totals = Totals::default();
    for (seed, file) in (0..).zip(files) {
        let name = file.file_name().unwrap().to_string_lossy();
        totals.check(
            &name,
            &fs::read(&file).unwrap(),
            &mut Rng::with_seed(seed),
            5,
        );
    }
    totals.assert_sound(1000);
}

#[test]
fn any_edit_of_a_damaged_movie_is_refused_or_has_its_value() {
    let mut made = 0;
    for (seed, (_, movie)) in (0..280).zip(specimens::all().into_iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let mut document = Document::from_bytes(damage(&movie, seed));
        for Field { path, value, .. } in sample(&mut document, &mut rng).into_iter().take(30) {
            let number = rng.i64(-2..40) << rng.u32(..3).pow(4);
            let new = if value.starts_with("raw:") {
                format!("raw:{number}")
            } else {
                number.to_string()
            };
            if let Ok(mut edited) = document.edit(&set(&path, &new))
                && value.starts_with("raw:")
                && edited.report.remarks.is_empty()
            {
                let mut read = None;
                _ = edited
                    .document
                    .reach(Goal::Parsed)
                    .leaves(&path, |_, _, leaf| {
                        read = Some(packlens_format::value_text(leaf.value));
                        ControlFlow::Break(())
                    });
                assert_eq!(read, Some(number.to_string()), "seed {seed}: {path}");
                made += 1;
            }
            _ = document.edit(&delete(&format!("movie/Tags/{}", rng.u32(..20))));
            _ = document.edit(&overwrite(
                "movie",
                rng.u64(..movie.len() as u64),
                &[rng.u8(..); 3],
            ));
        }
    }
    assert!(made > 500, "{made}");
}
