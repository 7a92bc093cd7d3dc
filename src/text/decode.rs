//! Reads a file from any editor as plain UTF-8, in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
const UTF16_LE_BOM: &[u8] = b"\xFF\xFE";
const UTF16_BE_BOM: &[u8] = b"\xFE\xFF";
const BOMS: [&[u8]; 3] = [UTF8_BOM, UTF16_LE_BOM, UTF16_BE_BOM];

/// About so many units of UTF-16 are decoded at a time.
const UTF16_BLOCK: usize = 4096;

/// The file in UTF-8 without a byte order mark. Its line endings stay.
pub fn utf8(mut file: File) -> io::Result<Box<dyn Read>> {
    let mut head = [0; 3];
    let length = read_at(&file, &mut head, 0)?;
    let head = &head[..length];
    if head.starts_with(UTF16_LE_BOM) {
        return Ok(Box::new(Utf16::new(file, u16::from_le_bytes)?));
    }
    if head.starts_with(UTF16_BE_BOM) {
        return Ok(Box::new(Utf16::new(file, u16::from_be_bytes)?));
    }
    if head == UTF8_BOM {
        file.seek(SeekFrom::Start(UTF8_BOM.len() as u64))?;
    }
    Ok(Box::new(file))
}

/// The file as a program on an online judge would get it: UTF-8, LF, and a final newline.
pub fn clean(file: File) -> io::Result<impl Read> {
    Ok(UnixLines::new(utf8(file)?))
}

/// As [`clean`], for a text that is not in UTF-16.
pub fn clean_bytes(bytes: &[u8]) -> impl Read {
    UnixLines::new(bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes))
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
        let has_bom = offset == 0 && BOMS.iter().any(|bom| chunk.starts_with(bom));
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

/// Reads UTF-16 as UTF-8.
struct Utf16 {
    source: BufReader<File>,
    unit_from_bytes: fn([u8; 2]) -> u16,
    decoded: io::Cursor<String>,
}

impl Utf16 {
    fn new(mut file: File, unit_from_bytes: fn([u8; 2]) -> u16) -> io::Result<Self> {
        file.seek(SeekFrom::Start(UTF16_LE_BOM.len() as u64))?;
        Ok(Self { source: BufReader::new(file), unit_from_bytes, decoded: io::Cursor::default() })
    }

    /// A block never ends between the two halves of a surrogate pair.
    fn next_block(&mut self) -> io::Result<String> {
        let mut units = Vec::new();
        while let Some(unit) = self.next_unit()? {
            units.push(unit);
            let opens_pair = (0xD800..0xDC00).contains(&unit);
            if units.len() > UTF16_BLOCK + usize::from(opens_pair) {
                break;
            }
        }
        String::from_utf16(&units).map_err(|_| broken_utf16())
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        if self.source.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut bytes = [0; 2];
        self.source.read_exact(&mut bytes).map_err(|_| broken_utf16())?;
        Ok(Some((self.unit_from_bytes)(bytes)))
    }
}

fn broken_utf16() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it starts as UTF-16 but is not; save it as UTF-8")
}

impl Read for Utf16 {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            self.decoded = io::Cursor::new(self.next_block()?);
        }
        self.decoded.read(out)
    }
}

/// Turns CRLF into LF and ends the last line.
struct UnixLines<R> {
    source: BufReader<R>,
    /// Whether CR alone ends lines, which is so when the first block has CR and no LF.
    /// `None` until a block with either has been read.
    cr_ends_lines: Option<bool>,
    /// The last byte that was given out.
    last_byte: u8,
}

impl<R: Read> UnixLines<R> {
    fn new(source: R) -> Self {
        // The buffer is only for a look past a CR. Larger reads bypass it.
        Self { source: BufReader::with_capacity(1, source), cr_ends_lines: None, last_byte: b'\n' }
    }

    /// Rewrites the line endings of `chunk` in place, and gives its new length.
    fn convert(&mut self, chunk: &mut [u8]) -> io::Result<usize> {
        let after_chunk = self.source.fill_buf()?.first().copied();
        let has_no_lf = || after_chunk != Some(b'\n') && !chunk.contains(&b'\n');
        let cr_ends_lines = *self.cr_ends_lines.get_or_insert_with(has_no_lf);
        let mut kept = 0;
        for at in 0..chunk.len() {
            let next = chunk.get(at + 1).copied().or(after_chunk);
            chunk[kept] = match chunk[at] {
                b'\r' if next == Some(b'\n') => continue,
                b'\r' if cr_ends_lines || next.is_none() => b'\n',
                byte => byte,
            };
            kept += 1;
        }
        Ok(kept)
    }

    /// At the end of the source, gives out the newline that the last line lacks.
    fn end_last_line(&mut self, out: &mut [u8]) -> usize {
        if self.last_byte == b'\n' || out.is_empty() {
            return 0;
        }
        self.last_byte = b'\n';
        out[0] = b'\n';
        1
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let mut length = self.source.read(out)?;
            if length == 0 {
                return Ok(self.end_last_line(out));
            }
            if memchr::memchr(b'\r', &out[..length]).is_some() {
                length = self.convert(&mut out[..length])?;
            }
            // A chunk that was just the CR of a CRLF is now empty, which would look like the end.
            let Some(&last_byte) = out[..length].last() else { continue };
            self.last_byte = last_byte;
            if self.cr_ends_lines.is_none() && memchr::memchr(b'\n', &out[..length]).is_some() {
                self.cr_ends_lines = Some(false);
            }
            return Ok(length);
        }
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
            let trickled = UnixLines::new(Trickle(windows.as_bytes(), step));
            prop_assert_eq!(io::read_to_string(trickled)?, plain);
        }
    }

    #[test]
    fn an_empty_file_and_a_carriage_return_inside_a_line_stay() {
        assert_eq!(cleaned(b"").unwrap(), "");
        assert_eq!(cleaned(b"a\rb\n").unwrap(), "a\rb\n");
    }

    #[test]
    fn broken_utf16_is_an_error() {
        assert!(cleaned(b"\xFF\xFEa").is_err());
        assert!(cleaned(b"\xFF\xFE\x00\xD8").is_err());
    }
}
