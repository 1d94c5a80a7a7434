//! What a report says.

use go_arena::{Format, Openings, Report, Verdict};

use crate::{arena, run, settings};

fn gauntlet() -> Report {
    let mut settings = settings(&["random", "mock:habit=crash", "random"], 4);
    settings.format = Format::Gauntlet;
    let mut report = run(arena(&settings));
    for (engine, cpu) in report.engines.iter_mut().zip([0.0021, 0.35, 12.0]) {
        engine.cpu_seconds_per_move = Some(cpu);
    }
    report
}

#[test]
fn as_text() {
    insta::assert_snapshot!(gauntlet());
}

#[test]
fn as_a_page_where_engines_words_stay_text() {
    let page = gauntlet().to_html();
    assert!(page.contains("&lt;b&gt;out") && !page.contains("<b>"));
    assert_eq!(page.matches("<circle").count(), 3);
    assert!(
        page.contains(r#"<td class="ahead">4-0</td>"#)
            && page.contains(r#"<td class="behind">0-4</td>"#)
    );
    assert!(
        !["http", "src=", "href=", "NaN"]
            .iter()
            .any(|text| page.contains(text))
    );
}

#[test]
fn games_that_repeat_are_counted() {
    let mut settings = settings(&["mock:habit=first", "mock:habit=first"], 10);
    (settings.openings, settings.max_moves) = (Openings::random(0), Some(20));
    assert_eq!(run(arena(&settings)).duplicates, 8);
    settings.openings = Openings::random(4);
    assert_eq!(run(arena(&settings)).duplicates, 0);
}

#[test]
fn cpu_time_includes_what_is_used_outside() {
    let report = arena(&settings(&["mock:habit=outsource", "random"], 2)).run(|_| {});
    let engines = report.unwrap().engines;
    let [outside, inside] = [0, 1].map(|engine| engines[engine].cpu_seconds_per_move.unwrap());
    assert_eq!((outside.floor(), inside.floor()), (1.0, 0.0));
}

#[test]
fn the_seed_mark_becomes_the_games_seed() {
    let report = run(arena(&settings(
        &["mock:habit=seed {seed}", "mock:habit=seed 1"],
        4,
    )));
    assert_eq!((report.engines[0].faults, report.engines[1].faults), (0, 4));
}

#[test]
fn a_sequential_test_stops_at_the_same_game_with_any_number_of_jobs() {
    for (rival, verdict) in [("mock:habit=resign", Verdict::H1), ("random", Verdict::H0)] {
        let mut settings = settings(&["random", rival], 100_000);
        settings.sprt = "0,80".parse().ok();
        let report = run(arena(&settings));
        assert_eq!(report.sprt.unwrap().verdict, Some(verdict));
        assert!(report.games < 1000 && report.missing.count == 0);

        let folder = tempfile::tempdir().unwrap();
        let parallel = arena(&settings).with_jobs(3).with_folder(folder.path());
        assert_eq!(run(parallel.clone()), report);
        assert_eq!(run(parallel), report);
    }
}
