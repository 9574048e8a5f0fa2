//! Compressed files.

use std::io::{self, Read};

use file_format::{FileFormat, Kind};

/// How many bytes tell a compression.
const HEAD: usize = 32;

/// A file's content, whether or not it is compressed.
pub(crate) struct Unpacked<'a> {
    input: Box<dyn Read + 'a>,
    compression: Option<FileFormat>,
}

impl<'a> Unpacked<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
        let compression = compression_of(&head);
        let input = io::Cursor::new(head).chain(input);
        let input = match compression {
            Some(format) => decoder(format, input)?,
            None => Box::new(input),
        };
        Ok(Self { input, compression })
    }

    /// Reads on to the checksum, if there is one: only it shows that the content was undamaged.
    pub fn finish(mut self) -> io::Result<()> {
        if self.compression.is_some() {
            io::copy(&mut self, &mut io::sink())?;
        }
        Ok(())
    }
}

impl Read for Unpacked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).map_err(|error| match self.compression {
            Some(format) if error.raw_os_error().is_none() => {
                let cause = format!("the {} file is damaged or cut off: {error}", name(format));
                io::Error::new(error.kind(), cause)
            }
            _ => error,
        })
    }
}

/// The name of the compression of a file that starts with `head`, if it has one.
pub(crate) fn compression_name(head: &[u8]) -> Option<String> {
    compression_of(&head[..head.len().min(HEAD)]).map(name)
}

fn compression_of(head: &[u8]) -> Option<FileFormat> {
    // Some signatures are plain letters, with which a name may start. What follows them is binary.
    let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    if head.iter().take(3).all(u8::is_ascii) && head.iter().all(is_text) {
        return None;
    }
    // The older lzma format has no signature, so only its decoder knows every level of it. That
    // decoder would also take a file of zeros.
    #[cfg(feature = "compression")]
    if head.len() > 13
        && head[0] != 0
        && liblzma::stream::Stream::new_auto_decoder(u64::MAX, 0)
            .and_then(|mut xz| xz.process(&head[..13], &mut [0], liblzma::stream::Action::Run))
            .is_ok()
        && FileFormat::from_bytes(head).kind() != Kind::Compressed
    {
        return Some(FileFormat::LempelZivMarkovChainAlgorithm);
    }
    let format = FileFormat::from_bytes(head);
    let is_archive = matches!(format, FileFormat::Zip | FileFormat::SevenZip);
    (format.kind() == Kind::Compressed || is_archive).then_some(format)
}

fn name(format: FileFormat) -> String {
    format!("{} (.{})", format.name().to_lowercase(), format.extension())
}

#[cfg(feature = "compression")]
fn decoder<'a>(format: FileFormat, input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    use bzip2::bufread::BzDecoder;
    use flate2::bufread::GzDecoder;

    Ok(match format {
        FileFormat::Gzip => Box::new(Streams::new(input, GzDecoder::new, GzDecoder::into_inner)),
        FileFormat::Bzip2 => Box::new(Streams::new(input, BzDecoder::new, BzDecoder::into_inner)),
        FileFormat::Xz | FileFormat::LempelZivMarkovChainAlgorithm => {
            Box::new(liblzma::read::XzDecoder::new_multi_decoder(input))
        }
        _ => return Err(refusal(format, "only gzip, xz, lzma and bzip2 are read")),
    })
}

/// A file's compressed streams in turn. Unlike the crates' own readers of several streams, it
/// passes the zeros with which tapes and archives pad a file.
#[cfg(feature = "compression")]
struct Streams<R, D> {
    /// `None` at the end of the file.
    decoder: Option<D>,
    open: fn(io::BufReader<R>) -> D,
    close: fn(D) -> io::BufReader<R>,
}

#[cfg(feature = "compression")]
impl<R: Read, D> Streams<R, D> {
    fn new(input: R, open: fn(io::BufReader<R>) -> D, close: fn(D) -> io::BufReader<R>) -> Self {
        Self { decoder: Some(open(io::BufReader::new(input))), open, close }
    }
}

#[cfg(feature = "compression")]
impl<R: Read, D: Read> Read for Streams<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use std::io::BufRead;

        loop {
            let count = self.decoder.as_mut().map_or(Ok(0), |decoder| decoder.read(buffer))?;
            let ended = self.decoder.take_if(|_| count == 0 && !buffer.is_empty());
            let Some(mut input) = ended.map(self.close) else { return Ok(count) };
            while input.fill_buf()?.first() == Some(&0) {
                input.consume(1);
            }
            self.decoder = (!input.buffer().is_empty()).then(|| (self.open)(input));
        }
    }
}

