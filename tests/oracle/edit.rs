//! Edits that mostly keep the sizes of things. Only running both programs tells whether one changed anything.

use crate::siblings::{OWNERS, USER};
use crate::source::{Program, Snippet, pick};
use fastrand::Rng;

/// How the same objects may be put together.
#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    /// The numbers of the files, in the order of the link. Empty for the order that they have.
    pub order: Vec<usize>,
    /// Whether the linker is told to arrange sections in another way.
    pub is_rearranged: bool,
}

pub struct Edit {
    pub program: Program,
    pub layout: Layout,
    /// The row of the tally.
    pub kind: String,
    pub story: String,
    /// A calm verdict is expected, if the output stays.
    pub is_harmless: bool,
}

impl Edit {
    fn none(program: &Program, kind: &str) -> Self {
        let (program, is_harmless) = (program.clone(), !program.depends_on_order());
        Edit { program, layout: Layout::default(), kind: kind.to_owned(), story: kind.to_owned(), is_harmless }
    }

    pub fn link_order(program: &Program, random: &mut Rng) -> Self {
        let mut order: Vec<_> = (0..=program.units.len()).collect();
        while order.is_sorted() {
            random.shuffle(&mut order);
        }
        Edit { layout: Layout { order, is_rearranged: false }, ..Edit::none(program, "link order") }
    }

    pub fn section_order(program: &Program) -> Self {
        Edit { layout: Layout { order: Vec::new(), is_rearranged: true }, ..Edit::none(program, "section order") }
    }

    pub fn definition_order(program: &Program, random: &mut Rng) -> Self {
        let mut edit = Edit::none(program, "definition order");
        let snippets = &mut edit.program.units[random.usize(..program.units.len())].snippets;
        random.shuffle(snippets);
        snippets.iter_mut().flat_map(|snippet| &mut snippet.paragraphs).for_each(|lines| random.shuffle(lines));
        edit
    }

    /// Exchanges or replaces uses. It gives nothing if the chosen use has no rival.
    pub fn uses(program: &Program, random: &mut Rng) -> Option<Self> {
        let mut edited = program.clone();
        let snippets = &mut edited.units[random.usize(..program.units.len())].snippets;
        let snippet = random.choice(snippets.iter_mut())?;
        let first = random.usize(..snippet.uses.len());
        let (pool, old) = (snippet.uses[first].pool.clone(), snippet.uses[first].text.clone());
        let pooled: Vec<_> = (0..snippet.uses.len()).filter(|&at| snippet.uses[at].pool == pool).collect();
        let rivals: Vec<_> = pooled.iter().copied().filter(|&at| snippet.uses[at].text != old).collect();
        let second = random.choice(rivals)?;
        let new = snippet.uses[second].text.clone();
        let (verb, changed) = match pick(random, &["replaced", "exchanged", "exchanged", "exchanged throughout"]) {
            verb @ "replaced" => (verb, vec![first]),
            verb @ "exchanged" => (verb, vec![first, second]),
            verb => (verb, pooled),
        };
        for at in changed {
            let text = &mut snippet.uses[at].text;
            if [&old, &new].contains(&&*text) {
                *text = if *text == old { new.clone() } else { old.clone() };
            }
        }
        let mut story = format!("{}: {old} and {new} {verb}", snippet.title);
        if random.bool() && exchange_definitions(snippet, [&old, &new]) {
            story += ", and their definitions";
        }
        let mut layout = Layout::default();
        if random.u8(..4) == 0 {
            layout = Edit::link_order(program, random).layout;
            story += ", in another link order";
        }
        let kind = pool.trim_end_matches(char::is_numeric).to_owned();
        Some(Edit { program: edited, layout, kind, story, is_harmless: false })
    }

    /// Makes a function use the data of another sibling, which mostly takes the old one's place in the link.
    pub fn owner(program: &Program, random: &mut Rng) -> Self {
        let mut edited = program.clone();
        let snippet = &mut edited.units[program.unit_of(USER)].snippets[0];
        let chosen = random.choice(&snippet.uses).unwrap().clone();
        let mut owners = OWNERS;
        random.shuffle(&mut owners);
        owners.sort_by_key(|&it| it != chosen.text);
        let [old, new, _] = owners;
        snippet.uses.iter_mut().filter(|it| it.pool == chosen.pool).for_each(|it| it.text = new.to_owned());

        let places = owners.map(|it| program.unit_of(it));
        let (verb, successors) =
            pick(random, &[("trade", [1, 0, 2]), ("trade", [1, 0, 2]), ("rotate", [1, 2, 0]), ("stay", [0, 1, 2])]);
        let mut others: Vec<_> = (0..=program.units.len()).filter(|it| !places.contains(it)).collect();
        if random.u8(..4) != 0 {
            random.shuffle(&mut others);
        }
        let mut others = others.into_iter();
        let file_at = |place| match places.iter().position(|&it| it == place) {
            Some(owner) => places[successors[owner]],
            None => others.next().unwrap(),
        };
        let layout = Layout { order: (0..=program.units.len()).map(file_at).collect(), is_rearranged: false };
        let story = format!("{}: {old}data replaced by {new}data, and their units {verb}", snippet.title);
        Edit { program: edited, layout, kind: "owner".to_owned(), story, is_harmless: false }
    }
}

/// With their definitions exchanged too, two things change places, and the instructions that use them stay the same.
fn exchange_definitions(snippet: &mut Snippet, names: [&str; 2]) -> bool {
    snippet.paragraphs.iter_mut().any(|lines| {
        let defines = |line: &String, name| line.split([' ', '[', '(', ';', '*']).any(|word| word == name);
        let [Some(first), Some(second)] = names.map(|name| lines.iter().position(|line| defines(line, name))) else {
            return false;
        };
        lines.swap(first, second);
        first != second
    })
}
