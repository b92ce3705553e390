//! Keeps a command from writing over its own files.

use std::path::Path;

use super::WrongCall;
use crate::output::StatsArgs;

/// A flag, and the file that it was given.
pub type Named<'a> = (&'a str, Option<&'a Path>);

/// Refuses an output file, or `--stats`, that would replace another of the command's files.
pub fn check_outputs<'a>(
    outputs: &[Named<'a>],
    stats: Option<&'a StatsArgs>,
    inputs: impl IntoIterator<Item = Named<'a>>,
) -> Result<(), WrongCall> {
    if let Some((flag, _)) = outputs.iter().find(|output| output.1 == Some(Path::new("-"))) {
        return Err(WrongCall(format!(
            "{flag} needs a file; for standard output, give /dev/stdout"
        )));
    }
    let stdout = Path::new("/dev/stdout");
    // Any other device, such as /dev/null, is written in place and can take any number of outputs.
    let place = |path: &Path| match path.canonicalize() {
        _ if path == stdout => Some(path.to_owned()),
        Ok(real) => real.is_file().then_some(real),
        Err(_) => std::path::absolute(path).ok(),
    };
    let stats = stats.filter(|stats| stats.wanted()).map(|stats| stats.file().unwrap_or(stdout));
    let files = outputs.iter().copied().chain([("--stats", stats)]).chain(inputs);
    let files: Vec<_> = files.map(|(flag, path)| (flag, path.and_then(place))).collect();
    for (index, (written, path)) in files[..=outputs.len()].iter().enumerate() {
        let same = files[index + 1..].iter().find(|(_, other)| path.is_some() && other == path);
        if let Some((other, _)) = same {
            return Err(WrongCall(format!(
                "{written} and {other} name the same file; give {written} another"
            )));
        }
    }
    Ok(())
}
