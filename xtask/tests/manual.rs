//! The manual's links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let inside = |folder| (fs::read_dir(root.join(folder)).unwrap()).map(|it| it.unwrap().path());
    let folders = inside("crates").chain([root.clone(), root.join("fixtures")]);
    (folders.map(|folder| folder.join("README.md")))
        .chain(inside("docs"))
        .filter(|path| path.is_file() && path.extension().is_some_and(|it| it == "md"))
        .collect()
}

/// The lines outside code blocks.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let lines = text.split("```").step_by(2).flat_map(str::lines);
    lines.map(str::to_owned).collect()
}

/// As GitHub names a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
    let kept: String = title.chars().filter(kept).collect();
    Some(kept.to_lowercase().replace(' ', "-"))
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    let is_heading = |line: &String| anchor(line).is_some_and(|it| it == heading);
    target.exists() && (heading.is_empty() || prose(&target).iter().any(is_heading))
}

#[test]
fn every_link_has_its_file_and_heading() {
    let (mut links, mut broken) = (0, Vec::new());
    for page in pages() {
        for rest in prose(&page).join("\n").split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            links += 1;
            if !link.starts_with("https://") && !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(links > 50);
    assert_eq!(broken, [""; 0]);
}
