//! The folders of `src/` have an order, and each imports only from those before it.

use std::path::Path;

const LAYERS: &str = "util model arch runtime input package image graph proof program debug ir explain policy render report dump compare";

#[test]
fn imports_point_one_way() {
    let layers: Vec<_> = LAYERS.split(' ').collect();
    let path = regex::Regex::new(r"(?m)^[^/\n]*crate::([a-z_]+)::").unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut wrong = Vec::new();
    for folder in source.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        // The command is a crate of its own, and sees only the public interface.
        if name == "cli" {
            continue;
        }
        let rank = layers.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("{name} has no place"));
        let files = walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
        for file in files.filter(|file| file.extension().is_some_and(|it| it == "rs")) {
            let text = std::fs::read_to_string(&file).unwrap();
            let imports = path.captures_iter(&text).map(|found| found[1].to_owned());
            wrong
                .extend(imports.filter(|it| !layers[..=rank].contains(&&**it)).map(|it| format!("{file:?} uses {it}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
