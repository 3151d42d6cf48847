//! Two objects or linked files.

use crate::Options;
use crate::input::Input;
use crate::report::Report;

/// Gives `None` unless both are in a format that is understood.
pub fn compare(_inputs: [Input; 2], _options: &Options) -> Option<Report> {
    None
}
