//! FF\[4\] text, and files replaced atomically.

use std::fmt::{self, Write as _};
use std::fs;
use std::io::{self, BufWriter, Write as _};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::error::{Error, ErrorKind, Place};
use crate::node::Node;
use crate::tree::Tree;

/// A line is broken at the first node that starts past this column.
const LINE_WIDTH: usize = 72;

/// What the text is, whatever the record was read from.
const FORMAT: [(&str, &str); 2] = [("FF", "4"), ("CA", "UTF-8")];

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
/// keeps its permissions, and a symbolic link to it stays one.
pub fn save(path: impl AsRef<Path>, trees: &[Tree]) -> Result<(), Error> {
    let path = path.as_ref();
    let file = Some(path.into());
    let saved = match trees {
        [] => Err(ErrorKind::NoGame),
        _ => replace(path, trees).map_err(ErrorKind::Io),
    };
    saved.map_err(|kind| Place { file, line: 0 }.error(kind))
}

fn replace(path: &Path, trees: &[Tree]) -> io::Result<()> {
    let gzip = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    // Opened by hand, a new file gets the user's usual permissions.
    let draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |name| {
        fs::File::create_new(name)
    })?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(draft.as_file());
    if gzip {
        let mut packer = GzEncoder::new(&mut out, Compression::default());
        trees.iter().try_for_each(|tree| write!(packer, "{tree}"))?;
        packer.finish()?;
    } else {
        trees.iter().try_for_each(|tree| write!(out, "{tree}"))?;
    }
    out.into_inner()?.sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
