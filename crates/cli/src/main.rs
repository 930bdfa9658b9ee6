//! The `packlens` command: a shell round `packlens_explorer`.

mod arguments;
mod batch;
mod commands;
mod draft;
mod folders;
#[cfg(target_os = "linux")]
mod huge_pages;
mod input;
mod output;
mod progress;
mod report;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let result = match command {
        Command::Unpack(arguments) => commands::unpack(&arguments, json),
        Command::Pack(arguments) => commands::pack(&arguments, json),
        Command::Packets(arguments) => commands::packets(&arguments, json),
        Command::Render(arguments) => commands::render(&arguments, json),
        Command::Set(arguments) => commands::set(&arguments, json),
        Command::Diff(arguments) => commands::diff(&arguments, json),
        Command::Scan(arguments) => commands::scan(&arguments, json),
        Command::Fields(arguments) => commands::fields(&arguments, json),
        Command::Extract(arguments) => commands::extract(&arguments, json),
        Command::Strings(arguments) => commands::strings(&arguments, json),
        Command::Find(arguments) => commands::find(&arguments, json),
        Command::Completions { shell } => commands::completions(shell),
        Command::Check(arguments) => commands::check(&arguments, json),
    };
    ExitCode::from(result.unwrap_or_else(|error| report::failure(&error)) as u8)
}
