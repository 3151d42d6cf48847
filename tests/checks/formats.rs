use crate::support::{Scratch, assert_holds, repository};
use dwarfdiff::{Format, Report, Style};
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::Value;

const HOSTILE: &str = "<img src=x onerror=alert(1)>&amp;]]>`` [a](b) @all \u{1b}[2J\u{9b}\u{7f}\u{202e}\n# ```";

fn trees() -> Scratch {
    let scratch = Scratch::new();
    for (side, text) in [("a", "1"), ("b", "2")] {
        scratch.write(&format!("{side}/same"), "0").write(&format!("{side}/known"), text);
        scratch.write(&format!("{side}/{HOSTILE}"), format!("```\n</script>{text}{HOSTILE}\n````\n"));
    }
    scratch.write("dwarfdiff.toml", "[[allow]]\nfile = 'known'\nreason = '<b>why</b>'");
    scratch
}

#[test]
fn one_run_writes_every_format_with_no_control_characters() {
    let scratch = trees();
    let files: String = Format::ALL.iter().map(|format| format!(" --report {format}=out/{format}")).collect();
    assert_eq!(scratch.run(&format!("a b {files}")).status, 1);
    for format in Format::ALL {
        let report = String::from_utf8(scratch.read(&format!("out/{format}"))).unwrap();
        assert_eq!(report, scratch.run(&format!("a b --format {format}")).out);
        assert_eq!(report.chars().find(|&c| c != '\n' && (c.is_control() || c == '\u{202e}')), None, "{format}");
    }
    assert_eq!(Report::load(scratch.path("out/json")).unwrap().findings[0].file.as_deref(), Some(HOSTILE));
    assert_holds(&scratch.trouble("a b -q --report html=out/json/x"), "cannot write");
    assert_holds(&scratch.trouble("a b --report pdf=x"), "expected one of");
}

#[test]
fn junit_has_a_case_for_each_file() {
    let scratch = trees();
    let xml = scratch.run("a b --format junit").out;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suite = document.root_element().first_element_child().unwrap();
    assert_eq!([suite.attribute("tests"), suite.attribute("failures")], [Some("3"), Some("1")]);
    let cases: Vec<_> = suite.children().filter(|node| node.has_tag_name("testcase")).collect();
    let children: Vec<_> = cases.iter().map(|case| case.first_element_child().map(|it| it.tag_name().name())).collect();
    assert_eq!(children, [Some("failure"), Some("system-out"), None]);
    assert_holds(cases[0].attribute("name").unwrap(), "<img src=x onerror=alert(1)>&amp;]]>");
    assert_holds(cases[1].first_element_child().unwrap().text().unwrap(), "allowed: <b>why</b>");
    assert_holds(&scratch.run("a/same b/same --format junit").out, "name=\"a/same and b/same\"/>");
}

#[test]
fn sarif_has_rules_suppressions_and_stable_fingerprints() {
    let scratch = trees();
    let run = |inputs| serde_json::from_str::<Value>(&scratch.run(&format!("{inputs} --format sarif")).out).unwrap();
    let log = run("a b");
    let results = &log["runs"][0]["results"];
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][0]["id"], results[0]["ruleId"]);
    assert_eq!([&results[0]["level"], &results[1]["level"]], ["error", "note"]);
    assert_eq!(results[1]["suppressions"][0]["justification"], "<b>why</b>");
    assert_eq!(results[1]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "b/known");
    assert_eq!(results[0]["suppressions"], serde_json::json!([]));
    assert_ne!(results[0]["partialFingerprints"], results[1]["partialFingerprints"]);

    scratch.shell("mv b later; echo more >> later/known; echo new > later/added");
    assert_eq!(run("a later")["runs"][0]["results"][2]["partialFingerprints"], results[1]["partialFingerprints"]);
}

#[test]
fn sarif_keeps_within_what_github_takes() {
    let scratch = trees();
    let mut report = scratch.compare("a", "b", "");
    let run = |report: &Report, format| {
        serde_json::from_str::<Value>(&report.render(format, Style::default())).unwrap()["runs"][0].take()
    };
    let for_github = run(&report, Format::GithubSarif);
    assert_eq!(for_github["results"].as_array().unwrap().len(), 1);
    assert_holds(&for_github["invocations"].to_string(), "left out: 1 finding, allowed or ignored");

    let mut allowed = report.findings[1].clone();
    allowed.details.clear();
    report.findings.splice(0..0, std::iter::repeat_n(allowed, 25_000));
    let cut = run(&report, Format::Sarif);
    assert_eq!((cut["results"].as_array().unwrap().len(), &cut["results"][0]["level"]), (25_000, &"error".into()));
    assert_holds(&cut["invocations"].to_string(), "left out: 2 findings, past the limit");
}

