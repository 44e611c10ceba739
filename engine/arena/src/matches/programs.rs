//! Notices that an engine's files have changed since a folder's earlier games.

use std::collections::BTreeMap;
use std::path::Path;

use lianzhu_client::{Launch, Spec};
use lianzhu_records::journal::{JournalError, checksum};
use lianzhu_records::write_atomically;

const PROGRAMS: &str = "programs.json";

/// Stores the checksums of each engine's files, and returns the engines that had others.
pub(crate) fn note_changes(
    folder: &Path,
    engines: &[Spec],
    launch: &Launch,
) -> Result<Vec<usize>, JournalError> {
    let path = folder.join(PROGRAMS);
    // A folder of version 1 may have none.
    let stored = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let before: Vec<BTreeMap<String, String>> = stored.unwrap_or_default();
    let now: Vec<_> = engines.iter().map(|spec| checksums(spec, launch)).collect();
    if now != before {
        let text = serde_json::to_string_pretty(&now).expect("strings make JSON") + "\n";
        write_atomically(&path, text.as_bytes()).map_err(JournalError::io(&path))?;
    }
    let changed = |&engine: &usize| {
        let differs = |(file, sum)| now[engine].get(file).is_some_and(|new| new != sum);
        before.get(engine).is_some_and(|files| files.iter().any(differs))
    };
    Ok((0..engines.len()).filter(changed).collect())
}

/// Of the program, and of each argument that names a file, as a script's name does.
fn checksums(spec: &Spec, launch: &Launch) -> BTreeMap<String, String> {
    let program = launch.program(spec).map(|path| ("cmd".to_owned(), path));
    let dir = Path::new(spec.dir.as_deref().unwrap_or("."));
    let arguments = spec.args.iter().map(|arg| (format!("arg={arg}"), dir.join(arg)));
    let files = program.into_iter().chain(arguments).filter(|(_, path)| path.is_file());
    files
        .filter_map(|(name, path)| Some((name, format!("{:016x}", checksum(&path).ok()?))))
        .collect()
}
