//! `packlens completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::report::{self, Status};

pub fn completions(shell: Shell) -> Result<Status> {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "packlens", &mut script);
    report::concluded(io::stdout().write_all(&script))?;
    Ok(Status::Sound)
}
