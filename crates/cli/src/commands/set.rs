//! `packlens set`.

/// To be written
#[derive(clap::Args)]
pub struct Set {}

pub fn set(_: &Set, _: bool) -> anyhow::Result<crate::report::Status> {
    anyhow::bail!("to be written")
}
