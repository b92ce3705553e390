//! Biovision Hierarchy: a skeleton as text, and then a line of numbers for each frame.

use std::iter::Peekable;
use std::path::Path;

use glam::{Affine3A, Quat, Vec3};

use super::Purpose;
use crate::import::error::{Fault, Result, damaged};
use crate::import::limits::{CAPTURED, NODES, POSES, Tally};
use crate::import::scene::{Node, Scene, Tree};
use crate::import::take::Take;

/// What one number of a frame does, and to which axis.
#[derive(Clone, Copy)]
enum Channel {
    Position(usize),
    Rotation(usize),
    Scale,
}

/// A word, the number of its line, and the rest of that line from the word on.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: usize,
    onward: &'a str,
}

struct Words<'a, I: Iterator<Item = Word<'a>>>(Peekable<I>);

pub fn read(path: &Path, purpose: Purpose) -> Result<Scene> {
    let text = stadium_table::read_text(path).map_err(|mut error| {
        // The refusal names the file.
        error.path = None;
        damaged(error)
    })?;
    let words = (1..).zip(stadium_table::lines(&text)).flat_map(|(line, whole)| {
        let pieces = whole.split_inclusive(|c: char| c.is_whitespace() || c == ':');
        let words = pieces.scan(whole, move |rest, piece| {
            let onward = std::mem::replace(rest, &rest[piece.len()..]);
            Some(Word { text: piece.trim().trim_end_matches(':'), line, onward })
        });
        words.filter(|word| !word.text.is_empty())
    });
    let mut words = Words(words.peekable());
    let (nodes, channels) = words.hierarchy()?;
    let tree = Tree::new(nodes, NODES)?;
    let width = channels.iter().map(Vec::len).sum();
    let (frame_seconds, values) = words.motion(width)?;
    let last = values.len() / width - 1;

    let pose = |time: f32| {
        let at = (time / frame_seconds).min(last as f32);
        let before = at as usize;
        let mut rows = [before, last.min(before + 1)].map(|frame| values[frame * width..].iter());
        let local = |(node, channels): (&Node, &Vec<Channel>)| {
            let [from, to] = rows.each_mut().map(|row| place(node, channels, row));
            let share = at - before as f32;
            Affine3A::from_rotation_translation(from.0.slerp(to.0, share), from.1.lerp(to.1, share))
        };
        tree.nodes.iter().zip(&channels).map(local).collect()
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (wanted, seconds) = (purpose.wants_take(&name), frame_seconds * last as f32);
    let take = Take::sample(name, seconds, wanted, &Tally::of(POSES), pose)?;
    Ok(Scene { tree, takes: vec![take], unit: 1.0, ..Scene::default() })
}

/// A joint's rotation and translation, from its numbers of a frame.
fn place(node: &Node, channels: &[Channel], row: &mut std::slice::Iter<f32>) -> (Quat, Vec3) {
    let offset = Vec3::from(node.local.translation);
    let (mut rotation, mut position) = (Quat::IDENTITY, offset);
    for (channel, &value) in channels.iter().zip(row) {
        match *channel {
            Channel::Position(axis) => position[axis] = value,
            Channel::Rotation(axis) => {
                rotation *= Quat::from_axis_angle(Vec3::AXES[axis], value.to_radians());
            }
            Channel::Scale => {}
        }
    }
    // Some programs give every joint position channels, and leave them at zero.
    let is_unused = node.parent.is_some() && position == Vec3::ZERO;
    (rotation, if is_unused { offset } else { position })
}

impl<'a, I: Iterator<Item = Word<'a>>> Words<'a, I> {
    /// The joints, and each one's channels. It ends after the word `MOTION`.
    fn hierarchy(&mut self) -> Result<(Vec<Node>, Vec<Vec<Channel>>)> {
        self.expect("HIERARCHY")?;
        let (mut nodes, mut channels) = (Vec::<Node>::new(), Vec::new());
        let mut open: Vec<usize> = Vec::new();
        loop {
            let word = self.next("MOTION")?;
            match (word.text.to_ascii_uppercase().as_str(), open.last().copied()) {
                (kind @ "ROOT", parent @ None) | (kind @ ("JOINT" | "END"), parent @ Some(_)) => {
                    let mut name = self.name(word)?;
                    if let ("END", Some(parent)) = (kind, parent) {
                        name = format!("{} End", nodes[parent].name);
                    }
                    NODES.check(nodes.len() + 1)?;
                    open.push(nodes.len());
                    let name = Node::name_or_number(Some(&name), nodes.len());
                    nodes.push(Node { name, role: None, parent, local: Affine3A::IDENTITY });
                    channels.push(Vec::new());
                }
                ("OFFSET", Some(node)) => {
                    let offset = [self.number()?, self.number()?, self.number()?];
                    nodes[node].local = Affine3A::from_translation(offset.into());
                }
                ("CHANNELS", Some(node)) => {
                    let count = self.number()? as usize;
                    channels[node] = (0..count).map(|_| self.channel()).collect::<Result<_>>()?;
                }
                ("}", Some(_)) => _ = open.pop(),
                ("MOTION", None) if channels.iter().all(Vec::is_empty) => {
                    return Err(damaged("no joint has any channels"));
                }
                ("MOTION", None) => return Ok((nodes, channels)),
                (_, None) => return Err(word.is_not("ROOT or MOTION")),
                _ => return Err(word.is_not("JOINT, OFFSET, CHANNELS, End Site or }")),
            }
        }
    }

    /// The seconds of one frame, and the numbers of at least one.
    fn motion(&mut self, width: usize) -> Result<(f32, Vec<f32>)> {
        self.expect("Frames")?;
        let stated = self.number()? as usize;
        self.expect("Frame")?;
        self.expect("Time")?;
        let time = self.next("a time")?;
        let seconds = time.number().ok().filter(|seconds| (1e-4..=10.0).contains(seconds));
        let seconds = seconds.ok_or_else(|| time.is_not("a time from 0.0001 to 10 s"))?;
        CAPTURED.check(stated.saturating_mul(width))?;

        let mut values = Vec::new();
        while let Some(&Word { line, .. }) = self.0.peek() {
            let start = values.len();
            while let Some(word) = self.0.next_if(|word| word.line == line) {
                values.push(word.number()?);
            }
            let count = values.len() - start;
            if count != width {
                return Err(damaged(format!(
                    "line {line} has {count} numbers, and the joints have {width} channels"
                )));
            }
            CAPTURED.check(values.len())?;
        }
        match values.len() / width {
            0 => Err(damaged("it has no frames")),
            frames if frames < stated => {
                Err(damaged(format!("it has {frames} of its {stated} frames")))
            }
            _ => Ok((seconds, values)),
        }
    }

    /// What follows a keyword on its line, which may have spaces and colons, and then the brace.
    fn name(&mut self, keyword: Word) -> Result<String> {
        while self.0.next_if(|it| it.line == keyword.line && !it.text.ends_with('{')).is_some() {}
        let brace = self.next("{")?;
        if !brace.text.ends_with('{') {
            return Err(brace.is_not("{"));
        }
        let rest = &keyword.onward[keyword.text.len()..];
        Ok(rest.split('{').next().unwrap_or_default().trim().to_owned())
    }

    fn channel(&mut self) -> Result<Channel> {
        let word = self.next("a channel")?;
        let name = word.text.to_ascii_lowercase();
        let named = |(axis, letter)| match name.strip_prefix(letter)? {
            "position" => Some(Channel::Position(axis)),
            "rotation" => Some(Channel::Rotation(axis)),
            "scale" => Some(Channel::Scale),
            _ => None,
        };
        let channel = ['x', 'y', 'z'].into_iter().enumerate().find_map(named);
        channel.ok_or_else(|| word.is_not("a channel such as Xposition or Zrotation"))
    }

    fn number(&mut self) -> Result<f32> {
        self.next("a number")?.number()
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        let word = self.next(wanted)?;
        word.text.eq_ignore_ascii_case(wanted).then_some(()).ok_or_else(|| word.is_not(wanted))
    }

    fn next(&mut self, wanted: &str) -> Result<Word<'a>> {
        self.0.next().ok_or_else(|| damaged(format!("it ends before {wanted}")))
    }
}

impl Word<'_> {
    /// Exporters that follow the system's locale write a decimal comma.
    fn number(self) -> Result<f32> {
        let number = self.text.parse().or_else(|_| self.text.replace(',', ".").parse::<f32>());
        number.ok().filter(|it| it.is_finite()).ok_or_else(|| self.is_not("a number"))
    }

    fn is_not(self, wanted: &str) -> Fault {
        let text = String::from_iter(self.text.escape_debug().take(40));
        damaged(format!("line {} has '{text}' where {wanted} should be", self.line))
    }
}
