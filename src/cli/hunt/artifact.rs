//! The path that the command writes: emptied before each run, and left as it was found.

use super::{At, tree};
use crate::Outcome;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Artifact {
    pub path: PathBuf,
    /// Holds what was at the path before, or what was in it if it was a directory. It is not beside the
    /// path, because a command may begin by removing its whole build directory.
    shelf: PathBuf,
    /// The directories that were at and below the path. A command may count on them, so each run finds them.
    directories: Vec<PathBuf>,
}

impl Artifact {
    /// Checks that the path can be emptied without harm. `own` are the hunt's directories; the first gets the shelf.
    pub fn new(given: &Path, own: [&Path; 2]) -> Outcome<Self> {
        // Without its trailing slash, so that a link to a directory is not followed.
        let path: PathBuf = std::path::absolute(given).at("find", given)?.components().collect();
        let refuse = |reason: &str| Err(format!("{given:?} cannot be the artifact: {reason}").into());
        let mut directories = Vec::new();
        if path.file_name().is_none() {
            return refuse("it does not end in a name");
        } else if path.starts_with(own[0]) {
            return refuse("it lies in the directory for kept files");
        }
        match tree::metadata(&path)? {
            Some(found) if found.is_dir() => {
                let real = path.canonicalize().at("find", given)?;
                if std::env::current_dir()?.canonicalize()?.starts_with(&real) {
                    return refuse("it is emptied before each run, and holds the current directory");
                } else if own.iter().any(|own| own.starts_with(&real)) {
                    return refuse("it is emptied before each run, and holds the hunt's own files");
                }
                let entries = tree::entries(&path)?.into_iter().filter(|(_, metadata)| metadata.is_dir());
                directories.extend(entries.map(|(relative, _)| path.join(relative)));
            }
            Some(_) if path.metadata().is_ok_and(|target| !target.is_file() && !target.is_dir()) => {
                return refuse("it is neither a file nor a directory");
            }
            _ => {}
        }
        Ok(Artifact { path, shelf: own[0].join("before"), directories })
    }

    /// Does the work with the path's earlier content out of the way, and then puts that back.
    pub fn borrow<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        fs::create_dir(&self.shelf).at("create", &self.shelf)?;
        let mut shelved = Vec::new();
        let shelving = self.content()?.into_iter().try_for_each(|entry| {
            tree::move_into(&entry, &self.shelf)?;
            shelved.push(entry);
            Ok(())
        });
        let (outcome, cleared) = match shelving {
            Ok(()) => (work(), self.clear()),
            Err(error) => (Err(error), Ok(())),
        };
        match (cleared.and_then(|()| self.put_back(&shelved)), outcome) {
            (Ok(()), outcome) => outcome,
            (Err(error), outcome) => {
                let cause = outcome.err().unwrap_or(error);
                Err(format!("{cause}\nwhat is missing from {:?} is in {:?}", self.path, self.shelf).into())
            }
        }
    }

    /// Removes the last run's output, so that it is never taken for the next one's.
    pub fn reset(&self) -> Outcome<()> {
        self.clear()?;
        self.directories.iter().try_for_each(|directory| fs::create_dir_all(directory).at("create", directory))
    }

    /// A directory that was there stays in place, since it may be a mount point.
    fn content(&self) -> Outcome<Vec<PathBuf>> {
        match tree::metadata(&self.path)? {
            None => Ok(Vec::new()),
            Some(found) if found.is_dir() && !self.directories.is_empty() => tree::children(&self.path),
            Some(_) => Ok(vec![self.path.clone()]),
        }
    }

    fn clear(&self) -> Outcome<()> {
        self.content()?.iter().try_for_each(|entry| tree::remove(entry))
    }

    fn put_back(&self, shelved: &[PathBuf]) -> Outcome<()> {
        if !self.directories.is_empty() {
            fs::create_dir_all(&self.path).at("create", &self.path)?;
        }
        for entry in shelved {
            let (home, name) = entry.parent().zip(entry.file_name()).expect("an entry has a parent and a name");
            fs::create_dir_all(home).at("create", home)?;
            tree::move_into(&self.shelf.join(name), home)?;
        }
        fs::remove_dir(&self.shelf).at("remove", &self.shelf)
    }
}

/// Why what a run left at the path is no artifact, if it is none.
pub fn fault(path: &Path) -> Outcome<Option<&'static str>> {
    Ok(match tree::metadata(path)? {
        None => Some("it does not exist"),
        Some(found) if found.is_dir() => {
            tree::entries(path)?.iter().all(|(_, entry)| entry.is_dir()).then_some("it holds no file")
        }
        Some(found) if found.is_file() => (found.len() == 0).then_some("it is empty"),
        Some(found) if found.is_symlink() => Some("it is a link, whose target could be stale; name the target"),
        Some(_) => Some("it is neither a file nor a directory"),
    })
}
