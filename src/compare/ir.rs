//! Two modules of LLVM IR.

use crate::explain::{self, Circumstances};
use crate::input::Input;
use crate::ir;
use crate::model::{Kind, Options, Report};

/// Gives `None` unless both are LLVM IR.
pub fn compare(inputs: [Input; 2], options: &Options) -> Option<Report> {
    let files = inputs.map(|input| input.data);
    if !files.iter().all(|data| ir::is_bitcode(data) || ir::is_text(data)) {
        return None;
    }
    if files[0] == files[1] {
        return Some(Report::default());
    }
    let (drafts, has_rust) = ir::compare(files, options);
    // The advice on ids is about stripped files, and does not fit a module's hash.
    let (hashes, drafts): (Vec<_>, _) = drafts.into_iter().partition(|draft| draft.kind == Kind::Id);
    let drafts = explain::fold(drafts, &Circumstances { has_rust, ..Circumstances::default() });
    Some(drafts.into_iter().chain(hashes).collect())
}
