//! The command line, and its help.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, Parser, Subcommand};
use packlens_explorer::{Document, Encoding, registry};
use packlens_format::stream::lzma::SETTINGS;
use packlens_protocol::offset;
use packlens_protocol::picture::{Mode, Order};
use packlens_protocol::query::Query;

const EXIT_STATUS: &str = "\
Exit status:
  0  nothing worse than a warning
  1  an error finding or an unknown format; whatever was recovered is still written
  2  a wrong call, or a file that could not be read or written";

/// Shows what is inside compressed Flash and Amiga files, down to the bit.
#[derive(Parser)]
#[command(name = "packlens", version, after_help = EXIT_STATUS, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Decompress movies, packed files, archives and disks, keeping all that can be recovered
    #[command(after_help = "\
Examples:
  packlens unpack game.swf -o plain.swf
  packlens unpack game.swf -o - | xxd | less
  packlens unpack archive/ -o unpacked/
  packlens unpack game.adf -o game")]
    Unpack(Unpack),
    /// Convert a movie or compress a file, and check the result by decoding it
    #[command(after_help = "\
Examples:
  packlens pack game.swf --as zws -o smaller.swf
  packlens pack smaller.swf --as lzma -o stream.lzma
  packlens pack German.txt --as pak -o German.Pak")]
    Pack(Pack),
    /// List the packets of a compressed stream, with what each costs
    Packets(Packets),
    /// List a file's fields as a tree, with their offsets and values
    #[command(after_help = "\
Examples:
  packlens fields game.swf
  packlens fields game.swf file/LzmaProperties
  packlens fields game.swf movie/Tags/0 --json")]
    Fields(Fields),
    /// Read every field, and report what is wrong or odd
    #[command(after_help = "\
Examples:
  packlens check game.swf
  packlens check archive/ --json")]
    Check(Check),
    /// Tabulate the format, sizes, ratio and entropy of each file, with totals
    Scan(Inputs),
    /// Write each asset, script listing and embedded file to a folder
    #[command(after_help = "\
Examples:
  packlens extract game.swf -o game/
  packlens extract archive/ -o assets/")]
    Extract(Extract),
    /// Draw a frame of a movie, or a picture. Data in no known format is drawn in its likeliest layout of bitplanes
    #[command(after_help = "\
Examples:
  packlens render game.swf --frame 20 -o title.png
  packlens render game.swf --id 112 --transparent -o hero.svg
  packlens render title.iff -o title.png
  packlens render screen.Pak --palette screen.pal -o screen.png
  packlens render font.raw --width 16 --planes 1 -o font.png")]
    Render(Render),
    Set(crate::commands::Set),
    Diff(crate::commands::Diff),
    /// List all text, or only the URLs, each with its file and field
    #[command(after_help = "\
Examples:
  packlens strings game.swf
  packlens strings --urls archive/")]
    Strings(Strings),
    /// Search for text, bytes, fields, a character, a path or an offset
    #[command(after_help = "\
Examples:
  packlens find 'high score' archive/
  packlens find 'FF D8 ?? E0' game.swf
  packlens find 'Depth = 5' game.swf
  packlens find -l 'Version >= 9' archive/
  packlens find 'id 12' game.swf")]
    Find(Find),
    /// Print a script that makes a shell complete these commands
    #[command(after_help = "\
Example:
  packlens completions bash > ~/.local/share/bash-completion/completions/packlens")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Unpack {
    #[command(flatten)]
    pub inputs: Inputs,
    /// A file, - for standard output, or a folder for several inputs, an archive or a disk
    #[arg(short, long = "output", value_name = "OUT")]
    pub out: PathBuf,
    /// Replace files that exist. An input is never replaced
    #[arg(short, long)]
    pub force: bool,
    /// Make each movie well-formed, and list the changes
    #[arg(long)]
    pub repair: bool,
    /// Write the output with this name, where a finding says that a file unpacks in two ways
    #[arg(long, value_name = "NAME", conflicts_with = "repair")]
    pub space: Option<String>,
}

#[derive(Args)]
pub struct Extract {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The folder. Of several inputs, each gets a folder in it
    #[arg(short, long = "output", value_name = "DIR")]
    pub out: PathBuf,
    /// Replace files that exist. An input is never replaced
    #[arg(short, long)]
    pub force: bool,
    #[command(flatten)]
    pub text: Text,
}

#[derive(Args)]
pub struct Strings {
    #[command(flatten)]
    pub inputs: Inputs,
    /// List only URLs, relative ones such as level2.swf included
    #[arg(long)]
    pub urls: bool,
    #[command(flatten)]
    pub text: Text,
}

#[derive(Args)]
pub struct Find {
    /// What to look for
    #[arg(allow_hyphen_values = true)]
    pub query: String,
    #[command(flatten)]
    pub inputs: Inputs,
    /// Read the query in this way only
    #[arg(long = "as", value_name = "READING", value_parser = Query::READINGS)]
    pub reading: Option<String>,
    /// Print only the names of the files that have a result
    #[arg(short = 'l', long, group = "summary")]
    pub files_with_matches: bool,
    /// Print only the names of the files that have none
    #[arg(short = 'L', long, group = "summary")]
    pub files_without_match: bool,
    /// Print only how many results each file has
    #[arg(short, long, group = "summary")]
    pub count: bool,
    #[command(flatten)]
    pub text: Text,
}

