//! Finding packs and their settings, reading them in any encoding, and saving them safely.
//!
//! ```
//! use sokoforge_files::PackFile;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("pack.xsb");
//! std::fs::write(&path, b"; Caf\xe9 au lait\n #####\n #@$.#\n #####\n")?;
//! let (mut file, pack) = PackFile::open(&path, None)?;
//! file.save(&pack.tidied())?;
//! assert_eq!(std::fs::read(&path)?, b"; Caf\xe9 au lait\n#####\n#@$.#\n#####\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attributes;
mod baseline_file;
mod discover;
mod encoding;
mod error;
mod pack_file;
mod patterns;
mod project;
mod projects;
mod recognise;
mod shelf;
mod system;
mod write;

pub use baseline_file::BaselineFile;
pub use discover::{Found, discover, discover_only_packs, has_pack_extension};
pub use encoding::{Encoding, UnknownEncoding};
pub use error::{Error, Problem};
pub use pack_file::{Hints, PackFile, read_file, read_stream};
pub use project::{Project, SETTINGS_FILE};
pub use projects::Projects;
pub use shelf::Stamp;
pub use write::{add_beside, ensure_no_foreign_map, finish_writing, write_atomically};
