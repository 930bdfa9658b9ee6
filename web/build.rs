//! Turns the manual's pages on formats into HTML, so that the page can show them without a request.

use std::path::Path;
use std::{env, fs, io};

use pulldown_cmark::{Options, Parser, html};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs/formats");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    for entry in fs::read_dir("../docs/formats")? {
        let entry = entry?;
        let mut page = String::new();
        html::push_html(
            &mut page,
            Parser::new_ext(&fs::read_to_string(entry.path())?, Options::ENABLE_TABLES),
        );
        fs::write(
            Path::new(&out)
                .join(entry.file_name())
                .with_extension("html"),
            page,
        )?;
    }
    Ok(())
}
