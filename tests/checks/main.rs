//! Containers, policies, report formats and shards, through the command.

#![cfg(unix)]

mod archives;
mod dump;
#[cfg(feature = "packages")]
mod firmware;
mod formats;
#[cfg(feature = "packages")]
mod images;
mod manual;
#[cfg(feature = "packages")]
mod packages;
mod policy;
mod shards;
mod support;
mod trees;
mod universal;
#[cfg(feature = "packages")]
mod unpacking;
