//! Running programs from the project's root, with the tools that set-up has found.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("xtask lies two levels down")
}

#[derive(Clone, Default)]
pub struct Shell {
    /// Searched before `PATH`, latest first.
    tool_folders: Vec<PathBuf>,
    /// `None` removes a variable.
    variables: Vec<(&'static str, Option<OsString>)>,
}

impl Shell {
    pub fn add_tools(&mut self, folder: PathBuf) {
        self.tool_folders.insert(0, folder);
    }

    pub fn set(&mut self, name: &'static str, value: Option<OsString>) {
        self.variables.push((name, value));
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, self.search_path().ok(), root()).ok()
    }

    /// What `line` prints, if it runs and succeeds.
    pub fn read(&self, line: &str) -> Option<String> {
        let output = self.command(line).ok()?.output().ok()?;
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Runs `line`, whose words are split at spaces.
    pub fn run(&self, line: &str) -> Result<()> {
        self.run_with(line, &[])
    }

    /// Runs `line`, followed by `paths`.
    pub fn run_with(&self, line: &str, paths: &[&Path]) -> Result<()> {
        eprintln!(
            "$ {line}{}",
            paths
                .iter()
                .map(|path| format!(" {}", path.display()))
                .collect::<String>()
        );
        let status = self
            .command(line)?
            .args(paths)
            .status()
            .with_context(|| format!("cannot run `{line}`"))?;
        ensure!(status.success(), "`{line}` failed");
        Ok(())
    }

    /// Whether `line` succeeds in time. If it takes longer, it is ended.
    pub fn succeeds_within(&self, line: &str, limit: Duration) -> bool {
        let Ok(mut child) = self
            .command(line)
            .and_then(|mut command| Ok(command.spawn()?))
        else {
            return false;
        };
        let started = Instant::now();
        while started.elapsed() < limit && matches!(child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(100));
        }
        _ = child.kill();
        child.wait().is_ok_and(|status| status.success())
    }

    fn command(&self, line: &str) -> Result<Command> {
        let mut words = line.split_whitespace();
        let program = words.next().context("an empty command")?;
        let mut command = Command::new(
            self.find(program)
                .with_context(|| format!("{program} is not installed"))?,
        );
        command
            .args(words)
            .current_dir(root())
            .env("PATH", self.search_path()?);
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(command)
    }

    fn search_path(&self) -> Result<OsString> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        Ok(env::join_paths(
            self.tool_folders
                .iter()
                .cloned()
                .chain(env::split_paths(&inherited)),
        )?)
    }
}
