//! Just enough of an HTTP server for browser extensions: on loopback, and closed to web pages.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::model::units::{KB, MB, show_size};

/// A browser sends along the cookies of everything else on localhost.
const LARGEST_HEAD: u64 = 64 * KB;
const LARGEST_BODY: u64 = 64 * MB;
/// The time that a whole request may take.
const TIMEOUT: Duration = Duration::from_secs(10);
const MOST_CONNECTIONS: usize = 256;
const ONLY_POSTS: &str = "this is `judge`, which takes only what a browser's extension posts";

/// An HTTP status, and the reason for it.
pub type Refusal = (&'static str, String);

/// A request that has been read or refused, and waits for its answer.
pub struct Post {
    pub path: String,
    /// The extension that sent it. A program of the user's own names none.
    pub origin: Option<String>,
    pub body: Result<Vec<u8>, Refusal>,
    stream: TcpStream,
}

/// The answer to a GET.
pub enum Page {
    Text(String),
    Html(String),
}

impl Post {
    pub fn answer(&mut self, status: &str, text: &str) {
        answer(&self.stream, status, &Page::Text(text.to_owned()));
    }
}

/// A failure is ignored. The sender may be gone, as Companion waits for half a second only.
fn answer(mut stream: &TcpStream, status: &str, page: &Page) {
    let (kind, text) = match page {
        Page::Text(text) => ("plain", text),
        Page::Html(text) => ("html", text),
    };
    let length = text.len() + 1;
    let response = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: text/{kind}; charset=utf-8\r\n\
         Content-Length: {length}\r\n\
         Connection: close\r\n\
         \r\n\
         {text}\n"
    );
    let _ = stream.set_write_timeout(Some(Duration::from_secs(1)));
    if stream.write_all(response.as_bytes()).is_ok() {
        let _ = stream.shutdown(Shutdown::Write);
    }
}

/// Port 0 is any that is free.
pub fn bind(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Serves in the background. `pages` answers a GET by its path, and all else arrives on the channel.
pub fn serve(
    listener: TcpListener,
    pages: impl Fn(&str) -> Option<Page> + Send + Sync + 'static,
) -> Receiver<Post> {
    let (posts, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || accept_forever(&listener, Server { pages: Box::new(pages), posts }));
    receiver
}

type Pages = dyn Fn(&str) -> Option<Page> + Send + Sync;

struct Server {
    pages: Box<Pages>,
    posts: SyncSender<Post>,
}

/// Each connection gets a thread, so that one which stalls holds up no other.
fn accept_forever(listener: &TcpListener, server: Server) {
    // Each of those threads holds a reference, so the references count the open connections.
    let server = Arc::new(server);
    for stream in listener.incoming() {
        let Ok(stream) = stream else {
            // Most likely we are out of file descriptors, until a stalled request times out.
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        if Arc::strong_count(&server) <= MOST_CONNECTIONS {
            let server = Arc::clone(&server);
            let _ = thread::Builder::new().spawn(move || take_request(stream, &server));
        }
    }
}

fn take_request(stream: TcpStream, server: &Server) -> io::Result<()> {
    let deadline = Instant::now() + TIMEOUT;
    let mut connection = Connection { stream: stream.try_clone()?, deadline };
    // A browser opens spare connections that it never uses. One that sends nothing is no request.
    let mut received = vec![0];
    connection.read_exact(&mut received)?;
    match read_head(&mut received, &mut connection) {
        Ok(Head { body_size: None, path, .. }) => match (server.pages)(&path) {
            Some(page) => answer(&stream, "200 OK", &page),
            None => answer(&stream, "405 Method Not Allowed", &Page::Text(ONLY_POSTS.to_owned())),
        },
        Ok(head) => {
            let body = read_body(&head, &received, &mut connection);
            let _ = server.posts.send(Post { path: head.path, origin: head.origin, body, stream });
        }
        Err(refusal) => {
            let refused = Post { path: String::new(), origin: None, body: Err(refusal), stream };
            let _ = server.posts.send(refused);
        }
    }
    // Closing with data unread would reset the connection, and the answer would be lost.
    io::copy(&mut connection.take(2 * LARGEST_BODY), &mut io::sink())?;
    Ok(())
}

/// A stream whose reads fail from the deadline on.
struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        // A timeout of zero is an error, which is what is wanted here.
        self.stream.set_read_timeout(Some(time_left))?;
        self.stream.read(buffer)
    }
}

