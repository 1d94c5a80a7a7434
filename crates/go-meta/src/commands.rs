//! The metamachine's own GTP commands.

use go_board::Phase;
use go_gtp::{Call, Command, Failure, Reply};

use crate::Meta;
use crate::export::EXPORT;

impl Meta {
    /// `score`, `import_sgf` and `export_sgf`, for a server whose engine is a clone of this.
    pub fn commands(&self) -> Vec<Command> {
        let command = |name, run: fn(&Meta, &mut Call) -> Reply| {
            let meta = self.clone();
            Command::new(name, move |call| run(&meta, call))
        };
        vec![
            command("score", score).in_gogui("string", "Tree Value", ""),
            command("import_sgf", import_sgf).in_gogui("none", "Import into Tree", "%r"),
            command("export_sgf", export_sgf).in_gogui("none", "Export Tree", "%w"),
        ]
    }
}

fn score(meta: &Meta, call: &mut Call) -> Reply {
    let margin = if call.game().phase() == Phase::Playing {
        let (_, request) = call.engine(call.game().to_move())?;
        meta.score(&request)?
            .ok_or_else(|| Failure::new("cannot score"))?
    } else {
        call.assessment()?.score().margin()
    };
    Ok(margin.to_string())
}

fn import_sgf(meta: &Meta, call: &mut Call) -> Reply {
    let added = meta.import_sgf(call.rest("a file name")?)?;
    tracing::info!("meta imported {added} new moves");
    Ok(String::new())
}

fn export_sgf(meta: &Meta, call: &mut Call) -> Reply {
    let path = call.rest("a file name")?.as_ref();
    meta.check_apart(path)?;
    let output = call.output(path, EXPORT)?;
    let (_, request) = call.engine(call.game().to_move())?;
    meta.export(&request, &output)?;
    Ok(String::new())
}
