//! Finds one side's units, wherever they live, and knows what their files and tags stand for.

pub mod files;
pub mod standard;
pub mod tags;
pub mod units;
