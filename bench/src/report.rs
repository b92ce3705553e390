//! The results, as a table or as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::measure::Comparison;

#[derive(Serialize)]
pub struct Row {
    name: &'static str,
    ours: f64,
    peer: f64,
    peer_name: &'static str,
    unit: &'static str,
    ratio: f64,
    target: Option<f64>,
    #[serde(flatten)]
    notes: BTreeMap<&'static str, f64>,
}

impl Row {
    pub fn new(name: &'static str, comparison: Comparison) -> Self {
        let Comparison { ours, peer, peer_name, unit, target, notes } = comparison;
        Self { name, ours, peer, peer_name, unit, ratio: peer / ours, target, notes }
    }
}

pub fn heading() -> String {
    line(["name", "ours", "peer", "peer_name", "unit", "ratio", "target"])
}

fn line([name, ours, peer, peer_name, unit, ratio, target]: [&str; 7]) -> String {
    format!("{name:<14} {ours:>9} {peer:>9}  {peer_name:<24} {unit:<18} {ratio:>7} {target:>6}")
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [ours, peer] = [self.ours, self.peer].map(|figure| format!("{figure:.3}"));
        // A row in which we may take a multiple of the peer's time reads better the other way up.
        let [ratio, target] = match self.target {
            Some(least) if least < 1.0 => {
                [format!("1/{:.2}", self.ratio.recip()), format!("1/{:.1}", least.recip())]
            }
            least => {
                [format!("{:.2}", self.ratio), least.map_or("-".into(), |it| format!("{it:.1}"))]
            }
        };
        out.write_str(&line([
            self.name,
            &ours,
            &peer,
            self.peer_name,
            self.unit,
            &ratio,
            &target,
        ]))?;
        self.notes.iter().try_for_each(|(name, figure)| write!(out, "\n    {name} = {figure:.4}"))
    }
}
