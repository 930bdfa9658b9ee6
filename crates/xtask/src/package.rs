//! The forms in which Packlens is handed out. Each goes to `target/package`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

use crate::setup::NODE;
use crate::shell::{Shell, root};

const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];

fn destination(name: &str) -> Result<PathBuf> {
    let folder = root().join("target/package");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(name))
}

/// The name and the bytes of each file of the built site.
fn site() -> Result<Vec<(String, Vec<u8>)>> {
    let read = |entry: fs::DirEntry| {
        Ok((
            entry.file_name().to_string_lossy().into_owned(),
            fs::read(entry.path())?,
        ))
    };
    fs::read_dir(root().join("dist"))?
        .map(|entry| read(entry?))
        .collect()
}

pub fn site_zip() -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(destination("packlens-site.zip")?)?);
    let mut files = site()?;
    for name in LICENCES {
        files.push((name.to_owned(), fs::read(root().join(name))?));
    }
    files.push((
        "packlens.html".to_owned(),
        fs::read(destination("packlens.html")?)?,
    ));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// The site in one page. Its policy names its own scripts and style by their hashes, and allows no
/// request at all.
pub fn one_page() -> Result<()> {
    let site = site()?;
    let file = |start: &str, end: &str| {
        let found = site
            .iter()
            .find(|(name, _)| name.starts_with(start) && name.ends_with(end));
        found
            .map(|(_, bytes)| bytes)
            .with_context(|| format!("the site lacks {start}*{end}"))
    };
    // A browser hashes text after it has made all line ends alike.
    let text = |start, end| {
        file(start, end).map(|bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n"))
    };
    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text)));

    let index = text("index.html", "")?;
    let sheets = index
        .split(r#"rel="stylesheet" href="./"#)
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    let style = sheets
        .map(|name| text(name, ""))
        .collect::<Result<String>>()?;
    let bindings =
        text("packlens-web", ".js")? + "globalThis.packlensPage = { default: __wbg_init, start };";
    let boot = text("boot.js", "")?;
    let held = [
        ("page.wasm", file("packlens-web", ".wasm")?),
        ("packlens-wasm.js", file("packlens-wasm.js", "")?),
        ("packlens-wasm_bg.wasm", file("packlens-wasm_bg.wasm", "")?),
    ];
    let held = held.map(|(name, bytes)| {
        format!(
            r#"<script type="text/plain" id="{name}">{}</script>"#,
            STANDARD.encode(bytes)
        )
    });
    let page = format!(
        include_str!("one_page.html"),
        scripts = [hash(&bindings), hash(&boot)].join(" "),
        styles = hash(&style),
        icon = STANDARD.encode(file("icon", ".svg")?),
        style = style,
        held = held.join("\n"),
        bindings = bindings,
        boot = boot,
    );
    Ok(fs::write(destination("packlens.html")?, page)?)
}

pub fn npm(shell: &Shell) -> Result<()> {
    let folder = destination("npm")?;
    let options = "--mode no-install --target web --profile wasm --no-opt --out-name packlens";
    shell.run_with(
        &format!("wasm-pack build crates/npm {options} --out-dir"),
        &[&folder],
    )?;
    fs::copy(root().join("crates/npm/node.js"), folder.join("node.js"))?;
    LICENCES
        .iter()
        .try_for_each(|name| fs::copy(root().join(name), folder.join(name)).map(drop))?;

    let mut manifest: Value = serde_json::from_slice(&fs::read(folder.join("package.json"))?)?;
    manifest["name"] = "packlens".into();
    manifest["engines"] = json!({ "node": format!(">={NODE}") });
    manifest["files"] = json!([
        "packlens.js",
        "packlens.d.ts",
        "packlens_bg.wasm",
        "node.js",
        "LICENSE-*"
    ]);
    manifest["exports"] = json!({ ".": { "types": "./packlens.d.ts", "node": "./node.js", "default": "./packlens.js" }, "./packlens_bg.wasm": "./packlens_bg.wasm" });
    fs::write(folder.join("package.json"), format!("{manifest:#}\n"))?;
    shell.run("npm pack --silent ./target/package/npm --pack-destination target/package")
}
