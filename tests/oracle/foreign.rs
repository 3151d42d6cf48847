//! Systems whose programs cannot run here. The same source is built for this one too, and shows what an edit does.

use crate::source::Language;
use crate::toolchain::{Form, Linker, Shape};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum System {
    /// With its processor.
    MacOs(&'static str),
    /// With the runtime of MinGW.
    Windows,
    WebAssembly,
}

const MINGW: &str = "x86_64-w64-mingw32";

impl System {
    pub fn tools(self) -> Vec<String> {
        let linker = match self {
            System::MacOs(_) => "ld64.lld-19".to_owned(),
            System::Windows => format!("{MINGW}-g++"),
            System::WebAssembly => "wasm-ld-19".to_owned(),
        };
        vec![linker, "llvm-strip-19".to_owned()]
    }

    pub fn has_gcc(self) -> bool {
        self == System::Windows
    }

    pub fn compiler(self, is_gcc: bool) -> String {
        match self {
            System::MacOs(processor) => format!("clang-19 --target={processor}-apple-macos13"),
            System::Windows if is_gcc => format!("{MINGW}-gcc"),
            System::Windows => format!("clang-19 --target={MINGW} -femulated-tls"),
            System::WebAssembly => "clang-19 --target=wasm32 -fwasm-exceptions".to_owned(),
        }
    }

    /// It leaves the file to compare in `out`. The linker of the shape chooses among this system's ways to link.
    pub fn link(self, language: Language, shape: Shape, objects: &str, is_rearranged: bool) -> String {
        let when = |condition: bool, flags| if condition { flags } else { "" };
        let (is_shared, is_plain) = (shape.form == Form::Shared, matches!(shape.linker, Linker::Bfd | Linker::Gold));
        let collects = shape.flags.contains("--gc-sections");
        let (linker, flags) = match self {
            _ if shape.form == Form::Archive => return format!("llvm-ar-19 rcD out {objects}"),
            System::MacOs(processor) => (
                format!("ld64.lld-19 -arch {processor} -platform_version macos 13 13 -undefined dynamic_lookup"),
                [
                    when(is_shared, "-dylib -install_name out"),
                    when(collects, "-dead_strip"),
                    if is_plain { "-no_fixup_chains" } else { "-fixup_chains" },
                    // It leaves constructors in their order.
                    when(is_rearranged, "-order_file order"),
                ],
            ),
            System::Windows => (
                format!("{MINGW}-{}", if language == Language::Cpp { "g++" } else { "gcc" }),
                [
                    when(is_shared, "-shared -Wl,--image-base=0x10000000"),
                    when(collects, "-Wl,--gc-sections"),
                    if is_plain {
                        "-Wl,--no-insert-timestamp"
                    } else {
                        "-B. -fno-use-linker-plugin -Wl,--no-insert-timestamp"
                    },
                    when(is_rearranged && is_plain, "-Wl,--sort-common"),
                ],
            ),
            System::WebAssembly => (
                "wasm-ld-19 --no-entry --allow-undefined --export=run_all".to_owned(),
                [when(!collects, "--no-gc-sections"), when(is_shared, "--export-all"), "", ""],
            ),
        };
        let prepare = match self {
            System::MacOs(_) => format!("llvm-nm-19 -j --defined-only {objects} | grep '^_' | sort -ru > order"),
            _ => "ln -sf \"$(command -v ld.lld-19)\" ld".to_owned(),
        };
        format!("{prepare}\n{linker} {} {objects} -o out.exe\nmv out.exe out", flags.join(" "))
    }

    pub fn strip(self) -> String {
        match self {
            System::Windows => format!("SOURCE_DATE_EPOCH=0 {MINGW}-strip out -o stripped"),
            _ => "llvm-strip-19 out -o stripped".to_owned(),
        }
    }
}
