//! `amiga ROUNDS FILE...`: unpacks the files in turn, and prints a line for each. It
//! has the milliseconds of its best decoding, and the hash of its output.

use std::time::{Duration, Instant};
use std::{env, fs, io};

use packlens_explorer::{Document, Goal};
use sha2::{Digest, Sha256};

fn main() -> io::Result<()> {
    let mut arguments = env::args().skip(1);
    let rounds: usize = arguments
        .next()
        .and_then(|rounds| rounds.parse().ok())
        .ok_or(io::Error::other("usage: amiga ROUNDS FILE..."))?;
    let files: Vec<_> = arguments.map(fs::read).collect::<Result<_, _>>()?;
    let mut best = vec![Duration::MAX; files.len()];
    for round in 1..=rounds {
        for (file, best) in files.iter().zip(&mut best) {
            let mut document = Document::from_bytes(file.clone());
            let start = Instant::now();
            document.reach(Goal::Decompressed);
            *best = start.elapsed().min(*best);
            if round == rounds {
                let hash = Sha256::digest(document.unpacked().unwrap_or_default());
                println!("{} {}", best.as_secs_f64() * 1000.0, hex::encode(hash));
            }
        }
    }
    Ok(())
}
