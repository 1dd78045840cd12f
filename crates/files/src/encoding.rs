//! The one place where bytes become text, and text becomes bytes.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::Reader;
use quick_xml::events::Event;
use sokoforge_format::MAX_FILE_BYTES;

use crate::Problem;

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    scheme: &'static encoding_rs::Encoding,
    source: Source,
    /// Whether the text that was read gives the file's bytes again.
    is_exact: bool,
}

/// How an encoding is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Mark,
    /// The file declares it, or the bytes are valid UTF-8.
    Stated,
    Named,
    Guess,
}

/// A name that no encoding has.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "there is no such encoding; there are utf-8, windows-1252, windows-1251, gbk, shift_jis and others"
)]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    /// Takes the names that browsers do.
    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let scheme = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        Ok(Self { scheme: scheme.ok_or(UnknownEncoding)?, source: Source::Named, is_exact: true })
    }
}

const MAX_DECLARATION: usize = 1024;

impl Encoding {
    /// UTF-8 without a byte-order mark.
    pub const UTF_8: Self = Self { scheme: UTF_8, source: Source::Stated, is_exact: true };

    /// Its usual name.
    pub fn name(self) -> &'static str {
        self.scheme.name()
    }

    /// Whether every byte that was read is valid in it, and comes back when the text is saved.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }

    /// Whether it had to be guessed from the bytes.
    pub fn is_guessed(self) -> bool {
        self.source == Source::Guess
    }

    /// Itself, if the user has named it.
    pub fn as_named(self) -> Option<Self> {
        Some(self).filter(|_| self.source == Source::Named)
    }

    /// `named` is the encoding of bytes that do not declare one.
    pub(crate) fn decode(bytes: &[u8], named: Option<Self>) -> (Cow<'_, str>, Self) {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(scheme, _)| scheme);
        let stated = marked
            .map(|it| (it, Source::Mark))
            .or_else(|| Some((declared(bytes)?, Source::Stated)));
        let (scheme, source) = match (stated, named) {
            (Some(stated), _) => stated,
            (None, Some(named)) => (named.scheme, Source::Named),
            (None, None) if str::from_utf8(bytes).is_ok() => (UTF_8, Source::Stated),
            (None, None) => (guess(bytes), Source::Guess),
        };
        let mut encoding = Self { scheme, source, is_exact: true };
        if scheme == UTF_8 {
            let (text, had_errors) = scheme.decode_with_bom_removal(bytes);
            return (text, Self { is_exact: !had_errors, ..encoding });
        }
        // Decoding in one piece would first claim three times the file's size.
        let mut text = String::with_capacity(bytes.len());
        let mut reader = DecodeReaderBytesBuilder::new().encoding(Some(scheme)).build(bytes);
        let is_whole = reader.read_to_string(&mut text).is_ok();
        // Only the East Asian encodings have two spellings for one character. They are slow to write,
        // which a text that is about to be refused is spared.
        let has_one_spelling = marked.is_some() || scheme.is_single_byte();
        let comes_back = |text: &str| encoding.bytes(text).is_some_and(|again| again == bytes);
        encoding.is_exact = is_whole
            && ((has_one_spelling && !text.contains(char::REPLACEMENT_CHARACTER))
                || (text.len() as u64 <= MAX_FILE_BYTES && comes_back(&text)));
        (text.into(), encoding)
    }

    /// The bytes for a text, if they are sure to be read as that text again.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, Problem> {
        // XML is read as it declares. The encoder writes what that lacks as character references.
        if self.is_exact
            && self.source != Source::Mark
            && let Some(scheme) = declared(text.as_bytes())
        {
            return Ok(scheme.encode(text).0.into_owned());
        }
        let reads_back =
            |bytes: &Vec<u8>| !self.is_guessed() || Self::decode(bytes, None).0 == text;
        self.bytes(text)
            .filter(|bytes| self.is_exact && reads_back(bytes))
            .ok_or(Problem::Inexact(self.name()))
    }

    fn bytes(self, text: &str) -> Option<Vec<u8>> {
        let marked = [if self.source == Source::Mark { "\u{feff}" } else { "" }, text].concat();
        if self.scheme == UTF_16LE {
            return Some(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.scheme == UTF_16BE {
            return Some(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, had_to_escape) = self.scheme.encode(&marked);
        (!had_to_escape).then(|| bytes.into_owned())
    }
}

/// The encoding that an XML declaration names. One that can be read as ASCII is not in UTF-16,
/// whatever it says.
fn declared(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let start = bytes[..bytes.len().min(MAX_DECLARATION)].trim_ascii_start();
    match Reader::from_reader(start).read_event() {
        Ok(Event::Decl(declaration)) => Some(declaration.encoder()?.output_encoding()),
        _ => None,
    }
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
        Encoding::decode(bytes, None)
    }

    #[test]
    fn a_named_encoding_holds_where_none_is_declared() {
        let (bytes, gbk) = (b"\xca\xaf\xc7\xc5", "GBK".parse().ok());
        assert!(decode(bytes).1.is_guessed() && !decode("é".as_bytes()).1.is_guessed());
        let (text, encoding) = Encoding::decode(bytes, gbk);
        assert_eq!((&*text, encoding.is_guessed()), ("石桥", false));
        assert_eq!(encoding.encode(&text).unwrap(), bytes);
        assert_eq!(Encoding::decode("\u{feff}é".as_bytes(), gbk).0, "é");
        assert!("klingon".parse::<Encoding>().is_err());
    }

    #[test]
    fn text_goes_back_as_it_came() {
        let cases: [(&[u8], &str); 6] = [
            (b"Fran\xe7ois\r\n", "Fran\u{e7}ois\r\n"),
            (b"\xef\xbb\xbf#", "#"),
            (b"\xff\xfe#\0\xe9\0", "#é"),
            (b"\xfe\xff\0#\0\xe9", "#é"),
            (b"\xd2\xbb\xd6\xa6\xba\xec\xd0\xd3\n", "一枝红杏\n"),
            (b"", ""),
        ];
        for (bytes, expected) in cases {
            let (text, encoding) = decode(bytes);
            assert_eq!((&text[..], &encoding.encode(&text).unwrap()[..]), (expected, bytes));
        }
    }

    #[test]
    fn a_file_that_is_cut_inside_a_character_is_not_exact() {
        for length in 0..70 {
            let whole = [&b"\xff\xfe"[..], &b"#\0".repeat(length)].concat();
            let (text, encoding) = decode(&whole);
            assert_eq!((&*text, encoding.is_exact()), (&*"#".repeat(length), true));
            assert!(!decode(&[&whole[..], b"#"].concat()).1.is_exact(), "{length}");
        }
    }

    #[test]
    fn xml_is_read_and_written_as_it_declares() {
        let bytes = b"<?xml version='1.0' encoding='windows-1251'?><a b='\xdf'/>";
        let (text, encoding) = decode(bytes);
        assert!(text.contains('Я'));
        assert_eq!(encoding.encode(&text).unwrap(), bytes);
        assert_eq!(Encoding::UTF_8.encode(&text).unwrap(), bytes);
        assert!(encoding.encode(&text.replace('Я', "é")).unwrap().ends_with(b"'&#233;'/>"));
        assert!(decode("<?xml version='1.0' encoding='utf-16'?>é".as_bytes()).0.ends_with('é'));
    }

    #[test]
    fn nothing_is_replaced_silently() {
        assert!(matches!(
            decode(b"Fran\xe7ois").1.encode("红"),
            Err(Problem::Inexact("windows-1252"))
        ));
        let (text, damaged) = decode(b"\xef\xbb\xbf#\xff");
        assert!(damaged.encode(&text).is_err());
    }
}
