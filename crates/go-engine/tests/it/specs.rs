use std::time::Duration;

use go_board::Size;
use go_engine::{Engine, EngineError, Kind, Recipe, Registry, Setting, Spec, SpecError};

fn unbuildable(_: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    Err(EngineError::Unsupported("only a name".into()))
}

const TREE: Kind = Kind::new("tree", "", unbuildable)
    .with_settings(&[
        Setting::number("level", 1, 5, "").with_default("3"),
        Setting::switch("resign", ""),
        Setting::number("threads", 1, 8, "")
            .with_default("8")
            .with_match_default("1")
            .speed_only(),
    ])
    .with_cost(|recipe, size| {
        Some(Duration::from_micros(
            recipe.number("level")? * size.area() as u64,
        ))
    });
const REGISTRY: Registry = Registry::new(&[
    TREE,
    TREE.with_revision(2),
    Kind::new("gtp", "", unbuildable).with_settings(&[Setting::text("command", "")]),
    Kind::new("meta", "", unbuildable)
        .with_settings(&[Setting::text("oracle", ""), Setting::text("file", "")]),
]);

fn resolve(text: &str) -> Result<Recipe, SpecError> {
    REGISTRY.resolve(&text.parse()?)
}

#[test]
fn a_recipe_spells_out_what_changes_play() {
    let recipe = resolve(" Tree: threads=2, resign = OFF ").unwrap();
    assert_eq!(recipe.to_string(), "tree:level=3,resign=false");
    assert_eq!(
        (recipe.number("threads"), recipe.switch("resign")),
        (Some(2), Some(false))
    );
}

#[test]
fn commands_and_oracles_take_the_rest_of_the_text() {
    let spec: Spec = "meta:file=a.sgf,oracle=gtp:go --x a=1,b=2".parse().unwrap();
    let oracle: Spec = spec.get("oracle").unwrap().parse().unwrap();
    assert_eq!(oracle.get("command"), Some("go --x a=1,b=2"));
    assert_eq!(
        spec.with("file", "b").to_string(),
        "meta:file=b,oracle=gtp:go --x a=1,b=2"
    );
}

#[test]
fn the_newest_revision_plays_unless_another_is_named() {
    assert_eq!(resolve("tree").unwrap().kind().revision(), 2);
    assert_eq!(resolve("tree:revision=1").unwrap().kind().revision(), 1);
    assert!(matches!(
        resolve("tree:revision=3"),
        Err(SpecError::MissingRevision { .. })
    ));
}

#[test]
fn mistakes_name_the_cause_and_the_nearest_choice() {
    for (text, message) in [
        (
            "tere",
            "there is no engine \"tere\"; did you mean tree? The choices are tree, gtp, meta",
        ),
        (
            "tree:levle=2",
            "tree has no option \"levle\"; did you mean level? The choices are level, resign, threads",
        ),
        (
            "tree:level=6",
            "tree: level cannot be \"6\"; it takes 1 to 5",
        ),
        (
            "tree:3",
            "cannot read the engine spec \"tree:3\": \"3\" is not key=value",
        ),
        (
            "tree:level=1,level=2",
            "cannot read the engine spec \"tree:level=1,level=2\": level is given twice",
        ),
        (
            "",
            "cannot read the engine spec \"\": it has no engine name",
        ),
    ] {
        assert_eq!(resolve(text).unwrap_err().to_string(), message);
    }
    assert!(
        resolve(&"meta:oracle=".repeat(1000))
            .unwrap_err()
            .to_string()
            .ends_with("longer than 4096 bytes")
    );
}

#[test]
fn a_spec_is_refused_if_its_full_form_could_not_be_read_back() {
    let of_length = |length: usize| resolve(&format!("meta:oracle={}", "x".repeat(length - 12)));
    let room = Spec::MAX_LENGTH - "revision=1,".len();
    let full = of_length(room).unwrap().spec().with("revision", 1);
    assert!(resolve(&full.to_string()).is_ok());
    let error = of_length(room + 1).unwrap_err().to_string();
    assert!(error.ends_with("longer than 4096 bytes"), "{error}");
}

#[test]
fn commands_and_files_are_seen_at_any_depth() {
    for (text, safe) in [
        ("tree", true),
        ("meta:oracle=meta:oracle=tree", true),
        ("gtp:go", false),
        ("meta:file=a", false),
        ("meta:oracle=meta:oracle=gtp:go", false),
        ("meta:oracle=unknown", false),
    ] {
        assert_eq!(resolve(text).unwrap().is_self_contained(), safe, "{text}");
    }
}

#[test]
fn a_match_has_its_own_defaults_unless_the_spec_says_otherwise() {
    let threads = |registry: Registry, text: &str| {
        let recipe = registry.resolve(&text.parse().unwrap()).unwrap();
        recipe.number("threads")
    };
    assert_eq!(threads(REGISTRY, "tree"), Some(8));
    assert_eq!(threads(REGISTRY.for_matches(), "tree"), Some(1));
    assert_eq!(threads(REGISTRY.for_matches(), "tree:threads=2"), Some(2));
}

#[test]
fn an_engine_may_say_what_its_work_costs() {
    let cost = |text| resolve(text).unwrap().cost(Size::NINE);
    assert_eq!(cost("tree:level=2"), Some(Duration::from_micros(162)));
    assert_eq!(cost("meta"), None);
}

#[test]
fn changing_an_option_keeps_the_revision_and_the_other_options() {
    let old = resolve("tree:revision=1,threads=2").unwrap();
    let new = old.with("level", 5).unwrap();
    assert_eq!(new.to_string(), "tree:level=5");
    assert_eq!((new.kind().revision(), new.number("threads")), (1, Some(2)));
    assert!(old.with("level", 6).is_err());
}
