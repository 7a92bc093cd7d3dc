//! The boundary between the jobs, which print nothing, and the reporters, which decide nothing.

use super::{CaseResult, Entry, SolutionResult, Summary};

/// `Case` and `Solution` come in a stable order, whatever order the work ended in.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Started(&'a [Entry]),
    Building(&'a Entry),
    /// Some case of this entry has ended.
    Advanced(&'a Entry),
    Case(&'a Entry, &'a CaseResult),
    Solution(&'a Entry, &'a SolutionResult),
    Finished(&'a Summary),
}

pub trait Reporter: Send {
    fn report(&mut self, event: Event);
}

impl<F: FnMut(Event) + Send> Reporter for F {
    fn report(&mut self, event: Event) {
        self(event);
    }
}
