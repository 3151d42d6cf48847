//! How the subject of a finding differs. `render` has a sentence for each.

mod container;
mod debug;
mod ir;
mod program;
mod proof;

pub use container::*;
pub use debug::*;
pub use ir::*;
pub use program::*;
pub use proof::*;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Difference {
    Cancelled,
    Container(InContainer),
    Debug(InDebug),
    Ir(InIr),
    Program(InProgram),
    Proof(InProof),
}
