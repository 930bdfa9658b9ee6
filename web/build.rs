//! Turns the manual's pages on formats into HTML, so that the page can show them without a request.

use std::path::Path;
use std::{env, fs, io};

use pulldown_cmark::{Options, Parser, html};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs/formats");
    let mut pages = Vec::new();
    for entry in fs::read_dir("../docs/formats")? {
        let markdown = fs::read_to_string(entry?.path())?;
        // A page's link is named by the first word of its heading.
        let mut words = markdown.split(|letter: char| !letter.is_alphanumeric());
        let title = words.find(|word| !word.is_empty()).unwrap_or_default();
        let mut page = String::new();
        html::push_html(
            &mut page,
            Parser::new_ext(&markdown, Options::ENABLE_TABLES),
        );
        pages.push((title.to_owned(), page));
    }
    pages.sort();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("pages.rs"), format!("&{pages:?}"))
}
