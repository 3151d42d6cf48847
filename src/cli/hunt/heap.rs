//! The allocator that is preloaded into the command, and the evidence of where it took effect.

use super::{At, shell};
use crate::Outcome;
use serde::Serialize;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

struct Libraries {
    shuffle: &'static [u8],
    witness: &'static [u8],
}

#[cfg(preloading)]
const BUILT_IN: Option<Libraries> = Some(Libraries {
    shuffle: include_bytes!(concat!(env!("OUT_DIR"), "/shuffle.so")),
    witness: include_bytes!(concat!(env!("OUT_DIR"), "/witness.so")),
});
#[cfg(not(preloading))]
const BUILT_IN: Option<Libraries> = None;

pub type Variables = Vec<(&'static str, OsString)>;

pub enum Heap {
    Preloaded {
        allocator: PathBuf,
        witness: PathBuf,
        testimony: PathBuf,
    },
    /// Plain reruns, and why.
    Plain(&'static str),
}

/// The programs that a command started, by whether the allocator served them.
#[derive(Default, Serialize)]
pub struct Effect {
    pub shuffled: BTreeSet<String>,
    pub not_shuffled: BTreeSet<String>,
    /// Says where the runs were less varied than was asked for.
    pub note: Option<String>,
    /// A known compiler was given a source file.
    #[serde(skip)]
    pub has_compiled: bool,
}

impl Heap {
    /// Writes out the libraries. The allocator goes to `kept`, since replays need it.
    pub fn install(other: Option<&Path>, kept: &Path, scratch: &Path) -> Outcome<Self> {
        let Some(libraries) = BUILT_IN else {
            return Ok(Heap::Plain("preloading an allocator needs 64-bit Linux with glibc"));
        };
        let witness = write_library(scratch, "witness.so", libraries.witness)?;
        let allocator = match other {
            None if can_be_preloaded(kept) => write_library(kept, "heapshuffle.so", libraries.shuffle)?,
            None => write_library(&super::temporary_directory()?.keep(), "heapshuffle.so", libraries.shuffle)?,
            Some(path) if path.metadata().at("read", path)?.is_file() => std::path::absolute(path)?,
            Some(path) => return Err(format!("{path:?} is not a library").into()),
        };
        if let Some(path) = [&allocator, &witness].into_iter().find(|path| !can_be_preloaded(path)) {
            return Err(format!("cannot preload {path:?}: LD_PRELOAD takes no path with a space or a colon").into());
        }
        Ok(Heap::Preloaded { allocator, witness, testimony: scratch.join("testimony") })
    }

    /// What gives a command the layout of this seed.
    pub fn variables(&self, seed: u64) -> Variables {
        match self {
            Heap::Preloaded { allocator, .. } => seeded(&[allocator], seed),
            Heap::Plain(_) => Vec::new(),
        }
    }

    /// The same, and each process records whether it had an effect. Earlier records are forgotten.
    pub fn witnessed_variables(&self, seed: u64) -> Outcome<Variables> {
        let Heap::Preloaded { allocator, witness, testimony } = self else { return Ok(Vec::new()) };
        fs::write(testimony, "").at("write", testimony)?;
        let mut variables = seeded(&[allocator, witness], seed);
        variables.extend([("DWARFDIFF_WITNESS", testimony.into()), ("DWARFDIFF_ALLOCATOR", allocator.into())]);
        Ok(variables)
    }

    /// What the last witnessed run has recorded.
    pub fn effect(&self) -> Outcome<Effect> {
        let records = match self {
            Heap::Preloaded { testimony, .. } => fs::read(testimony).at("read", testimony)?,
            Heap::Plain(_) => Vec::new(),
        };
        let mut effect = Effect::default();
        for record in records.split(|&byte| byte == 0) {
            let [served, given, path @ ..] = record else { continue };
            let name = String::from_utf8_lossy(path.rsplit(|&byte| byte == b'/').next().unwrap_or(path));
            let programs = if *served == b'+' { &mut effect.shuffled } else { &mut effect.not_shuffled };
            effect.has_compiled |= *given == b's' && super::compiler::compiles(&name);
            programs.insert(name.into_owned());
        }
        Ok(Effect { note: self.caveat(&effect), ..effect })
    }

    fn caveat(&self, effect: &Effect) -> Option<String> {
        let unserved = shell::list(&effect.not_shuffled);
        Some(match (self, effect.shuffled.is_empty(), effect.not_shuffled.is_empty()) {
            (Heap::Plain(reason), ..) => format!("these are plain reruns: {reason}"),
            (_, false, true) => return None,
            (_, false, false) => {
                format!(
                    "preloading has no effect on {unserved}, where another malloc is in use: those are plain reruns"
                )
            }
            (_, true, false) => {
                format!("preloading has no effect, so these are plain reruns: another malloc is in use in {unserved}")
            }
            (_, true, true) => "preloading has no effect, so these are plain reruns: \
                no process loaded the allocator, as with a static program"
                .to_owned(),
        })
    }
}

fn seeded(libraries: &[&PathBuf], seed: u64) -> Variables {
    let mut preloads: Vec<OsString> = libraries.iter().map(Into::into).collect();
    preloads.extend(env::var_os("LD_PRELOAD").filter(|inherited| !inherited.is_empty()));
    vec![("LD_PRELOAD", preloads.join(":".as_ref())), ("HEAPSHUFFLE_SEED", seed.to_string().into())]
}

fn can_be_preloaded(path: &Path) -> bool {
    !path.as_os_str().as_encoded_bytes().iter().any(|byte| b" :".contains(byte))
}

fn write_library(directory: &Path, name: &str, bytes: &[u8]) -> Outcome<PathBuf> {
    let path = directory.join(name);
    fs::write(&path, bytes).at("write", &path)?;
    Ok(path)
}
