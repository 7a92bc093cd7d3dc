//! Reads a file from any editor as plain UTF-8, in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
const UTF16_LE_BOM: &[u8] = b"\xFF\xFE";
const UTF16_BE_BOM: &[u8] = b"\xFE\xFF";

/// The file in UTF-8 without a byte order mark. Its line endings stay.
pub fn utf8(mut file: File) -> io::Result<Box<dyn Read>> {
    let mut head = [0; 3];
    let length = file.read_at(&mut head, 0)?;
    let head = &head[..length];
    let unit = if head.starts_with(UTF16_LE_BOM) {
        u16::from_le_bytes
    } else if head.starts_with(UTF16_BE_BOM) {
        u16::from_be_bytes
    } else {
        if head == UTF8_BOM {
            file.seek(SeekFrom::Start(3))?;
        }
        return Ok(Box::new(file));
    };
    file.seek(SeekFrom::Start(2))?;
    Ok(Box::new(Utf16 { source: BufReader::new(file), unit, decoded: io::Cursor::default() }))
}

/// The file as a program on an online judge would get it: UTF-8, LF, and a final newline.
pub fn clean(file: File) -> io::Result<impl Read> {
    Ok(UnixLines::new(utf8(file)?))
}

/// Whether `clean` would leave the file as it is. `inspect` sees the bytes as they go by.
pub fn is_clean(
    file: &File,
    buffer: &mut [u8],
    mut inspect: impl FnMut(&[u8]),
) -> io::Result<bool> {
    let (mut offset, mut last) = (0, b'\n');
    loop {
        let length = file.read_at(buffer, offset)?;
        let chunk = &buffer[..length];
        let Some(&end) = chunk.last() else { return Ok(last == b'\n') };
        let marked = offset == 0
            && [UTF8_BOM, UTF16_LE_BOM, UTF16_BE_BOM].iter().any(|bom| chunk.starts_with(bom));
        if marked || memchr::memchr(b'\r', chunk).is_some() {
            return Ok(false);
        }
        inspect(chunk);
        (offset, last) = (offset + length as u64, end);
    }
}

struct Utf16 {
    source: BufReader<File>,
    unit: fn([u8; 2]) -> u16,
    decoded: io::Cursor<String>,
}

impl Utf16 {
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        if self.source.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut bytes = [0; 2];
        self.source.read_exact(&mut bytes).map_err(|_| broken_utf16())?;
        Ok(Some((self.unit)(bytes)))
    }
}

fn broken_utf16() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it starts as UTF-16 but is not; save it as UTF-8")
}

impl Read for Utf16 {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            let mut units = Vec::new();
            while let Some(unit) = self.next_unit()? {
                units.push(unit);
                let opens_pair = (0xD800..0xDC00).contains(&unit);
                if units.len() > 4096 + usize::from(opens_pair) {
                    break;
                }
            }
            self.decoded = io::Cursor::new(String::from_utf16(&units).map_err(|_| broken_utf16())?);
        }
        self.decoded.read(out)
    }
}

/// Turns CRLF into LF and ends the last line.
struct UnixLines<R> {
    source: BufReader<R>,
    /// Whether CR alone ends lines, which is so when the first block has CR and no LF.
    lone_cr: Option<bool>,
    last: u8,
}

impl<R: Read> UnixLines<R> {
    fn new(source: R) -> Self {
        // Only for a look past a CR; larger reads bypass the buffer.
        Self { source: BufReader::with_capacity(1, source), lone_cr: None, last: b'\n' }
    }

    /// Rewrites `chunk` in place and gives its new length.
    fn convert(&mut self, chunk: &mut [u8]) -> io::Result<usize> {
        let next = self.source.fill_buf()?.first().copied();
        let lone_cr =
            *self.lone_cr.get_or_insert_with(|| next != Some(b'\n') && !chunk.contains(&b'\n'));
        let mut kept = 0;
        for at in 0..chunk.len() {
            let after = chunk.get(at + 1).copied().or(next);
            chunk[kept] = match chunk[at] {
                b'\r' if after == Some(b'\n') => continue,
                b'\r' if lone_cr || after.is_none() => b'\n',
                byte => byte,
            };
            kept += 1;
        }
        Ok(kept)
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let mut length = self.source.read(out)?;
            if length == 0 {
                if self.last == b'\n' || out.is_empty() {
                    return Ok(0);
                }
                (out[0], length) = (b'\n', 1);
            } else if memchr::memchr(b'\r', &out[..length]).is_some() {
                length = self.convert(&mut out[..length])?;
            }
            if let Some(&last) = out[..length].last() {
                if self.lone_cr.is_none() && memchr::memchr(b'\n', &out[..length]).is_some() {
                    self.lone_cr = Some(false);
                }
                self.last = last;
                return Ok(length);
            }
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
        fn every_way_of_saving_reads_the_same(line in "[a-c é𝄞]{1,9}", count in 1usize..1500, step in 1usize..9) {
            let plain = format!("{line}\n").repeat(count);
            let windows = plain.replace('\n', "\r\n");
            let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{windows}").encode_utf16().flat_map(unit).collect();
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
            prop_assert_eq!(io::read_to_string(UnixLines::new(Trickle(windows.as_bytes(), step)))?, plain);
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
