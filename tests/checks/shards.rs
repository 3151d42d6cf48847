use crate::support::{Scratch, assert_holds, saved};
use dwarfdiff::{Class, Format, Report};

fn sharded() -> Scratch {
    let scratch = Scratch::new();
    for (side, value) in [("a", 1), ("b", 2)] {
        for number in 0..12 {
            scratch.write(&format!("{side}/text/{number}"), (number % 3 * value).to_string());
        }
        scratch.compile(&format!("{side}/x.o"), &format!("int main(void) {{ return {value}; }}"));
        scratch.shell(&format!("cd {side}; cc x.o -o app; touch -t 200{value}01010000 x.o"));
        scratch.shell(&format!("cd {side}; for n in 1 2 3 4; do ar rcU lib$n.a x.o || ar rc lib$n.a x.o; done"));
    }
    let allow = |file| format!("[[allow]]\nfile = '{file}'\nreason = 'known'\n");
    scratch.write(
        "dwarfdiff.toml",
        allow("text/1") + &allow("nothing") + "[[threshold]]\nfile = 'app'\nfail-on = 'semantic'",
    );
    for index in 1..=3 {
        assert!(scratch.run(&format!("a b --shard {index}/3 --report json={index}.json")).status < 2);
    }
    scratch
}

#[test]
fn merged_shards_are_exactly_one_whole_run() {
    let scratch = sharded();
    let shares = [1, 2, 3].map(|index| Report::load(scratch.path(&format!("{index}.json"))).unwrap().files.len());
    assert!(shares.iter().sum::<usize>() == 18 && !shares.contains(&0), "{shares:?}");
    scratch.run("a b --report json=whole.json");
    for format in Format::ALL {
        let whole = scratch.run(&format!("a b --format {format}"));
        for reports in ["3.json 1.json 2.json", "whole.json"] {
            let merged = scratch.run(&format!("merge --format {format} {reports}"));
            assert_eq!((merged.status, &merged.out), (whole.status, &whole.out), "{format}: {}", merged.error);
        }
    }
    assert_eq!(scratch.run("a b").out.matches("stale allowance").count(), 1);
    assert!(!scratch.run("a b --shard 1/3").out.contains("stale"));
}

#[test]
fn shards_that_do_not_make_one_run_are_refused() {
    let scratch = sharded();
    assert_holds(&scratch.trouble("merge 1.json 3.json"), "shard 2/3 is missing");
    assert_holds(&scratch.trouble("merge 1.json"), "shard 2/3 is missing");
    assert_holds(&scratch.trouble("merge 1.json 2.json 2.json 3.json"), "shard 2/3 is given twice");
    for (options, message) in [
        ("--shard 3/4", "number of shards"),
        ("--shard 3/3 --exclude text/5", "files"),
        ("--shard 3/3 --map-path /a=/b", "options"),
        ("--shard 3/3 --no-config", "policy"),
        ("", "not of a shard"),
    ] {
        scratch.run(&format!("a b {options} --report json=odd.json"));
        assert_holds(&scratch.trouble("merge 1.json 2.json odd.json"), message);
    }
    assert_holds(&scratch.trouble("a b --shard 0/3"), "K from 1 to N");
    assert_holds(&scratch.trouble("a/x.o b/x.o --shard 1/2"), "only directories");
}

#[test]
fn a_shard_may_be_empty() {
    let scratch = Scratch::new();
    scratch.write("a/only", "1").write("b/only", "2");
    let statuses = [1, 2].map(|index| scratch.run(&format!("a b --shard {index}/2 --report json={index}.json")).status);
    assert_eq!(statuses[0] + statuses[1], 1);
    assert_eq!(scratch.run("merge 1.json 2.json").out, scratch.run("a b").out);
}

#[test]
fn what_is_no_report_is_refused() {
    let scratch = Scratch::new();
    scratch.write("a", "1").write("b", "2");
    let json = scratch.run("a b --format json").out;
    for (contents, message) in [
        (json[..json.len() / 2].to_owned(), "EOF"),
        (json.replace("\"schema\": 1", "\"schema\": 99"), "needs a later release"),
        (json.replace("\"verdict\": \"unknown\"", "\"verdict\": \"semantic\""), "its findings say unknown"),
    ] {
        assert_holds(&scratch.write("saved.json", contents).trouble("merge saved.json"), message);
    }
}

#[test]
fn reports_of_every_release_still_open() {
    for path in saved("json") {
        let stated: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let report = Report::load(&path).unwrap();
        assert_eq!((report.verdict, Some(report.passed)), (Class::Semantic, stated["passed"].as_bool()));
        assert_eq!(report.findings.len(), stated["findings"].as_array().unwrap().len());
        for &format in Format::ALL {
            assert_holds(&report.render(format, Default::default()), &report.findings[0].subject);
        }
    }
}

#[test]
fn a_merge_can_be_held_against_another_gate() {
    let scratch = Scratch::new();
    scratch
        .write("t.c", "int x;")
        .shell("mkdir a b; cc -c t.c; ar rcU a/t.a t.o; touch -t 200101010000 t.o; ar rcU b/t.a t.o");
    scratch.write("exact.toml", "fail-on = 'ordering'").run("a b --report json=saved");
    let options = ["", "--fail-on metadata", "--config exact.toml", "--config exact.toml --fail-on unknown"];
    assert_eq!(options.map(|options| scratch.run(&format!("merge saved {options}")).status), [0, 1, 1, 0]);
}
