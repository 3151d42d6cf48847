//! The files that are mutated.

use crate::readers::{self, Reader};
use std::process::Command;

pub struct Subject {
    pub name: String,
    /// Makes `forward` and `reordered`, which must compare as calm.
    script: String,
    /// `reordered`, or a debug file of it.
    pub mutated: &'static str,
    pub readers: &'static [Reader],
    /// A subject that is slow to compare gets this many times fewer mutants.
    pub cost: usize,
}

impl Subject {
    fn new(name: &str, script: String, readers: &'static [Reader]) -> Self {
        Subject { name: name.to_owned(), script, mutated: "reordered", readers, cost: 1 }
    }

    /// Runs the script, and copies `reordered` with its debug files into `mutant/`.
    pub fn build(&self) -> tempfile::TempDir {
        let directory = tempfile::tempdir().unwrap();
        let script = format!(r#"cp "$DATA"/src/* .; {}; mkdir mutant; cp -r reordered* mutant"#, self.script);
        let output = Command::new("sh")
            .args(["-ec", &script])
            .env("CC", format!("cc -O2 -g -ffile-prefix-map={}=.", directory.path().display()))
            .env("DATA", concat!(env!("CARGO_MANIFEST_DIR"), "/testdata"))
            .current_dir(&directory)
            .output()
            .unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        directory
    }
}

fn fixtures(targets: &str, readers: &'static [Reader]) -> Vec<Subject> {
    let fixture = |target| Subject::new(target, format!(r#"cp -r "$DATA"/formats/{target}/* ."#), readers);
    targets.split(' ').map(fixture).collect()
}

fn copied(name: &str, [forward, reordered]: [&str; 2], readers: &'static [Reader]) -> Subject {
    Subject::new(name, format!(r#"cp "$DATA"/{forward} forward; cp "$DATA"/{reordered} reordered"#), readers)
}

pub fn elf_objects() -> Vec<Subject> {
    let object = |(name, flags)| {
        let script = format!("$CC {flags} -c unit.c -o forward; $CC {flags} -c unit.c -DREVERSED -o reordered");
        Subject::new(name, script, readers::NATIVE_ELF)
    };
    let variants = [
        ("object", ""),
        ("object-dwarf4", "-gdwarf-4 -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables"),
        ("object-compressed", "-gz -fno-pie"),
    ];
    variants.map(object).into()
}

pub fn elf_images() -> Vec<Subject> {
    let image = |(name, compile, link)| {
        let script = format!(
            "$CC {compile} -c main.c stack.c run.c names.c stats.c
            $CC {link} main.o stack.o run.o names.o stats.o -o forward
            $CC {link} stats.o names.o run.o stack.o main.o -o reordered"
        );
        Subject::new(name, script, readers::NATIVE_ELF)
    };
    let variants = [
        ("pie", "", ""),
        ("fixed-dwarf4", "-fno-pie -gdwarf-4 -gpubnames", "-no-pie"),
        ("shared-macros", "-fPIC -g3", "-shared -Wl,--hash-style=both,-soname,vm,--default-symver"),
        ("stripped", "-g0", "-s"),
        ("stripped-shared", "-g0 -fPIC", "-s -shared -Wl,--hash-style=both,-z,now"),
    ];
    variants.map(image).into()
}

pub fn foreign_elf_objects() -> Vec<Subject> {
    let targets = "i386 arm armeb thumb riscv32 riscv64 s390x powerpc64 powerpc64le mips mips64el loongarch64";
    fixtures(targets, readers::ELF)
}

pub fn foreign_elf_images() -> Vec<Subject> {
    fixtures("linked-aarch64 linked-arm linked-thumb linked-riscv32 linked-riscv64", readers::ELF)
}

pub fn macho_objects() -> Vec<Subject> {
    fixtures("macho-arm64 macho-amd64", readers::MACHO)
}

pub fn macho_images() -> Vec<Subject> {
    let mut subjects = fixtures("linked-macho-arm64 linked-macho-amd64", readers::MACHO);
    let script = subjects[0].script.clone();
    let mutated = "reordered.dSYM/Contents/Resources/DWARF/reordered";
    subjects.push(Subject { mutated, ..Subject::new("dsym", script, readers::DSYM) });
    subjects
}

pub fn coff() -> Vec<Subject> {
    fixtures("coff-amd64 coff-i386 coff-arm64", readers::COFF)
}

pub fn pe() -> Vec<Subject> {
    fixtures("linked-pe-amd64 linked-pe-i386", readers::COFF)
}

pub fn wasm() -> Vec<Subject> {
    fixtures("wasm", readers::WASM)
}

pub fn containers() -> Vec<Subject> {
    let gnu = "$CC -g0 -c stack.c names.c; mv names.o a-member-with-a-long-name.o
        ar rcD forward stack.o a-member*.o; ar rcD reordered a-member*.o stack.o";
    // The same slices, with their two entries in the header exchanged.
    let universal = r#"cp "$DATA"/containers/universal.o reordered
        part() { tail -c +$(($1 + 1)) reordered | head -c "$2"; }
        { part 0 8; part 28 20; part 8 20; part 48 9999; } > forward"#;
    vec![
        Subject::new("gnu-archive", gnu.to_owned(), readers::ARCHIVE),
        copied("darwin-archive", ["containers/darwin-forward.a", "containers/darwin-reordered.a"], readers::DARWIN),
        copied("coff-archive", ["containers/coff-forward.a", "containers/coff-reordered.a"], readers::ARCHIVE),
        Subject::new("universal", universal.to_owned(), readers::UNIVERSAL),
    ]
}

pub fn llvm_ir() -> Vec<Subject> {
    let bitcode =
        r#"llvm-as-19 < "$DATA"/llvm-ir/shapes-named.ll > forward; llvm-as-19 < "$DATA"/llvm-ir/shapes.ll > reordered"#;
    vec![
        Subject { cost: 2, ..copied("ir-text", ["llvm-ir/shapes-named.ll", "llvm-ir/shapes.ll"], readers::IR) },
        Subject { cost: 12, ..Subject::new("bitcode", bitcode.to_owned(), readers::IR) },
    ]
}
