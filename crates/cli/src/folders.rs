//! From the paths on the command line to the files that they name or contain.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::input::{Input, is_standard_stream, path_text};
use crate::report;

/// Lists each file that `paths` name or contain, in order. An entry that cannot be listed does not
/// stop the rest.
pub fn gather(paths: &[PathBuf]) -> Vec<Result<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if is_standard_stream(path) || !path.is_dir() {
            inputs.push(Ok(Input::file(path)));
            continue;
        }
        let mut walk = Walk {
            root: path,
            folders: Vec::from_iter(path.canonicalize()),
            inputs: Vec::new(),
        };
        walk.add_folder(path);
        if walk.inputs.is_empty() {
            report::notice(format_args!("{} contains no files", path_text(path)));
        }
        inputs.append(&mut walk.inputs);
    }
    inputs
}

/// The walk of one folder that was given.
struct Walk<'a> {
    root: &'a Path,
    /// The real paths of the root, and of each folder that a symbolic link has led to.
    folders: Vec<PathBuf>,
    inputs: Vec<Result<Input>>,
}

impl Walk<'_> {
    fn add_folder(&mut self, folder: &Path) {
        for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.add_entry(entry.into_path()),
                Err(error) => self.inputs.push(Err(error.into())),
            }
        }
    }

    fn add_entry(&mut self, path: PathBuf) {
        match path.metadata() {
            Ok(target) if target.is_dir() => self.follow_link(&path),
            // Opening a pipe or a device could block for ever.
            Ok(target) if !target.is_file() => skip(&path, "it is not a regular file"),
            // A broken link is reported when it is opened.
            _ => {
                let relative = path.strip_prefix(self.root).unwrap_or(&path).to_owned();
                self.inputs.push(Ok(Input { path, relative }));
            }
        }
    }

    /// No folder is walked twice, so links cannot make the walk endless.
    fn follow_link(&mut self, link: &Path) {
        match link.canonicalize() {
            Ok(target) if self.folders.iter().any(|folder| target.starts_with(folder)) => {
                skip(link, "it links to a folder that is read anyway");
            }
            Ok(target)
                if self
                    .folders
                    .iter()
                    .any(|folder| folder.starts_with(&target)) =>
            {
                skip(link, "it links to a folder above one that is being read");
            }
            Ok(target) => {
                self.folders.push(target);
                self.add_folder(link);
            }
            Err(error) => self.inputs.push(Err(error.into())),
        }
    }
}

fn skip(path: &Path, reason: &str) {
    report::notice(format_args!("{} is skipped: {reason}", path_text(path)));
}
