//! Just enough of an HTTP server for the browser extension: on loopback, and closed to web pages.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::model::units::{KB, MB, show_size};

/// Competitive Companion posts to all of these.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// A browser sends along the cookies of everything else on localhost.
const LARGEST_HEAD: u64 = 64 * KB;
const LARGEST_BODY: u64 = 64 * MB;
/// For a whole request.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_CONNECTIONS: usize = 256;

/// An HTTP status, and the reason for it.
pub type Refusal = (&'static str, String);

pub struct Post {
    pub body: Result<Vec<u8>, Refusal>,
    stream: TcpStream,
}

impl Post {
    /// The sender may be gone, as the extension waits for half a second only.
    pub fn answer(&mut self, status: &str, text: &str) {
        let length = text.len() + 1;
        let response = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{text}\n"
        );
        let _ = self.stream.set_write_timeout(Some(Duration::from_secs(1)));
        let _ = self
            .stream
            .write_all(response.as_bytes())
            .and_then(|()| self.stream.shutdown(Shutdown::Write));
    }
}

/// Gives the port, and each request once it has been read or refused.
pub fn listen(port: Option<u16>) -> Result<(u16, Receiver<Post>)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener =
        match port {
            Some(port) => bind(port)
                .with_context(|| format!("cannot listen on port {port}; choose another, or leave --port out"))?,
            None => PORTS.into_iter().find_map(|port| bind(port).ok()).context(
                "all of Competitive Companion's ports are taken; add one in its settings and give it as --port",
            )?,
        };
    let (port, (sender, receiver)) = (listener.local_addr()?.port(), mpsc::sync_channel(0));
    thread::spawn(move || {
        let connections = Arc::new(());
        for stream in listener.incoming() {
            match stream {
                Ok(stream) if Arc::strong_count(&connections) <= MOST_CONNECTIONS => {
                    let (sender, counted) = (sender.clone(), connections.clone());
                    let _ = thread::Builder::new().spawn(move || (serve(stream, &sender), counted));
                }
                Ok(_) => {}
                // Most likely it is out of file descriptors, until a stalled request times out.
                Err(_) => thread::sleep(Duration::from_millis(100)),
            }
        }
    });
    Ok((port, receiver))
}

fn serve(stream: TcpStream, sender: &SyncSender<Post>) -> io::Result<()> {
    let mut source = Timed { stream: stream.try_clone()?, deadline: Instant::now() + PATIENCE };
    // A browser opens spare connections that it never uses.
    let mut first = vec![0];
    source.read_exact(&mut first)?;
    let body = read_request(first, &mut source);
    let _ = sender.send(Post { body, stream });
    // Closing with data unread would reset the connection, and the answer would be lost.
    io::copy(&mut source.take(2 * LARGEST_BODY), &mut io::sink()).map(drop)
}

struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // No time left is an error here, which is what is wanted.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

fn read_request(mut received: Vec<u8>, source: &mut Timed) -> Result<Vec<u8>, Refusal> {
    let cut_short = || ("408 Request Timeout", "the request stopped halfway".to_owned());
    loop {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&received) {
            Ok(httparse::Status::Complete(head)) => {
                let length = admit(&request)?;
                if header(&request, "expect").next().is_some() {
                    source
                        .stream
                        .write_all(b"HTTP/1.1 100 Continue\r\n\r\n")
                        .map_err(|_| cut_short())?;
                }
                let mut body = Vec::new();
                received[head..]
                    .chain(source)
                    .take(length)
                    .read_to_end(&mut body)
                    .map_err(|_| cut_short())?;
                return if body.len() as u64 == length { Ok(body) } else { Err(cut_short()) };
            }
            Ok(httparse::Status::Partial) if received.len() as u64 <= LARGEST_HEAD => {}
            Ok(_) => {
                return Err((
                    "431 Request Header Fields Too Large",
                    format!("its headers are over {}", show_size(LARGEST_HEAD)),
                ));
            }
            Err(flaw) => return Err(("400 Bad Request", format!("it is not HTTP: {flaw}"))),
        }
        let mut more = [0; 8192];
        let length =
            source.read(&mut more).ok().filter(|length| *length > 0).ok_or_else(cut_short)?;
        received.extend_from_slice(&more[..length]);
    }
}

fn header<'a>(request: &'a httparse::Request, name: &'a str) -> impl Iterator<Item = String> + 'a {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
}

/// Gives the length of the body.
fn admit(request: &httparse::Request) -> Result<u64, Refusal> {
    // A browser names the sender of every POST. Only a program of the user's own names none.
    let is_extension = |origin: &String| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if let Some(origin) = header(request, "origin").find(|origin| !is_extension(origin)) {
        return Err(("403 Forbidden", format!("it comes from a web page, {origin:.80}")));
    }
    if request.method != Some("POST") {
        return Err((
            "405 Method Not Allowed",
            "this is `judge listen`, which takes only problems that are posted".to_owned(),
        ));
    }
    match header(request, "content-length").next().and_then(|length| length.parse::<u128>().ok()) {
        Some(length) if length <= LARGEST_BODY.into() => Ok(length as u64),
        Some(_) => Err((
            "413 Content Too Large",
            format!("it is over the limit of {}", show_size(LARGEST_BODY)),
        )),
        None => Err(("411 Length Required", "it does not state its length".to_owned())),
    }
}
