//! How each compiler is told to stop optimising, or to show its passes, and how it reports them.

use super::runner::Job;
use crate::Outcome;
use serde::Serialize;
use std::ffi::OsString;
use std::io::BufRead;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Tool {
    Gcc,
    Clang,
    Opt,
    Llc,
    Rustc,
}

/// The output on which a bisection looks for variation.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The IR before the back end, with its use-list order. A pass can change only that order, and on the
    /// object the blame would fall on a later pass that follows it.
    Ir,
    /// What the command itself writes.
    Artifact,
    /// What gcc prints after each pass.
    Dumps,
}

/// One execution of an optional pass.
#[derive(Clone, PartialEq, Debug, Serialize)]
pub struct Pass {
    pub number: usize,
    pub name: String,
    /// The function, loop or module that it ran on.
    pub target: String,
}

pub struct Compiler<'a> {
    tool: Tool,
    command: &'a [OsString],
    /// Where the compiler is in the command, after wrappers such as `env` or `nice`.
    position: usize,
}

impl<'a> Compiler<'a> {
    pub fn find(command: &'a [OsString]) -> Outcome<Self> {
        if command.iter().any(|word| word.to_string_lossy().contains("-opt-bisect")) {
            return Err("--bisect sets -opt-bisect-limit itself: take it out of the command".into());
        }
        // `cc` may be a link to clang.
        let linked = || Some((0, Tool::named(&which::which(&command[0]).ok()?.canonicalize().ok()?)?));
        let wrapped = || {
            let is_program = |at: &usize| *at == 0 || which::which(&command[*at]).is_ok();
            let mut programs = (0..command.len()).filter(is_program);
            programs.find_map(|at| Some((at, Tool::named(command[at].as_ref())?)))
        };
        let (position, tool) = wrapped()
            .or_else(linked)
            .ok_or("--bisect needs a command that runs gcc, clang, opt, llc or rustc directly")?;
        Ok(Compiler { tool, command, position })
    }

    pub fn stages(&self) -> &'static [Stage] {
        match self.tool {
            Tool::Clang | Tool::Rustc => &[Stage::Ir, Stage::Artifact],
            Tool::Opt | Tool::Llc => &[Stage::Artifact],
            Tool::Gcc => &[Stage::Dumps],
        }
    }

    /// The `llvm-dis` that was installed with this compiler, which is sure to read its bitcode.
    pub fn disassembler(&self) -> Option<PathBuf> {
        let program = which::which(&self.command[self.position]).ok()?.canonicalize().ok()?;
        which::which(program.with_file_name("llvm-dis")).ok()
    }

    /// The command with only the first `limit` optional passes. IR and dumps go to `directory`.
    pub fn job(&self, stage: Stage, limit: usize, artifact: &Path, directory: &Path) -> Job {
        let mut command = self.command.to_vec();
        // After `--`, everything is an input.
        let end = command.iter().skip(self.position).position(|word| word == "--");
        let inputs = command.split_off(end.map_or(command.len(), |end| self.position + end));
        let mut output = artifact.to_owned();
        let limit = format!("-opt-bisect-limit={limit}");
        match self.tool {
            Tool::Gcc => {
                let flags = "-fdump-tree-all -fdump-ipa-all -fdump-rtl-all -fdump-noaddr -dumpdir";
                command.extend(flags.split(' ').map(Into::into).chain([directory.join("").into()]));
            }
            Tool::Llc => command.push(limit.into()),
            Tool::Opt => {
                // Bitcode keeps use-list order by default, and old releases refuse a flag that is given twice.
                let given = command.iter().any(|word| word.to_string_lossy().contains("-preserve-ll-uselistorder"));
                command.extend((!given).then(|| "-preserve-ll-uselistorder".into()));
                command.push(limit.into());
            }
            Tool::Clang => {
                command.extend(["-Qunused-arguments", "-mllvm", &limit].map(Into::into));
                if stage == Stage::Ir {
                    let is_text = command.iter().any(|word| word == "-S");
                    output = directory.join(if is_text { "ir.ll" } else { "ir.bc" });
                    command.extend(["-c", "-emit-llvm", "-Xclang", "-emit-llvm-uselists", "-o"].map(Into::into));
                    command.push(output.clone().into());
                }
            }
            Tool::Rustc => {
                // Several units are compiled in parallel, and would race for the passes' numbers.
                command.extend(["-Ccodegen-units=1".into(), format!("-Cllvm-args={limit}").into()]);
                if stage == Stage::Ir {
                    // Text, since rustc's LLVM is often newer than any llvm-dis at hand.
                    output = directory.join("ir.ll");
                    remove_option(&mut command, "--emit");
                    command.push([OsString::from("--emit=llvm-ir="), output.clone().into()].into_iter().collect());
                }
            }
        }
        command.extend(inputs);
        Job { command, output }
    }

    /// What makes the IR keep its use-list order, where only some releases accept it.
    pub fn newer_flag(&self, stage: Stage) -> Option<&'static str> {
        (self.tool == Tool::Rustc && stage == Stage::Ir).then_some("-Cllvm-args=-preserve-ll-uselistorder")
    }
}

