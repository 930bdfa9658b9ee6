//! `packlens pack`.

use std::io::{self, Write};
use std::slice;

use anyhow::{Context, Result, ensure};
use packlens_explorer::MAX_PACKED_INPUT;
use serde_json::json;

use crate::arguments::{Pack, PackFormat};
use crate::input::{self, Input};
use crate::output::Output;
use crate::report::{self, Verdict};

pub fn pack(arguments: &Pack, json: bool) -> Result<Verdict> {
    let Pack { file, format: PackFormat::Pak, out, force } = arguments;
    ensure!(!(json && input::is_standard_stream(out)), "--json and the data cannot both go to standard output");
    let input = Input::file(file);
    let bytes = input.bytes(MAX_PACKED_INPUT)?;
    let mut output = Output::new(out, *force, slice::from_ref(file), [&input].into_iter())?;

    let pak = packlens_explorer::pack(&bytes).with_context(|| format!("cannot pack {}", file.display()))?;
    let written = output.write(&input, &pak.bytes)?;
    if json {
        let (file, output) = (file.to_string_lossy(), written.to_string_lossy());
        let line = json!({ "file": file, "output": output, "size": pak.bytes.len(), "unpacked_size": bytes.len(), "margin": pak.margin });
        report::json_line(&mut io::stdout().lock(), &line)?;
    } else {
        _ = writeln!(io::stderr(), "{}: {pak}", report::name(&input));
    }
    Ok(Verdict::Sound)
}
