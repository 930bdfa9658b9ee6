//! Writing results: never over an input, never over a file unasked, and never half a file.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::input::{Input, is_standard_stream};

/// Held while a draft exists, so that Ctrl+C leaves none behind.
static WRITING: Mutex<()> = Mutex::new(());
/// What a shell reports for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// Where results go.
pub struct Output {
    out: PathBuf,
    is_folder: bool,
    has_several: bool,
    force: bool,
    inputs: HashSet<PathBuf>,
    /// Standard input, if it is read. A shell may have opened a file for it.
    piped: Option<Handle>,
    written: HashSet<PathBuf>,
}

impl Output {
    /// `paths` are the inputs as given, and `inputs` the files that they came to.
    pub fn new<'a>(
        out: &Path,
        force: bool,
        paths: &[PathBuf],
        inputs: impl Iterator<Item = &'a Input>,
    ) -> Result<Self> {
        let several = paths.len() > 1 || paths.iter().any(|path| !is_standard_stream(path) && path.is_dir());
        if is_standard_stream(out) {
            ensure!(!several, "several inputs need a folder to go to, not standard output");
            ensure!(!io::stdout().is_terminal(), "binary data would garble the terminal; name a file, or use a pipe");
        } else if several {
            ensure!(
                out.is_dir() || !out.exists(),
                "several inputs need a folder to go to, but {} is a file",
                out.display()
            );
        }
        _ = ctrlc::set_handler(|| {
            let _nothing_is_being_written = WRITING.lock();
            _ = writeln!(io::stderr(), "\npacklens: interrupted; each file that was written is whole");
            process::exit(INTERRUPTED);
        });
        let names_folder = out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
        Ok(Self {
            out: out.to_owned(),
            is_folder: !is_standard_stream(out) && (several || names_folder),
            has_several: several,
            force,
            inputs: inputs.filter_map(|input| input.path.canonicalize().ok()).collect(),
            piped: paths.iter().find(|path| is_standard_stream(path)).and_then(|_| Handle::stdin().ok()),
            written: HashSet::new(),
        })
    }

    /// Like [`Self::new`], for results that are many files each.
    pub fn folder<'a>(
        out: &Path,
        force: bool,
        paths: &[PathBuf],
        inputs: impl Iterator<Item = &'a Input>,
    ) -> Result<Self> {
        ensure!(!is_standard_stream(out) && (out.is_dir() || !out.exists()), "{} is no folder", out.display());
        Ok(Self { is_folder: true, ..Self::new(out, force, paths, inputs)? })
    }

    /// Writes one of the results of `input` under a safe `name`, and says where.
    pub fn write_part(&mut self, input: &Input, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = if self.has_several { self.out.join(&input.relative) } else { self.out.clone() }.join(name);
        self.write_file(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Writes the result of `input`, and says where.
    pub fn write(&mut self, input: &Input, bytes: &[u8]) -> Result<PathBuf> {
        if is_standard_stream(&self.out) {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write to standard output")?;
            return Ok(self.out.clone());
        }
        let path = if self.is_folder { self.out.join(&input.relative) } else { self.out.clone() };
        self.write_file(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            // A device or a pipe is written to, not replaced.
            return Ok(OpenOptions::new().write(true).open(path)?.write_all(bytes)?);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let is_piped = self.piped.is_some() && Handle::from_path(&target).ok() == self.piped;
        ensure!(!is_piped && !self.inputs.contains(&target), "it is also an input");
        ensure!(!self.written.contains(&target), "another input of the same name has just been written there");
        ensure!(self.force || !target.exists(), "it exists; add --force to replace it");

        let folder = target.parent().context("it has no folder")?;
        if self.is_folder {
            fs::create_dir_all(folder)?;
        }
        ensure!(folder.is_dir(), "its folder does not exist");
        // Made as any other file is, so that it gets the usual permissions rather than a temporary file's.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let _writing = WRITING.lock();
        let mut draft = tempfile::Builder::new().prefix(".packlens-").make_in(folder, create)?;
        draft.as_file_mut().write_all(bytes)?;
        if self.force { draft.persist(&target) } else { draft.persist_noclobber(&target) }
            .map_err(|error| error.error)?;
        self.written.insert(target.canonicalize()?);
        Ok(())
    }
}
