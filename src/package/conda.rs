//! conda's packages: a zip of two tar archives, or one `.tar.bz2`.

use super::Package;
use super::lists::{Algorithm, Row};
use serde_json::Value;
use std::io;

impl Package<'_> {
    pub(super) fn read_conda(&mut self) -> io::Result<()> {
        let named = |start: &str| {
            let mut paths = self.entries.iter().map(|entry| &entry.path);
            paths.find(|path| path.starts_with(start) && path.ends_with(".tar.zst")).cloned()
        };
        let (Some(info), Some(files), 3) = (named("info-"), named("pkg-"), self.entries.len()) else { return Ok(()) };
        let Some(about) = self.take_json("metadata.json") else { return Ok(()) };
        self.lists.clear();
        self.state_json("metadata.json", &about, |_| false);
        for (name, path) in [("info", info), ("pkg", files)] {
            // conda finds them by the name of the package.
            self.state(crate::Class::Semantic, crate::Kind::Header, "members", &path);
            let data = self.take(&path)?.unwrap_or_default();
            self.read_inner_tar(name, data, "")?;
        }
        Ok(())
    }

    pub(super) fn check_conda_lists(&mut self) -> io::Result<()> {
        // Any archive may have a file of this name.
        let is_conda = |index: Value| ["name", "version"].iter().all(|&key| index[key].is_string());
        let index = self.position("info/index.json").and_then(|at| self.json_at(at));
        let index = index.is_some_and(is_conda).then(|| self.take_json("info/index.json")).flatten();
        let Some(index) = index else { return Ok(()) };
        self.state_json("info/index.json", &index, |key| key == "timestamp");
        let Some(mut list) = self.take_json("info/paths.json") else { return Ok(()) };
        let paths = list.get_mut("paths").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
        self.state_json("info/paths.json", &list, |_| false);
        let mut rows = Vec::new();
        for mut row in paths {
            let mut take = |key: &str| row.as_object_mut()?.remove(key);
            let [path, digest] = ["_path", "sha256"]
                .map(|key| take(key).and_then(|it| it.as_str().map(str::to_owned)).unwrap_or_default());
            let size = take("size_in_bytes").map(|size| size.to_string());
            // A link's digest is that of a file, which may lie in another package.
            if !matches!(row["path_type"].as_str(), Some("softlink" | "directory")) {
                rows.push(Row { path: path.clone(), algorithm: Some(Algorithm::Sha256), digest, size });
            }
            if row != serde_json::json!({"path_type": "hardlink"})
                && row != serde_json::json!({"path_type": "softlink"})
            {
                self.state_json(&format!("info/paths.json {path}"), &row, |_| false);
            }
        }
        self.check_list("info/paths.json", &rows, |entry| !entry.path.starts_with("info/"))
    }
}
