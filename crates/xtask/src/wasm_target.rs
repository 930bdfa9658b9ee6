//! Getting a Rust that builds wasm.
//!
//! The user's own Rust is used if it has the target, or if rustup can add it. Where it cannot,
//! conda-forge's older Rust builds the wasm and nothing else. So code that goes into wasm must
//! compile with [`FALLBACK`] too.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::install::{self, announce, conda};
use crate::shell::Shell;

pub const WASM: &str = "wasm32-unknown-unknown";
/// The latest Rust for which conda-forge has the target.
const FALLBACK: &str = "1.96.0";
/// rustup can hang where it has no network.
const RUSTUP_LIMIT: Duration = Duration::from_secs(90);

/// An older cargo refuses our `rust-version`, and neither Trunk nor wasm-pack can pass it the flag
/// that overrides that.
const CARGO_WRAPPER: &str = r#"#!/bin/sh
cargo="$(dirname "$0")/../bin/cargo"
case "$1" in
build | check | clippy | test) task="$1" && shift && exec "$cargo" "$task" --ignore-rust-version "$@" ;;
*) exec "$cargo" "$@" ;;
esac
"#;

/// A copy of `shell` whose cargo can build for [`WASM`].
pub fn shell_for(shell: &Shell) -> Result<Shell> {
    let mut shell = shell.clone();
    let fallback = format!("rust-{FALLBACK}");
    if has_target(&shell) {
        return Ok(shell);
    }
    // The fallback is only there if rustup has failed before.
    if !install::is_cached(&fallback)? {
        announce("Rust's wasm target");
        if shell.succeeds_within(&format!("rustup target add {WASM}"), RUSTUP_LIMIT)
            && has_target(&shell)
        {
            return Ok(shell);
        }
    }
    let has_fallback = conda(
        &mut shell,
        &format!("rust={FALLBACK} rust-std-{WASM}={FALLBACK}"),
    )?;
    ensure!(
        has_fallback,
        "this Rust cannot build for {WASM}; please run `rustup target add {WASM}`"
    );
    eprintln!(
        "xtask: this Rust has no {WASM} target and rustup could not add it, so Rust {FALLBACK} builds the wasm"
    );

    let wrapper = install::folder(&fallback)?.join("wrapper");
    write_script(&wrapper, "cargo", CARGO_WRAPPER)?;
    shell.add_tools(wrapper);
    // These name the toolchain that is running xtask.
    for name in ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN"] {
        shell.set(name, None);
    }
    Ok(shell)
}

fn has_target(shell: &Shell) -> bool {
    let library = shell.read(&format!("rustc --print target-libdir --target {WASM}"));
    library.is_some_and(|folder| Path::new(&folder).is_dir())
}

fn write_script(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(name);
    // Another build may be running it.
    if fs::read(&path).is_ok_and(|existing| existing == text.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    fs::write(&path, text)?;
    #[cfg(unix)]
    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}
