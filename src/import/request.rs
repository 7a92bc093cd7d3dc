//! What the user asks of an import.

use crate::events::Events;
use crate::process::Cancel;
use crate::workspace::Workspace;

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    /// The problem's name, in place of the one that the source suggests.
    pub name: Option<&'a str>,
    /// The language of the solution that is started, in place of the site's or the usual one.
    pub language: Option<&'a str>,
    pub events: Events<'a>,
    pub cancel: &'a Cancel,
}
