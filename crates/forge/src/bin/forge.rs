//! Writes generated files for the browser tests and the page.
//!
//! - `forge samples FOLDER` writes the samples that the folder lacks.
//! - `forge specimens FOLDER` writes the movies that have every tag, action and opcode.
//! - `forge movie MEGABYTES FILE` writes a ZWS file that decompresses to that size.

use std::path::Path;
use std::{env, fs, io};

use packlens_forge::{Lzma, disc, generate, samples, specimens};

fn main() -> io::Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["samples", folder] => samples::all().into_iter().chain(disc::all()).try_for_each(|(name, bytes)| {
            let path = Path::new(folder).join(name);
            if path.exists() { Ok(()) } else { fs::write(path, bytes) }
        }),
        ["specimens", folder] => {
            fs::create_dir_all(folder)?;
            specimens::all()
                .into_iter()
                .try_for_each(|(name, bytes)| fs::write(Path::new(folder).join(name).with_extension("swf"), bytes))
        }
        ["movie", megabytes, file] => {
            let size = megabytes.parse::<usize>().map_err(io::Error::other)? * 1_000_000;
            Path::new(file).parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(file, Lzma { effort: 0, ..Lzma::default() }.zws(&generate::long_movie(1, size, 4000)))
        }
        _ => Err(io::Error::other("usage: forge samples FOLDER | forge specimens FOLDER | forge movie MEGABYTES FILE")),
    }
}
