//! One program, its edits, and the verdict on each pair of builds.

use crate::Settings;
use crate::edit::{Edit, Layout};
use crate::siblings;
use crate::source::{File, Program};
use crate::tally::{Outcome, Tally};
use crate::toolchain::{Form, Shape, Target, Toolchain};
use dwarfdiff::Class;
use fastrand::Rng;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const EDITS_OF_USES: usize = 8;

/// Gives the output, if every command succeeds.
fn shell(folder: &Path, script: &str) -> Result<Vec<u8>, String> {
    let output = Command::new("sh").args(["-ec", script]).current_dir(folder).env_remove("LD_LIBRARY_PATH").output();
    let output = output.unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{script}\n{}: {errors}", output.status)) }
}

/// The objects of a program.
struct Compiled {
    folder: PathBuf,
    files: Vec<File>,
}

/// A program that was linked and has run.
struct Linked<'a> {
    compiled: &'a Compiled,
    folder: PathBuf,
    script: String,
    output: Vec<u8>,
}

struct Trial<'a> {
    settings: &'a Settings,
    seed: u64,
    toolchain: Toolchain,
    tally: Tally,
}

#[derive(Debug, Clone, Copy)]
pub struct Sort {
    pub has_siblings: bool,
    /// It has one of the [options](crate::options), and a unit of uncommon source.
    pub is_uncommon: bool,
}

pub fn run(settings: &Settings, target: &'static Target, seed: u64, Sort { has_siblings, is_uncommon }: Sort) -> Tally {
    let mut random = Rng::with_seed(seed);
    let mut toolchain = Toolchain::new(target, &mut random);
    let mut program = Program::new(toolchain.language, &mut random);
    let mut shapes = toolchain.shapes(&mut random);
    if is_uncommon {
        toolchain.add_options(&mut shapes, &mut random);
        program.add_uncommon_unit(&mut random);
    }
    if has_siblings {
        program.add_related(siblings::units(toolchain.language, &mut random), &mut random);
    }
    let edit =
        |_| if has_siblings { Some(Edit::owner(&program, &mut random)) } else { Edit::uses(&program, &mut random) };
    let mut edits: Vec<_> = (0..EDITS_OF_USES).filter_map(edit).collect();
    edits.push(Edit::link_order(&program, &mut random));
    edits.push(Edit::section_order(&program));
    edits.push(Edit::definition_order(&program, &mut random));

    let mut trial = Trial { settings, seed, toolchain, tally: Tally::default() };
    let root = tempfile::tempdir().unwrap();
    let base = trial.compile(root.path().join("base"), &program, None);
    let base = match base {
        Ok(base) => base,
        // Not every source suits every option and system, as a `dynamic_cast` needs RTTI.
        Err(error) if is_uncommon || target.foreign.is_some() => {
            trial.tally.unbuilt.push(format!("program {seed}: {error}"));
            return trial.tally;
        }
        Err(error) => panic!("program {seed} does not compile: {error}"),
    };
    let mut links = Vec::new();
    for (number, shape) in shapes.into_iter().enumerate() {
        match trial.link(&base, number, shape, &Layout::default()) {
            Ok(linked) => links.push((shape, linked)),
            Err(error) => trial.tally.unbuilt.push(format!("program {seed}: {error}")),
        }
    }
    for (number, edit) in edits.iter().enumerate() {
        // Some edits do not compile, as when a switch gets one label twice.
        if let Ok(edited) = trial.compile(root.path().join(number.to_string()), &edit.program, Some(&base)) {
            trial.try_edit(number, edit, &edited, &links);
        }
    }
    trial.tally.programs = 1;
    trial.tally
}

