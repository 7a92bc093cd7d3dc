//! The text of a page as a browser saves it: in its own charset, or as MHTML.

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};
use html5ever::TokenizerResult;
use mailparse::MailHeaderMap;
use scraper::{Html, HtmlTreeSink};

/// How many bytes of a page are searched for its charset. The standard asks for 1,024.
const HEAD_LENGTH: usize = 8192;

pub struct Saved {
    /// Bytes that the charset does not have are U+FFFD here.
    pub text: String,
    pub url: Option<String>,
}

pub fn read(bytes: &[u8]) -> Result<Saved> {
    let message = bytes.trim_ascii_start();
    let is_mhtml = mailparse::parse_headers(message)
        .is_ok_and(|(headers, _)| headers.get_first_header("MIME-Version").is_some());
    if is_mhtml {
        read_mhtml(message).context("its MHTML cannot be read; save the page as HTML")
    } else {
        Ok(Saved { text: decode(bytes, None), url: None })
    }
}

/// The page comes before its frames, styles and pictures.
fn read_mhtml(bytes: &[u8]) -> Result<Saved> {
    let message = mailparse::parse_mail(bytes)?;
    let mut parts = message.parts();
    let page = parts.find(|part| part.ctype.mimetype == "text/html").context("it has no page")?;
    let charset = page.ctype.params.get("charset").map(String::as_str);
    let url = page.headers.get_first_value("Content-Location");
    Ok(Saved { text: decode(&page.get_body_raw()?, charset), url })
}

/// A page that was copied or converted is in UTF-8, and still declares its old charset.
fn decode(bytes: &[u8], charset: Option<&str>) -> String {
    if let Ok(text) = str::from_utf8(bytes)
        && !text.is_ascii()
    {
        return text.to_owned();
    }
    let label = charset.map(str::to_owned).or_else(|| declared_charset(bytes));
    let encoding = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    encoding.map_or(UTF_8, Encoding::output_encoding).decode(bytes).0.into_owned()
}

/// The parser pauses at each script, and at a `<meta>` that names a charset.
fn declared_charset(page: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(&page[..page.len().min(HEAD_LENGTH)]);
    let sink = HtmlTreeSink::new(Html::new_document());
    let parser = html5ever::parse_document(sink, Default::default());
    parser.input_buffer.push_back(head.as_ref().into());
    loop {
        match parser.tokenizer.feed(&parser.input_buffer) {
            TokenizerResult::EncodingIndicator(label) => return Some(label.into()),
            TokenizerResult::Script(_) => {}
            TokenizerResult::Done => return None,
        }
    }
}