#[cfg(not(feature = "compression"))]
fn decoder<'a>(format: FileFormat, _: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Err(refusal(format, "this build lacks the feature \"compression\""))
}

fn refusal(format: FileFormat, reason: &str) -> io::Error {
    let name = name(format);
    io::Error::other(format!("the file is compressed with {name}, and {reason}; unpack it first"))
}

#[cfg(test)]
mod tests {
    use crate::formula::Formula;

    fn read(bytes: &[u8]) -> Result<String, String> {
        Formula::read(bytes).map(|parsed| parsed.value.to_string()).map_err(|e| e.to_string())
    }

    #[test]
    fn a_compression_that_is_not_read_is_named() {
        assert!(read(b"\x28\xb5\x2f\xfd\x04\x58\x29\0\0").unwrap_err().contains("zstandard"));
        assert!(read(b"PK\x03\x04\x14\0\0\0").unwrap_err().contains("zip"));
        #[cfg(not(feature = "compression"))]
        assert!(read(b"\x1f\x8b\x08\0").unwrap_err().contains("gzip (.gz), and this build lacks"));
    }

    #[test]
    fn a_name_may_start_like_a_signature() {
        for name in ["BZ0", "BZh9", "bvx1", "bvxn", "LZIP", "RZIP", "LRZI"] {
            assert_eq!(read(format!("{name} ∨ ¬y").as_bytes()).unwrap(), "p cnf 2 1\n1 -2 0\n");
        }
    }

    #[cfg(feature = "compression")]
    mod packed {
        use std::io::Read;

        use liblzma::stream::{LzmaOptions, Stream};

        use super::read;

        const CLEAN: &str = "p cnf 1 2\n1 0\n-1 0\n";

        fn bytes(mut encoder: impl Read) -> Vec<u8> {
            let mut bytes = Vec::new();
            encoder.read_to_end(&mut bytes).unwrap();
            bytes
        }

        fn packed(text: &str) -> [Vec<u8>; 3] {
            [
                bytes(flate2::read::GzEncoder::new(text.as_bytes(), flate2::Compression::fast())),
                bytes(liblzma::read::XzEncoder::new(text.as_bytes(), 1)),
                bytes(bzip2::read::BzEncoder::new(text.as_bytes(), bzip2::Compression::fast())),
            ]
        }

        #[test]
        fn every_stream_of_a_file_is_read() {
            let (first, second) = CLEAN.split_at(14);
            for (first, second) in packed(first).into_iter().zip(packed(second)) {
                assert_eq!(read(&[first, second].concat()).unwrap(), CLEAN);
            }
        }

        #[test]
        fn zeros_may_pad_a_file_but_nothing_else_may() {
            for bytes in packed(CLEAN) {
                for padding in [4, 20_000].map(|length| vec![0; length]) {
                    assert_eq!(read(&[&bytes, &padding[..]].concat()).unwrap(), CLEAN);
                    let junk = [&bytes, &padding[..], b"some other file"].concat();
                    assert!(read(&junk).unwrap_err().contains("damaged or cut off"));
                }
            }
        }

        #[test]
        fn lzma_is_read_at_any_level() {
            for level in [0, 3, 6] {
                let stream = Stream::new_lzma_encoder(&LzmaOptions::new_preset(level).unwrap());
                let lzma = liblzma::read::XzEncoder::new_stream(CLEAN.as_bytes(), stream.unwrap());
                assert_eq!(read(&bytes(lzma)).unwrap(), CLEAN);
            }
        }

        #[test]
        fn damage_is_seen_even_behind_the_end_of_the_formula() {
            for mut bytes in packed(&format!("{CLEAN}%\n{}", "0\n".repeat(100_000))) {
                assert_eq!(read(&bytes).unwrap(), CLEAN);
                let checksum = bytes.len() - 5;
                assert!(read(&bytes[..checksum]).unwrap_err().contains("damaged or cut off"));
                bytes[checksum] ^= 1;
                assert!(read(&bytes).unwrap_err().contains("damaged or cut off"));
            }
        }
    }
}
