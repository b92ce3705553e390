//! The flags that say what to show, and the subjects that they multiply out to.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use stadium_assets::pack::LODS;
use stadium_controller::Catalogue;

use super::subject::{Subject, model_for, motion_for, prop_set};
use crate::flags::Pick;
use crate::flags::values::number;

const MOST_SUBJECTS: usize = 2048;
const DEFAULT_PHASE: f32 = 0.3;
const DEFAULT_YAW: f32 = 20.0;

static BUILTIN: LazyLock<Catalogue> = LazyLock::new(Catalogue::builtin);

/// Each is a name, a number, the start of a name and *, a list with commas, or all.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "What to show (a name, a number, NAME*, a list with commas, or all)")]
pub struct Picks {
    /// [default: one that suits the motion; all if nothing else is picked]
    #[arg(long)]
    model: Option<Pick>,

    /// A body motion [default: standing, or one that holds the prop]
    #[arg(long)]
    motion: Option<Pick>,

    /// A face motion
    #[arg(long)]
    face: Option<Pick>,

    /// A prop to show, besides what the motion holds
    #[arg(long)]
    prop: Option<Pick>,

    /// A team's art, such as home_rally. Alone, it shows the placard
    #[arg(long, visible_alias = "placard")]
    pattern: Option<Pick>,

    /// One of the model's palettes
    #[arg(long)]
    palette: Option<Pick>,

    /// A level of detail, from 0 to 15
    #[arg(long)]
    lod: Option<Pick>,

    /// How far through the motions, from 0 to 1 [default: 0.3]
    #[arg(long, value_delimiter = ',', value_parser = number(0.0..=1.0f32))]
    phase: Vec<f32>,

    /// How far the person is turned to their left [default: 20]
    #[arg(long, value_name = "DEGREES", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(value_parser = number(-360.0..=360.0f32))]
    yaw: Vec<f32>,
}

/// A subject, and the picks that tell it from the others.
#[derive(Clone, Default)]
pub struct Cell {
    pub subject: Subject,
    pub label: Vec<String>,
}

/// Every combination of the picks. The last that varies changes fastest.
pub struct Grid {
    pub cells: Vec<Cell>,
    /// The lengths of the picks that vary.
    pub axes: Vec<usize>,
    /// Whether `--lod` was given.
    pub about_lods: bool,
}

/// The names that picks and pickers go by.
pub struct Names {
    pub models: Vec<String>,
    pub motions: Vec<String>,
    pub faces: Vec<String>,
    pub props: Vec<String>,
    pub patterns: Vec<String>,
}

impl Names {
    pub fn of(catalogue: &Catalogue) -> Self {
        let patterns = catalogue.patterns.iter();
        Self {
            models: catalogue.models.iter().map(|row| row.name.clone()).collect(),
            motions: catalogue.motions.iter().map(|row| row.name.clone()).collect(),
            faces: catalogue.faces.iter().map(|row| row.name.clone()).collect(),
            props: catalogue.props.iter().map(|row| row.name.clone()).collect(),
            patterns: patterns.map(|row| format!("{}_{}", row.team.name(), row.placard)).collect(),
        }
    }
}

impl Picks {
    pub fn grid(&self, catalogue: &Catalogue) -> Result<Grid> {
        let names = Names::of(catalogue);
        let numbers = |count: usize| (0..count).map(|n| n.to_string()).collect::<Vec<_>>();
        let palettes = catalogue.models.iter().map(|model| model.palettes).max().unwrap_or(1);
        let others =
            [&self.motion, &self.face, &self.prop, &self.pattern, &self.palette, &self.lod];
        let everyone = others.iter().all(|pick| pick.is_none()).then(|| "all".parse().ok());
        let model = self.model.clone().or(everyone.flatten());

        let subject = Subject { phase: DEFAULT_PHASE, yaw: DEFAULT_YAW, ..Subject::default() };
        let cells = vec![Cell { subject, label: Vec::new() }];
        let mut grid = Grid { cells, axes: Vec::new(), about_lods: self.lod.is_some() };
        grid.pick(&model, "model", &names.models, |subject, row| subject.model = row)?;
        grid.pick(&self.motion, "motion", &names.motions, |subject, row| subject.motion = row)?;
        grid.pick(&self.face, "face motion", &names.faces, |subject, row| subject.face = row)?;
        grid.pick(&self.prop, "prop", &names.props, |subject, row| subject.prop = Some(row))?;
        grid.pick(&self.pattern, "pattern", &names.patterns, |subject, row| subject.pattern = row)?;
        grid.pick(&self.palette, "palette", &numbers(palettes.into()), |s, row| s.palette = row)?;
        grid.pick(&self.lod, "LOD", &numbers(LODS), |subject, row| subject.lod = row)?;
        grid.multiply(&self.phase, |phase| format!("phase {phase}"), |s, phase| s.phase = phase)?;
        grid.multiply(&self.yaw, |yaw| format!("{yaw}°"), |subject, yaw| subject.yaw = yaw)?;
        for cell in &mut grid.cells {
            self.complete(cell, catalogue, model.is_some());
        }
        Ok(grid)
    }

    /// Chooses what was not picked, to suit what was.
    fn complete(&self, Cell { subject, label }: &mut Cell, catalogue: &Catalogue, has_model: bool) {
        if self.pattern.is_some() && self.prop.is_none() && self.motion.is_none() && !has_model {
            subject.prop = catalogue.props.iter().position(|prop| prop.name == "placard");
        }
        let prop = prop_set(catalogue, subject.prop);
        if self.motion.is_none() {
            let model = has_model.then(|| &catalogue.models[subject.model]);
            subject.motion = motion_for(catalogue, model, prop);
        }
        if !has_model {
            subject.model = model_for(catalogue, &catalogue.motions[subject.motion], prop);
        }
        let model = &catalogue.models[subject.model];
        // A character from a file is shown in its first palette, which is its own look.
        if self.palette.is_none() && BUILTIN.model(&model.name).is_some() {
            subject.palette = subject.model % usize::from(model.palettes);
        }
        if label.is_empty() {
            label.push(model.name.clone());
        }
        if !model.props.contains(subject.props(catalogue)) {
            label.push("(lacks the prop)".to_owned());
        }
    }
}

impl Grid {
    fn pick(
        &mut self,
        pick: &Option<Pick>,
        kind: &str,
        names: &[String],
        set: fn(&mut Subject, usize),
    ) -> Result<()> {
        let Some(pick) = pick else { return Ok(()) };
        let label = |row: usize| match names[row].parse::<usize>() {
            Ok(number) => format!("{kind} {number}"),
            Err(_) => names[row].clone(),
        };
        self.multiply(&pick.rows(kind, names)?, label, set)
    }

    fn multiply<T: Copy>(
        &mut self,
        values: &[T],
        label: impl Fn(T) -> String,
        set: fn(&mut Subject, T),
    ) -> Result<()> {
        if self.cells.len() * values.len() > MOST_SUBJECTS {
            bail!("these picks make more than {MOST_SUBJECTS} pictures; narrow one of them");
        }
        if values.is_empty() {
            return Ok(());
        }
        let vary = |cell: &Cell, value: T| {
            let mut cell = cell.clone();
            set(&mut cell.subject, value);
            cell.label.extend((values.len() > 1).then(|| label(value)));
            cell
        };
        let varied = |cell| values.iter().map(move |&value| vary(cell, value));
        self.cells = self.cells.iter().flat_map(varied).collect();
        self.axes.extend(Some(values.len()).filter(|&count| count > 1));
        Ok(())
    }
}
