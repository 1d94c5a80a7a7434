//! The page's files, which are all in the binary.

use go_review::shared::{ICON, SCRIPTS, STYLE};

const OWN_SCRIPTS: [(&str, &str); 7] = [
    ("app.js", include_str!("../assets/app.js")),
    ("client.js", include_str!("../assets/client.js")),
    ("play.js", include_str!("../assets/play.js")),
    ("setup.js", include_str!("../assets/setup.js")),
    ("solve.js", include_str!("../assets/solve.js")),
    ("study.js", include_str!("../assets/study.js")),
    ("words.js", include_str!("../assets/words.js")),
];

/// The media type and the text at a path.
pub(crate) fn find(path: &str) -> Option<(&'static str, String)> {
    let name = path.strip_prefix('/')?;
    Some(match name {
        "" => (
            "text/html; charset=utf-8",
            include_str!("../assets/index.html").replace("{icon}", ICON),
        ),
        "app.css" => (
            "text/css; charset=utf-8",
            [STYLE, include_str!("../assets/app.css")].concat(),
        ),
        _ => {
            let (_, script) = SCRIPTS.iter().chain(&OWN_SCRIPTS).find(|it| it.0 == name)?;
            ("text/javascript; charset=utf-8", (*script).to_owned())
        }
    })
}
