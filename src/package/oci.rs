//! Container images, as OCI layouts and from `docker save`. The files of the nth layer lie under `layer n/`.

use super::lists::Algorithm;
use super::stream::Compressor;
use super::{Body, Entry, Package, damaged};
use crate::input::tree::ACTING_BITS;
use crate::model::{Class, Kind};
use crate::util::text::fingerprint;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io;

/// How many indexes may lie within one another.
const DEPTH: usize = 8;
/// The file that makes a directory or an archive a layout.
pub const LAYOUT: &str = "oci-layout";

#[derive(Default)]
struct Image<'a> {
    /// The files that have not been read.
    files: BTreeMap<String, Entry<'a>>,
    /// The size of each blob that was looked at, if it has the digest in its name.
    sizes: foldhash::HashMap<String, Option<usize>>,
    /// What stands for the digest and the path of each part that was read.
    names: foldhash::HashMap<String, String>,
    /// The same for the digests of layers without their compression.
    unpacked: foldhash::HashMap<String, String>,
    documents: Vec<(String, Value)>,
    layers: usize,
}

impl Image<'_> {
    /// Replaces what follows from the content by the name of that content.
    fn rename(&self, value: &mut Value, names: &foldhash::HashMap<String, String>) {
        match value {
            Value::String(text) => *text = names.get(text).unwrap_or(text).clone(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.rename(item, names)),
            Value::Object(fields) => {
                let size = fields.get("digest").and_then(|digest| *self.sizes.get(digest.as_str()?)?);
                if size.is_some_and(|size| fields.get("size").is_some_and(|stated| *stated == size)) {
                    fields["size"] = "its own".into();
                }
                for (key, mut value) in std::mem::take(fields) {
                    self.rename(&mut value, if key == "diff_ids" { &self.unpacked } else { names });
                    fields.insert(self.unpacked.get(&key).cloned().unwrap_or(key), value);
                }
            }
            _ => {}
        }
    }
}

impl<'a> Package<'a> {
    pub(super) fn read_image(&mut self) -> io::Result<()> {
        let find = |path: &str| self.entries.iter().find(|entry| entry.path == path);
        let is_layout = find(LAYOUT).is_some() && find("index.json").is_some();
        let saved = find("manifest.json").and_then(|entry| entry.read(|data| self.parse_json(data))).flatten();
        let is_saved = saved.is_some_and(|list| list[0]["Layers"].is_array());
        let mut paths = foldhash::HashSet::default();
        if !is_layout && !is_saved || !self.entries.iter().all(|entry| paths.insert(&entry.path)) {
            return Ok(());
        }
        let parents = self.entries.iter().filter_map(|entry| Some(entry.path.rsplit_once('/')?.0.to_owned()));
        let parents: foldhash::HashSet<_> = parents.collect();
        let layers = self.entries.iter().filter_map(|entry| Some(entry.path.strip_suffix("/layer.tar")?.to_owned()));
        let layers: foldhash::HashSet<_> = layers.collect();
        let is_implied = |entry: &Entry| {
            let is_plain = entry.mode.is_none_or(|mode| mode & 0o7000 == 0);
            entry.path == "."
                || layers.contains(&entry.path)
                || entry.path.split('/').next() == Some("blobs")
                || parents.contains(&entry.path) && is_plain
        };
        let files = self.entries.drain(..).filter(|entry| entry.body != Body::Directory || !is_implied(entry));
        let mut image = Image { files: files.map(|entry| (entry.path.clone(), entry)).collect(), ..Image::default() };
        (self.installs, self.is_image) = (true, true);
        if is_layout && let Some(mut index) = self.document("index.json", &mut image) {
            self.read_descriptors(&mut index, "index", &mut image, 0)?;
            image.documents.push(("index.json".to_owned(), index));
        }
        if is_saved && let Some(list) = self.document("manifest.json", &mut image) {
            list.as_array().into_iter().flatten().try_for_each(|saved| self.read_saved(saved, &mut image))?;
            image.documents.push(("manifest.json".to_owned(), list));
            self.read_legacy(&mut image)?;
        }
        for name in [LAYOUT, "repositories"] {
            let document = self.document(name, &mut image);
            image.documents.extend(document.map(|document| (name.to_owned(), document)));
        }
        for (name, mut document) in std::mem::take(&mut image.documents) {
            image.rename(&mut document, &image.names);
            self.state_json(&name, &document, |key| key == "created" || key == "org.opencontainers.image.created");
        }
        for (path, entry) in image.files {
            // Nothing installs these, and none may pass for a file of a layer.
            let path = if path.starts_with("layer ") { format!("./{path}") } else { path };
            let mode = entry.mode.filter(|_| !path.starts_with("blobs/")).map(|mode| mode & ACTING_BITS);
            self.entries.push(Entry { path, mode, attributes: None, ..entry });
        }
        Ok(())
    }

    /// Takes out a file, if it is JSON.
    fn document(&mut self, path: &str, image: &mut Image) -> Option<Value> {
        let document = image.files.get(path)?.read(|data| self.parse_json(data))??;
        image.files.remove(path).map(|_| document)
    }

