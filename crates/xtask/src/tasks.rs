//! The tasks.

use std::env;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{self, Path};

use anyhow::{Context, Result};

use crate::shell::Shell;
use crate::wasm_target::WASM;
use crate::{package, setup};

const BUILD_SITE: &str = "trunk build --release --locked --skip-version-check";
const WASM_PACKAGES: &str = "-p packlens-web -p packlens-wasm -p packlens-npm -p packlens-bench";
const WRITE_FIXTURES: &str =
    "cargo run --locked --quiet --package packlens-fixtures --bin fixtures --";

pub fn serve(shell: &mut Shell, port: Option<&str>) -> Result<()> {
    let wasm = setup::site(shell)?;
    wasm.run(BUILD_SITE)?;
    let port = match port {
        Some(port) => port.parse().context("that is no port")?,
        None => (8080..8180)
            .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
            .context("no port is free")?,
    };
    wasm.run(&format!(
        "trunk serve --release --locked --skip-version-check --port {port}"
    ))
}

pub fn build(shell: &mut Shell) -> Result<()> {
    let wasm = setup::site(shell)?;
    wasm.run(BUILD_SITE)?;
    shell.run("cargo build --release --locked --package packlens")?;
    eprintln!("xtask: the site is in dist/, and the command is target/release/packlens");
    Ok(())
}

pub fn test(shell: &mut Shell) -> Result<()> {
    setup::wasm_pack(shell)?;
    let wasm = setup::site(shell)?;
    setup::checkers(shell)?;
    setup::browser(shell)?;
    setup::firefox(shell)?;
    setup::webkit(shell)?;

    shell.run("cargo fmt --all --check")?;
    shell.run("cargo clippy --locked --workspace --all-targets -- --deny warnings")?;
    wasm.run(&format!(
        "cargo clippy --locked --target {WASM} --all-targets {WASM_PACKAGES} -- --deny warnings"
    ))?;
    shell.run("oxlint --deny-warnings --deny suspicious web tests crates/npm")?;
    shell.run("tsc --project web")?;

    shell.run("cargo test --locked --workspace")?;
    wasm.run("wasm-pack test --mode no-install --node crates/npm --locked")?;

    wasm.run(BUILD_SITE)?;
    shell.run(&format!(
        "{WRITE_FIXTURES} movie 100 target/browser/large.swf"
    ))?;
    shell.run(&format!("{WRITE_FIXTURES} specimens target/browser"))?;
    package::one_page()?;
    shell.run("playwright test --config tests/browser")
}

pub fn package(shell: &mut Shell) -> Result<()> {
    setup::wasm_pack(shell)?;
    let wasm = setup::site(shell)?;
    wasm.run(BUILD_SITE)?;
    package::one_page()?;
    package::site_zip()?;
    package::npm(&wasm)?;
    eprintln!("xtask: all is in target/package/");
    Ok(())
}

pub fn bench(shell: &mut Shell, set: &str) -> Result<()> {
    let corpus = env::var_os("PACKLENS_CORPUS")
        .context("set PACKLENS_CORPUS to a folder with real movies in swf/")?;
    build(shell)?;
    package(shell)?;
    let wasm = setup::site(shell)?;
    setup::browser(shell)?;
    setup::both_xz(shell)?;

    shell.run("cargo build --release --locked --package packlens-bench --bins")?;
    let movies = path::absolute(corpus)?.join("swf");
    let inputs = Path::new("target/bench").join(set);
    shell.run_with("target/release/inputs", &[&movies, &inputs, Path::new(set)])?;
    wasm.run(&format!(
        "cargo build --profile wasm --locked --target {WASM} --package packlens-bench --lib"
    ))?;
    shell.run(&format!(
        "wasm-bindgen --target web --out-dir target/bench target/{WASM}/wasm/packlens_bench.wasm"
    ))?;
    for script in [
        "wasm", "command", "amiga", "package", "page", "stage", "scripts",
    ] {
        shell.run(&format!("node tests/bench/{script}.js {set}"))?;
    }
    Ok(())
}
