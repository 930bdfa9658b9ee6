//! Writes the benchmark's inputs: `inputs CORPUS FOLDER`.
//!
//! Code and media are real tags, each used once, from the movies in CORPUS. Without it they are generated.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use packlens_explorer::Document;
use packlens_forge::{Lzma, binary_data, generate, movie};

const MEDIA: [&str; 4] = ["DefineBits", "DefineSound", "SoundStreamBlock", "VideoFrame"];

fn main() -> io::Result<()> {
    let [_, corpus, folder] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("usage: inputs CORPUS FOLDER"));
    };
    let [code, media] = if corpus.is_dir() {
        real_tags(corpus)?
    } else {
        eprintln!("*** There is no {}, so code and media are generated ***", corpus.display());
        let noisy = |seed| [generate::noise(seed, 90_000), generate::text(seed, 10_000)].concat();
        let busy = generate::long_movie(2, 20_000_000, 24);
        [binary_data(1, busy), (0..120).flat_map(|seed| binary_data(1, noisy(seed))).collect()]
    };

    fs::create_dir_all(folder)?;
    for (name, tags) in [("code", code), ("media", media), ("text", binary_data(1, generate::text(9, 20_000_000)))] {
        let (movie, plain) = (movie(13, 0, tags), folder.join(format!("{name}.fws")));
        if fs::read(&plain).ok().as_ref() != Some(&movie) {
            fs::write(folder.join(format!("{name}.swf")), Lzma::default().zws(&movie))?;
            fs::write(plain, movie)?;
        }
    }
    Ok(())
}

/// The distinct tags that are not media, and those that are.
fn real_tags(corpus: &Path) -> io::Result<[Vec<u8>; 2]> {
    let mut paths = fs::read_dir(corpus)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let (mut seen, mut kinds) = (HashSet::new(), [Vec::new(), Vec::new()]);
    for path in paths {
        let mut document = Document::from_bytes(fs::read(path)?);
        while document.step() {}
        let Some((movie, _)) = document.unpacked() else { continue };
        let movie = movie.to_vec();
        _ = document.entries("movie/Tags", |entry| {
            let tag = &movie[entry.span.start as usize / 8..entry.span.end as usize / 8];
            if entry.depth == 2
                && entry.name != "End"
                && entry.span.end / 8 < movie.len() as u64
                && seen.insert(tag.to_vec())
            {
                kinds[usize::from(MEDIA.iter().any(|kind| entry.name.starts_with(kind)))].extend(tag);
            }
            ControlFlow::Continue(())
        });
    }
    Ok(kinds)
}