#[test]
#[cfg(target_os = "linux")]
fn sarif_keeps_the_bytes_of_a_name() {
    let scratch = Scratch::new();
    scratch.shell(r#"mkdir -p out/a out/b; for side in a b; do echo $side > out/$side/"$(printf 'caf\351')"; done"#);
    let log: Value = serde_json::from_str(&scratch.run("out/a out/a/../b --format sarif").out).unwrap();
    let location = &log["runs"][0]["results"][0]["locations"][0];
    assert_eq!(location["physicalLocation"]["artifactLocation"]["uri"], "out/b/caf%E9");
}

#[test]
#[cfg(target_os = "linux")]
fn sarif_points_at_the_source_line() {
    let scratch = Scratch::new();
    scratch.write("scale.c", "int scale(int x) {\n  return x * FACTOR;\n}");
    scratch.shell("for n in 77 78; do cc -O0 -g -ffile-prefix-map=$PWD=. -DFACTOR=10$n -c scale.c -o $n.o; done");
    let log: Value = serde_json::from_str(&scratch.run("77.o 78.o --format sarif").out).unwrap();
    let location = &log["runs"][0]["results"][0]["locations"][0];
    assert_eq!(location["physicalLocation"]["artifactLocation"]["uri"], "scale.c");
    assert_eq!(location["physicalLocation"]["region"]["startLine"], 2);
    assert_eq!(location["logicalLocations"][0]["fullyQualifiedName"], "scale");
}

#[test]
fn markdown_keeps_the_inputs_text_in_code() {
    let markdown = trees().run("a b --format markdown").out;
    let mut in_block = false;
    let mut quoted = 0;
    for event in Parser::new(&markdown) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_block = true,
            Event::End(_) => in_block = false,
            Event::Code(text) => quoted += text.matches("@all").count(),
            Event::Text(text) => assert!(in_block || !text.contains(['@', '<', '`']), "{text} in:\n{markdown}"),
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }) => panic!("{markdown}"),
            _ => {}
        }
    }
    assert_eq!(quoted, 2, "{markdown}");
    assert!(markdown.starts_with("## dwarfdiff fails\n\n**semantic**"));
}

#[test]
fn markdown_fits_a_comment_however_much_differs() {
    let scratch = Scratch::new();
    scratch.write("a/x", format!("{}\n", "a".repeat(400)).repeat(50)).write("b/x", "b");
    let mut report = scratch.compare("a", "b", "");
    let model = report.findings[0].clone();
    for &kind in dwarfdiff::Kind::ALL.iter().cycle().take(2000) {
        report.findings.push(model.clone());
        report.findings.last_mut().unwrap().kind = kind;
    }
    let markdown = report.render(Format::Markdown, Style::default());
    assert!(markdown.len() < 65_536);
    assert_holds(&markdown, "This is abridged");
}

#[test]
fn html_is_self_contained_and_escapes_the_inputs() {
    let html = trees().run("a b --format html").out;
    assert_holds(&html, "&lt;img src=x onerror=alert(1)&gt;&amp;amp;");
    assert_holds(&html, "allowed: &lt;b&gt;why");
    assert_eq!(html.matches("</script>").count(), 1);
    assert!(!html.contains("<img") && !html.contains("http:") && !html.contains("https:"));
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let published = std::fs::read_to_string(repository("docs/report.schema.json")).unwrap();
    let generated = Scratch::new().run("schema").out;
    assert!(published == generated, "run: cargo run -- schema > docs/report.schema.json");

    let schema: Value = serde_json::from_str(&generated).unwrap();
    let report: Value = serde_json::from_str(&trees().run("a b --format json").out).unwrap();
    for (value, schema) in [(&report, &schema), (&report["findings"][1], &schema["$defs"]["Finding"])] {
        assert!(value.as_object().unwrap().keys().all(|key| schema["properties"].get(key).is_some()));
        assert!(schema["required"].as_array().unwrap().iter().all(|key| value.get(key.as_str().unwrap()).is_some()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn html_draws_what_moved_where() {
    let scratch = Scratch::new();
    let function = |name, factor| format!("int {name}(int x) {{ return x * {factor}; }}\n");
    scratch.compile("a/x.o", &(function("one", 77) + &function("two", 78) + &function("three", 79)));
    scratch.compile("b/x.o", &(function("three", 79) + &function("two", 83) + &function("one", 77)));
    let picture = &scratch.compare("a", "b", "").pictures[0];
    let bands: Vec<_> = picture.bands.iter().map(|band| (band.name.as_str(), band.changed)).collect();
    assert_eq!(bands, [("one", false), ("two", true), ("three", false)]);
    assert!(picture.bands[0].starts[1] > picture.bands[2].starts[1] && picture.file.as_deref() == Some("x.o"));
    assert_holds(&scratch.run("a b --format html").out, "<g class=\"semantic\"><title>two, ");
}