    fn read_saved(&mut self, saved: &Value, image: &mut Image<'a>) -> io::Result<()> {
        if let Some((path, config)) = saved["Config"].as_str().and_then(|it| Some((it, self.document(it, image)?))) {
            let name = format!("config {}", image.documents.len() + 1);
            image.names.insert(path.to_owned(), name.clone());
            image.documents.push((name, config));
        }
        for path in saved["Layers"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            self.read_layer(path, image)?;
            // A layer that comes twice is a link the second time.
            if let Some(Entry { body: Body::Link(target), .. }) = image.files.get(path)
                && let Some(name) = image.names.get(target.trim_start_matches("../")).cloned()
            {
                image.files.remove(path);
                image.names.insert(path.to_owned(), name);
            }
            // `repositories` names a layer by its folder, or by its digits.
            let id = path.strip_suffix("/layer.tar").or(path.strip_prefix("blobs/sha256/"));
            let named = id.zip(image.names.get(path)).map(|(id, name)| (id.to_owned(), name.clone()));
            image.names.extend(named);
        }
        Ok(())
    }

    /// Docker repeats the configuration for each layer, under ids that follow from it, for versions before 1.10.
    fn read_legacy(&mut self, image: &mut Image<'a>) -> io::Result<()> {
        let is_legacy = |path: &String, entry: &mut Entry| match path.rsplit_once('/') {
            Some((id, "json" | "VERSION")) => image.names.contains_key(id) && entry.is_file(),
            Some(("blobs/sha256", _)) => {
                entry.read(|data| self.parse_json(data)).flatten().is_some_and(|it| it["id"].is_string())
            }
            _ => false,
        };
        for (_, entry) in image.files.extract_if(.., is_legacy).collect::<Vec<_>>() {
            self.state(Class::Metadata, Kind::Id, "files for old versions of Docker", fingerprint(self.load(&entry)?));
        }
        Ok(())
    }

    fn read_layer(&mut self, path: &str, image: &mut Image<'a>) -> io::Result<()> {
        let Some(entry) = image.files.get(path).filter(|entry| entry.is_file()) else { return Ok(()) };
        let data = self.load(entry)?;
        image.files.remove(path);
        image.layers += 1;
        let name = format!("layer {}", image.layers);
        let (first, prefix) = (self.entries.len(), format!("{name}/"));
        let unpacked = self.read_inner_tar(&name, data, &prefix)?;
        self.entries[first..].iter_mut().for_each(|entry| entry.layer = prefix.len());
        image.unpacked.insert(format!("sha256:{}", Algorithm::Sha256.digest(unpacked, self.store)), name.clone());
        image.names.insert(path.to_owned(), name);
        Ok(())
    }

    /// The path of the blob that a descriptor stands for, if that has the digest and the size that it states.
    fn blob(&self, descriptor: &Value, image: &mut Image) -> Option<String> {
        let digest = descriptor["digest"].as_str()?;
        let (name, digits) = digest.split_once(':')?;
        let (algorithm, path) = (Algorithm::named(name)?, format!("blobs/{name}/{digits}"));
        let measure = |data: &[u8]| (algorithm.digest(data, self.store) == digits).then_some(data.len());
        let size = image.sizes.entry(digest.to_owned()).or_insert_with(|| image.files.get(&path)?.read(measure)?);
        (descriptor["size"] == (*size)?).then_some(path)
    }

    fn read_descriptors(
        &mut self,
        document: &mut Value,
        owner: &str,
        image: &mut Image<'a>,
        depth: usize,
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
                let Some(path) = self.blob(descriptor, image) else { continue };
                let media = descriptor["mediaType"].as_str().unwrap_or_default().to_owned();
                if let Some((kind, compressor @ ("" | "+gzip" | "+zstd" | ".gzip"))) = media.split_once(".tar") {
                    self.state(Class::Equivalent, Kind::Encoding, "compressors of the layers", compressor);
                    let stated = match compressor {
                        "" => None,
                        "+zstd" => Some(Compressor::Zstd),
                        _ => Some(Compressor::Gzip),
                    };
                    // A runtime may trust it.
                    let is_false =
                        image.files.get(&path).and_then(|it| it.read(Compressor::of)).is_some_and(|it| it != stated);
                    descriptor["mediaType"] = if is_false { &media } else { kind }.into();
                    self.read_layer(&path, image)?;
                } else if let Some(mut inner) = self.document(&path, image) {
                    let name = match key {
                        "config" => format!("config of {owner}"),
                        "layers" => format!("document {number} of {owner}"),
                        _ if depth == 0 => format!("image {number}"),
                        _ => format!("{owner}.{number}"),
                    };
                    image.names.insert(path.clone(), name.clone());
                    if key == "manifests" {
                        self.read_descriptors(&mut inner, &name, image, depth + 1)?;
                    }
                    image.documents.push((name, inner));
                }
                let named = descriptor["digest"].as_str().zip(image.names.get(&path));
                image.names.extend(named.map(|(digest, name)| (digest.to_owned(), name.clone())));
            }
        }
        Ok(())
    }
}
