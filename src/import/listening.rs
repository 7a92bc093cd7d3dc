//! Where the browser's extensions find `judge listen`.

use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};

use crate::loopback::{self, Page, Post};

/// Competitive Companion posts to all of these. `extension/ports.js` lists them too.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// Other tools listen on those ports too, so our extension gets this path before it sends a page.
const GREETING_PATH: &str = "/judge";
const GREETING: &str = "judge listen";

/// Starts to listen in the background. Gives the port, and the channel on which problems arrive.
pub fn start(port: Option<u16>) -> Result<(u16, Receiver<Post>)> {
    let listener = match port {
        Some(port) => loopback::bind(port).with_context(|| {
            format!("cannot listen on port {port}; choose another, or leave --port out")
        }),
        None => PORTS.into_iter().find_map(|port| loopback::bind(port).ok()).context(
            "all of Competitive Companion's ports are taken; \
             add one in its settings and give it as --port",
        ),
    }?;
    let port = listener.local_addr()?.port();
    let greet = |path: &str| (path == GREETING_PATH).then(|| Page::Text(GREETING.to_owned()));
    Ok((port, loopback::serve(listener, greet)))
}
