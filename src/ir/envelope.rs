//! What a bitcode file holds beside its module, which is all that `llvm-dis` shows.

use crate::input::bitcode::{Piece, pieces};
use crate::model::difference::InIr;
use crate::model::{Class, Draft, Kind};

/// Findings for the bytes that differ and that `shown`, the findings in the modules' text, do not account for.
pub fn unexplained(files: [&[u8]; 2], shown: &[Draft]) -> Vec<Draft> {
    let [a, b] = files.map(pieces);
    let differs = |piece| a.get(&piece) != b.get(&piece);
    let moves_symbols = |draft: &Draft| {
        draft.fails() || matches!(draft.kind, Kind::Layout | Kind::GeneratedName | Kind::Path | Kind::Producer)
    };
    let unknown = |what: &str| Draft::new(Class::Unknown, Kind::Section, what, InIr::Unshown);
    let mut drafts = Vec::new();
    if differs(Piece::Identification) {
        drafts.push(Draft::new(Class::Metadata, Kind::Producer, "bitcode", InIr::Writer));
    }
    if differs(Piece::Module) && shown.is_empty() {
        drafts.push(unknown("bitcode's module"));
    }
    if differs(Piece::Tables) && !differs(Piece::Identification) && !shown.iter().any(moves_symbols) {
        drafts.push(unknown("bitcode's symbol table"));
    }
    if differs(Piece::Other) || shown.is_empty() && drafts.is_empty() {
        drafts.push(unknown("data around the bitcode's module"));
    }
    drafts
}
