//! Pairs units and their DIEs, checks the pairing, and charges each difference to one thing.

pub mod between_units;
mod declarations;
pub mod dialects;
mod dies;
pub mod differences;
pub mod entities;
mod layouts;
mod lone;
pub mod outcome;
mod permutations;
pub mod survivors;
pub mod unit_pair;
pub mod units;
