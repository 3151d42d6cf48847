//! The independent programs that read each format, and how to run one on many files at once.

use std::io::Read;
use std::path::Path;
use std::process::Command;

const MOST_TEXT: u64 = 1 << 20;

pub struct Reader {
    /// What `excuses.toml` calls it.
    pub name: &'static str,
    command: &'static str,
    /// It takes many files, and names each before it prints anything about it.
    takes_many: bool,
}

const fn many(name: &'static str, command: &'static str) -> Reader {
    Reader { name, command, takes_many: true }
}

const fn single(name: &'static str, command: &'static str) -> Reader {
    Reader { name, command, takes_many: false }
}

// These dump every section's bytes, so a section that no other reader interprets must stay as it is.
const TABLES: Reader = many("tables", "llvm-readobj-19 --all --section-data --expand-relocs --addrsig");
const ELF_TABLES: Reader = many(
    "tables",
    "llvm-readobj-19 --file-header --program-headers --sections --section-data --symbols --dyn-symbols --relocations \
     --expand-relocs --dyn-relocations --dynamic-table --version-info --section-groups --notes --addrsig --unwind --arch-specific",
);
const COFF_TABLES: Reader = many(
    "tables",
    "llvm-readobj-19 --all --section-data --expand-relocs --addrsig --coff-imports --coff-exports --coff-basereloc --coff-directives \
     --coff-debug-directory --coff-load-config --coff-tls-directory",
);
const CODE: Reader = many("code", "llvm-objdump-19 --disassemble --disassemble-zeroes --no-show-raw-insn");
/// Abbreviations, strings, addresses, ranges and locations are printed where a DIE uses them.
const DWARF: Reader = many(
    "dwarf",
    "llvm-dwarfdump-19 --debug-info --debug-types --debug-line --debug-macro --debug-frame --debug-aranges \
     --debug-pubnames --debug-pubtypes --debug-names --apple-names --apple-types --apple-namespaces --apple-objc",
);
const COMMANDS: Reader = many(
    "commands",
    "llvm-objdump-19 --macho --arch=all --private-headers --data-in-code --link-opt-hints \
     --indirect-symbols --function-starts --rebase --bind --lazy-bind --weak-bind --exports-trie --chained-fixups \
     --dyld-info --unwind-info",
);
const INDEX: Reader = single("index", "llvm-nm-19 --print-armap");
/// GNU's linker and debugger open files through the same library as this.
const BFD: Reader = many("bfd", "objdump --file-headers");

pub const ELF: &[Reader] = &[ELF_TABLES, CODE, DWARF];
pub const NATIVE_ELF: &[Reader] = &[ELF_TABLES, CODE, DWARF, BFD];
pub const MACHO: &[Reader] = &[TABLES, COMMANDS, CODE, DWARF];
pub const DSYM: &[Reader] = &[TABLES, many("commands", "llvm-objdump-19 --macho --private-headers"), DWARF];
pub const COFF: &[Reader] = &[COFF_TABLES, CODE, DWARF];
pub const WASM: &[Reader] = &[single("wasm", "obj2yaml-19"), CODE, DWARF];
pub const ARCHIVE: &[Reader] = &[INDEX, TABLES, CODE];
pub const DARWIN: &[Reader] = &[INDEX, TABLES, COMMANDS, CODE];
pub const UNIVERSAL: &[Reader] =
    &[single("slices", "llvm-objdump-19 --macho --universal-headers"), TABLES, COMMANDS, CODE];
pub const IR: &[Reader] = &[single("ir", "opt-19 -S")];

impl Reader {
    /// What it prints about each file, complaints included. No name may be part of another.
    pub fn read(&self, directory: &Path, files: &[String]) -> Vec<String> {
        let mut texts = Vec::new();
        while texts.len() < files.len() {
            let rest = &files[texts.len()..];
            if self.takes_many && rest.len() > 1 {
                texts.extend(self.read_many(directory, rest));
            }
            // A reader that gives up on one file does not reach the next, so the last one is read alone.
            if let Some(file) = files.get(texts.len()) {
                texts.push(self.run(directory, std::slice::from_ref(file)).0);
            }
        }
        texts.iter().zip(files).map(|(text, file)| text.replace(file, "FILE")).collect()
    }

    /// The texts of the first files, as far as they are sure to be whole.
    fn read_many(&self, directory: &Path, files: &[String]) -> Vec<String> {
        let (output, succeeded) = self.run(directory, files);
        // The report of a crash names every file.
        let output = output.split("PLEASE submit a bug report").next().unwrap();
        let mut starts = vec![0];
        for file in &files[1..] {
            let from = starts[starts.len() - 1];
            let Some(named) = output[from..].find(file) else { break };
            starts.push(output[..from + named].rfind('\n').map_or(0, |end| end + 1).max(from));
        }
        starts.extend((succeeded && starts.len() == files.len()).then_some(output.len()));
        starts.windows(2).map(|ends| output[ends[0]..ends[1]].to_owned()).collect()
    }

    fn run(&self, directory: &Path, files: &[String]) -> (String, bool) {
        let (pipe, end) = std::io::pipe().unwrap();
        let mut child = Command::new("timeout")
            .arg("120")
            .args(self.command.split_whitespace())
            .args(files)
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .env("LC_ALL", "C")
            .current_dir(directory)
            .stdout(end.try_clone().unwrap())
            .stderr(end)
            .spawn()
            .unwrap();
        let mut output = Vec::new();
        // A wrong count can make a reader print without end. Closing the pipe stops it.
        pipe.take(MOST_TEXT * files.len() as u64).read_to_end(&mut output).unwrap();
        let status = child.wait().unwrap();
        assert_ne!(status.code(), Some(127), "cannot run {}", self.command);
        let text = String::from_utf8(output).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned());
        let unapplied = |kind| {
            format!(
                "warning: failed to compute relocation: R_RISCV_{kind}_ULEB128, Invalid data was encountered while parsing the file\n"
            )
        };
        // LLVM 19 cannot apply these, so the oracle compares the relocations themselves.
        (["SET", "SUB"].into_iter().fold(text, |text, kind| text.replace(&unapplied(kind), "")), status.success())
    }
}
