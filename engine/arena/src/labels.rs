//! Names for engines in tables.

use std::path::Path;

use lianzhu_client::{Protocol, Spec};

/// A different name for each engine: the one it was given, or else its program and settings.
pub(crate) fn labels(specs: &[Spec]) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for name in specs.iter().map(label) {
        let copies = (2..).map(|copy| format!("{name} ({copy})"));
        let unique = [name.clone()].into_iter().chain(copies).find(|name| !labels.contains(name));
        labels.extend(unique);
    }
    labels
}

fn label(spec: &Spec) -> String {
    if let Some(name) = &spec.name {
        return name.clone();
    }
    let file_name = |path: &String| {
        Path::new(path).file_name().map_or(path.clone(), |name| name.to_string_lossy().into_owned())
    };
    let mut words: Vec<String> = spec.cmd.iter().chain(&spec.args).map(file_name).collect();
    let mut rest = Spec { cmd: None, args: Vec::new(), dir: None, ..spec.clone() };
    rest.proto = Protocol::default();
    words.extend(rest.go.algo.take());
    if words.is_empty() {
        words.push("lianzhu".to_owned());
    }
    words.extend(Some(rest.to_string()).filter(|settings| !settings.is_empty()));
    words.join(" ").replace(char::is_control, " ")
}
