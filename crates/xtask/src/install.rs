//! Installing tools. They are kept in the user's cache by version, so a second clone is quick.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::Shell;

/// The file that says that an installation is complete.
const MARKER: &str = ".installed";

pub fn announce(what: &str) {
    eprintln!("xtask: installing {what}");
}

/// The cache's folder `name`.
pub fn folder(name: &str) -> Result<PathBuf> {
    let cache = env::var_os("PACKLENS_TOOLS")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("packlens")));
    Ok(std::path::absolute(
        cache
            .context("there is no cache folder; set PACKLENS_TOOLS")?
            .join(name),
    )?)
}

pub fn is_cached(name: &str) -> Result<bool> {
    Ok(folder(name)?.join(MARKER).exists())
}

/// Puts the cache's folder `name` on the path, after filling it with `install` if that has not been
/// done.
pub fn cached(shell: &mut Shell, name: &str, install: &str) -> Result<()> {
    let folder = folder(name)?;
    if !is_cached(name)? {
        announce(&format!("{name} into {}", folder.display()));
        // An installation that was interrupted would be in the way.
        _ = fs::remove_dir_all(&folder);
        shell.run_with(install, &[&folder])?;
        fs::write(folder.join(MARKER), "")?;
    }
    shell.add_tools(folder.join("bin"));
    Ok(())
}

pub fn cargo_install(shell: &mut Shell, package: &str, version: &str) -> Result<()> {
    // A debug build of these is fast enough, and ready in a third of the time.
    let install =
        format!("cargo install --quiet --locked --debug {package} --version {version} --root");
    cached(shell, &format!("{package}-{version}"), &install)
}

/// Returns `false` without micromamba.
pub fn conda(shell: &mut Shell, packages: &str) -> Result<bool> {
    if shell.find("micromamba").is_none() {
        return Ok(false);
    }
    let name = packages
        .split(' ')
        .next()
        .unwrap_or(packages)
        .replace('=', "-");
    let install = format!(
        "micromamba create --yes --quiet --override-channels --channel conda-forge {packages} --prefix"
    );
    cached(shell, &name, &install).map(|()| true)
}

/// Returns `false` unless this is root on a system with apt, as in a container.
pub fn apt(shell: &Shell, package: &str) -> Result<bool> {
    if shell.find("apt-get").is_none() || shell.read("id -u").as_deref() != Some("0") {
        return Ok(false);
    }
    announce(package);
    shell.run("apt-get update -qq")?;
    shell
        .run(&format!(
            "apt-get install -qq --yes --no-install-recommends {package}"
        ))
        .map(|()| true)
}
