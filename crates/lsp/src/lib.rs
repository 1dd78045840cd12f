//! A language server for level packs, on the same lint pipeline as the command line and the editor.
//!
//! ```
//! // A client that hangs up at once has not shut the server down.
//! assert!(!sokoforge_lsp::serve(std::io::empty(), std::io::sink()));
//! ```

mod capabilities;
mod client;
mod document;
mod documents;
mod features;
mod inbox;
mod params;
mod searches;
mod server;
mod text;
mod transport;

pub use server::serve;
