//! `damage COUNT FOLDER FILE...` writes damaged copies of the files. Every other one is of what its file unpacks to, so
//! that the damage gets past the decoder.

use std::path::Path;
use std::{env, fs, io};

use packlens_drill::damage;
use packlens_explorer::Document;

fn main() -> io::Result<()> {
    let [_, count, folder, paths @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("usage: damage COUNT FOLDER FILE..."));
    };
    let mut files = Vec::new();
    for path in paths {
        let mut document = Document::from_bytes(fs::read(path)?);
        while document.step_unpacking() {}
        files.extend(
            [document.bytes(), document.unpacked().map_or(document.bytes(), |(bytes, _)| bytes)].map(<[u8]>::to_vec),
        );
    }
    fs::create_dir_all(folder)?;
    let seeds = 0..count.parse().map_err(io::Error::other)?;
    seeds
        .zip(files.iter().cycle())
        .try_for_each(|(seed, file)| fs::write(Path::new(folder).join(format!("{seed}")), damage(file, seed)))
}
