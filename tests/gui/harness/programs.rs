//! The programs under test, freshly built: cargo builds only this package's own binary for us.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use escargot::CargoBuild;

/// Builds a program, which is also the name of its package. Asking for it beside a target that the
/// scripts build gives the libraries the same features, so that they are not compiled a second time.
fn build(program: &str, beside: &str) -> PathBuf {
    let scope =
        if cfg!(debug_assertions) { ["--workspace", beside] } else { ["--package", program] };
    let target = CargoBuild::new().args(scope).bin(program).current_release();
    target.run().expect("the program builds").path().to_owned()
}

pub fn gui() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        option_env!("CARGO_BIN_EXE_lianzhu-gui")
            .map_or_else(|| build("lianzhu-gui", "--example=screenshots"), PathBuf::from)
    });
    &PATH
}

pub fn engine() -> &'static str {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| build("lianzhu", "--test=engine"));
    PATH.to_str().expect("the path is UTF-8")
}

/// An engine that plays the first free point, and has the fault that its arguments name.
pub const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/mock_engine.py");
