//! `packlens set`.

use std::path::PathBuf;
use std::{io, slice};

use anyhow::{Context, Result, bail, ensure};
use packlens_base::limits::MAX_BYTES;
use packlens_base::printable;
use packlens_explorer::edit::{EditedCopy, Packaging};
use packlens_protocol::edit::Edit;
use serde_json::json;

use crate::arguments::Text;
use crate::input::{self, Input};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::report::{self, Status};

/// How many of the fields that have only followed are listed without `--json`.
const FOLLOWERS_LISTED: usize = 20;

/// Write a copy of a file with fields changed, and the lengths and offsets that depend on them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  packlens set game.swf movie/FrameRate=30 -o faster.swf
  packlens set game.swf 'movie/Tags/1/BackgroundColor=#ff8000' --delete movie/Tags/2 -o new.swf

`packlens fields`, `strings` and `find` give the paths. All paths are those of FILE.")]
pub struct Set {
    /// A file, or - for standard input
    file: PathBuf,
    /// A field and its value: a number as it is shown, raw:NUMBER as it is stored, true, false, #rrggbb or text
    #[arg(value_name = "PATH=VALUE", value_parser = assignment, required_unless_present_any = ["replace", "overwrite", "delete"])]
    values: Vec<(String, String)>,
    /// Put a file's bytes in the place of a run of bytes, such as a JPEG
    #[arg(long, value_name = "PATH=FILE", value_parser = assignment)]
    replace: Vec<(String, String)>,
    /// Write over bytes, as in movie:0x1F=00FF. This comes first, and no length follows it
    #[arg(long, value_name = "SPACE:OFFSET=HEX", value_parser = overwrite)]
    overwrite: Vec<Edit>,
    /// Delete a tag
    #[arg(long, value_name = "PATH")]
    delete: Vec<String>,
    /// Write only the edited data: decompressed, and without the file that holds it
    #[arg(long)]
    data_only: bool,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
    /// Replace OUT if it exists
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    text: Text,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (path, value) = text.split_once('=').ok_or("it needs a = after the path")?;
    Ok((path.to_owned(), value.to_owned()))
}

fn overwrite(text: &str) -> Result<Edit, &'static str> {
    const FORM: &str = "write it as in movie:0x1F=00FF";
    let (place, bytes) = text.split_once('=').ok_or(FORM)?;
    let (space, offset) = place.rsplit_once(':').ok_or(FORM)?;
    let offset = offset
        .strip_prefix("0x")
        .map_or_else(|| offset.parse(), |hex| u64::from_str_radix(hex, 16));
    Ok(Edit::Overwrite {
        space: space.to_owned(),
        offset: offset.map_err(|_| "the offset must be a number, such as 31 or 0x1F")?,
        bytes: hex::decode(bytes.replace(' ', "")).map_err(|_| "each byte needs two hex digits")?,
    })
}

impl Set {
    fn edits(&self) -> Result<Vec<Edit>> {
        let mut edits = self.overwrite.clone();
        edits.extend(
            self.values
                .iter()
                .cloned()
                .map(|(path, value)| Edit::Set { path, value }),
        );
        for (path, file) in &self.replace {
            let bytes = read(file).with_context(|| format!("cannot read {file}"))?;
            edits.push(Edit::Replace {
                path: path.clone(),
                bytes,
            });
        }
        edits.extend(
            self.delete
                .iter()
                .cloned()
                .map(|path| Edit::Delete { path }),
        );
        Ok(edits)
    }
}

fn read(file: &str) -> Result<Vec<u8>> {
    let bytes = Input::file(file.as_ref()).bytes()?;
    ensure!(
        bytes.len() <= MAX_BYTES,
        "it is larger than the limit of 1 GiB"
    );
    Ok(bytes)
}

pub fn set(arguments: &Set, json: bool) -> Result<Status> {
    let Set {
        file, out, force, ..
    } = arguments;
    output::ensure_apart_from_json(out, json)?;
    let input = Input::file(file);
    let mut document = input.open()?;
    document.set_locale(arguments.text.encoding);
    let edits = arguments.edits()?;
    let sources: Vec<_> = arguments
        .replace
        .iter()
        .map(|(_, file)| Input::file(file.as_ref()))
        .collect();
    let inputs = [&input].into_iter().chain(&sources);
    let mut output = Output::new(out, *force, slice::from_ref(file), inputs)?;

    let packaging = if arguments.data_only {
        Packaging::DataOnly
    } else {
        Packaging::Original
    };
    let progress = Progress::new(1)?;
    let mut share = progress.begin(&input);
    let copy = document.edited_copy(&edits, packaging, &mut |done| share.reach(done));
    drop(progress);
    let copy = copy.with_context(|| format!("cannot edit {}", input.name()))?;
    if let Some(reason) = &copy.data_only {
        bail!(
            "cannot save {}: {reason}. --data-only writes the edited data by itself",
            input.name()
        );
    }

    let written = output.write(&input, &copy.bytes)?;
    if json {
        let line = json!({
            "file": input.name(),
            "output": input::path_text(&written),
            "size": copy.bytes.len(),
            "changes": copy.report.changes,
            "remarks": copy.report.remarks,
            "findings": report::finding_lines(&copy.findings),
        });
        report::json_line(&mut io::stdout().lock(), &line)?;
    } else {
        describe(&input, &copy);
    }
    Ok(if copy.is_damaged {
        Status::Damaged
    } else {
        Status::of(&copy.findings)
    })
}

fn describe(input: &Input, copy: &EditedCopy) {
    let changes = copy.report.changes.iter();
    let (followers, edited): (Vec<_>, Vec<_>) = changes.partition(|change| change.follows);
    for change in edited {
        report::remark(input, change);
    }
    for change in followers.iter().take(FOLLOWERS_LISTED) {
        report::remark(input, format_args!("  follows: {change}"));
    }
    if let more @ 1.. = followers.len().saturating_sub(FOLLOWERS_LISTED) {
        report::remark(input, format_args!("  and {more} more, which --json lists"));
    }
    for remark in &copy.report.remarks {
        report::remark(input, printable(remark));
    }
    report::findings_of(input, &copy.findings);
}
