use crate::support::{Scratch, assert_holds};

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
