//! `packlens diff`.

/// To be written
#[derive(clap::Args)]
pub struct Diff {}

pub fn diff(_: &Diff, _: bool) -> anyhow::Result<crate::report::Status> {
    anyhow::bail!("to be written")
}
