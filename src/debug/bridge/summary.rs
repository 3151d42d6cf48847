//! The findings about dialects, each once for all units.

use crate::debug::Compared;
use crate::debug::matching::dialects::Unmatched;
use crate::model::difference::{Dialect, InDebug, Shortfall};
use crate::model::{Class, Draft, Kind, Line, Origin};
use crate::util::Side;
use crate::util::sequence::both;
use foldhash::HashSet;
use std::collections::{BTreeMap, BTreeSet};

pub fn findings(compared: &Compared) -> Vec<Draft> {
    let mut drafts = dialects(compared);
    let shared = || compared.outcomes.iter().map(|outcome| &outcome.shared);
    let mut told: HashSet<_> = shared().flat_map(|shared| &shared.matched).collect();
    let mut all: Vec<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.bridge.lacks).collect();
    for (_, unmatched) in shared().flat_map(|shared| &shared.unmatched).filter(|(key, _)| told.insert(key)) {
        match unmatched {
            Unmatched::Finding(draft) => drafts.push(Draft::clone(draft)),
            Unmatched::Lack(lack) => all.push(lack),
        }
    }
    let mut lacks = BTreeMap::<(Shortfall, Side), BTreeSet<&str>>::new();
    for (what, side, name) in all {
        lacks.entry((*what, *side)).or_default().insert(name);
    }
    for ((what, side), names) in lacks {
        let class = if what.is_visible() { Class::Semantic } else { Class::Equivalent };
        let draft = Draft::debug(class, Kind::Encoding, what.subject(), InDebug::Shortfall(what, side, names.len()));
        drafts.push(draft.details(names.into_iter().map(|name| Line::on(side.other(), name))));
    }
    drafts.extend(unreached_types(compared));
    drafts
}

fn dialects(compared: &Compared) -> Vec<Draft> {
    let all = || compared.outcomes.iter().map(|outcome| outcome.bridge.dialects).filter(|[a, b]| a != b);
    // A unit with no templates does not show how it would name them.
    let simple = both(|side| all().any(|dialects| dialects[side].has_simple_names));
    let whole = |dialects: [Dialect; 2]| both(|side| Dialect { has_simple_names: simple[side], ..dialects[side] });
    let draft = |dialects @ [a, b]: [Dialect; 2]| {
        let class = if a.address_size == b.address_size { Class::Equivalent } else { Class::Semantic };
        Draft::debug(class, Kind::Encoding, "DWARF format", InDebug::Format(dialects))
    };
    all().map(whole).collect::<BTreeSet<_>>().into_iter().map(draft).collect()
}

/// The type units that no unit leads to, and whose types the other side does not define.
fn unreached_types(compared: &Compared) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let spliced: HashSet<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.shared.units).collect();
    for side in Side::both() {
        let units = compared.debugs[side].type_units.iter().flat_map(|units| units.all());
        for unit in units.filter(|unit| !spliced.contains(unit)).collect::<BTreeSet<_>>() {
            let draft = Draft::debug(Class::Semantic, Kind::Type, compared.unit_name(side, unit), InDebug::TypeUnit);
            drafts.push(draft.only_on(side).follows(Origin::Failure));
        }
    }
    drafts
}
