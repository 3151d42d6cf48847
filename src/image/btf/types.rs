//! BTF's records, and descriptions of them that do not depend on their numbers.

use crate::image::Reader;
use crate::util::colours::refine;
use crate::util::digest::digest;
use crate::util::text::lossy;
use foldhash::HashMap;
use gimli::Reader as _;

const KINDS: [&str; 20] = [
    "void",
    "integer",
    "pointer",
    "array",
    "struct",
    "union",
    "enum",
    "declaration",
    "typedef",
    "volatile",
    "const",
    "restrict",
    "function",
    "prototype",
    "variable",
    "section",
    "float",
    "declaration tag",
    "type tag",
    "enum",
];
const MOST_ROUNDS: usize = 256;
const DEEPEST: usize = 64;
/// A longer description is replaced by its digest, so that nesting cannot multiply it.
const LONGEST: usize = 160;

/// The head of a record, or one of its members.
#[derive(Default)]
pub struct Row<'d> {
    name: &'d [u8],
    pub target: Option<u32>,
    numbers: Vec<u32>,
    /// The offset in the section of a field that may have a relocation.
    pub field: Option<u64>,
}

pub struct Type<'d> {
    kind: usize,
    /// The head comes first.
    pub rows: Vec<Row<'d>>,
}

pub struct Types<'d> {
    /// By number, from `void`.
    pub all: Vec<Type<'d>>,
    strings: &'d [u8],
    /// For each type that shares its kind and name with another that differs, a digest of all that it leads to.
    marks: HashMap<u32, u64>,
    texts: HashMap<u32, String>,
}

impl<'d> Types<'d> {
    /// Gives nothing for damage, for an unfamiliar kind, and for split BTF, whose numbers go on from another file's.
    pub fn parse(section: Reader<'d>) -> Option<Self> {
        let [mut records, strings] = super::parts(section)?;
        let void = Type { kind: 0, rows: vec![Row::default()] };
        let mut types =
            Types { all: vec![void], strings: strings.slice(), marks: Default::default(), texts: Default::default() };
        strings.starts_with(&[0]).then_some(())?;
        while !records.is_empty() {
            types.all.push(types.record(&mut records, section)?);
        }
        let mut targets = types.all.iter().flat_map(|it| &it.rows).filter_map(|row| row.target);
        targets.all(|target| (target as usize) < types.all.len()).then_some(())?;
        types.mark_namesakes()?;
        Some(types)
    }

    pub fn string(&self, offset: u32) -> Option<&'d [u8]> {
        let rest = self.strings.get(offset as usize..)?;
        Some(&rest[..memchr::memchr(0, &rest[..rest.len().min(1 << 12)])?])
    }

    fn record(&self, reader: &mut Reader<'d>, section: Reader<'d>) -> Option<Type<'d>> {
        let (name, info) = (self.string(reader.read_u32().ok()?)?, reader.read_u32().ok()?);
        let (kind, count) = ((info >> 24 & 0x1f) as usize, info & 0xffff);
        // Each letter is a word: a name, a type, a number, or a number that a relocation may set.
        let (head, member) = match kind {
            1 => ("nn", ""),
            2 | 8..=12 | 18 => ("t", ""),
            3 => ("n", "ttn"),
            4 | 5 => ("n", "stn"),
            6 => ("n", "sn"),
            7 | 16 => ("n", ""),
            13 => ("t", "st"),
            14 | 17 => ("tn", ""),
            15 => ("n", "trn"),
            19 => ("n", "snn"),
            _ => return None,
        };
        // An array has the type of its elements, and then that of its index.
        let shapes = match kind {
            3 => vec![head, &member[..1], &member[1..]],
            _ => [head]
                .into_iter()
                .chain(std::iter::repeat_n(member, if member.is_empty() { 0 } else { count as usize }))
                .collect(),
        };
        let mut row = |shape: &str| {
            shape.bytes().try_fold(Row::default(), |mut row, letter| {
                row.field = row.field.or((letter == b'r').then(|| reader.offset_from(section) as u64));
                let word = reader.read_u32().ok()?;
                match letter {
                    b's' => row.name = self.string(word)?,
                    b't' => row.target = Some(word),
                    _ => row.numbers.push(word),
                }
                Some(row)
            })
        };
        let mut rows: Vec<_> = shapes.into_iter().map(&mut row).collect::<Option<_>>()?;
        rows[0].name = name;
        // The flag, and for a function its linkage.
        rows[0]
            .numbers
            .extend(Some(info & if member.is_empty() { 0xe0ff_ffff } else { 0xe0ff_0000 }).filter(|&it| it != 0));
        Some(Type { kind, rows })
    }

    fn mark_namesakes(&mut self) -> Option<()> {
        let own = |it: &Type| it.rows.iter().fold(it.kind as u64, |hash, row| digest((hash, row.name, &row.numbers)));
        let mut by_name = HashMap::<_, Vec<u32>>::default();
        for (it, id) in self.all.iter().zip(0..).filter(|(it, _)| !it.rows[0].name.is_empty()) {
            by_name.entry((it.kind, it.rows[0].name)).or_default().push(id);
        }
        by_name.retain(|_, ids| ids.len() > 1);
        if by_name.is_empty() {
            return Some(());
        }
        let next = |[colours, _]: &[Vec<u64>; 2]| {
            let recolour = |(it, &own): (&Type, &u64)| {
                it.rows
                    .iter()
                    .filter_map(|row| row.target)
                    .fold(own, |hash, target| digest((hash, colours[target as usize])))
            };
            [self.all.iter().zip(colours).map(recolour).collect(), Vec::new()]
        };
        let ([colours, _], is_settled) = refine([self.all.iter().map(own).collect(), Vec::new()], MOST_ROUNDS, next);
        let differ = |ids: &Vec<u32>| ids.iter().any(|&id| colours[id as usize] != colours[ids[0] as usize]);
        self.marks.extend(by_name.into_values().filter(differ).flatten().map(|id| (id, colours[id as usize])));
        is_settled.then_some(())
    }

    pub fn is_named(&self, id: u32) -> bool {
        !self.all[id as usize].rows[0].name.is_empty()
    }

    /// How others refer to a type: by its name, or else by what it is.
    pub fn title(&mut self, id: u32, depth: usize) -> Option<String> {
        let it = self.all.get(id as usize).filter(|_| depth < DEEPEST)?;
        let kind = KINDS[it.kind];
        if self.is_named(id) || id == 0 {
            let mark = self.marks.get(&id).map_or(String::new(), |mark| format!(" #{mark:016x}"));
            return Some(format!("{kind} {}{mark}", lossy(it.rows[0].name)).trim_end().to_owned());
        }
        if !self.texts.contains_key(&id) {
            let rows: Vec<_> = (0..it.rows.len()).map(|row| self.row(id, row, depth + 1)).collect::<Option<_>>()?;
            let text = format!("{kind} ({})", rows.join("; "));
            self.texts.insert(id, if text.len() > LONGEST { format!("{kind} #{:016x}", digest(text)) } else { text });
        }
        self.texts.get(&id).cloned()
    }

    pub fn row(&mut self, id: u32, index: usize, depth: usize) -> Option<String> {
        let row = &self.all[id as usize].rows[index];
        let name = (index > 0 && !row.name.is_empty()).then(|| format!("{:?}", lossy(row.name)));
        let numbers = (!row.numbers.is_empty()).then(|| format!("{:?}", row.numbers));
        let target = row.target.map_or(Some(None), |target| self.title(target, depth).map(Some))?;
        Some([name, target, numbers].into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
