//! `judge listen`

use anyhow::Result;

use super::exit::Exit;
use super::import;
use super::options::Format;
use crate::commands::listen::{News, Options, listen};
use crate::commands::open::Wait;
use crate::report::console;
use crate::text::escape;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the first free one that Competitive Companion sends to]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
    /// The language of the solutions that are started [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// With json, one document a problem
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = Options { port: self.port, once: self.once, language: self.lang.as_deref() };
        let mut exit = Exit::Success;
        listen(&options, &mut |news| match news {
            News::Listening(port) => console::print_to_stderr(&format!(
                "listening on 127.0.0.1:{port}; click the extension's button in the browser\n"
            )),
            News::Refused(reason) => {
                console::note(&format!("refused a request: {}", escape::clip(reason, 200)));
            }
            News::Imported(workspace, imported) => {
                import::report(workspace, imported, self.format, Wait::No)
            }
            News::Failed(error) => {
                console::error(&format!("{error:#}"));
                exit = Exit::Error;
            }
        })?;
        Ok(exit)
    }
}
