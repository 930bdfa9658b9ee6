//! Where results go: never over an input, and never over another file unasked.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use file_id::{FileId, get_file_id};
use same_file::Handle;

use crate::draft;
use crate::input::{Input, is_standard_stream, path_text};

/// Refuses a call that would mix lines of JSON into the data.
pub fn ensure_apart_from_json(out: &Path, json: bool) -> Result<()> {
    ensure!(
        !(json && is_standard_stream(out)),
        "--json and the data cannot both go to standard output"
    );
    Ok(())
}

/// The destination of a command's results.
pub struct Output {
    out: PathBuf,
    is_folder: bool,
    has_several_inputs: bool,
    force: bool,
    /// A file's id is the same by whatever path it is reached.
    inputs: HashSet<FileId>,
    /// Standard input, if it is read. A shell may have opened a file for it.
    piped: Option<Handle>,
    /// The real path of each file that has been written, and of each folder that an input has been
    /// given.
    taken: HashSet<PathBuf>,
}

impl Output {
    /// `paths` are the inputs as given, and `inputs` the files that they came to.
    pub fn new<'a>(
        out: &Path,
        force: bool,
        paths: &[PathBuf],
        inputs: impl Iterator<Item = &'a Input>,
    ) -> Result<Self> {
        let has_several_inputs = paths.len() > 1
            || paths
                .iter()
                .any(|path| !is_standard_stream(path) && path.is_dir());
        if is_standard_stream(out) {
            ensure!(
                !has_several_inputs,
                "several inputs need a folder to go to, not standard output"
            );
            ensure!(
                !io::stdout().is_terminal(),
                "binary data would garble the terminal; name a file, or use a pipe"
            );
        } else if has_several_inputs {
            let can_be_folder = out.is_dir() || !out.exists();
            ensure!(
                can_be_folder,
                "several inputs need a folder to go to, but {} is a file",
                path_text(out)
            );
        }
        draft::guard_against_signals();
        let names_folder = out.is_dir() || out.to_string_lossy().ends_with(path::is_separator);
        Ok(Self {
            out: out.to_owned(),
            is_folder: !is_standard_stream(out) && (has_several_inputs || names_folder),
            has_several_inputs,
            force,
            inputs: inputs
                .filter_map(|input| get_file_id(&input.path).ok())
                .collect(),
            piped: paths
                .iter()
                .find(|path| is_standard_stream(path))
                .and_then(|_| Handle::stdin().ok()),
            taken: HashSet::new(),
        })
    }

    /// Like [`Self::new`], for a command that makes many files of each input.
    pub fn folder<'a>(
        out: &Path,
        force: bool,
        paths: &[PathBuf],
        inputs: impl Iterator<Item = &'a Input>,
    ) -> Result<Self> {
        ensure!(
            !is_standard_stream(out) && (out.is_dir() || !out.exists()),
            "{} is no folder",
            path_text(out)
        );
        Ok(Self {
            is_folder: true,
            ..Self::new(out, force, paths, inputs)?
        })
    }

    /// A folder for the files made of `input` alone. If its name is taken, it gets a count.
    pub fn folder_for(&mut self, input: &Input) -> Result<PathBuf> {
        if !self.has_several_inputs {
            return Ok(self.out.clone());
        }
        let mut folder = self.out.join(&input.relative);
        let mut count = 1;
        while !self.taken.insert(real_path(&folder)?) {
            count += 1;
            folder = self.out.join(&input.relative);
            folder.as_mut_os_string().push(format!("-{count}"));
        }
        Ok(folder)
    }

    /// Writes the one result of `input`, and returns where.
    pub fn write(&mut self, input: &Input, bytes: &[u8]) -> Result<PathBuf> {
        if is_standard_stream(&self.out) {
            let mut stdout = io::stdout().lock();
            stdout
                .write_all(bytes)
                .and_then(|()| stdout.flush())
                .context("cannot write to standard output")?;
            return Ok(self.out.clone());
        }
        let path = self.path_for(input);
        self.write_to(&path, bytes)?;
        Ok(path)
    }

    /// Writes a file from inside `input`. Its `name` continues the path that `input` itself gets.
    pub fn write_inside(&mut self, input: &Input, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let mut path = self.path_for(input);
        path.as_mut_os_string().push(name);
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", path_text(folder)))?;
        self.write_to(&path, bytes)?;
        Ok(path)
    }

    fn path_for(&self, input: &Input) -> PathBuf {
        if self.is_folder {
            self.out.join(&input.relative)
        } else {
            self.out.clone()
        }
    }

    /// Whether it is a folder that gets the inputs' own names.
    pub fn is_folder(&self) -> bool {
        self.is_folder
    }

    /// Whether a folder could be made in its place.
    pub fn can_be_folder(&self) -> bool {
        !is_standard_stream(&self.out) && !self.out.exists()
    }

    pub fn write_to(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_file(path, bytes)
            .with_context(|| format!("cannot write {}", path_text(path)))
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let target = real_path(path)?;
        ensure!(
            !get_file_id(&target).is_ok_and(|id| self.inputs.contains(&id)),
            "it is also an input"
        );
        let existing = fs::metadata(&target).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            // A device or a pipe is written to, not replaced.
            return Ok(OpenOptions::new()
                .write(true)
                .open(&target)?
                .write_all(bytes)?);
        }
        ensure!(
            self.piped.is_none() || Handle::from_path(&target).ok() != self.piped,
            "it is also an input"
        );
        ensure!(
            !self.taken.contains(&target),
            "another input of the same name has just been written there"
        );
        ensure!(
            self.force || existing.is_none(),
            "it exists; add --force to replace it"
        );

        if self.is_folder {
            fs::create_dir_all(path.parent().context("it has no folder")?)?;
        }
        let folder = target
            .parent()
            .filter(|folder| folder.is_dir())
            .context("its folder does not exist")?;
        draft::write(folder, &target, bytes, existing.as_ref())?;
        self.taken.insert(target);
        Ok(())
    }
}

/// Where `path` will lead once its missing folders exist, without links or `..`.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Ok(real);
    }
    let path = path::absolute(path)?;
    let mut components = path.components();
    let last = components.next_back();
    let mut real = match last {
        Some(Component::Normal(_) | Component::ParentDir) => real_path(components.as_path())?,
        _ => return Ok(path),
    };
    match last {
        Some(Component::Normal(name)) => real.push(name),
        _ => _ = real.pop(),
    }
    Ok(real.canonicalize().unwrap_or(real))
}
