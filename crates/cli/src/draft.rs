//! Writing a file whole or not at all. It is written under a temporary name, and then renamed.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::process;
use std::sync::Mutex;

use crate::report;

/// Held while a draft exists. A signal waits for it, and so leaves no draft behind.
static WRITING: Mutex<()> = Mutex::new(());
/// What a shell reports for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// Writes `bytes` to `target` in `folder`. A file that is `replaced` passes its permissions on.
pub fn write(
    folder: &Path,
    target: &Path,
    bytes: &[u8],
    replaced: Option<&Metadata>,
) -> io::Result<()> {
    let _writing = WRITING.lock();
    let mut draft = tempfile::Builder::new()
        .prefix(".packlens-")
        .make_in(folder, |path| create(path, replaced))?;
    draft.as_file_mut().write_all(bytes)?;
    let renamed = if replaced.is_some() {
        draft.persist(target)
    } else {
        draft.persist_noclobber(target)
    };
    renamed.map(drop).map_err(|error| error.error)
}

#[cfg(unix)]
fn create(path: &Path, replaced: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    // The draft of a private file must be private from the start.
    let mode = if replaced.is_some() { 0o600 } else { 0o666 };
    let file = OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(path)?;
    if let Some(replaced) = replaced {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        _ = fchown(&file, None, Some(replaced.gid()));
        _ = fchown(&file, Some(replaced.uid()), None);
        _ = file.set_permissions(PermissionsExt::from_mode(replaced.mode() & 0o777));
    }
    Ok(file)
}

#[cfg(not(unix))]
fn create(path: &Path, _: Option<&Metadata>) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).open(path)
}

/// Makes signals wait until no draft exists. It must be called before any other thread starts.
pub fn guard_against_signals() {
    #[cfg(unix)]
    defer_termination();
    _ = ctrlc::set_handler(|| {
        let _no_draft = WRITING.lock();
        _ = writeln!(io::stderr());
        report::notice("interrupted; each file that was written is whole");
        process::exit(INTERRUPTED);
    });
}

/// Takes each signal in one thread, and raises it again. A handler would also end a program that
/// nohup protects.
#[cfg(unix)]
fn defer_termination() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let signals = SigSet::from_iter([
        Signal::SIGTERM,
        Signal::SIGHUP,
        Signal::SIGQUIT,
        Signal::SIGXFSZ,
    ]);
    _ = signals.thread_block();
    std::thread::spawn(move || {
        while let Ok(signal) = signals.wait() {
            let _no_draft = WRITING.lock();
            _ = signals.thread_unblock();
            _ = raise(signal);
            _ = signals.thread_block();
        }
    });
}
