//! Why a request gets no result.

use std::fmt::Display;

use hyper::StatusCode;
use serde_json::Value;

pub(crate) type Answer = Result<Value, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) status: StatusCode,
    /// For the person to read.
    pub(crate) message: String,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, message: impl Display) -> Refusal {
        Refusal {
            status,
            message: message.to_string(),
        }
    }

    /// The request makes no sense.
    pub(crate) fn invalid(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message)
    }

    /// The request is sound, and the game or the person's file says no. That is part
    /// of using the page, so it is no error to the browser.
    pub(crate) fn declined(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::OK, message)
    }

    pub(crate) fn failed(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

pub(crate) fn parse<T: std::str::FromStr<Err: Display>>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(Refusal::invalid)
}
