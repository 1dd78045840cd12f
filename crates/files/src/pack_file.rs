use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use sokoforge_format::{Legend, Limit, MAX_FILE_BYTES, MapContext, Pack, is_map};

use crate::write::{Digest, write_over};
use crate::{Encoding, Error, Problem};

/// Where a pack came from, so that it can go back the same way.
#[derive(Clone, Debug)]
pub struct PackFile {
    path: PathBuf,
    encoding: Encoding,
    /// Of the bytes that were last read or written. `None` if any may be overwritten.
    digest: Option<Digest>,
}

/// What a file may not say for itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// For one that declares none.
    pub encoding: Option<Encoding>,
    /// For a Tiled map.
    pub legend: Option<&'a Legend>,
    /// Where there are no folders: the files that a map came with, each with its name.
    pub companions: Option<&'a [(String, Vec<u8>)]>,
}

impl From<Option<Encoding>> for Hints<'_> {
    fn from(encoding: Option<Encoding>) -> Self {
        Self { encoding, ..Self::default() }
    }
}

impl Hints<'_> {
    /// The text of a tileset or a template that the map at a path names.
    fn text_beside(&self, map: &Path, named: &Path) -> Result<String, String> {
        let path = map.parent().unwrap_or(map).join(named);
        let is_named = |(name, _): &&(String, _)| named.file_name() == Some(name.as_ref());
        let bytes = match self.companions {
            Some(files) => match files.iter().find(is_named) {
                Some((_, bytes)) => Ok(bytes.clone()),
                None => return Err("drop it here together with the map".into()),
            },
            // A pipe or a device might never end.
            None if path.exists() && !path.is_file() => return Err("it is no plain file".into()),
            None => read_file(&path),
        };
        let text = bytes.and_then(|bytes| decode(&path, bytes, self.encoding));
        text.map(|(text, _)| text).map_err(|error| error.problem.to_string())
    }
}

impl PackFile {
    /// Reads a pack. One that is binary, broken XML or past a limit is an error.
    pub fn open<'a>(path: &Path, hints: impl Into<Hints<'a>>) -> Result<(Self, Pack), Error> {
        Self::decode(path, read_file(path)?, hints.into())
    }

    /// The same, from a stream that goes by the name `path`.
    pub fn read<'a>(
        path: &Path,
        stream: impl Read,
        hints: impl Into<Hints<'a>>,
    ) -> Result<(Self, Pack), Error> {
        Self::decode(path, read_stream(path, stream, 0)?, hints.into())
    }

    /// Reads a file as text, without looking for levels.
    pub fn open_text(path: &Path, named: Option<Encoding>) -> Result<String, Error> {
        Ok(decode(path, read_file(path)?, named)?.0)
    }

    /// The same, from a stream that goes by the name `path`.
    pub fn read_text(
        path: &Path,
        stream: impl Read,
        named: Option<Encoding>,
    ) -> Result<String, Error> {
        Ok(decode(path, read_stream(path, stream, 0)?, named)?.0)
    }

    /// A place to save to, whatever is there now.
    pub fn create(path: &Path, encoding: Encoding) -> Self {
        Self { path: path.into(), encoding, digest: None }
    }

    fn decode(path: &Path, bytes: Vec<u8>, hints: Hints<'_>) -> Result<(Self, Pack), Error> {
        let digest = Some(Digest::of(&bytes));
        let (text, encoding) = decode(path, bytes, hints.encoding)?;
        let map =
            MapContext { legend: hints.legend, read: &|named| hints.text_beside(path, named) };
        let pack = if is_map(&text) { Pack::parse_map(text, map) } else { Pack::parse(text) };
        if let Some(fault) = pack.fault() {
            return Err(Error::of_fault(path, pack.text(), fault));
        }
        Ok((Self { path: path.into(), encoding, digest }, pack))
    }

    /// The path it was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How its text is stored.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Stores the text another way from now on.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.encoding = encoding;
    }

    /// Whether the file holds other bytes than were last read or written. One that is gone does not.
    pub fn has_changed(&self) -> bool {
        self.digest.is_some_and(|known| match read_file(&self.path) {
            Ok(bytes) => Digest::of(&bytes) != known,
            Err(error) => !matches!(error.problem, Problem::Io(_)),
        })
    }

    /// The bytes that a text is saved as.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Error> {
        self.encoding.encode(text).map_err(|problem| Error::new(&self.path, problem))
    }

    /// Replaces the file as [`write_atomically`](crate::write_atomically) does. It is left alone if
    /// the text would not be kept exactly, or if another program has changed it.
    pub fn save(&mut self, text: &str) -> Result<(), Error> {
        let bytes = self.encode(text)?;
        write_over(&self.path, self.digest, &bytes)?;
        self.digest = Some(Digest::of(&bytes));
        Ok(())
    }
}

fn decode(
    path: &Path,
    bytes: Vec<u8>,
    named: Option<Encoding>,
) -> Result<(String, Encoding), Error> {
    let (text, encoding) = Encoding::decode(&bytes, named);
    if text.contains('\0') {
        return Err(Error::new(path, Problem::Binary));
    }
    // Bytes that are the text already are not copied.
    let text = match text {
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(|_| Error::new(path, Problem::Binary))?
        }
        text => text.into_owned(),
    };
    Ok((text, encoding))
}

/// All of a file, unless it is past the limit on size.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let file = std::fs::File::open(path).map_err(|error| Error::new(path, error))?;
    let metadata = file.metadata().map_err(|error| Error::new(path, error))?;
    if metadata.is_dir() {
        return Err(Error::new(path, std::io::Error::from(ErrorKind::IsADirectory)));
    }
    read_stream(path, file, metadata.len())
}

/// The bytes of a stream, within the same limit. `size` is how many are expected.
pub fn read_stream(path: &Path, stream: impl Read, size: u64) -> Result<Vec<u8>, Error> {
    if size > MAX_FILE_BYTES {
        return Err(Error::new(path, Limit::File));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    stream
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::new(path, error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::new(path, Limit::File));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_never_overwrites_what_it_has_not_seen() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.xsb");
        std::fs::write(&path, "first").unwrap();
        let (mut file, _) = PackFile::open(&path, None).unwrap();
        file.save("mine").unwrap();
        std::fs::write(&path, "theirs").unwrap();
        assert!(matches!(file.save("mine again").unwrap_err().problem, Problem::ChangedOnDisk));
        assert_eq!(std::fs::read(&path).unwrap(), b"theirs");
    }
}
