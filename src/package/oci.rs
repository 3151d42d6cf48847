//! Container images, as OCI layouts and from `docker save`. The files of the nth layer lie under `layer n/`.

use super::lists::Algorithm;
use super::{Body, Package, Store, damaged};
use crate::model::{Class, Kind};
use crate::util::text::hex;
use serde_json::Value;
use std::io;

/// How many indexes may lie within one another.
const DEPTH: usize = 8;

#[derive(Default)]
struct Image {
    /// What stands for each true digest, and for the path of each part that was read.
    names: foldhash::HashMap<String, String>,
    documents: Vec<(String, Value)>,
    layers: usize,
}

impl Image {
    /// Replaces what follows from the content by the name of that content.
    fn rename(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.names.get(text.trim_start_matches("sha256:")).unwrap_or(text).clone(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.rename(item)),
            Value::Object(fields) => {
                let named = |key: String| self.names.get(key.trim_start_matches("sha256:")).cloned().unwrap_or(key);
                *fields = std::mem::take(fields).into_iter().map(|(key, value)| (named(key), value)).collect();
                fields.values_mut().for_each(|value| self.rename(value));
            }
            _ => {}
        }
    }
}

impl<'a> Package<'a> {
    pub(super) fn read_image(&mut self, store: &'a Store) -> io::Result<()> {
        let file = |path: &str| self.entries.iter().find(|entry| entry.path == path).and_then(|entry| entry.data());
        let saved = file("manifest.json").and_then(|data| serde_json::from_slice::<Value>(data).ok());
        let (is_layout, is_saved) =
            (file("oci-layout").is_some(), saved.is_some_and(|list| list[0]["Layers"].is_array()));
        let mut image = Image::default();
        if is_layout && let Some(mut index) = self.take_json("index.json") {
            self.read_descriptors(&mut index, "index", &mut image, 0, store)?;
            image.documents.push(("index.json".to_owned(), index));
        }
        if is_saved && let Some(list) = self.take_json("manifest.json") {
            for saved in list.as_array().into_iter().flatten() {
                if let Some((path, config)) =
                    saved["Config"].as_str().and_then(|path| Some((path, self.take_json(path)?)))
                {
                    let name = format!("config {}", image.documents.len() + 1);
                    image.names.insert(path.to_owned(), name.clone());
                    image.documents.push((name, config));
                }
                for path in saved["Layers"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                    self.read_layer(path, &mut image, store)?;
                }
            }
            image.documents.push(("manifest.json".to_owned(), list));
            image.documents.extend(self.take_json("repositories").map(|list| ("repositories".to_owned(), list)));
        }
        self.installs |= !image.documents.is_empty();
        for (name, mut document) in std::mem::take(&mut image.documents) {
            image.rename(&mut document);
            self.state_json(&name, &document, |key| key == "created" || key == "org.opencontainers.image.created");
        }
        if is_layout {
            self.entries.retain(|entry| !(entry.body == Body::Directory && entry.path.starts_with("blobs")));
        }
        Ok(())
    }

    fn read_layer(&mut self, path: &str, image: &mut Image, store: &'a Store) -> io::Result<()> {
        let Some(data) = self.take(path) else { return Ok(()) };
        image.layers += 1;
        let name = format!("layer {}", image.layers);
        let (first, prefix) = (self.entries.len(), format!("{name}/"));
        let unpacked = self.read_inner_tar(&name, data, &prefix, store)?;
        self.entries[first..].iter_mut().for_each(|entry| entry.layer = prefix.len());
        let digests = rayon::join(|| Algorithm::Sha256.digest(data), || Algorithm::Sha256.digest(unpacked));
        image.names.extend([path.to_owned(), hex(&digests.0), hex(&digests.1)].map(|key| (key, name.clone())));
        Ok(())
    }

    fn read_descriptors(
        &mut self,
        document: &mut Value,
        owner: &str,
        image: &mut Image,
        depth: usize,
        store: &'a Store,
    ) -> io::Result<()> {
        if depth > DEPTH {
            return Err(damaged(format!("its indexes pass the limit of {DEPTH} levels")));
        }
        for key in ["manifests", "config", "layers"] {
            let descriptors = match document.get_mut(key) {
                Some(Value::Array(items)) => &mut items[..],
                other => other.map_or(&mut [][..], std::slice::from_mut),
            };
            for (descriptor, number) in descriptors.iter_mut().zip(1..) {
                let digits = descriptor["digest"]
                    .as_str()
                    .and_then(|it| it.strip_prefix("sha256:"))
                    .unwrap_or_default()
                    .to_owned();
                let path = format!("blobs/sha256/{digits}");
                let data = self.entries.iter().find(|entry| entry.path == path).and_then(|entry| entry.data());
                let is_true =
                    data.is_some_and(|data| Algorithm::confirms(&digits, data) && descriptor["size"] == data.len());
                if !is_true && !image.names.contains_key(&digits) {
                    continue;
                }
                descriptor["size"].take();
                let media = descriptor["mediaType"].as_str().unwrap_or_default().to_owned();
                if let Some((kind, compressor)) = media.split_once(".tar") {
                    self.state(Class::Equivalent, Kind::Encoding, "compressors of the layers", compressor);
                    descriptor["mediaType"] = kind.into();
                    self.read_layer(&path, image, store)?;
                } else if let Some(mut inner) = self.take_json(&path) {
                    let name = match key {
                        "config" => format!("config of {owner}"),
                        _ if depth == 0 => format!("image {number}"),
                        _ => format!("{owner}.{number}"),
                    };
                    image.names.extend([digits, path].map(|key| (key, name.clone())));
                    if key == "manifests" {
                        self.read_descriptors(&mut inner, &name, image, depth + 1, store)?;
                    }
                    image.documents.push((name, inner));
                }
            }
        }
        Ok(())
    }
}
