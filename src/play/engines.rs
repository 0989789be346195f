//! Adding another UCI engine to play against. A program is added once it has answered as one.

use std::path::Path;

use crate::engine::external::{External, installed};
use crate::game::{Name, Program};
use crate::job::{Job, Waker, Worker};
use crate::text::{cause, translatable};

const MAX_ENGINES: usize = 8;

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Running(Job<Result<Program, String>>),
    Refused(String),
}

pub struct EngineProbe {
    worker: Worker,
    state: State,
}

impl EngineProbe {
    pub fn new(wake: Waker) -> EngineProbe {
        EngineProbe { worker: Worker::new("probe", wake), state: State::Idle }
    }

    /// `typed` is a path, or the name of an installed program.
    pub fn start(&mut self, typed: &str, added: &[Program]) {
        self.state = match locate(typed) {
            Err(cause) => State::Refused(cause),
            Ok(path) if added.iter().any(|engine| engine.path == path) => {
                State::Refused(cause!("{path} is added already."))
            }
            Ok(_) if added.len() >= MAX_ENGINES => {
                State::Refused(cause!("There is room for {MAX_ENGINES} engines. Remove one first."))
            }
            Ok(path) => State::Running(self.worker.run(|job, ()| job.send(introduce(path)))),
        };
    }

    pub fn cancel(&mut self) {
        self.state = State::Idle;
    }

    /// Gives the program once, when it has answered.
    pub fn poll(&mut self) -> Option<Program> {
        let State::Running(job) = &mut self.state else { return None };
        let (state, program) = match job.next_event() {
            Some(Err(cause)) => (State::Refused(cause), None),
            None if job.is_running() => return None,
            answer => (State::Idle, answer.and_then(Result::ok)),
        };
        self.state = state;
        program
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_))
    }

    /// Why the last program was not added.
    pub fn refusal(&self) -> Option<&str> {
        if let State::Refused(cause) = &self.state { Some(cause) } else { None }
    }
}

fn introduce(path: String) -> Result<Program, String> {
    let own_name = External::new(&path).introduce().map_err(|error| format!("{error}."))?;
    let file_name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Program { name: Name::shortened(&own_name.unwrap_or(file_name)), path })
}

/// Takes a path as a file manager or a shell gives it: in quotes, or from `~`.
fn locate(typed: &str) -> Result<String, String> {
    let text = typed.trim().trim_matches(['"', '\'']);
    if text.trim().is_empty() {
        return Err(translatable("The path is empty. Type where the engine’s program is, or its name.").into());
    }
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let found = installed::find(in_home.as_deref().unwrap_or(text.as_ref()));
    found
        .and_then(|path| path.into_os_string().into_string().ok())
        .ok_or_else(|| cause!("There is no program at {text}."))
}
