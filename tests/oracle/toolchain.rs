//! The shell commands that compile, link and run a program.

use crate::edit::Layout;
use crate::foreign::System;
use crate::options;
use crate::source::{File, Language, pick};
use fastrand::Rng;

pub struct Target {
    pub name: &'static str,
    /// Debian's name for it, which starts the names of its tools.
    triple: &'static str,
    emulator: &'static str,
    flags: &'static str,
    linkers: &'static [Linker],
    /// The system that the compared files are for. The other fields are then those of the twin that is run.
    pub foreign: Option<System>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linker {
    Bfd,
    Gold,
    Lld,
    Mold,
}

const ALL: &[Linker] = &[Linker::Bfd, Linker::Gold, Linker::Lld, Linker::Mold];

const fn target(name: &'static str, triple: &'static str, emulator: &'static str) -> Target {
    Target { name, triple, emulator, flags: "", linkers: ALL, foreign: None }
}

const fn foreign(name: &'static str, system: System) -> Target {
    Target { foreign: Some(system), ..target(name, "x86_64-linux-gnu", "x86_64") }
}

pub static TARGETS: [Target; 12] = [
    target("x86_64", "x86_64-linux-gnu", "x86_64"),
    target("aarch64", "aarch64-linux-gnu", "aarch64"),
    target("i386", "i686-linux-gnu", "i386"),
    Target { flags: "-marm", ..target("arm", "arm-linux-gnueabihf", "arm") },
    Target { flags: "-mthumb", ..target("thumb", "arm-linux-gnueabihf", "arm") },
    Target { linkers: &[Linker::Bfd, Linker::Lld, Linker::Mold], ..target("riscv64", "riscv64-linux-gnu", "riscv64") },
    target("ppc64le", "powerpc64le-linux-gnu", "ppc64le"),
    target("s390x", "s390x-linux-gnu", "s390x"),
    foreign("macos-arm64", System::MacOs("arm64")),
    foreign("macos-x86_64", System::MacOs("x86_64")),
    foreign("windows", System::Windows),
    foreign("wasm", System::WebAssembly),
];

impl Target {
    pub fn is_native(&self) -> bool {
        self.emulator == std::env::consts::ARCH
    }

    /// Each of them must be installed.
    pub fn tools(&self) -> Vec<String> {
        let emulator = (!self.is_native()).then(|| format!("qemu-{}", self.emulator));
        let common = ["clang-19", "ld.lld-19", "mold"].map(str::to_owned);
        let foreign = self.foreign.into_iter().flat_map(System::tools);
        common.into_iter().chain([format!("{}-g++", self.triple)]).chain(emulator).chain(foreign).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The object of the unit that was edited.
    Object,
    Archive,
    Pie,
    Shared,
    Fixed,
    Static,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub form: Form,
    pub linker: Linker,
    pub flags: &'static str,
    /// An uncommon one, or nothing.
    pub option: &'static str,
}

pub struct Toolchain {
    pub target: &'static Target,
    pub language: Language,
    is_gcc: bool,
    flags: String,
    /// An uncommon one, or nothing.
    pub option: &'static str,
    /// `-fPIC`, `-fPIE` or `-fno-pie`.
    model: &'static str,
    rust_level: u8,
}

impl Toolchain {
    pub fn new(target: &'static Target, random: &mut Rng) -> Self {
        let languages = [[Language::C; 7].as_slice(), &[Language::Cpp; 3], &[Language::Rust]].concat();
        let has_rust = target.is_native() && target.foreign.is_none();
        let language = pick(random, &languages[..languages.len() - usize::from(!has_rust)]);
        let is_gcc = random.bool() && target.foreign.is_none_or(System::has_gcc);
        let model = pick(random, &["-fPIC", "-fPIE", "-fno-pie"]);
        let level = pick(random, &["-O0", "-O1", "-O2", "-O2", "-Os"]);
        let mut flags = format!("-w {} {level}", target.flags);
        let extras = [
            (3, "-ffunction-sections -fdata-sections"),
            (4, "-fvisibility=hidden"),
            (8, "-fcommon"),
            (8, "-fno-plt"),
            (10, "-g -fdebug-prefix-map=\"$PWD\"=."),
        ];
        for (_, extra) in extras.into_iter().filter(|&(odds, _)| random.u8(..odds) == 0) {
            flags += &format!(" {extra}");
        }
        Toolchain { target, language, is_gcc, flags, option: "", model, rust_level: random.u8(1..=3) }
    }

    /// Ways to link that suit the code. A static link is rare, since it costs as much as ten others.
    pub fn shapes(&self, random: &mut Rng) -> Vec<Shape> {
        let forms: &[Form] = match self.model {
            "-fPIC" => &[Form::Shared, Form::Shared, Form::Pie],
            "-fPIE" => &[Form::Pie, Form::Pie, Form::Fixed],
            _ => &[Form::Fixed; 3],
        };
        let rare = [(2, Form::Archive), (16, Form::Static)].into_iter().filter(|&(odds, _)| random.u8(..odds) == 0);
        let forms: Vec<_> = forms.iter().copied().chain(rare.map(|(_, form)| form)).collect();
        let mut linkers = self.target.linkers.to_vec();
        random.shuffle(&mut linkers);
        let flags = ["", "", "", "-Wl,--gc-sections", "-Wl,-z,now", "-Wl,-O2", "-Wl,--emit-relocs"];
        let shape = |(form, &linker)| Shape { form, linker, flags: pick(random, &flags), option: "" };
        forms.into_iter().zip(linkers.iter().cycle()).map(shape).collect()
    }

