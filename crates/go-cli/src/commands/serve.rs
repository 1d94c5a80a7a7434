//! `deiri serve`.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_engine::{Spec, Stop};
use go_web::Server;

use super::review::Judge;
use crate::args::PlayerArgs;
use crate::engines::{self, REGISTRY};
use crate::output::print;

/// Play, review games and solve problems in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri serve
  deiri serve --listen 0.0.0.0      let a phone on the same network in
  deiri serve --judge 'gtp:katago gtp -model NET.bin.gz'")]
pub(crate) struct Args {
    /// The port; 0 takes any. The browser keeps a game for each address and port
    #[arg(long, value_name = "N", default_value_t = 8361)]
    port: u16,

    /// The address to listen on. Whoever can reach it can use the engines
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,

    /// Also answer to this host name, as behind a proxy
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// The engine that judges reviews, as `deiri review --engine` takes it
    #[arg(long, value_name = "SPEC")]
    judge: Option<Spec>,

    /// The judge's playouts or visits for each position of a review
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    visits: Option<u64>,

    /// Threads to search with; the moves stay the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<u64>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let judge = |engine| {
        let player = PlayerArgs {
            engine,
            level: None,
            threads: args.threads,
            seed: None,
        };
        Judge::new(&player, args.visits)
    };
    let (threads, judge) = (judge(None)?.threads(), judge(args.judge.clone())?);
    // A judge that cannot start is better found now than at the first review.
    judge.reviewer()?;
    let adviser = engines::resolve(&Spec::new(engines::DEFAULT))?;
    let mut server = Server::new(REGISTRY, adviser, engines::build)
        .with_threads(threads)
        .with_reviewer(move |size| {
            let mut reviewer = judge.reviewer()?;
            judge.prepare(&mut reviewer, size);
            Ok(reviewer)
        });
    for name in &args.allow_host {
        server = server.with_host(name);
    }

    let wanted = SocketAddr::new(args.listen, args.port);
    let listener = TcpListener::bind(wanted).map_err(|error| {
        let advice = match error.kind() {
            ErrorKind::AddrInUse => " (choose another with --port)",
            _ => "",
        };
        anyhow::Error::new(error).context(format!("cannot listen on {wanted}{advice}"))
    })?;
    let mut address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        tracing::warn!("listening on {address}: there is no password, so use a network you trust");
    }
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => std::net::Ipv6Addr::LOCALHOST.into(),
        });
    }
    print(format_args!(
        "Open http://{address}/ in a browser. Ctrl-C stops the server."
    ))?;
    server
        .run(listener, &Stop::new())
        .context("the server failed")?;
    Ok(ExitCode::SUCCESS)
}
