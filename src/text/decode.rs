//! Reads a file from any editor as plain UTF-8, in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::line_ends;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The file in UTF-8 without a byte order mark. Its line endings stay, and so do all bytes of a
/// file that is not marked as UTF-16.
pub fn utf8(mut file: File) -> io::Result<Box<dyn Read>> {
    let mut head = [0; 3];
    let length = read_at(&file, &mut head, 0)?;
    let Some((encoding, mark)) = Encoding::for_bom(&head[..length]) else {
        return Ok(Box::new(file));
    };
    file.seek(SeekFrom::Start(mark as u64))?;
    if encoding == UTF_8 {
        return Ok(Box::new(file));
    }
    let decoder = Some(encoding.new_decoder_without_bom_handling());
    Ok(Box::new(Utf16 { source: BufReader::new(file), decoder, decoded: io::Cursor::default() }))
}

/// The file as a program on an online judge would get it: UTF-8, LF, and a final newline.
pub fn clean(file: File) -> io::Result<impl Read> {
    Ok(line_ends::as_whole_lines(utf8(file)?))
}

/// As [`clean`], for a text that is not in UTF-16.
pub fn clean_bytes(bytes: &[u8]) -> impl Read {
    line_ends::as_whole_lines(bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes))
}

/// Whether `clean` would leave the file as it is. `inspect` sees the bytes as they go by.
pub fn is_clean(
    file: &File,
    buffer: &mut [u8],
    mut inspect: impl FnMut(&[u8]),
) -> io::Result<bool> {
    let mut offset = 0;
    let mut last_byte = b'\n';
    loop {
        let length = read_at(file, buffer, offset)?;
        let chunk = &buffer[..length];
        let Some(&chunk_end) = chunk.last() else { return Ok(last_byte == b'\n') };
        let has_bom = offset == 0 && Encoding::for_bom(chunk).is_some();
        if has_bom || memchr::memchr(b'\r', chunk).is_some() {
            return Ok(false);
        }
        inspect(chunk);
        offset += length as u64;
        last_byte = chunk_end;
    }
}

/// Leaves the file's position where it is.
#[cfg(unix)]
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

/// Leaves the file's position where it is.
#[cfg(windows)]
pub fn read_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    let position = file.stream_position()?;
    let length = std::os::windows::fs::FileExt::seek_read(file, buffer, offset)?;
    file.seek(SeekFrom::Start(position)).map(|_| length)
}

/// Reads UTF-16 as UTF-8. A broken unit is an error, as a stand-in would silently change a case.
struct Utf16 {
    source: BufReader<File>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    decoded: io::Cursor<String>,
}

impl Read for Utf16 {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty()
            && let Some(mut decoder) = self.decoder.take()
        {
            let block = self.source.fill_buf()?;
            let is_last = block.is_empty();
            let mut text = String::with_capacity(2 * block.len() + 8);
            let (result, taken) =
                decoder.decode_to_string_without_replacement(block, &mut text, is_last);
            if let DecoderResult::Malformed(..) = result {
                let message = "it starts as UTF-16 but is not; save it as UTF-8";
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            self.source.consume(taken);
            self.decoder = (!is_last).then_some(decoder);
            self.decoded = io::Cursor::new(text);
        }
        self.decoded.read(out)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{Trickle, seeded};

    fn file_of(bytes: &[u8]) -> File {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        file.rewind().unwrap();
        file
    }

    fn cleaned(bytes: &[u8]) -> io::Result<String> {
        io::read_to_string(clean(file_of(bytes))?)
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_way_of_saving_reads_the_same(
            line in "[a-c é𝄞]{1,9}",
            count in 1usize..1500,
            step in 1usize..9,
        ) {
            let plain = format!("{line}\n").repeat(count);
            let windows = plain.replace('\n', "\r\n");
            let marked = format!("\u{FEFF}{windows}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            let forms: [Vec<u8>; 6] = [
                windows.clone().into(),
                format!("\u{FEFF}{plain}").into(),
                plain.replace('\n', "\r").into(),
                plain.strip_suffix('\n').unwrap().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
            ];
            for form in forms {
                prop_assert!(!is_clean(&file_of(&form), &mut [0; 512], |_| ())?);
                prop_assert_eq!(&cleaned(&form)?, &plain);
            }
            prop_assert!(is_clean(&file_of(plain.as_bytes()), &mut [0; 512], |_| ())?);
            let trickled = line_ends::as_whole_lines(Trickle(windows.as_bytes(), step));
            prop_assert_eq!(io::read_to_string(trickled)?, plain);
        }
    }

    #[test]
    fn an_empty_file_and_a_carriage_return_inside_a_line_stay() {
        assert_eq!(cleaned(b"").unwrap(), "");
        assert_eq!(cleaned(b"a\rb\n").unwrap(), "a\rb\n");
    }

    #[test]
    fn bytes_that_are_not_utf8_stay() {
        let mut read = Vec::new();
        clean(file_of(b"\xEF\xBB\xBF\xE9\xFF\r\n\xC3\r")).unwrap().read_to_end(&mut read).unwrap();
        assert_eq!(read, b"\xE9\xFF\n\xC3\n");
    }

    #[test]
    fn broken_utf16_is_an_error() {
        assert!(cleaned(b"\xFF\xFEa").is_err());
        assert!(cleaned(b"\xFF\xFE\x00\xD8").is_err());
    }
}
