//! Compiles the two libraries that `dwarfdiff hunt` preloads, for the command to embed.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(preloading)");
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    compile_preloads();
}

#[cfg(feature = "cli")]
fn compile_preloads() {
    use std::{env, path::Path};

    let is = |variable: &str, value: &str| env::var(variable).is_ok_and(|set| set == value);
    let glibc = is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu");
    if !(glibc && is("CARGO_CFG_TARGET_POINTER_WIDTH", "64")) {
        return;
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let compiler = cc::Build::new().opt_level(2).debug(false).static_crt(false).inherit_rustflags(false).get_compiler();
    for name in ["shuffle", "witness"] {
        let source = format!("src/cli/hunt/{name}.c");
        println!("cargo::rerun-if-changed={source}");
        let status = compiler
            .to_command()
            // With builtins, malloc and memset in calloc become a call to calloc. A sanitizer in CFLAGS
            // would need its runtime in every hunted program.
            .args(["-shared", "-fPIC", "-fno-builtin", "-fno-sanitize=all", &source, "-ldl", "-o"])
            .arg(Path::new(&out).join(format!("{name}.so")))
            .status()
            .expect("the C compiler starts");
        assert!(status.success(), "cannot compile {source}");
    }
    println!("cargo::rustc-cfg=preloading");
}
