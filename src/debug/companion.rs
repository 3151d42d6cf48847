//! Debug information that lives in other files: detached files, dwz's alternate file, `.dwo` and `.dwp`.

use crate::debug::{self, Companions, Skeleton};
use crate::image::{self, Image};
use crate::input::universal::Universal;
use crate::input::{Contents, Input, path_of};
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Kind, Line, Options};
use crate::util::paths::base_name;
use crate::util::sequence::{both, both_in_parallel};
use crate::util::text::{hex, lossy, some_of};
use crate::util::{SIDES, Side};
use std::path::{Path, PathBuf};

/// Keeps the files that were opened, so that their images can outlive the search.
pub type Store = elsa::sync::FrozenVec<Box<Contents>>;

struct File<'a> {
    name: String,
    /// Without links, to tell when both sides lead to one file.
    path: PathBuf,
    /// It was found by the absolute path that the input records, which both builds may share.
    is_recorded: bool,
    contents: &'a [u8],
    image: Option<Image<'a>>,
}

/// What was found for one input.
#[derive(Default)]
pub struct Files<'a> {
    detached: Option<File<'a>>,
    alternate: Option<File<'a>>,
    split: Vec<File<'a>>,
    pub missing: Vec<String>,
    missing_ids: Vec<u64>,
}

pub struct Found<'a> {
    pub sides: [Files<'a>; 2],
    pub drafts: Vec<Draft>,
}

impl File<'_> {
    fn has_id(&self, id: &[u8]) -> bool {
        self.image.as_ref().is_some_and(|image| image.links.id == Some(id))
    }
}

impl<'a> Files<'a> {
    fn all(&self) -> impl Iterator<Item = &File<'a>> {
        self.detached.iter().chain(&self.alternate).chain(&self.split)
    }

    /// Joins the detached file to its image. Gives the other images, and the names of the files that are damaged.
    pub fn attach(self, image: &mut Image<'a>) -> (Companions<'a>, Vec<String>) {
        let mut damaged = Vec::new();
        let mut sound = |file: File<'a>| {
            let image = file.image.filter(|image| image.damage.is_empty());
            damaged.extend(image.is_none().then_some(file.name));
            image
        };
        if let Some(detached) = self.detached.and_then(&mut sound) {
            image.attach(detached);
        }
        let alternate = self.alternate.and_then(&mut sound);
        (Companions { alternate, split: self.split.into_iter().filter_map(sound).collect() }, damaged)
    }
}

impl Found<'_> {
    pub fn same_bytes(&self) -> bool {
        self.sides[0].all().map(|file| file.contents).eq(self.sides[1].all().map(|file| file.contents))
    }

    pub fn notes(&self) -> Vec<String> {
        let names: std::collections::BTreeSet<_> =
            self.sides.iter().flat_map(|side| side.missing.iter().cloned()).collect();
        (!names.is_empty())
            .then(|| format!("not found, and so not compared: {}", some_of(names.into_iter())))
            .into_iter()
            .collect()
    }
}

/// The companions of one input alone.
pub fn beside<'a>(input: Input, image: &Image, store: &'a Store) -> Files<'a> {
    Search { store, input: input.path, directories: &[], shared: &[] }.files(image)
}

