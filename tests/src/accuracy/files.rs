use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

/// A file that cannot be scored.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    /// Blames the file at `path`.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Reads a file that holds one JSON value.
///
/// # Errors
///
/// If it cannot be read as a `T`.
pub fn document<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    serde_json::from_str(&text(path)?).map_err(|cause| Error::new(path, cause))
}

/// Reads a file that holds one JSON value on each line that is not blank.
///
/// # Errors
///
/// If a line cannot be read as a `T`.
pub fn lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let text = text(path)?;
    let values = serde_json::Deserializer::from_str(&text).into_iter();
    values.collect::<Result<_, _>>().map_err(|cause| Error::new(path, cause))
}

fn text(path: &Path) -> Result<String, Error> {
    let text = fs::read_to_string(path).map_err(|cause| Error::new(path, cause))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