    /// Gives the compiler an uncommon option, and one link in two.
    pub fn add_options(&mut self, shapes: &mut [Shape], random: &mut Rng) {
        let family = if self.is_gcc { "gcc" } else { "clang" };
        let language = if self.language == Language::Cpp { "c++" } else { "c" };
        self.option = options::for_compiler(&[self.target.name, self.model, family, language], random);
        self.flags += &format!(" {}", self.option);
        for shape in shapes.iter_mut().step_by(2).filter(|_| self.target.foreign.is_none()) {
            let [form, linker] =
                [format!("{:?}", shape.form), format!("{:?}", shape.linker)].map(|it| it.to_lowercase());
            shape.option = options::for_linker(&[self.target.name, &form, &linker], random);
        }
    }

    /// The objects of a file. The first is compared, and the last is run.
    pub fn objects(&self, file: &File) -> Vec<String> {
        let twin = self.target.foreign.map(|_| format!("{}.twin", file.stem));
        [format!("{}.o", file.stem)].into_iter().chain(twin).collect()
    }

    pub fn compile(&self, file: &File) -> String {
        let Toolchain { target: Target { triple, foreign, .. }, flags, model, .. } = self;
        let name = format!("{}.{}", file.stem, file.language.extension());
        if file.language == Language::Rust {
            let model = if *model == "-fno-pie" { "static" } else { "pic" };
            return format!(
                "rustc --edition 2021 --crate-type lib --emit obj -Cpanic=abort -Copt-level={} \
                 -Crelocation-model={model} {name}",
                self.rust_level
            );
        }
        let own = if self.is_gcc { format!("{triple}-gcc") } else { format!("clang-19 --target={triple}") };
        let compilers = foreign.map(|it| it.compiler(self.is_gcc)).into_iter().chain([format!("{own} {model}")]);
        let standard = if file.language == Language::Cpp { "-std=c++17" } else { "" };
        let command = |(compiler, object)| format!("{compiler} {flags} {standard} -c {name} -o {object}");
        compilers.zip(self.objects(file)).map(command).collect::<Vec<_>>().join("\n")
    }

    /// It leaves the file to compare in `out`, and prints what the program does.
    pub fn link_and_run(&self, files: &[File], shape: Shape, layout: &Layout) -> String {
        let Target { triple, emulator, .. } = self.target;
        let order = if layout.order.is_empty() { (0..files.len()).collect() } else { layout.order.clone() };
        let objects = order.iter().map(|&at| format!("{}.o", files[at].stem)).collect::<Vec<_>>().join(" ");
        let driver = if self.language == Language::Cpp { "g++" } else { "gcc" };
        if let Some(system) = self.target.foreign {
            let link = system.link(self.language, shape, &objects, layout.is_rearranged);
            return format!("{link}\n{triple}-{driver} -no-pie {} -o main\n./main", objects.replace(".o", ".twin"));
        }
        let (linker, rearrange) = match shape.linker {
            Linker::Bfd => (format!("{triple}-ld.bfd"), "-Wl,--sort-section=alignment"),
            Linker::Gold => (format!("{triple}-ld.gold"), "-Wl,--sort-section=name"),
            Linker::Lld => ("ld.lld-19".to_owned(), "'-Wl,--shuffle-sections=.[tdrb][eaos][xtds]*=7'"),
            Linker::Mold => ("mold".to_owned(), "-Wl,--reverse-sections"),
        };
        let rearrange = if layout.is_rearranged { rearrange } else { "" };
        let threads = if shape.linker == Linker::Mold { "-Wl,--no-threads,--no-fork" } else { "" };
        let Shape { flags, option, .. } = shape;
        let link = format!("{triple}-{driver} -B. -fno-use-linker-plugin {threads} {flags} {option} {rearrange}");
        let position = if self.model == "-fno-pie" { "-no-pie" } else { "-pie" };
        let (commands, program) = match shape.form {
            Form::Archive => (format!("{triple}-ar rcD out {objects}\n{link} {position} out -o main"), "main"),
            Form::Shared => (format!("{link} -shared {objects} -o out\n{link} ./out -o main"), "main"),
            Form::Static => (format!("{link} -static {objects} -o out"), "out"),
            Form::Fixed => (format!("{link} -no-pie {objects} -o out"), "out"),
            Form::Pie | Form::Object => (format!("{link} {position} {objects} -o out"), "out"),
        };
        let emulate =
            if self.target.is_native() { String::new() } else { format!("qemu-{emulator} -L /usr/{triple} ") };
        format!("ln -sf \"$(command -v {linker})\" ld\n{commands}\n{emulate}./{program}")
    }

    pub fn strip(&self) -> String {
        self.target.foreign.map_or_else(|| format!("{}-strip out -o stripped", self.target.triple), System::strip)
    }
}
