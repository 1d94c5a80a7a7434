//! One report from several folders.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use go_file::Shown;
use serde_json::json;

use crate::folder::{HEADER, LOG, read_header};
use crate::header::{Header, differences};
use crate::tally::{Feed, Tally};
use crate::{Error, Report, Shard, log};

/// Reports on the games in these folders, and changes none of them. A folder
/// that holds no match itself stands for the folders directly inside it.
///
/// Folders with the same settings are shards of one match: each game counts
/// once, and [missing](Report::missing) and [repeated](Report::repeated) ones are
/// listed. Different matches are pooled, if their [`Conditions`](crate::Conditions)
/// are the same.
pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Report, Error> {
    let mut found = Vec::new();
    for folder in folders {
        found.extend(matches_in(folder.as_ref())?);
    }
    let Some((first_path, first)) = found.first().cloned() else {
        return Err(Error::Setting(
            "a report needs at least one folder".to_owned(),
        ));
    };
    let mut matches: Vec<(Header, Vec<PathBuf>)> = Vec::new();
    for (path, header) in found {
        let unlike = differences(&json!(header.conditions), &json!(first.conditions)).join("; ");
        if !unlike.is_empty() {
            let problem = format!(
                "cannot be merged with {}: it has {unlike}",
                first_path.shown()
            );
            return Err(Error::folder(&path, problem));
        }
        match matches
            .iter_mut()
            .find(|(known, _)| known.differences(&header).is_empty())
        {
            Some((known, shards)) => {
                known.games = known.games.max(header.games);
                shards.push(path);
            }
            None => matches.push((header, vec![path])),
        }
    }
    let mut tally = Tally::default();
    for (header, shards) in &matches {
        let mut feed = Feed::new(header, &mut tally);
        for path in shards.iter().map(|shard| shard.join(LOG)) {
            let file = match File::open(&path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
                file => file.map_err(Error::at(&path))?,
            };
            log::read_from(&file, &path, &header.schedule(), |entry| {
                feed.add(entry, &mut tally)
            })?;
        }
        feed.close(Shard::WHOLE, &mut tally);
    }
    let mut report = tally.report(first.conditions)?;
    // A test's verdict is about its own games alone.
    report.sprt.take_if(|_| matches.len() > 1);
    Ok(report)
}

fn matches_in(folder: &Path) -> Result<Vec<(PathBuf, Header)>, Error> {
    if let Some(header) = read_header(folder)? {
        return Ok(vec![(folder.to_owned(), header)]);
    }
    let mut found = Vec::new();
    for child in fs::read_dir(folder).map_err(Error::at(folder))? {
        let path = child.map_err(Error::at(folder))?.path();
        if path.is_dir() {
            found.extend(read_header(&path)?.map(|header| (path, header)));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    if found.is_empty() {
        return Err(Error::folder(
            folder,
            format!("holds no match: there is no {HEADER}"),
        ));
    }
    Ok(found)
}