pub fn find<'a>(inputs: [Input; 2], images: [&Image; 2], options: &Options, store: &'a Store) -> Found<'a> {
    let search = |side: Side, shared: &[PathBuf]| {
        Search {
            store,
            input: inputs[side].path,
            directories: [&options.debug_dirs_a, &options.debug_dirs_b][side],
            shared,
        }
        .files(images[side])
    };
    let mut sides = both_in_parallel(|side| search(side, &[]));
    // One file that both builds name proves nothing of either: the later build overwrote it.
    let others: std::collections::HashMap<_, _> = sides[1].all().map(|file| (&file.path, file.is_recorded)).collect();
    let is_shared = |file: &&File| {
        others
            .get(&file.path)
            .is_some_and(|&is_recorded| is_recorded || file.is_recorded || inputs[0].path != inputs[1].path)
    };
    // An alternate file is meant to be shared, and its id covers its content.
    let shared: Vec<_> =
        sides[0].detached.iter().chain(&sides[0].split).filter(is_shared).map(|file| file.path.clone()).collect();
    if !shared.is_empty() {
        sides = both(|side| search(side, &shared));
    }

    let mut drafts = Vec::new();
    let mut lacking = |side: Side, name: &str| {
        drafts.push(Draft::debug(Class::Unknown, Kind::Companion, name, InContainer::Companion(side.other())))
    };
    for side in SIDES {
        let has_own = images[side.other()].debug.has_units() && sides[side.other()].missing.is_empty();
        if !sides[side].missing.is_empty() && (has_own || sides[side.other()].missing.len() < sides[side].missing.len())
        {
            let only_here: Vec<_> = sides[side]
                .missing
                .iter()
                .filter(|name| !sides[side.other()].missing.contains(name))
                .cloned()
                .collect();
            lacking(side, &some_of(only_here.into_iter()));
        }
    }
    if drafts.is_empty() && sides[0].missing_ids != sides[1].missing_ids {
        let names = some_of(sides[0].missing.iter().cloned());
        drafts.push(Draft::debug(Class::Unknown, Kind::Companion, &names, InContainer::SplitIds));
    }
    if !drafts.is_empty() {
        // Half of a comparison would only add noise.
        for side in &mut sides {
            (side.detached, side.split) = (None, Vec::new());
        }
    }
    drafts.extend(stale_link(&sides, images));
    Found { sides, drafts }
}

/// gdb refuses a file that it finds by a link's name if its CRC is not the link's, as after compressing it.
fn stale_link(sides: &[Files; 2], images: [&Image; 2]) -> Option<Draft> {
    let stale = both_in_parallel(|side| {
        let (file, (name, crc)) = sides[side].detached.as_ref().zip(images[side].links.detached)?;
        (file.name == lossy(base_name(name)) && crc32fast::hash(file.contents) != crc).then_some(&file.name)
    });
    let (side, name) = (Side::second_if(stale[0].is_some()), stale[0].or(stale[1])?);
    let has_other = sides[side].detached.is_some() || images[side].debug.has_units();
    (stale[side].is_none() && has_other).then(|| {
        Draft::debug(Class::Unknown, Kind::Companion, name, InContainer::Companion(side))
            .details([Line::note("the other input's has changed since its link was added, so gdb refuses its CRC")])
    })
}

struct Search<'s, 'a> {
    store: &'a Store,
    input: Option<&'s Path>,
    directories: &'s [PathBuf],
    /// Files that both sides lead to.
    shared: &'s [PathBuf],
}

fn by_build_id(id: &[u8]) -> Option<PathBuf> {
    let (first, rest) = id.split_first()?;
    Some(format!(".build-id/{first:02x}/{}.debug", hex(rest)).into())
}