impl Tool {
    /// Reads names such as `clang++-19`, `x86_64-linux-gnu-clang` and `opt.exe`.
    fn named(program: &Path) -> Option<Self> {
        let name = program.file_name()?.to_str()?.trim_end_matches(".exe");
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c)) {
            "opt" => Some(Tool::Opt),
            "llc" => Some(Tool::Llc),
            "rustc" => Some(Tool::Rustc),
            name => match name.trim_end_matches("-posix").trim_end_matches("-win32").rsplit('-').next()? {
                "clang" | "clang++" => Some(Tool::Clang),
                "gcc" | "g++" | "gfortran" => Some(Tool::Gcc),
                _ => None,
            },
        }
    }
}

/// Whether a program turns sources into code. gcc itself only starts one that does.
pub fn compiles(program: &str) -> bool {
    let others =
        ["cc1", "lto1", "f951", "gnat1", "d21", "go1", "flang", "swift", "ldc2", "zig", "tcc", "ocamlopt", "ghc"];
    Tool::named(program.as_ref()).is_some_and(|tool| tool != Tool::Gcc)
        || others.iter().any(|it| program.starts_with(it))
}

fn remove_option(command: &mut Vec<OsString>, option: &str) {
    let mut is_value = false;
    command.retain(|word| {
        let follows = std::mem::replace(&mut is_value, word == option);
        !(follows || is_value || word.as_encoded_bytes().starts_with(format!("{option}=").as_bytes()))
    });
}

/// The optional passes that ran, from what the compiler printed.
pub fn passes(log: impl BufRead) -> Outcome<Vec<Pass>> {
    let mut passes = Vec::new();
    for line in log.split(b'\n') {
        let Some(pass) = Pass::parse(String::from_utf8_lossy(&line?).trim_end()) else { continue };
        if pass.number != passes.len() + 1 {
            return Err("the command compiles several modules, which count their passes apart: give it one".into());
        }
        passes.push(pass);
    }
    Ok(passes)
}

impl Pass {
    fn parse(line: &str) -> Option<Self> {
        let (number, rest) = line.split_once("BISECT: running pass (")?.1.split_once(") ")?;
        let (name, target) = rest.rsplit_once(" on ").unwrap_or((rest, ""));
        Some(Pass { number: number.parse().ok()?, name: name.to_owned(), target: target.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limited(command: &str, stage: Stage) -> String {
        let command: Vec<OsString> = command.split(' ').map(Into::into).collect();
        let job = Compiler::find(&command).unwrap().job(stage, 7, "out".as_ref(), "".as_ref());
        job.command.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn knows_compilers_by_their_installed_names() {
        for name in ["clang", "/usr/bin/clang++-19", "x86_64-linux-gnu-clang", "clang-3.9", "clang.exe"] {
            assert_eq!(Tool::named(name.as_ref()), Some(Tool::Clang), "{name}");
        }
        assert_eq!(Tool::named("opt-19".as_ref()), Some(Tool::Opt));
        assert_eq!(Tool::named("x86_64-linux-gnu-g++-12".as_ref()), Some(Tool::Gcc));
        for name in ["clang-format", "wasm-opt", "gcc-ar", "opt.c"] {
            assert_eq!(Tool::named(name.as_ref()), None, "{name}");
        }
    }

    #[test]
    fn sends_ir_to_a_file_of_its_own() {
        assert_eq!(
            limited("clang -c -- a.c", Stage::Ir),
            "clang -c -Qunused-arguments -mllvm -opt-bisect-limit=7 -c -emit-llvm -Xclang -emit-llvm-uselists \
             -o ir.bc -- a.c"
        );
        assert_eq!(
            limited("rustc --emit obj a.rs --emit=asm", Stage::Ir),
            "rustc a.rs -Ccodegen-units=1 -Cllvm-args=-opt-bisect-limit=7 --emit=llvm-ir=ir.ll"
        );
    }

    #[test]
    fn reads_both_pass_managers_and_refuses_two_counts() {
        let log = "BISECT: running pass (1) LICMPass on loop %row in function scan\nwarning: x\n\
            BISECT: running pass (2) Machine code sinking on function (scan)\n\
            BISECT: NOT running pass (3) Peephole Optimizations on function (scan)\n";
        let names: Vec<_> = passes(log.as_bytes()).unwrap().into_iter().map(|pass| pass.name).collect();
        assert_eq!(names, ["LICMPass", "Machine code sinking"]);
        assert!(passes(log.repeat(2).as_bytes()).is_err());
    }
}