impl Trial<'_> {
    fn compile(&self, folder: PathBuf, program: &Program, base: Option<&Compiled>) -> Result<Compiled, String> {
        fs::create_dir(&folder).unwrap();
        let files = program.files();
        for file in &files {
            fs::write(folder.join(&file.stem).with_extension(file.language.extension()), &file.text).unwrap();
            match base.filter(|base| base.files.contains(file)) {
                Some(base) => self.share_objects(file, &base.folder, &folder),
                None => drop(shell(&folder, &self.toolchain.compile(file))?),
            }
        }
        Ok(Compiled { folder, files })
    }

    fn share_objects(&self, file: &File, from: &Path, to: &Path) {
        for object in self.toolchain.objects(file) {
            fs::hard_link(from.join(&object), to.join(&object)).unwrap();
        }
    }

    fn link<'a>(&self, compiled: &'a Compiled, id: usize, shape: Shape, layout: &Layout) -> Result<Linked<'a>, String> {
        let folder = compiled.folder.join(id.to_string());
        fs::create_dir(&folder).unwrap();
        compiled.files.iter().for_each(|file| self.share_objects(file, &compiled.folder, &folder));
        let mut script = self.toolchain.link_and_run(&compiled.files, shape, layout);
        if shape.form != Form::Archive {
            script += &format!("\n{}", self.toolchain.strip());
        }
        Ok(Linked { compiled, output: shell(&folder, &script)?, folder, script })
    }

    fn try_edit(&mut self, number: usize, edit: &Edit, edited: &Compiled, links: &[(Shape, Linked)]) {
        for (at, (shape, base)) in links.iter().enumerate() {
            // An edited program that crashes may have done what the language does not define.
            let Ok(linked) = self.link(edited, at, *shape, &edit.layout) else { continue };
            let differs = linked.output != base.output;
            if !differs && !edit.is_harmless {
                return;
            }
            let mut files = vec![(shape.form, "out".to_owned())];
            files.extend((shape.form != Form::Archive).then(|| (shape.form, "stripped".to_owned())));
            if at == 0 && edit.layout == Layout::default() {
                let changed = edited.files.iter().filter(|file| !base.compiled.files.contains(file));
                files.extend(changed.map(|file| (Form::Object, format!("{}.o", file.stem))));
            }
            for (form, file) in files {
                let form = format!("{form:?}{}", if file == "stripped" { "-stripped" } else { "" }).to_lowercase();
                let linker = format!("{:?}", shape.linker).to_lowercase();
                let name = format!("{}-{}-{number}-{at}-{linker}-{form}", self.toolchain.target.name, self.seed);
                // Either file may be given first.
                let sides = if number.is_multiple_of(2) { [base, &linked] } else { [&linked, base] };
                let Some(outcome) = self.judge(sides.map(|side| side.folder.join(&file)), differs) else { continue };
                let Toolchain { target, option, .. } = self.toolchain;
                self.tally.count([target.name, &form, &edit.kind, option, shape.option], outcome);
                if outcome.is_wrong() || self.settings.keeps_all {
                    self.keep(&self.settings.keep.join(outcome.key()).join(name), edit, sides, &file);
                }
            }
        }
    }

    /// It asks for the verdict on the program, so that a change in debug information cannot cover for a miss.
    fn judge(&self, paths: [PathBuf; 2], differs: bool) -> Option<Outcome> {
        #[derive(serde::Deserialize)]
        struct Verdict {
            program: Class,
        }
        if fs::read(&paths[0]).unwrap() == fs::read(&paths[1]).unwrap() {
            return None;
        }
        let mut command = Command::new(&self.settings.binary);
        let output = command.args(["--format", "json", "--jobs", "1"]).args(&self.settings.flags).args(paths).output();
        let verdict = serde_json::from_slice::<Verdict>(&output.expect("the binary runs").stdout);
        Some(match (verdict.map(|verdict| verdict.program.is_calm()), differs) {
            (Err(_), _) => Outcome::NoReport,
            (Ok(true), true) => Outcome::FalseCalm,
            (Ok(false), true) => Outcome::Caught,
            (Ok(true), false) => Outcome::Admitted,
            (Ok(false), false) => Outcome::FalseAlarm,
        })
    }

    fn keep(&self, folder: &Path, edit: &Edit, sides: [&Linked; 2], compared: &str) {
        for (name, side) in ["a", "b"].into_iter().zip(sides) {
            let folder = folder.join(name);
            fs::create_dir_all(&folder).unwrap();
            let mut script = String::new();
            for file in &side.compiled.files {
                fs::write(folder.join(&file.stem).with_extension(file.language.extension()), &file.text).unwrap();
                script += &(self.toolchain.compile(file) + "\n");
            }
            fs::write(folder.join("build.sh"), format!("{script}{}\n", side.script)).unwrap();
            fs::write(folder.join("output.txt"), &side.output).unwrap();
            fs::copy(side.folder.join(compared), folder.join("compared")).unwrap();
        }
        fs::write(folder.join("edit.txt"), format!("{}\n", edit.story)).unwrap();
    }
}
