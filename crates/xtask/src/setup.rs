//! Finding or installing tools.
//!
//! What is installed is used. What is not comes from conda-forge where micromamba is at hand, and otherwise from rustup
//! or `cargo install`. Tools are kept in the user's cache by version, so a second clone is quick.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::shell::{Shell, root};

pub const WASM: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
const WASM_PACK: &str = "0.14.0";
const TRUNK: &str = "0.21.14";
/// Older ones cannot read what current compilers write.
const MIN_WASM_OPT: u32 = 119;
const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/// A Rust that can build for the web, and wasm-bindgen.
pub fn wasm(shell: &mut Shell) -> Result<()> {
    let library = shell.read(&format!("rustc --print target-libdir --target {WASM}"));
    if !library.is_some_and(|folder| PathBuf::from(folder).is_dir()) {
        if conda(shell, &format!("rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST}"))? {
            // These name the toolchain that is running xtask.
            ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN"].into_iter().for_each(|name| shell.set(name, None));
        } else {
            announce("Rust's wasm target");
            shell.run(&format!("rustup target add {WASM}"))?;
        }
    }

    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let mut entry = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    let version = entry.nth(1).and_then(|line| line.split('"').nth(1)).context("Cargo.lock lacks wasm-bindgen")?;
    if shell.read("wasm-bindgen --version").is_none_or(|found| !found.ends_with(version)) {
        cargo_install(shell, "wasm-bindgen-cli", version)?;
    }
    Ok(())
}

/// All that building the page needs.
pub fn site(shell: &mut Shell) -> Result<()> {
    wasm(shell)?;
    let has_trunk = shell.read("trunk --version").is_some_and(|found| found.starts_with("trunk 0.21."));
    if !has_trunk && !conda(shell, &format!("trunk={TRUNK}"))? {
        cargo_install(shell, "trunk", TRUNK)?;
    }

    let wasm_opt = shell.read("wasm-opt --version").and_then(|found| found.split(' ').nth(2)?.parse().ok());
    if wasm_opt >= Some(MIN_WASM_OPT) || conda(shell, "binaryen=121")? {
        // This keeps Trunk from fetching tools of its own, but its cargo from fetching crates too.
        shell.run("cargo fetch --locked --quiet")?;
        shell.set("TRUNK_OFFLINE", Some("true".into()));
    } else {
        eprintln!("xtask: Trunk fetches wasm-opt into its own cache, if it is not there yet");
        shell.set("TRUNK_TOOLS_WASM_OPT", Some("version_123".into()));
    }
    Ok(())
}

/// rustfmt and clippy, and xz and 7-Zip as references for the tests.
pub fn checkers(shell: &mut Shell) -> Result<()> {
    if shell.read("cargo fmt --version").is_none() || shell.read("cargo clippy --version").is_none() {
        announce("rustfmt and clippy");
        shell.run("rustup component add rustfmt clippy")?;
    }
    if shell.find("7zz").is_none() {
        apt(shell, "7zip")?;
    }
    if shell.find("xz").is_none() && !conda(shell, "xz")? && !apt(shell, "xz-utils")? {
        bail!("the tests compare with xz; please install it");
    }
    Ok(())
}

/// The system's xz, and where conda-forge is at hand the much faster 5.8 too.
pub fn both_xz(shell: &mut Shell) -> Result<()> {
    shell.set("SYSTEM_XZ", shell.find("xz").map(Into::into));
    if conda(shell, "xz=5.8")? {
        shell.set("LATER_XZ", shell.find("xz").map(Into::into));
    }
    Ok(())
}

pub fn wasm_pack(shell: &mut Shell) -> Result<()> {
    if shell.find("wasm-pack").is_none() && !conda(shell, &format!("wasm-pack={WASM_PACK}"))? {
        cargo_install(shell, "wasm-pack", WASM_PACK)?;
    }
    Ok(())
}

pub fn node(shell: &mut Shell) -> Result<()> {
    if shell.find("npm").is_none() && !conda(shell, "nodejs=22")? {
        bail!("this needs Node.js 20.19 or later, with npm; please install it");
    }
    Ok(())
}

/// Where there is none and apt cannot install it, its test says that it is skipped.
pub fn firefox(shell: &mut Shell) -> Result<()> {
    let find = |shell: &Shell| {
        env::var_os("FIREFOX")
            .or_else(|| Some(["firefox-esr", "firefox"].iter().find_map(|name| shell.find(name))?.into()))
    };
    if find(shell).is_none() {
        apt(shell, "firefox-esr")?;
    }
    shell.set("FIREFOX", find(shell));
    Ok(())
}

/// Node, the packages in `tests/`, and a Chromium for them to drive.
pub fn browser(shell: &mut Shell) -> Result<()> {
    node(shell)?;
    let (lock, installed) = (root().join("tests/package-lock.json"), root().join("tests/node_modules/.installed"));
    if fs::read(&installed).ok() != Some(fs::read(&lock)?) {
        announce("the browser driver and the JavaScript linters");
        shell.run("npm ci --prefix tests --no-audit --no-fund")?;
        fs::copy(lock, installed)?;
    }
    shell.add_tools(root().join("tests/node_modules/.bin"));

    let find = |shell: &Shell| {
        env::var_os("CHROMIUM").or_else(|| Some(BROWSERS.iter().find_map(|name| shell.find(name))?.into()))
    };
    if find(shell).is_none() && !apt(shell, "chromium")? {
        eprintln!("xtask: Playwright fetches Chromium into its own cache, if it is not there yet");
        shell.run("playwright install chromium")?;
    }
    shell.set("CHROMIUM", find(shell));
    Ok(())
}

fn announce(what: &str) {
    eprintln!("xtask: installing {what}");
}

/// Puts the cache's folder `name` on the path, after filling it with `install` if that has not been done.
fn cached(shell: &mut Shell, name: &str, install: &str) -> Result<()> {
    let cache = env::var_os("PACKLENS_TOOLS").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("packlens")));
    let folder = std::path::absolute(cache.context("there is no cache folder; set PACKLENS_TOOLS")?.join(name))?;
    let done = folder.join(".installed");
    if !done.exists() {
        announce(&format!("{name} into {}", folder.display()));
        // An installation that was interrupted would be in the way.
        _ = fs::remove_dir_all(&folder);
        shell.run_with(install, &[&folder])?;
        fs::write(done, "")?;
    }
    shell.add_tools(folder.join("bin"));
    Ok(())
}

fn cargo_install(shell: &mut Shell, package: &str, version: &str) -> Result<()> {
    // A debug build of these is fast enough, and ready in a third of the time.
    let install = format!("cargo install --quiet --locked --debug {package} --version {version} --root");
    cached(shell, &format!("{package}-{version}"), &install)
}

/// Returns `false` without micromamba.
fn conda(shell: &mut Shell, packages: &str) -> Result<bool> {
    if shell.find("micromamba").is_none() {
        return Ok(false);
    }
    let name = packages.split(' ').next().unwrap_or(packages).replace('=', "-");
    let install =
        format!("micromamba create --yes --quiet --override-channels --channel conda-forge {packages} --prefix");
    cached(shell, &name, &install).map(|()| true)
}

/// Returns `false` unless this is root on a system with apt, as in a container.
fn apt(shell: &Shell, package: &str) -> Result<bool> {
    if shell.find("apt-get").is_none() || shell.read("id -u").as_deref() != Some("0") {
        return Ok(false);
    }
    announce(package);
    shell.run("apt-get update -qq")?;
    shell.run(&format!("apt-get install -qq --yes --no-install-recommends {package}")).map(|()| true)
}
