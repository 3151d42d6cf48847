//! One source in two encodings of DWARF is calm, and one change under another encoding is one finding.

use crate::support::*;
use dwarfdiff::{Class, Kind, Report};

const SOURCE: &str = "template <class T, int N> struct Row { T cells[N]; static int made; unsigned flags : 3; };
template <class T, int N> int Row<T, N>::made;
struct Point { int x; int spare; };
namespace shop { inline namespace v1 { enum class Size { small, large }; } }
struct Sink { virtual ~Sink() {} virtual void put(); };
void Sink::put() {}
typedef struct { int state; } Nameless;
template <class T> struct Later;
Later<Nameless> *later;
int use(int);
int sum(Row<Point *, 2> &row, shop::Size size) { int first = row.cells[0]->x; use(first); return use(row.made + int(size)); }";

/// A compiler, and the flags of each side.
const ENCODINGS: [(&str, &str, &str); 7] = [
    ("g++", "-gdwarf-4", "-gdwarf-5"),
    ("g++", "", "-gsplit-dwarf"),
    ("g++", "", "-fdebug-types-section"),
    ("clang++-19", "-gdwarf-4", "-gdwarf-5"),
    ("clang++-19", "", "-gsplit-dwarf"),
    ("clang++-19", "", "-fdebug-types-section"),
    ("clang++-19", "", "-gsimple-template-names"),
];

const RENAME_MEMBER: &str = r#"s/"spare"/"extra"/"#;
/// Makes the first `DW_OP_reg5` of the location lists a `DW_OP_reg1`.
const MOVE_PARAMETER: &str =
    r"/\.section\t\.debug_loc/,$ { /\.byte\t\(85\|0x55\)\b/ { x; /./! { x; s/85\|0x55/81/; h; b }; x } }";

/// `edit` changes the assembly of the first side, which is never split.
fn encoded((compiler, a, b): (&str, &str, &str), edit: &str) -> Report {
    let compile = |flags: &str| format!("echo '{SOURCE}' > row.cc; {compiler} -O2 -g {flags} row.cc");
    let edited = format!("{} -S; sed -i '{edit}' row.s; {compiler} {a} -c row.s -o out", compile(a));
    compare(&edited, &format!("{} -c -o out", compile(b)))
}

#[test]
fn another_encoding_is_calm() {
    for encoding in ENCODINGS {
        let report = encoded(encoding, "");
        assert!(report.verdict.is_calm(), "{encoding:?}: {report}");
        assert!(
            report.findings.iter().any(|it| (it.kind, it.class) == (Kind::Encoding, Class::Equivalent)),
            "{report}"
        );
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn one_change_under_another_encoding_is_one_finding() {
    for encoding in ENCODINGS {
        for (edit, kind) in [(RENAME_MEMBER, Kind::Type), (MOVE_PARAMETER, Kind::LocationList)] {
            let report = encoded(encoding, edit);
            let failing: Vec<_> = report.findings.iter().filter(|it| !it.class.is_calm()).map(|it| it.kind).collect();
            assert_eq!(failing, [kind], "{encoding:?}: {report}");
        }
    }
}