#[derive(Args)]
pub struct Inputs {
    /// Files, folders to walk, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Pack {
    /// A file, or - for standard input.
    pub file: PathBuf,
    /// What to make
    #[arg(long = "as", value_name = "FORMAT", ignore_case = true, value_parser = targets())]
    pub format: String,
    /// LZMA: how many high bits of the previous byte choose the literal coder, 0 to 8
    #[arg(long, value_name = "BITS", default_value_t = SETTINGS[0].default)]
    pub lc: u8,
    /// LZMA: how many low bits of the position choose it too, 0 to 4
    #[arg(long, value_name = "BITS", default_value_t = SETTINGS[1].default)]
    pub lp: u8,
    /// LZMA: how many low bits of the position make the position state, 0 to 4
    #[arg(long, value_name = "BITS", default_value_t = SETTINGS[2].default)]
    pub pb: u8,
    /// A file, or - for standard output
    #[arg(short, long = "output", value_name = "OUT")]
    pub out: PathBuf,
    /// Replace a file that exists. The input is never replaced
    #[arg(short, long)]
    pub force: bool,
}

impl Pack {
    /// The encoder's settings that are not at their defaults.
    pub fn changed_settings(&self) -> Vec<(String, u8)> {
        let changed = SETTINGS
            .iter()
            .zip([self.lc, self.lp, self.pb])
            .filter(|(setting, value)| *value != setting.default);
        changed
            .map(|(setting, value)| (setting.name.to_owned(), value))
            .collect()
    }
}

fn targets() -> PossibleValuesParser {
    let mut targets: Vec<PossibleValue> = Vec::new();
    for writer in registry::writers() {
        if targets.iter().all(|target| target.get_name() != writer.id) {
            targets.push(PossibleValue::new(writer.id).help(writer.about));
        }
    }
    targets.into()
}

#[derive(Args)]
pub struct Render {
    /// A file, or - for standard input
    pub file: PathBuf,
    /// A movie: the frame, counted from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub frame: Option<u32>,
    /// A movie: the first frame that has much to see, and not a preloader
    #[arg(long, conflicts_with = "frame")]
    pub poster: bool,
    /// A movie: draw the sprite, button, shape, text or bitmap with this id by itself
    #[arg(long)]
    pub id: Option<u16>,
    /// A movie: leave out the colour of the stage
    #[arg(long)]
    pub transparent: bool,
    /// Raw data: the width in pixels
    #[arg(long, value_name = "PIXELS")]
    pub width: Option<u32>,
    /// Raw data: the height in pixels. By default, as many rows as there are
    #[arg(long, value_name = "PIXELS")]
    pub height: Option<u32>,
    /// Raw data: how many bitplanes there are
    #[arg(long, value_name = "COUNT")]
    pub planes: Option<u8>,
    /// Raw data: how the planes take turns: plane, row, word or chunky
    #[arg(long, value_parser = |name: &str| Order::named(name).ok_or("it must be plane, row, word or chunky"))]
    pub order: Option<Order>,
    /// Raw data: what a pixel's number means: indexed, ehb or ham
    #[arg(long, value_parser = |name: &str| Mode::named(name).ok_or("it must be indexed, ehb or ham"))]
    pub mode: Option<Mode>,
    /// Raw data: where the pixels start in the unpacked data, such as 0x40
    #[arg(long, value_parser = first_offset)]
    pub offset: Option<u64>,
    /// A file to take the colours from: a palette, a copper list, assembler source or an IFF picture
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
    /// A .png file, a .svg file for a movie, or - for PNG on standard output
    #[arg(short, long = "output", value_name = "OUT")]
    pub out: PathBuf,
    /// Replace a file that exists. The input is never replaced
    #[arg(short, long)]
    pub force: bool,
}

fn first_offset(text: &str) -> Result<u64, &'static str> {
    let readings = offset::readings(text);
    readings
        .first()
        .map(|reading| reading.offset)
        .ok_or("it is no offset")
}

#[derive(Args)]
pub struct Packets {
    /// A file, or - for standard input
    pub file: PathBuf,
    /// The path of a compressed field, such as a bitmap's data or a zip member's. Without it, the file's own stream
    pub path: Option<String>,
}

#[derive(Args)]
pub struct Fields {
    /// A file, or - for standard input
    pub file: PathBuf,
    /// List only what lies under this field, such as movie/Tags/0
    pub path: Option<String>,
    #[command(flatten)]
    pub text: Text,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub text: Text,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct Text {
    /// How to read the text of movies before version 6, such as shift_jis or gbk
    #[arg(long, value_name = "NAME", default_value = "windows-1252", value_parser = encoding)]
    pub encoding: &'static Encoding,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Document::locale_named(label)
        .ok_or("try windows-1250 to windows-1258, shift_jis, gbk, big5, euc-kr or utf-8")
}
