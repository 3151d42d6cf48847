use crate::support::{Scratch, assert_holds, repository};

#[test]
fn help_has_examples_whose_options_exist() {
    let scratch = Scratch::new();
    let help = scratch.run("--help").out;
    let examples = help.split_once("Examples:").unwrap().1.lines();
    let commands: Vec<_> = examples.filter_map(|line| line.strip_prefix("  dwarfdiff ")).collect();
    assert!(commands.len() >= 4);
    for arguments in commands {
        assert_holds(&scratch.trouble(arguments), "cannot read");
    }
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_holds(&scratch.run(&format!("completions {shell}")).out, "fail-on");
    }
    assert_holds(&scratch.run("man").out, r"\-\-shard");
    assert_eq!(scratch.run("man --into man1").status, 0);
    assert_holds(&String::from_utf8(scratch.read("man1/dwarfdiff-merge.1")).unwrap(), r"\-\-report");
}

#[test]
fn the_assertion_prints_the_report() {
    let scratch = Scratch::new();
    scratch.write("a/x", "before\n").write("b/x", "after\n");
    let [a, b] = ["a", "b"].map(|side| scratch.path(side));
    dwarfdiff::assert_same_meaning(&a, &a);
    let panic = std::panic::catch_unwind(|| dwarfdiff::assert_same_meaning(&a, &b)).unwrap_err();
    assert_holds(panic.downcast_ref::<String>().unwrap(), "- before\n    + after");
}

/// Each command of a page's `console` blocks, with the lines that are shown under it.
fn transcript(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut steps: Vec<(String, Vec<&str>)> = Vec::new();
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    for line in blocks.flat_map(str::lines) {
        match (line.split_at_checked(2), steps.last_mut()) {
            (Some(("$ ", command)), _) => steps.push((command.to_owned(), Vec::new())),
            (Some(("> ", more)), Some((command, _))) => *command += &format!("\n{more}"),
            (_, step) => step.expect("a block starts with a command").1.push(line),
        }
    }
    steps
}

/// A line of `…` stands for any lines.
#[test]
#[cfg(all(feature = "packages", target_os = "linux", target_arch = "x86_64"))]
fn the_manual_shows_what_its_commands_print() {
    const BREAK: &str = "== next command ==";
    let pages = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for path in pages.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([repository("README.md")]) {
        let (scratch, page) = (Scratch::new(), std::fs::read_to_string(&path).unwrap());
        std::os::unix::fs::symlink(repository("testdata"), scratch.path("testdata")).unwrap();
        let steps = transcript(&page);
        let script: String = steps.iter().map(|(command, _)| format!("{command}\necho '{BREAK}'\n")).collect();
        let prelude = format!("dwarfdiff() {{ '{}' \"$@\"; }}\n", env!("CARGO_BIN_EXE_dwarfdiff"));
        scratch.write("page.sh", prelude + &script).shell("bash page.sh > printed 2>&1");
        let printed = String::from_utf8(scratch.read("printed")).unwrap();
        for ((command, shown), printed) in steps.iter().zip(printed.split(&format!("{BREAK}\n"))) {
            let line = |&line: &&str| if line == "…" { "(.*\n)*".to_owned() } else { regex::escape(line) + "\n" };
            let pattern = regex::Regex::new(&format!("^{}$", shown.iter().map(line).collect::<String>())).unwrap();
            assert!(pattern.is_match(printed), "{}: {command}\n{printed}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 30, "{checked}");
}
