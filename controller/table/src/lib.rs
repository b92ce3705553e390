//! Files as people save and type them: CSV with any separator, a title above the header and columns
//! in any order, and TOML. Stadium reads its seat, event, venue, team and manifest files with it.

mod error;
mod label;
mod number;
mod quotes;
mod rows;
mod text;
mod toml_file;

pub use error::{Error, Problem};
pub use label::{spreadsheet_text, unguarded};
pub use rows::{Row, for_each_row, keyword};
pub use text::{NO_BREAK_SPACE, lines, named_by, read_text, text_of};
pub use toml_file::{LARGEST_TOML_MIB, line_at, parse_toml, read_toml, toml_text_of};
