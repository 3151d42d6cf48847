//! The entries of a package, and what it states of itself.

use super::{Entry, Page, Scope, Sort};
use crate::input::Input;
use crate::package::stream::{self, Compressor};
use crate::package::{self, Body, Format, Package, Store};
use crate::util::text::fingerprint;
use std::io;

/// Gives `None` for anything that is not packed.
pub fn write(input: Input, scope: Scope, page: &mut Page) -> Option<io::Result<()>> {
    (Compressor::of(input.data).is_some() || Format::of(input.data).is_some()).then(|| unpacked(input, scope, page))
}

fn unpacked(input: Input, scope: Scope, page: &mut Page) -> io::Result<()> {
    let store = Store::new(scope.budget, input.map);
    let damage = |why: String| vec![Entry::new(Sort::Damage, "package", [why, fingerprint(input.data)])];
    let inner = match stream::unpack(input.data, &store) {
        Ok(unpacked) => unpacked.input,
        Err(why) => return page.entries(damage(why.to_string())),
    };
    let Some(format) = Format::of(inner.data) else {
        return super::write(inner, Scope { depth: scope.depth + 1, ..scope }, page);
    };
    let mut package = Package::open(format, inner.data, &store);
    if let Err(why) = scope.budget.spend(0) {
        return page.entries(damage(why.to_string()));
    }
    page.entries(package.damage.take().map_or(Vec::new(), damage))?;
    let stated = package.statements.iter().filter(|it| !it.class.is_calm());
    let stated = stated.map(|it| format!("{}: {}", it.subject, it.value));
    let lists = package.lists.iter().map(|path| (path.as_str(), vec!["it is read with the package".to_owned()]));
    let own = lists.chain([("package", stated.collect())]).filter(|(name, _)| scope.wants(name));
    page.entries(own.map(|(name, lines)| Entry::new(Sort::Member, name, lines)).collect())?;
    // Entries with one path keep their order, since the last wins.
    package.entries.sort_by(|a, b| a.path.cmp(&b.path));
    for entry in &package.entries {
        page.member(&entry.path, |page| member(entry, package.installs, scope, page))?;
        store.has_read(entry.data().map_or(0, <[u8]>::len));
    }
    Ok(())
}

fn member(entry: &package::Entry, installs: bool, scope: Scope, page: &mut Page) -> io::Result<()> {
    let is_wanted = scope.wants(&entry.path);
    let nature = match &entry.body {
        Body::Link(target) => Some(format!("a link to {target}")),
        Body::Special(noun) => Some(noun.clone()),
        _ => None,
    };
    let lines =
        [entry.mode.map(|mode| format!("mode {mode:04o}")), entry.attributes.clone().filter(|_| installs), nature];
    lines.iter().flatten().filter(|_| is_wanted).try_for_each(|line| page.line(line))?;
    let Some(data) = entry.data() else { return Ok(()) };
    super::write(
        Input { data, path: None, map: None },
        Scope { shows_damage: is_wanted, ..scope.within(&entry.path) },
        page,
    )
}
