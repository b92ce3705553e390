//! Catalogues: what the ids in a record stand for.

use std::ffi::c_char;
use std::fs::File;
use std::sync::Arc;

use stadium_controller::{Catalogue, Playbook, Sport};

use crate::catalogue_file;
use crate::error::{Outcome, StadiumResult, guard};
use crate::history::StadiumBytes;
use crate::pointers::{Strings, create, destroy, lend, put, rows, shared, text};
use crate::values::{decode, sport_of};

/// Models, motions, faces, props and patterns. It never changes, so threads may share it.
pub struct StadiumCatalogue {
    pub(crate) catalogue: Arc<Catalogue>,
    /// In the order of [`StadiumTable`].
    tables: [Vec<StadiumRow>; 5],
    _names: Strings,
}

/// One of a catalogue's tables.
#[repr(u32)]
pub enum StadiumTable {
    /// A record's `model`.
    Models = 0,
    /// Its `body`.
    Motions = 1,
    /// Its `face`.
    Faces = 2,
    /// The bits of its `props`.
    Props = 3,
    /// Its `pattern`. A pattern's name is its kind of placard, which several may share.
    Patterns = 4,
}

/// A row of a catalogue's table.
#[repr(C)]
pub struct StadiumRow {
    /// What files and the export call it.
    pub name: *const c_char,
    /// What a record calls it: its place in the table or, for a prop, the number of its bit.
    pub id: u32,
    /// The length of a motion or a face. Zero for the others.
    pub seconds: f32,
}

impl StadiumCatalogue {
    pub(crate) fn new(catalogue: Arc<Catalogue>) -> Self {
        let mut names = Strings::default();
        let mut row = |name: &str, id, seconds| StadiumRow { name: names.add(name), id, seconds };
        let Catalogue { models, motions, faces, props, patterns, .. } = &*catalogue;
        let tables = [
            (0..).zip(models).map(|(id, it)| row(&it.name, id, 0.0)).collect(),
            (0..).zip(motions).map(|(id, it)| row(&it.name, id, it.seconds)).collect(),
            (0..).zip(faces).map(|(id, it)| row(&it.name, id, it.seconds)).collect(),
            props.iter().map(|it| row(&it.name, it.object_id.into(), 0.0)).collect(),
            (0..).zip(patterns).map(|(id, it)| row(&it.placard, id, 0.0)).collect(),
        ];
        Self { catalogue, tables, _names: names }
    }

    fn of_file(name: &str, read: Result<Catalogue, String>) -> Outcome<Self> {
        let read = read.or_else(|cause| StadiumResult::File.because(format!("{name}: {cause}")))?;
        Ok(Self::new(read.into()))
    }

    /// A table's rows, and what one of them is called.
    fn table(&self, table: u32) -> Outcome<(&[StadiumRow], &str)> {
        let kind = decode!(table, StadiumTable {
            Models => "model", Motions => "motion", Faces => "face", Props => "prop", Patterns => "pattern",
        })?;
        Ok((&self.tables[table as usize], kind))
    }
}

/// A sport's people with a playbook's placards, as `stadium export` writes them.
pub(crate) fn builtin_catalogue(sport: Sport, playbook: &Playbook) -> Catalogue {
    let mut catalogue = Catalogue::for_sport(sport);
    let sports_own = || Playbook::for_sport(sport).patterns();
    catalogue.patterns =
        if playbook.placards.is_empty() { sports_own() } else { playbook.patterns() };
    catalogue
}

/// The catalogue of a `StadiumSport`'s built-in people.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_builtin(
    sport: u32,
    catalogue: *mut *mut StadiumCatalogue,
) -> StadiumResult {
    create(catalogue, "catalogue", || {
        Ok(StadiumCatalogue::new(builtin_catalogue(sport_of(sport)?, &Playbook::default()).into()))
    })
}

/// Reads the catalogue of a pack, an export or its `tables.json`, or what `stadium_catalogue_write`
/// wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_read(
    path: *const c_char,
    catalogue: *mut *mut StadiumCatalogue,
) -> StadiumResult {
    create(catalogue, "catalogue", || {
        let path = text(path, "path")?;
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let opened = opened.map_err(|error| format!("cannot read it: {error}"));
        StadiumCatalogue::of_file(
            path,
            opened.and_then(|(length, file)| catalogue_file::read(file, length)),
        )
    })
}

/// Like `stadium_catalogue_read`, from memory. Errors call the file `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_parse(
    name: *const c_char,
    bytes: *const u8,
    length: usize,
    catalogue: *mut *mut StadiumCatalogue,
) -> StadiumResult {
    create(catalogue, "catalogue", || {
        let (name, bytes) = (text(name, "name")?, rows(bytes, length, "bytes")?);
        StadiumCatalogue::of_file(name, catalogue_file::read(bytes, length as u64))
    })
}

/// The whole catalogue as JSON, with every field of every row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_write(
    catalogue: *const StadiumCatalogue,
    bytes: *mut *mut StadiumBytes,
) -> StadiumResult {
    create(bytes, "bytes", || {
        let catalogue = &*shared(catalogue, "catalogue")?.catalogue;
        StadiumBytes::of(|out| Ok(serde_json::to_writer_pretty(out, catalogue)?))
    })
}

/// Frees a catalogue. Crowds that were made with it go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_destroy(catalogue: *mut StadiumCatalogue) {
    destroy(catalogue);
}

/// Lends the rows of a `StadiumTable`, for as long as the catalogue lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_rows(
    catalogue: *const StadiumCatalogue,
    table: u32,
    rows: *mut *const StadiumRow,
    count: *mut usize,
) -> StadiumResult {
    guard(|| lend(rows, count, "rows", shared(catalogue, "catalogue")?.table(table)?.0))
}

/// The id of the first row of a `StadiumTable` that has this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_catalogue_find(
    catalogue: *const StadiumCatalogue,
    table: u32,
    name: *const c_char,
    id: *mut u32,
) -> StadiumResult {
    guard(|| {
        let ((rows, kind), name) =
            (shared(catalogue, "catalogue")?.table(table)?, text(name, "name")?);
        match rows.iter().find(|row| text(row.name, "name").is_ok_and(|it| it == name)) {
            Some(row) => put(id, "id", row.id),
            None => StadiumResult::Name.because(format!("there is no {kind} named `{name}`")),
        }
    })
}
