use go_engine::{EngineError, Kind, Registry, Setting, SpecError};

const fn kind(name: &'static str, settings: &'static [Setting]) -> Kind {
    Kind::new(name, "", |_| Err(EngineError::Unsupported(String::new()))).with_settings(settings)
}

const REGISTRY: Registry = Registry::new(&[
    kind(
        "tree",
        &[
            Setting::number("level", 1, 5, ""),
            Setting::text("tune", ""),
        ],
    )
    .with_revision(3),
    kind("flat", &[]),
    kind("flat", &[]).with_revision(2),
    kind("meta", &[Setting::text("oracle", "")]),
]);

#[test]
fn a_successor_keeps_the_options_that_still_mean_something() {
    for (stored, successor) in [
        (
            "tree:level=2,tune=a:1,gone=7,revision=2",
            Some("tree:level=2,revision=3"),
        ),
        ("tree:level=9", Some("tree:revision=3")),
        (
            "meta:oracle=tree:tune=a:1",
            Some("meta:oracle=tree:revision=3"),
        ),
        ("tree:tune=a:1,revision=3", None),
        ("tree:revision=4", None),
        ("flat:revision=1", None),
        ("meta:oracle=flat", None),
        ("unknown", None),
    ] {
        let found = REGISTRY.successor(&stored.parse().unwrap());
        assert_eq!(
            found.map(|it| it.to_string()).as_deref(),
            successor,
            "{stored}"
        );
    }
}

#[test]
fn a_recipe_names_its_oracle_s_revision_and_a_stored_spec_without_one_means_the_first() {
    let spec = "meta:oracle=meta:oracle=tree".parse().unwrap();
    let recipe = REGISTRY.resolve(&spec).unwrap();
    assert_eq!(
        recipe.to_string(),
        "meta:oracle=meta:oracle=tree:revision=3"
    );
    assert!(recipe.is_self_contained());
    assert!(REGISTRY.resolve_stored(&recipe.spec()).is_ok());
    let refusal = REGISTRY.resolve_stored(&spec);
    assert!(matches!(refusal, Err(SpecError::MissingRevision { .. })));
    let kept = REGISTRY.resolve_stored(&"meta:oracle=flat".parse().unwrap());
    assert_eq!(kept.unwrap().to_string(), "meta:oracle=flat:revision=1");
}