/// What the request line and the headers of an acceptable request say.
struct Head {
    size: usize,
    path: String,
    origin: Option<String>,
    /// `None` for a GET.
    body_size: Option<u64>,
    /// Whether the sender waits for our consent before it sends the body.
    expects_continue: bool,
}

/// `received` is what has been read of the request so far. It may gain the start of the body.
fn read_head(received: &mut Vec<u8>, connection: &mut Connection) -> Result<Head, Refusal> {
    loop {
        if let Some(head) = parse_head(received)? {
            return Ok(head);
        }
        let mut block = [0; 8192];
        match connection.read(&mut block) {
            Ok(0) | Err(_) => return Err(cut_short()),
            Ok(length) => received.extend_from_slice(&block[..length]),
        }
    }
}

fn read_body(
    head: &Head,
    received: &[u8],
    connection: &mut Connection,
) -> Result<Vec<u8>, Refusal> {
    if head.expects_continue {
        connection.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(|_| cut_short())?;
    }
    let (mut body, body_size) = (Vec::new(), head.body_size.unwrap_or(0));
    let mut rest = received[head.size..].chain(connection).take(body_size);
    match rest.read_to_end(&mut body) {
        Ok(size) if size as u64 == body_size => Ok(body),
        _ => Err(cut_short()),
    }
}

fn cut_short() -> Refusal {
    ("408 Request Timeout", "the request stopped halfway".to_owned())
}

/// Gives `None` while the head is incomplete.
fn parse_head(received: &[u8]) -> Result<Option<Head>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(received) {
        Ok(httparse::Status::Complete(size)) => {
            check_origin(&request)?;
            let is_get = request.method == Some("GET");
            Ok(Some(Head {
                size,
                path: request.path.unwrap_or_default().to_owned(),
                origin: header_values(&request, "origin").next(),
                body_size: if is_get { None } else { Some(posted_size(&request)?) },
                expects_continue: header_values(&request, "expect").next().is_some(),
            }))
        }
        Ok(httparse::Status::Partial) if received.len() as u64 <= LARGEST_HEAD => Ok(None),
        Ok(httparse::Status::Partial) => {
            let reason = format!("its headers are over {}", show_size(LARGEST_HEAD));
            Err(("431 Request Header Fields Too Large", reason))
        }
        Err(flaw) => Err(("400 Bad Request", format!("it is not HTTP: {flaw}"))),
    }
}

/// The values of the headers with this name, in lower case.
fn header_values(request: &httparse::Request, name: &str) -> impl Iterator<Item = String> {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
}

fn check_origin(request: &httparse::Request) -> Result<(), Refusal> {
    // A browser names the sender of every POST. Only a program of the user's own names none.
    for origin in header_values(request, "origin") {
        let is_extension =
            origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"));
        if !is_extension {
            return Err(("403 Forbidden", format!("it comes from a web page, {origin:.80}")));
        }
    }
    Ok(())
}

fn posted_size(request: &httparse::Request) -> Result<u64, Refusal> {
    if request.method != Some("POST") {
        return Err(("405 Method Not Allowed", ONLY_POSTS.to_owned()));
    }
    let stated = header_values(request, "content-length").next().unwrap_or_default();
    let Ok(size) = stated.parse::<u128>() else {
        return Err(("411 Length Required", "it does not state its length".to_owned()));
    };
    if size > u128::from(LARGEST_BODY) {
        let reason = format!("it is over the limit of {}", show_size(LARGEST_BODY));
        return Err(("413 Content Too Large", reason));
    }
    Ok(size as u64)
}
