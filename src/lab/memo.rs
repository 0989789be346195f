//! Answers kept on disk as they come, so that an interrupted job asks no question twice.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, work};

/// By question. The file has a question and its answer on each line.
pub struct Memo<T>(Mutex<(HashMap<String, T>, File)>);

impl<T: Clone + Serialize + DeserializeOwned> Memo<T> {
    pub fn open(path: &Path) -> Result<Memo<T>> {
        let opened = File::options().create(true).append(true).open(path);
        let file = opened.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        // A line that an interruption cut short is not JSON.
        let known = work::read_text(path)?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok(Memo(Mutex::new((known, file))))
    }

    pub fn answer(&self, question: String, find: impl FnOnce() -> Result<T>) -> Result<T> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = known().0.get(&question) {
            return Ok(answer.clone());
        }
        let answer = find()?;
        let (answers, file) = &mut *known();
        file.write_all(format!("\n{}", serde_json::to_string(&(&question, &answer))?).as_bytes())?;
        answers.insert(question, answer.clone());
        Ok(answer)
    }
}
