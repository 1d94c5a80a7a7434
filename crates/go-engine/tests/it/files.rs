use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use go_engine::{EngineError, HashedFile, Kind, Recipe, Registry, Setting, Spec, SpecError};
use tempfile::{TempDir, tempdir};

/// The digest of `abc`, from the standard.
const ABC: &str = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

const fn kind(name: &'static str, settings: &'static [Setting]) -> Kind {
    Kind::new(name, "", |_| Err(EngineError::Unsupported(String::new()))).with_settings(settings)
}

const REGISTRY: Registry = Registry::new(&[
    kind("net", &[Setting::file("weights", "")]),
    kind("meta", &[Setting::text("oracle", "")]),
]);

fn abc(name: &str) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, "abc").unwrap();
    (folder, path)
}

fn with_path(path: &Path) -> Result<Recipe, SpecError> {
    REGISTRY.resolve(&Spec::new("net").with("weights", path.display()))
}

#[test]
fn a_recipe_names_a_file_by_its_bytes_and_remembers_where_it_is() {
    let (_folder, path) = abc("a.bin");
    let recipe = with_path(&path).unwrap();
    assert_eq!(recipe.to_string(), format!("net:weights={ABC}"));
    assert_eq!(recipe.file("weights"), Some(&*path));
    assert!(!recipe.is_self_contained());
    let again = REGISTRY.resolve_stored(&recipe.spec()).unwrap();
    assert_eq!(again.file("weights"), Some(&*path));
    assert!(again.is_self_contained());
}

#[test]
fn any_path_can_be_given_beside_the_text() {
    let (_folder, path) = abc(" a, b=c.bin ");
    let spec = Spec::new("net").with_file("weights", HashedFile::new(&path).unwrap());
    assert_eq!(spec, format!("net:weights={ABC}").parse().unwrap());
    let recipe = REGISTRY.resolve(&spec).unwrap();
    assert_eq!(recipe.file("weights"), Some(&*path));
}

#[test]
fn a_stored_digest_needs_a_file_with_those_bytes() {
    static FOUND: OnceLock<HashedFile> = OnceLock::new();
    let stored: Spec = format!("net:weights={ABC}").parse().unwrap();
    assert_eq!(
        REGISTRY.resolve_stored(&stored).unwrap_err().to_string(),
        format!("net needs the weights file {ABC}, which is not at hand")
    );
    let (_folder, path) = abc("a.bin");
    FOUND.set(HashedFile::new(&path).unwrap()).unwrap();
    let registry = REGISTRY.with_file_finder(|_| FOUND.get().cloned());
    let recipe = registry.resolve_stored(&stored).unwrap();
    assert_eq!(recipe.file("weights"), Some(&*path));
    let other = stored.with("weights", ABC.replace("ba78", "0000"));
    let refusal = registry.resolve_stored(&other);
    assert!(matches!(refusal, Err(SpecError::MissingFile { .. })));
}

#[test]
fn a_stored_path_is_never_opened_at_any_depth() {
    for text in ["net:weights=Cargo.toml", "meta:oracle=net:weights=nowhere"] {
        let refusal = REGISTRY.resolve_stored(&text.parse().unwrap());
        assert!(matches!(refusal, Err(SpecError::StoredPath { .. })));
    }
}

#[test]
fn an_oracle_s_file_is_named_by_its_bytes_too() {
    let (_folder, path) = abc("a.bin");
    let spec = Spec::new("meta").with("oracle", format!("net:weights={}", path.display()));
    let recipe = REGISTRY.resolve(&spec).unwrap();
    assert_eq!(recipe.to_string(), format!("meta:oracle=net:weights={ABC}"));
    assert!(!recipe.is_self_contained());
    let oracle = REGISTRY.resolve(&recipe.oracle().unwrap().unwrap());
    assert_eq!(oracle.unwrap().file("weights"), Some(&*path));
}

#[test]
fn what_is_no_file_or_too_large_or_half_a_digest_is_refused() {
    let (folder, path) = abc("large.bin");
    let large = File::create(&path).unwrap();
    large.set_len(HashedFile::MAX_BYTES + 1).unwrap();
    for (path, cause) in [
        (&*path, "large.bin\": it is larger than 1 GiB"),
        (folder.path(), "it is not a regular file"),
        (Path::new("sha256:ba78"), "sha256: and its 64 digits"),
        (Path::new(""), "a file's path"),
    ] {
        let message = with_path(path).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
