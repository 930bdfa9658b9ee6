//! `cargo xtask`: each task installs what it lacks, says so, and then does its job.

mod install;
mod package;
mod setup;
mod shell;
mod tasks;
mod wasm_target;

use std::process::ExitCode;

use crate::shell::Shell;

const USAGE: &str = "\
Usage: cargo xtask TASK

  serve [--port N]   build the page and serve it on this machine
  test               run the lints and every test, browser tests included
  build              the site in dist/, and the command in target/release/
  package            the site as a zip and as one page, and the npm package, in target/package/
  bench [tuning]     time Packlens beside its peers; tune on the second set of inputs only

Tools that are missing go to your cache folder, or to $PACKLENS_TOOLS.
$CHROMIUM and $FIREFOX name the browsers for tests.
$PACKLENS_CORPUS names a folder of real files, for the tests and the benchmark.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let shell = &mut Shell::default();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => tasks::serve(shell, None),
        ["serve", "--port", port] => tasks::serve(shell, Some(port)),
        ["test"] => tasks::test(shell),
        ["build"] => tasks::build(shell),
        ["package"] => tasks::package(shell),
        ["bench"] => tasks::bench(shell, "report"),
        ["bench", "tuning"] => tasks::bench(shell, "tuning"),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    result.map_or_else(
        |error| {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
