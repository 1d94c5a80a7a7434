//! Fetching one file. No other part of Deiri opens a connection.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use go_engine::HashedFile;
use indicatif::{ProgressBar, ProgressStyle};
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::TlsConfig;

/// A server that is silent for this long is given up.
const PATIENCE: Option<Duration> = Some(Duration::from_secs(60));
const LONGEST_NAME: usize = 100;

/// The address, if it is one that can be fetched.
pub(crate) fn address(text: &str) -> Option<Uri> {
    let is_web = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https"));
    text.parse().ok().filter(is_web)
}

/// The end of the address's path, as a name that is safe on any system.
pub(crate) fn file_name(url: &Uri) -> String {
    let last = url.path().rsplit('/').next().unwrap_or_default();
    let is_safe = |it: char| it.is_ascii_alphanumeric() || "._-".contains(it);
    let name = last.replace(|it| !is_safe(it), "_");
    match name[name.len().saturating_sub(LONGEST_NAME)..].trim_matches(['.', '-']) {
        "" => "network".to_owned(),
        name => name.to_owned(),
    }
}

/// The file at this address, with a progress bar on a terminal. It is held in memory, so that
/// nothing is left behind however the program ends.
pub(crate) fn fetch(url: &Uri) -> Result<Vec<u8>> {
    #[allow(
        deprecated,
        reason = "ring lacks only post-quantum secrecy, which a public file does not need"
    )]
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let agent: Agent = Agent::config_builder()
        .tls_config(tls.build())
        // A redirect must not drop the protection that was asked for.
        .https_only(url.scheme_str() == Some("https"))
        .user_agent(concat!("deiri/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(PATIENCE)
        .timeout_connect(PATIENCE)
        .timeout_per_read(PATIENCE)
        .build()
        .into();
    let body = agent.get(url).call()?.into_body();
    let check = |bytes| {
        ensure!(bytes <= HashedFile::MAX_BYTES, "it is larger than 1 GiB");
        Ok(())
    };
    let length = body.content_length();
    check(length.unwrap_or(0))?;
    let style =
        ProgressStyle::with_template("{bar:30} {decimal_bytes}/{decimal_total_bytes}, {eta} left")?;
    let bar = length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style);
    let mut reader = bar.wrap_read(body.into_reader().take(HashedFile::MAX_BYTES + 1));
    let mut bytes = Vec::new();
    check(reader.read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_plain_word_whatever_the_address() {
        for (path, name) in [
            ("/nets/b6c96.bin.gz?key=1", "b6c96.bin.gz"),
            ("/a/..", "network"),
            ("/", "network"),
            ("/.hidden%2F..%2Fa:b.txt.gz", "hidden_2F.._2Fa_b.txt.gz"),
        ] {
            assert_eq!(
                file_name(&address(&format!("http://localhost{path}")).unwrap()),
                name
            );
        }
        assert_eq!(address("file:///tmp/a").or(address("medium")), None);
    }
}
