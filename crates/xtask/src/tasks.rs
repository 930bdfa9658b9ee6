//! The tasks.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use crate::package;
use crate::setup::{self, WASM};
use crate::shell::Shell;

const BUILD_SITE: &str = "trunk build --release --locked --skip-version-check";

pub fn serve(shell: &mut Shell, port: Option<&str>) -> Result<()> {
    setup::site(shell)?;
    shell.run(BUILD_SITE)?;
    let port = match port {
        Some(port) => port.parse().context("that is no port")?,
        None => (8080..8180)
            .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
            .context("no port is free")?,
    };
    shell.run(&format!("trunk serve --release --locked --skip-version-check --port {port}"))
}

pub fn build(shell: &mut Shell) -> Result<()> {
    setup::site(shell)?;
    shell.run(BUILD_SITE)?;
    shell.run("cargo build --release --locked --package packlens")?;
    eprintln!("xtask: the site is in dist/, and the command is target/release/packlens");
    Ok(())
}

pub fn test(shell: &mut Shell) -> Result<()> {
    setup::site(shell)?;
    setup::checkers(shell)?;
    setup::browser(shell)?;
    setup::firefox(shell)?;
    setup::wasm_pack(shell)?;
    [
        "cargo fmt --all --check",
        "cargo clippy --locked --workspace --all-targets -- --deny warnings",
        &format!("cargo clippy --locked --target {WASM} --all-targets -p packlens-web -p packlens-wasm -p packlens-npm -p packlens-bench -- --deny warnings"),
        "oxlint --deny-warnings --deny suspicious web tests crates/npm",
        "tsc --project web",
        "cargo test --locked --workspace",
        "wasm-pack test --mode no-install --node crates/npm --locked",
        BUILD_SITE,
        "cargo run --locked --quiet --package packlens-forge -- movie 100 target/browser/large.swf",
        "cargo run --locked --quiet --package packlens-forge -- specimens target/browser",
    ]
    .into_iter()
    .try_for_each(|line| shell.run(line))?;
    package::one_page()?;
    shell.run("playwright test --config tests/browser")
}

pub fn package(shell: &mut Shell) -> Result<()> {
    setup::site(shell)?;
    setup::node(shell)?;
    setup::wasm_pack(shell)?;
    shell.run(BUILD_SITE)?;
    package::one_page()?;
    package::site_zip()?;
    package::npm(shell)?;
    eprintln!("xtask: all is in target/package/");
    Ok(())
}

pub fn bench(shell: &mut Shell, set: &str) -> Result<()> {
    build(shell)?;
    setup::browser(shell)?;
    setup::both_xz(shell)?;
    package(shell)?;
    [
        "cargo build --release --locked --package packlens-bench --bins",
        &format!("target/release/inputs ../shared/corpus/swf target/bench/{set} {set}"),
        &format!("cargo build --profile wasm --locked --target {WASM} --package packlens-bench --lib"),
        &format!("wasm-bindgen --target web --out-dir target/bench target/{WASM}/wasm/packlens_bench.wasm"),
        &format!("node tests/bench/wasm.js {set}"),
        &format!("node tests/bench/command.js {set}"),
        &format!("node tests/bench/package.js {set}"),
        &format!("node tests/bench/page.js {set}"),
    ]
    .into_iter()
    .try_for_each(|line| shell.run(line))
}
