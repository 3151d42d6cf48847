//! Programs for each processor whose linked code is followed, built from `testdata/processors` and run under qemu-user.

use dwarfdiff::{Options, Report, compare_paths};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Target {
    triple: &'static str,
    emulator: &'static str,
    /// Whether it has its own form of exception tables, or a linker may change their offsets.
    with_exceptions: bool,
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

impl Target {
    fn compile(&self, folder: &Path, source: &str, name: &str, flags: &[&str]) -> PathBuf {
        let (source, object) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/processors").join(source), folder.join(name));
        let mut compiler = Command::new(format!("{}-gcc", self.triple));
        run(compiler.args(["-O2", "-g", "-c"]).args(flags).arg(source).arg("-o").arg(&object));
        object
    }

    fn link<'a>(
        &self,
        objects: impl Iterator<Item = &'a PathBuf>,
        flags: &[&str],
        program: PathBuf,
    ) -> (PathBuf, String) {
        let mut driver = Command::new(if self.with_exceptions { "clang++-19" } else { "clang-19" });
        run(driver.arg(format!("--target={}", self.triple)).args(flags).args(objects).arg("-o").arg(&program));
        let root = format!("/usr/{}", self.triple);
        let printed = run(Command::new(format!("qemu-{}", self.emulator)).args(["-L", &root]).arg(&program));
        (program, printed)
    }

    /// Links in two orders, which must be calm, and then with an edit as well, which may not be.
    fn check(&self) {
        if Command::new(format!("{}-gcc", self.triple)).arg("--version").output().is_err()
            && std::env::var_os("CI").is_none()
        {
            return eprintln!("skipped: no compiler for {}", self.triple);
        }
        let folder = tempfile::tempdir().unwrap();
        let compile = |source: &str| self.compile(folder.path(), source, &format!("{source}.o"), &[]);
        let sources =
            ["stock.c", "till.c", "padding.c"].into_iter().chain(self.with_exceptions.then_some("refund.cpp"));
        let objects: Vec<_> = sources.map(compile).collect();
        let mut other_order = objects.clone();
        other_order.rotate_left(1);
        let mut edited = other_order.clone();
        *edited.last_mut().unwrap() = self.compile(folder.path(), "stock.c", "edited.o", &["-DEXCHANGED"]);
        let shapes = [&["-fuse-ld=lld"][..], &["-fuse-ld=lld", "-s"], &["-fuse-ld=bfd"], &["-fuse-ld=bfd", "-s"]];
        shapes.par_iter().enumerate().for_each(|(index, flags)| {
            let link = |objects: &[PathBuf], name: &str| {
                self.link(objects.iter(), flags, folder.path().join(format!("{name}{index}")))
            };
            let (first, second, third) =
                (link(&objects, "first"), link(&other_order, "second"), link(&edited, "edited"));
            let compare = |other: &Path| -> Report { compare_paths(&first.0, other, &Options::default()).unwrap() };
            assert_eq!(first.1, second.1);
            let relinked = compare(&second.0);
            assert!(relinked.verdict.is_calm(), "{flags:?}: {:#?}", relinked.findings);
            assert_ne!(first.1, third.1);
            assert!(!compare(&third.0).program.is_calm(), "{flags:?}");
        });
        self.relink_runtime(folder.path(), &objects);
    }

    /// gcc's libgomp has thread-local variables, switches, calls that do not return, and Fortran's empty string.
    fn relink_runtime(&self, folder: &Path, objects: &[PathBuf]) {
        let link = |seed: u32| {
            let shuffle = format!("-Wl,--shuffle-sections=.text*={seed},--shuffle-sections=.rodata*={seed}");
            let flags =
                ["-fuse-ld=lld", "-s", "-rdynamic", "-Wl,--whole-archive,-l:libgomp.a,--no-whole-archive", &shuffle];
            self.link(objects.iter(), &flags, folder.join(format!("runtime{seed}"))).0
        };
        let first = link(1);
        (2..5).into_par_iter().for_each(|seed| {
            let report = compare_paths(&first, link(seed), &Options::default()).unwrap();
            assert!(report.verdict.is_calm(), "{seed}: {:#?}", report.findings);
        });
    }
}

#[test]
fn aarch64() {
    Target { triple: "aarch64-linux-gnu", emulator: "aarch64", with_exceptions: true }.check();
}

#[test]
fn arm() {
    Target { triple: "arm-linux-gnueabihf", emulator: "arm", with_exceptions: true }.check();
}

#[test]
fn i386() {
    Target { triple: "i686-linux-gnu", emulator: "i386", with_exceptions: false }.check();
}

#[test]
fn powerpc() {
    Target { triple: "powerpc64le-linux-gnu", emulator: "ppc64le", with_exceptions: false }.check();
}

#[test]
fn riscv() {
    Target { triple: "riscv64-linux-gnu", emulator: "riscv64", with_exceptions: true }.check();
}

#[test]
fn s390() {
    Target { triple: "s390x-linux-gnu", emulator: "s390x", with_exceptions: false }.check();
}
