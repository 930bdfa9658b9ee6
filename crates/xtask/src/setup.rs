//! The tools that each task needs. One that is installed is used, and one that is not is fetched.

use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::install::{announce, apt, cached, cargo_install, conda};
use crate::shell::{Shell, root};
use crate::wasm_target;

/// The oldest Node.js that Packlens supports.
pub const NODE: u32 = 26;
const BINARYEN: &str = "132.0.0";
/// conda-forge's builds lag behind, but the latest releases take minutes to compile.
const TRUNK: Versions = Versions {
    latest: "0.22.1",
    prebuilt: "0.21.14",
};
const WASM_PACK: Versions = Versions {
    latest: "0.15.2",
    prebuilt: "0.14.0",
};
const BROWSERS: [&str; 4] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
];

struct Versions {
    latest: &'static str,
    prebuilt: &'static str,
}

/// Installs all that building the page needs, and returns the shell to build wasm in.
pub fn site(shell: &mut Shell) -> Result<Shell> {
    node(shell)?;
    wasm_bindgen(shell)?;
    rust_tool(shell, "trunk", &TRUNK)?;
    let install = format!("npm install --global --silent binaryen@{BINARYEN} --prefix");
    cached(shell, &format!("binaryen-{BINARYEN}"), &install)?;
    // This keeps Trunk from fetching tools of its own, but its cargo from fetching crates too.
    shell.run("cargo fetch --locked --quiet")?;
    shell.set("TRUNK_OFFLINE", Some("true".into()));
    wasm_target::shell_for(shell)
}

/// The command must have the very version of the library.
fn wasm_bindgen(shell: &mut Shell) -> Result<()> {
    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let mut entry = lock
        .lines()
        .skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    let version = entry
        .nth(1)
        .and_then(|line| line.split('"').nth(1))
        .context("Cargo.lock lacks wasm-bindgen")?;
    if shell
        .read("wasm-bindgen --version")
        .is_none_or(|found| !found.ends_with(version))
    {
        cargo_install(shell, "wasm-bindgen-cli", version)?;
    }
    Ok(())
}

fn rust_tool(shell: &mut Shell, name: &str, versions: &Versions) -> Result<()> {
    let installed = shell.read(&format!("{name} --version")).unwrap_or_default();
    if installed.ends_with(versions.latest)
        || conda(shell, &format!("{name}={}", versions.prebuilt))?
    {
        return Ok(());
    }
    cargo_install(shell, name, versions.latest)
}

/// rustfmt and clippy, and xz and 7-Zip as references for the tests.
pub fn checkers(shell: &mut Shell) -> Result<()> {
    if shell.read("cargo fmt --version").is_none() || shell.read("cargo clippy --version").is_none()
    {
        announce("rustfmt and clippy");
        shell.run("rustup component add rustfmt clippy")?;
    }
    // Debian 12 calls it 7zz, and later systems 7z.
    if shell.find("7zz").is_none() && shell.find("7z").is_none() {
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
    rust_tool(shell, "wasm-pack", &WASM_PACK)
}

fn node(shell: &mut Shell) -> Result<()> {
    let version = shell.read("node --print parseInt(process.versions.node)");
    let major = version.and_then(|major| major.parse().ok());
    if major < Some(NODE) && !conda(shell, &format!("nodejs={NODE}"))? {
        bail!("this needs Node.js {NODE} or later, with npm; please install it");
    }
    Ok(())
}

/// Where there is none and apt cannot install it, its test says that it is skipped.
pub fn firefox(shell: &mut Shell) -> Result<()> {
    let find = |shell: &Shell| {
        env::var_os("FIREFOX").or_else(|| {
            Some(
                ["firefox-esr", "firefox"]
                    .iter()
                    .find_map(|name| shell.find(name))?
                    .into(),
            )
        })
    };
    if find(shell).is_none() {
        apt(shell, "firefox-esr")?;
    }
    shell.set("FIREFOX", find(shell));
    Ok(())
}

/// WebKitGTK's driver, and a screen for it. Where apt cannot install them, its test says that it is
/// skipped.
pub fn webkit(shell: &mut Shell) -> Result<()> {
    let find = |shell: &Shell| shell.find("xvfb-run").and(shell.find("WebKitWebDriver"));
    if find(shell).is_none() {
        apt(shell, "webkit2gtk-driver xvfb xauth")?;
    }
    shell.set("WEBKIT_DRIVER", find(shell).map(Into::into));
    Ok(())
}

/// The packages in `tests/`, and a Chromium for them to drive.
pub fn browser(shell: &mut Shell) -> Result<()> {
    let (lock, installed) = (
        root().join("tests/package-lock.json"),
        root().join("tests/node_modules/.installed"),
    );
    if fs::read(&installed).ok() != Some(fs::read(&lock)?) {
        announce("the browser driver and the JavaScript linters");
        shell.run("npm ci --prefix tests --no-audit --no-fund")?;
        fs::copy(lock, installed)?;
    }
    shell.add_tools(root().join("tests/node_modules/.bin"));

    let find = |shell: &Shell| {
        env::var_os("CHROMIUM")
            .or_else(|| Some(BROWSERS.iter().find_map(|name| shell.find(name))?.into()))
    };
    if find(shell).is_none() && !apt(shell, "chromium")? {
        eprintln!("xtask: Playwright fetches Chromium into its own cache, if it is not there yet");
        shell.run("playwright install chromium")?;
    }
    shell.set("CHROMIUM", find(shell));
    Ok(())
}
