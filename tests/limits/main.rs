//! Input that is damaged, huge or oddly named, given to the command with bounded memory and time.

#![cfg(target_os = "linux")]

mod bounds;
mod cycles;
#[path = "../properties/model/mod.rs"]
#[expect(dead_code, reason = "only the properties use every sort of thing")]
mod model;
mod paths;
mod scale;
mod size;
mod support;
