//! FF\[4\] text, and files replaced atomically.

use std::fmt::{self, Write as _};
use std::fs::File;
use std::path::Path;

use go_file::Output;

use crate::error::{Error, ErrorKind, Place};
use crate::node::Node;
use crate::source::Source;
use crate::stream::Stream;
use crate::tree::Tree;

/// A line is broken at the first node that starts past this column.
const LINE_WIDTH: usize = 72;

/// What the text is, whatever the record was read from.
const FORMAT: [(&str, &str); 2] = [("FF", "4"), ("CA", "UTF-8")];

/// Holds the seal of an [`Output`].
const SEAL: &str = "XO";

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::from("(");
        // The variations still to write; `None` closes one.
        let mut pending = vec![None];
        let mut next = Some(self.root());
        loop {
            while let Some(node) = next {
                write_node(node, &mut line)?;
                let mut children = node.children();
                next = children.next();
                if children.next().is_some() {
                    let variations: Vec<_> = node.children().collect();
                    pending.extend(variations.into_iter().rev().flat_map(|n| [None, Some(n)]));
                    next = None;
                } else if next.is_some() && (line.len() > LINE_WIDTH || node.parent().is_none()) {
                    writeln!(f, "{line}")?;
                    line.clear();
                }
            }
            match pending.pop() {
                None => return writeln!(f, "{line}"),
                Some(None) => line.push(')'),
                Some(variation) => {
                    writeln!(f, "{line}")?;
                    line.replace_range(.., "(");
                    next = variation;
                }
            }
        }
    }
}

fn write_node(node: Node<'_>, out: &mut String) -> fmt::Result {
    let format: &[_] = if node.parent().is_none() {
        &FORMAT
    } else {
        &[]
    };
    out.push(';');
    for (name, value) in format {
        write!(out, "{name}[{value}]")?;
    }
    for property in node.properties() {
        if format.iter().all(|(name, _)| *name != property.name()) {
            out.push_str(property.name());
            for value in property.values() {
                write!(out, "[{}]", value.raw())?;
            }
        }
    }
    Ok(())
}

impl Tree {
    /// Makes this game the whole of a file, as [`save`] does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        save(path, std::slice::from_ref(self))
    }
}

/// Writes a collection, gzipped if the name ends in `.gz`.
///
/// The file is replaced in one step, so a crash leaves the old or the new. It
/// keeps its permissions, and a symbolic link to it stays one. This is for a file
/// whose games the caller has read; one that a user names wants [`save_as`].
pub fn save(path: impl AsRef<Path>, trees: &[Tree]) -> Result<(), Error> {
    let path = path.as_ref();
    check_save(path)?;
    if trees.is_empty() {
        return Err(Place::of(path).error(ErrorKind::NoGame));
    }
    let text: String = trees.iter().map(Tree::to_string).collect();
    let bytes = go_file::pack(path, &text).map_err(unwritten)?;
    go_file::replace(path, &bytes).map_err(unwritten)
}

/// Refuses, as [`save`] would, a zip, GIB, NGF or UGF file: SGF cannot stand in for those.
pub fn check_save(path: &Path) -> Result<(), Error> {
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else {
        return Ok(());
    };
    let mut old = Stream::new(Source::new(file), Place::default());
    let format = match (old.is_zip(), old.foreign_format()) {
        (Ok(true), _) => "zip",
        (_, Ok(Some(format))) => format.name(),
        _ => return Ok(()),
    };
    Err(Place::of(path).error(ErrorKind::OtherFormat(format)))
}

/// Writes a collection as a guarded output, with its seal in the first root.
pub fn save_as(output: &Output, trees: &[Tree]) -> Result<(), Error> {
    let Some((first, others)) = trees.split_first() else {
        return Err(Place::of(output.path()).error(ErrorKind::NoGame));
    };
    let mut first = first.clone();
    first.root_mut().remove(SEAL);
    let text: String = [&first]
        .into_iter()
        .chain(others)
        .map(Tree::to_string)
        .collect();
    let head = FORMAT.iter().fold("(;".to_owned(), |head, (name, value)| {
        format!("{head}{name}[{value}]")
    });
    let rest = &text[head.len()..];
    (output.write(&format!("{head}{SEAL}["), &format!("]{rest}"))).map_err(unwritten)
}

fn unwritten(error: go_file::Error) -> Error {
    Place::of(&error.path).error(ErrorKind::Io(error.cause.into()))
}
