//! Speaking through the system's own program for it.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;

use crate::app::{Arrival, Inbox};
use crate::language::Language;

/// Windows has its voices behind .NET. The text comes on standard input, so it is never taken for a command.
const POWERSHELL: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; \
    $voice = New-Object Speech.Synthesis.SpeechSynthesizer; $voice.Speak([Console]::In.ReadToEnd())";

/// Says one thing after another, on a thread that starts with the first.
#[derive(Default)]
pub struct Voice(std::cell::OnceCell<mpsc::Sender<(String, Language)>>);

impl Voice {
    pub fn speak(&self, text: &str, language: Language, inbox: Inbox) {
        let queue = self.0.get_or_init(|| {
            let (queue, waiting) = mpsc::channel::<(String, Language)>();
            let speak = move || {
                while let Ok(first) = waiting.recv() {
                    // A voice that has fallen behind goes on with the last two things.
                    let all: Vec<_> = [first].into_iter().chain(waiting.try_iter()).collect();
                    if all[all.len().saturating_sub(2)..].iter().any(|(text, language)| say(text, *language).is_err()) {
                        inbox.deliver(Arrival::NoVoice);
                    }
                }
            };
            drop(std::thread::Builder::new().name("voice".into()).spawn(speak));
            queue
        });
        let _ = queue.send((text.into(), language));
    }
}

fn say(text: &str, language: Language) -> io::Result<()> {
    let base = language.code().split('-').next().unwrap_or_default();
    let (program, arguments, input): (_, &[&str], _) = if cfg!(target_os = "macos") {
        ("say", &[], text)
    } else if cfg!(target_os = "windows") {
        ("powershell", &["-NoProfile", "-Command", POWERSHELL], text)
    } else {
        ("spd-say", &["--wait", "--language", base, "--", text], "")
    };
    let mut command = Command::new(program);
    // CREATE_NO_WINDOW
    #[cfg(target_os = "windows")]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let mut process =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    process.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(input.as_bytes()))?;
    process.wait()?.success().then_some(()).ok_or(io::ErrorKind::Other.into())
}
