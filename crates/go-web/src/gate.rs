//! Which requests are let in. Any site that the person visits can send some to this port.

use std::net::IpAddr;

use hyper::StatusCode;
use hyper::header::{HOST, HeaderMap, ORIGIN};
use hyper::http::uri::Authority;

use crate::refusal::Refusal;

#[derive(Default)]
pub(crate) struct Gate {
    /// Besides `localhost`, in lower case.
    pub(crate) names: Vec<String>,
    /// Whether the server listens beyond loopback.
    pub(crate) is_public: bool,
}

impl Gate {
    /// A stranger's name that was made to resolve here fails on its Host, and a
    /// stranger's page that posts here fails on its Origin.
    pub(crate) fn admit(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let forbid = |why| Err(Refusal::new(StatusCode::FORBIDDEN, why));
        let host = headers.get(HOST).and_then(|host| host.to_str().ok());
        let Some(host) = host.filter(|host| self.is_own(host)) else {
            return forbid("the server does not answer to this host name; see --allow-host");
        };
        let is_own_page = |origin: &str| {
            let authority = origin
                .strip_prefix("http://")
                .or(origin.strip_prefix("https://"));
            authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
        };
        match headers.get(ORIGIN) {
            Some(origin) if !origin.to_str().is_ok_and(is_own_page) => {
                forbid("the request comes from another site's page")
            }
            _ => Ok(()),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let Some(authority) = host
            .parse::<Authority>()
            .ok()
            .filter(|_| !host.contains('@'))
        else {
            return false;
        };
        let name = authority.host().to_ascii_lowercase();
        // No one can rebind an address.
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name == "localhost"
            || self.names.contains(&name)
            || address.is_ok_and(|address| self.is_public || address.is_loopback())
    }
}
