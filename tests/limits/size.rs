//! Reports and runs that would outgrow what their reader or their machine can hold.

use crate::support::{report, run};
use std::process::Command;

fn shell(directory: &std::path::Path, script: &str) -> std::process::Output {
    let mut command = Command::new("bash");
    command.args(["-ec", script, env!("CARGO_BIN_EXE_dwarfdiff")]).current_dir(directory).output().unwrap()
}

/// Two objects in which each of many functions, with a long name, returns another number.
fn changed_functions(count: usize) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (side, value) in [("a", 1), ("b", 2)] {
        let function = |index| format!("int f{index:0400}(void) {{ return {value}; }}\n");
        std::fs::write(directory.path().join(format!("{side}.c")), (0..count).map(function).collect::<String>())
            .unwrap();
    }
    assert!(shell(directory.path(), "cc -c -xc - < a.c -o a && cc -c -xc - < b.c -o b").status.success());
    directory
}

#[test]
fn details_end_where_nobody_reads_on_and_findings_do_not() {
    let directory = changed_functions(2100);
    let detailed = |report: &dwarfdiff::Report| report.findings.iter().filter(|it| !it.details.is_empty()).count();
    let usual = report(directory.path(), "a", "b");
    assert_eq!((usual.findings.len(), detailed(&usual), usual.notes.len()), (2100, 2000, 1));
    let whole = serde_json::from_slice(&run(directory.path(), &["--format=json", "--all", "a", "b"]).stdout).unwrap();
    assert_eq!(detailed(&whole), 2100);
}

#[test]
fn the_page_stays_under_ten_megabytes() {
    let directory = changed_functions(9000);
    let size = |arguments: &[&str]| run(directory.path(), arguments).stdout.len();
    assert!(size(&["--format=html", "a", "b"]) < 10_000_000);
    assert!(size(&["--format=html", "--all", "a", "b"]) > 10_000_000);
}

#[test]
fn running_out_of_memory_is_trouble() {
    let directory = tempfile::tempdir().unwrap();
    let script = r#"
        echo 'int one;' | cc -g -xc -c - -o a
        truncate -s 600M zeros && objcopy --add-section .debug_loc=zeros a wide
        objcopy --compress-debug-sections=zlib wide b && rm wide
        ulimit -v 500000 && exec "$0" -j1 a b"#;
    let output = shell(directory.path(), script);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &*complaint), (Some(2), "dwarfdiff: out of memory\n"));
}
