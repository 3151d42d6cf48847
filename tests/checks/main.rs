//! Containers, policies, report formats and shards, through the command.

#![cfg(unix)]

mod archives;
mod dump;
mod formats;
mod manual;
#[cfg(feature = "packages")]
mod packages;
mod policy;
mod shards;
mod support;
mod trees;
mod universal;
