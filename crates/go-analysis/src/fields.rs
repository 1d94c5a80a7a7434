//! Taking a query apart field by field, so that a complaint can name its field.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// An error or a warning about one field.
#[derive(Debug)]
pub(crate) struct Complaint {
    field: String,
    text: String,
}

impl Complaint {
    pub(crate) fn new(field: &str, text: impl ToString) -> Complaint {
        Complaint {
            field: field.to_owned(),
            text: text.to_string(),
        }
    }

    /// `kind` is `error` or `warning`.
    pub(crate) fn to_json(&self, kind: &str, id: &str) -> Value {
        json!({kind: self.text, "field": self.field, "id": id})
    }
}

pub(crate) struct Fields(pub(crate) Map<String, Value>);

impl Fields {
    pub(crate) fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Complaint> {
        let value = self.0.remove(name).unwrap_or_default();
        serde_json::from_value(value).map_err(|cause| Complaint::new(name, cause))
    }

    pub(crate) fn require<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Complaint> {
        (self.take(name)?).ok_or_else(|| Complaint::new(name, "This field is required"))
    }

    pub(crate) fn switch(&mut self, name: &str) -> Result<bool, Complaint> {
        Ok(self.take(name)?.unwrap_or(false))
    }
}
