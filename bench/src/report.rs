//! The results, as a table or as JSON.

use std::collections::BTreeMap;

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

pub fn table(rows: &[Row]) -> String {
    let line = |[name, ours, peer, peer_name, unit, ratio, target]: [&str; 7]| {
        format!("{name:<12} {ours:>9} {peer:>9}  {peer_name:<22} {unit:<12} {ratio:>7} {target:>6}")
    };
    let mut lines = vec![line(["name", "ours", "peer", "peer_name", "unit", "ratio", "target"])];
    for row in rows {
        let [ours, peer] = [row.ours, row.peer].map(|figure| format!("{figure:.3}"));
        // A row in which we may take a multiple of the peer's time reads better the other way up.
        let [ratio, target] = match row.target {
            Some(least) if least < 1.0 => {
                [format!("1/{:.2}", row.ratio.recip()), format!("1/{:.1}", least.recip())]
            }
            least => {
                [format!("{:.2}", row.ratio), least.map_or("-".into(), |it| format!("{it:.1}"))]
            }
        };
        lines.push(line([row.name, &ours, &peer, row.peer_name, row.unit, &ratio, &target]));
        lines.extend(row.notes.iter().map(|(name, figure)| format!("    {name} = {figure:.4}")));
    }
    lines.join("\n")
}
