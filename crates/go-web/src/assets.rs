//! The page's files, which are all in the binary.

macro_rules! scripts {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../assets/", $name)))),*]
    };
}

const SCRIPTS: [&[(&str, &str)]; 3] = [
    &go_view::SCRIPTS,
    &go_review::SCRIPTS,
    scripts![
        "advice.js",
        "app.js",
        "attempt.js",
        "client.js",
        "counting.js",
        "games.js",
        "play.js",
        "ranks.js",
        "reviews.js",
        "setup.js",
        "shelf.js",
        "solve.js",
        "study.js",
        "tutor.js",
        "words.js"
    ],
];

/// The media type and the text at a path.
pub(crate) fn find(path: &str) -> Option<(&'static str, String)> {
    let name = path.strip_prefix('/')?;
    Some(match name {
        "" => (
            "text/html; charset=utf-8",
            include_str!("../assets/index.html").replace("{icon}", go_view::ICON),
        ),
        "app.css" => (
            "text/css; charset=utf-8",
            [
                go_view::STYLE,
                go_review::STYLE,
                include_str!("../assets/app.css"),
            ]
            .concat(),
        ),
        _ => {
            let (_, script) = SCRIPTS.into_iter().flatten().find(|it| it.0 == name)?;
            ("text/javascript; charset=utf-8", (*script).to_owned())
        }
    })
}
