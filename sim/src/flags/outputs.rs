//! Keeps a command from writing over its own files.

use std::path::Path;

use super::WrongCall;
use crate::output::StatsArgs;

/// A flag, and the file that it was given.
pub type Named<'a> = (&'a str, Option<&'a Path>);

/// Refuses an output file if it, or `--stats`, would replace another of the command's files.
pub fn check_outputs<'a>(
    output: Named<'a>,
    stats: Option<&'a StatsArgs>,
    inputs: impl IntoIterator<Item = Named<'a>>,
) -> Result<(), WrongCall> {
    if output.1 == Some(Path::new("-")) {
        let flag = output.0;
        return Err(WrongCall(format!(
            "{flag} needs a file; for standard output, give /dev/stdout"
        )));
    }
    // A device such as /dev/null is written in place, and can take any number of outputs.
    let place = |path: &Path| match path.canonicalize() {
        Ok(real) => real.is_file().then_some(real),
        Err(_) => std::path::absolute(path).ok(),
    };
    let files = [output, ("--stats", stats.and_then(StatsArgs::file))].into_iter().chain(inputs);
    let files: Vec<_> = files.map(|(flag, path)| (flag, path.and_then(place))).collect();
    for (index, (written, path)) in files[..2].iter().enumerate() {
        let same = files[index + 1..].iter().find(|(_, other)| path.is_some() && other == path);
        if let Some((other, _)) = same {
            return Err(WrongCall(format!(
                "{written} and {other} name the same file; give {written} another"
            )));
        }
    }
    Ok(())
}
