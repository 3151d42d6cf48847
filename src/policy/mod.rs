//! `dwarfdiff.toml`.
//!
//! The file is read from TOML's own tree rather than through serde, so that each mistake has its line and the
//! nearest valid name.

mod gate;

mod value;

use crate::model::{Allowance, CauseKind, Class, Error, Kind, Options, Threshold};
use crate::util::text::printable;
use std::path::Path;
use value::{Mistake, Value};

impl Options {
    /// Reads a policy file: its gate, path mappings and patterns.
    pub fn from_policy(path: impl AsRef<Path>) -> Result<Options, Error> {
        let path = path.as_ref();
        let text = crate::input::read_text(path)?;
        parse(&text).map_err(|Mistake { offset, message }| Error::Policy {
            path: path.into(),
            line: text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1,
            reason: printable(&message),
        })
    }
}

fn parse(text: &str) -> Result<Options, Mistake> {
    let document = value::parse(text)?;
    let keys =
        ["fail-on", "strict", "ignore", "include", "exclude", "map-path", "threshold", "allow", "max-coverage-loss"];
    let [fail_on, strict, ignore, include, exclude, map_path, threshold, allow, loss] = Value(&document).table(keys)?;
    let mut options = Options {
        strict: strict.map(Value::switch).transpose()?.unwrap_or_default(),
        include: each(include, Value::pattern)?,
        exclude: each(exclude, Value::pattern)?,
        path_maps: each(map_path, path_map)?,
        ..Options::default()
    };
    options.gate.fail_on = fail_on.map(class).transpose()?.unwrap_or(options.gate.fail_on);
    options.gate.max_coverage_loss = loss.map(Value::percent).transpose()?;
    let ignored = each(ignore, |part| match part.one_of("part", &["debug", "findings"], |key| key)? {
        "findings" if loss.is_none() => Err(part.mistake("this would let everything pass: set `max-coverage-loss`")),
        key => Ok(key),
    })?;
    (options.gate.ignore_debug, options.gate.ignore_findings) =
        (ignored.contains(&"debug"), ignored.contains(&"findings"));
    options.gate.thresholds = each(threshold, |table| {
        let [file, fail_on] = table.table(["file", "fail-on"])?;
        Ok(Threshold::new(table.needs(file, "file")?.pattern()?, class(table.needs(fail_on, "fail-on")?)?))
    })?;
    options.gate.allowances = each(allow, allowance)?;
    Ok(options)
}

fn each<'a, T>(list: Option<Value<'a>>, read: impl Fn(Value<'a>) -> Result<T, Mistake>) -> Result<Vec<T>, Mistake> {
    list.into_iter().flat_map(Value::items).map(read).collect()
}

fn class(value: Value) -> Result<Class, Mistake> {
    value.one_of("threshold", &Class::ALL[1..], Class::key)
}

fn path_map(value: Value) -> Result<(String, String), Mistake> {
    let prefixes = value.text()?.split_once('=').filter(|(old, new)| !old.is_empty() && !new.is_empty());
    let (old, new) = prefixes.ok_or_else(|| value.mistake("expected two prefixes, as \"OLD=NEW\""))?;
    Ok((old.to_owned(), new.to_owned()))
}

fn allowance(table: Value) -> Result<Allowance, Mistake> {
    let keys = ["file", "member", "kind", "subject", "cause", "class", "source", "reason"];
    let [conditions @ .., reason] = table.table(keys)?;
    if conditions.iter().all(Option::is_none) {
        return Err(table.mistake(format!("this would allow everything: give it one of: {}", keys[..7].join(", "))));
    }
    let [file, member, kind, subject, cause, class, source] = conditions;
    let text = |value: Value| value.text().map(str::to_owned);
    Ok(Allowance {
        file: file.map(Value::pattern).transpose()?,
        member: member.map(text).transpose()?,
        kind: kind.map(|kind| kind.one_of("kind", Kind::ALL, Kind::key)).transpose()?,
        subject: subject.map(text).transpose()?,
        cause: cause.map(|cause| cause.one_of("cause", CauseKind::ALL, CauseKind::key)).transpose()?,
        class: class.map(|class| class.one_of("class", &Class::ALL[1..], Class::key)).transpose()?,
        source: source.map(Value::pattern).transpose()?,
        ..Allowance::new(table.needs(reason, "reason")?.text()?.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}