impl<'a> Search<'_, 'a> {
    /// The first file that fits: by each of `names` beside the input, then in the debug directories, then at `recorded`.
    fn first(&self, names: &[PathBuf], recorded: Option<PathBuf>, fits: impl Fn(&File) -> bool) -> Option<File<'a>> {
        let roots = self.input.and_then(Path::parent).into_iter().chain(self.directories.iter().map(PathBuf::as_path));
        let nearby = roots
            .flat_map(|root| names.iter().map(move |name| (root.join(name.strip_prefix("/").unwrap_or(name)), false)));
        let own = self.input.and_then(|input| input.canonicalize().ok());
        nearby
            .chain(recorded.filter(|path| path.is_absolute() && self.input.is_some()).map(|path| (path, true)))
            .find_map(|(path, is_recorded)| {
                let name = path.file_name()?.to_string_lossy().into_owned();
                let path = path
                    .canonicalize()
                    .ok()
                    .filter(|path| !self.shared.contains(path) && Some(path) != own.as_ref())?;
                let contents = self.store.push_get(Box::new(Contents::open_regular(&path).ok()?));
                // The dSYM of a universal file has a slice for each of its slices.
                let slices =
                    Universal::parse(contents).map(|file| file.slices.iter().map(|slice| slice.data).collect());
                let file = |contents| File {
                    name: name.clone(),
                    path: path.clone(),
                    is_recorded,
                    contents,
                    image: image::load(contents).and_then(Result::ok),
                };
                slices.unwrap_or_else(|| vec![&contents[..]]).into_iter().map(file).find(&fits)
            })
    }

    fn beside_input(&self, suffix: &str) -> Option<PathBuf> {
        let mut name = self.input?.file_name()?.to_owned();
        name.push(suffix);
        Some(name.into())
    }

    fn files(&self, image: &Image) -> Files<'a> {
        let mut files = Files::default();
        let detached = (!image.debug.has_units() && image.is_linked()).then(|| self.detached(image)).flatten();
        if let (None, false, Some((name, _))) = (&detached, image.debug.has_units(), image.links.detached) {
            files.missing.push(lossy(name));
        }
        let holder = detached.as_ref().and_then(|file| file.image.as_ref()).unwrap_or(image);
        if let Some((name, id)) = holder.links.alternate {
            let mut names: Vec<_> =
                [Some(path_of(name)), Some(path_of(base_name(name))), by_build_id(id)].into_iter().flatten().collect();
            names.extend(path_of(name).strip_prefix("/usr/lib/debug").map(Path::to_owned));
            let beside_holder = detached
                .as_ref()
                .and_then(|file| file.path.parent())
                .map_or_else(|| path_of(name), |directory| directory.join(path_of(name)));
            let find = |names: &[PathBuf], recorded| self.first(names, recorded, |file| file.has_id(id));
            // Any directory above the input may be the root of an installed tree.
            let above = self.input.and_then(|input| input.canonicalize().ok());
            let staged = |root: &Path| find(&[], Some(root.join(path_of(name).strip_prefix("/").ok()?)));
            files.alternate = find(&names, None)
                .or_else(|| above?.ancestors().skip(1).find_map(staged))
                .or_else(|| find(&[], Some(beside_holder)));
            files.missing.extend(files.alternate.is_none().then(|| lossy(name)));
        }
        if holder.debug.get(".debug_info.dwo").is_empty() {
            self.split(debug::skeletons(holder), &mut files);
        }
        Files { detached, ..files }
    }

    fn detached(&self, image: &Image) -> Option<File<'a>> {
        let mut names = Vec::new();
        if let Some((name, _)) = image.links.detached {
            names.extend([path_of(name), Path::new(".debug").join(path_of(name))]);
        }
        names.extend(image.links.id.and_then(by_build_id));
        names.extend(
            self.beside_input(".dSYM")
                .zip(self.input.and_then(Path::file_name))
                .map(|(bundle, name)| bundle.join("Contents/Resources/DWARF").join(name)),
        );
        // dwz and compression change a debug file after its checksum was taken, so the id counts first.
        self.first(&names, None, |file| match (image.links.id, image.links.detached) {
            (Some(id), _) => file.has_id(id),
            (None, Some((_, checksum))) => crc32fast::hash(file.contents) == checksum,
            (None, None) => false,
        })
    }

    fn split(&self, mut skeletons: Vec<Skeleton>, files: &mut Files<'a>) {
        let ids = |file: &File| file.image.as_ref().map_or(Vec::new(), debug::split_ids);
        let mut held = foldhash::HashSet::default();
        let wanted: foldhash::HashSet<_> = skeletons.iter().map(|skeleton| skeleton.id).collect();
        let package = self.beside_input(".dwp").filter(|_| !wanted.is_empty());
        if let Some(package) =
            package.and_then(|name| self.first(&[name], None, |file| ids(file).iter().any(|id| wanted.contains(id))))
        {
            held.extend(ids(&package));
            files.split.push(package);
        }
        skeletons.sort_by(|a, b| a.name.cmp(&b.name));
        for skeleton in skeletons.into_iter().filter(|skeleton| held.insert(skeleton.id)) {
            // The build directory may have been copied whole, or only its files.
            let name = path_of(&skeleton.name);
            let parts: Vec<_> = name.components().collect();
            let names: Vec<PathBuf> = (0..parts.len().min(32)).map(|skip| parts[skip..].iter().collect()).collect();
            match self.first(&names, Some(path_of(&skeleton.directory).join(name.clone())), |file| {
                ids(file).contains(&skeleton.id)
            }) {
                Some(file) => files.split.push(file),
                None => {
                    files.missing.push(lossy(base_name(&skeleton.name)));
                    files.missing_ids.push(skeleton.id);
                }
            }
        }
        files.missing_ids.sort_unstable();
    }
}
