//! The networks that `deiri weights get` knows by name. They are KataGo's, by David J. Wu.

use go_engine::Digest;

pub(crate) struct Offer {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) url: &'static str,
    pub(crate) bytes: u64,
    sha256: &'static str,
}

/// The strongest first.
pub(crate) const OFFERS: [Offer; 2] = [
    Offer {
        name: "large",
        summary: "KataGo's b10c384 transformer, 38 MB: far stronger, and slow",
        url: "https://github.com/lightvector/KataGo/releases/download/v1.17.1/b10c384h6nbttflrs.bin.gz",
        bytes: 38_245_488,
        sha256: "sha256:0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229",
    },
    Offer {
        name: "small",
        summary: "KataGo's b7c96 transformer, 3 MB: strong, and quick",
        url: "https://raw.githubusercontent.com/lightvector/KataGo/6a1fc5de9fc253723ac475a0683bf0b9d9b7bd19/cpp/tests/models/b7c96h3tfrs-test5-cnorm.bin.gz",
        bytes: 3_033_068,
        sha256: "sha256:e0c11d1d2532af0b89792605e4d9edcca15bf6a0589bf28b967e6358277941b8",
    },
];

impl Offer {
    pub(crate) fn digest(&self) -> Option<Digest> {
        self.sha256.parse().ok()
    }

    /// The name that it is installed under.
    pub(crate) fn file_name(&self) -> &'static str {
        self.url.rsplit('/').next().unwrap_or(self.name)
    }
}

pub(crate) fn by_name(name: &str) -> Option<&'static Offer> {
    OFFERS.iter().find(|offer| offer.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offer_has_a_checksum_and_comes_over_tls() {
        for offer in &OFFERS {
            assert!(offer.digest().is_some() && offer.url.starts_with("https://"));
            assert!(offer.file_name().ends_with(".bin.gz"));
        }
    }
}
