//! A thread that keeps a connection to one server, and makes it again whenever it is lost.

use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use tungstenite::Message as Frame;
use tungstenite::protocol::frame::coding::CloseCode;

use super::socket::{self, Loss, Socket};
use crate::online::Address;
use crate::online::protocol::{Envelope, Message, Request};
use crate::play::Waker;
use crate::text::{cause, translatable};

/// After this much silence it sends a ping, and after as much again it gives the connection up.
const SILENCE: Duration = Duration::from_secs(5);
/// A server that keeps the connection alive, and answers no request for this long, is given up too.
const REPLY_TIMEOUT: Duration = Duration::from_secs(12);
/// The thread looks up this often. If twice as long has passed, the app was frozen or the device asleep.
const PULSE: Duration = Duration::from_secs(1);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

pub enum LinkEvent {
    Up,
    /// Requests that had no reply will get none.
    Down(Loss),
    /// What arrives next may have waited, so its clocks are old.
    Woke,
    Received(Box<Envelope<Message>>),
}

/// Most of these are for one connection, which is known by its number.
enum Input {
    Send(u64, String),
    /// No bytes stand for its end.
    Arrived(u64, Vec<u8>),
    Abandon(u64, Loss),
    Hurry,
    Stop,
}

pub struct Link {
    inputs: mpsc::Sender<Input>,
    news: mpsc::Receiver<(u64, LinkEvent)>,
    /// The connection that the latest news was about.
    number: u64,
}

struct LinkWorker {
    inputs: mpsc::Receiver<Input>,
    own_inputs: mpsc::Sender<Input>,
    news: mpsc::Sender<(u64, LinkEvent)>,
    wake: Waker,
    number: u64,
}

impl Link {
    pub fn start(address: Address, wake: Waker) -> Link {
        let ((own_inputs, inputs), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let link = Link { inputs: own_inputs.clone(), news, number: 0 };
        let worker = LinkWorker { inputs, own_inputs, news: outbox.clone(), wake, number: 0 };
        if let Err(error) = std::thread::Builder::new().name("link".into()).spawn(move || worker.run(&address)) {
            let _ = outbox.send((0, LinkEvent::Down(cause!("A thread could not be started: {error}.").into())));
        }
        link
    }

    pub fn next_event(&mut self) -> Option<LinkEvent> {
        let (number, news) = self.news.try_recv().ok()?;
        self.number = number;
        Some(news)
    }

    /// If the connection has been lost in the meantime, it is not sent on the next.
    pub fn send(&self, id: u64, request: &Request) {
        let _ = self.inputs.send(Input::Send(self.number, Envelope::text(Some(id), request)));
    }

    pub fn connect_anew(&self, cause: Loss) {
        let _ = self.inputs.send(Input::Abandon(self.number, cause));
    }

    /// Cuts short the pause before the next try.
    pub fn hurry(&self) {
        let _ = self.inputs.send(Input::Hurry);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.inputs.send(Input::Stop);
    }
}

impl LinkWorker {
    fn tell(&self, news: LinkEvent) {
        let _ = self.news.send((self.number, news));
        (self.wake)();
    }

    fn run(mut self, address: &Address) {
        let mut pause = FIRST_PAUSE;
        loop {
            self.number += 1;
            let began = Instant::now();
            let Err(cause) = Socket::open(address).and_then(|(socket, tcp)| self.talk(socket, tcp)) else { return };
            self.tell(LinkEvent::Down(cause));
            pause = if began.elapsed() > LONGEST_PAUSE { FIRST_PAUSE } else { (2 * pause).min(LONGEST_PAUSE) };
            // The players of a server that has restarted should not all come back at one moment.
            let until = Instant::now() + pause.mul_f32(0.5 + fastrand::f32() / 2.0);
            loop {
                match self.inputs.recv_timeout(until.saturating_duration_since(Instant::now())) {
                    Ok(Input::Stop) => return,
                    Ok(Input::Hurry) | Err(_) => break,
                    Ok(_) => {}
                }
            }
        }
    }

    /// Ends well when it is told to stop.
    fn talk(&self, mut socket: Socket, mut tcp: TcpStream) -> Result<(), Loss> {
        let (number, inputs) = (self.number, self.own_inputs.clone());
        let read = move || {
            let mut buffer = [0; 4096];
            loop {
                let count = match tcp.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    count => count.unwrap_or(0),
                };
                if inputs.send(Input::Arrived(number, buffer[..count].to_vec())).is_err() || count == 0 {
                    return;
                }
            }
        };
        std::thread::Builder::new().name("link-reader".into()).spawn(read).map_err(|error| socket::explain(&error))?;
        self.tell(LinkEvent::Up);
        let (mut quiet_since, mut has_pinged) = (Instant::now(), false);
        let (mut unanswered, mut waiting_since) = (0_usize, Instant::now());
        loop {
            let (replies, looked) = (self.read_frames(&mut socket)?, SystemTime::now());
            if replies > 0 || unanswered == 0 {
                (unanswered, waiting_since) = (unanswered.saturating_sub(replies), Instant::now());
            }
            let input = self.inputs.recv_timeout(PULSE);
            // Only the wall clock runs through a sleep.
            if looked.elapsed().is_ok_and(|gap| gap > 2 * PULSE) {
                (quiet_since, waiting_since) = (Instant::now(), Instant::now());
                self.tell(LinkEvent::Woke);
            }
            if waiting_since.elapsed() > REPLY_TIMEOUT || (has_pinged && quiet_since.elapsed() > SILENCE) {
                return Err(socket::explain(&ErrorKind::TimedOut.into()));
            } else if quiet_since.elapsed() > SILENCE {
                socket.frames.send(Frame::Ping(Default::default())).map_err(broken)?;
                (quiet_since, has_pinged) = (Instant::now(), true);
            }
            match input {
                Ok(Input::Send(own, text)) if own == number => {
                    unanswered += 1;
                    socket.frames.send(text.into()).map_err(broken)?;
                }
                Ok(Input::Arrived(own, bytes)) if own == number && bytes.is_empty() => return Err(broken(())),
                Ok(Input::Arrived(own, bytes)) if own == number => {
                    socket.feed(bytes);
                    (quiet_since, has_pinged) = (Instant::now(), false);
                }
                Ok(Input::Abandon(own, cause)) if own == number => return Err(cause),
                Ok(Input::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    let _ = socket.frames.close(None);
                    return Ok(());
                }
                _ => {}
            }
        }
    }

    /// Gives how many of them were replies.
    fn read_frames(&self, socket: &mut Socket) -> Result<usize, Loss> {
        let mut replies = 0;
        loop {
            match socket.frames.read() {
                Ok(Frame::Text(text)) => {
                    let unreadable =
                        |_| translatable("The server said something that this version cannot read.").to_owned();
                    let envelope: Box<Envelope<Message>> = serde_json::from_str(&text).map_err(unreadable)?;
                    replies += usize::from(envelope.id.is_some());
                    self.tell(LinkEvent::Received(envelope));
                }
                Ok(Frame::Close(Some(frame))) if !frame.reason.is_empty() => {
                    let is_outage = matches!(frame.code, CloseCode::Restart | CloseCode::Again);
                    return Err(Loss { cause: cause!("The connection was closed: {}.", frame.reason), is_outage });
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(replies),
                Err(error) => return Err(broken(error)),
            }
        }
    }
}

fn broken<T>(_: T) -> Loss {
    socket::explain(&ErrorKind::BrokenPipe.into())
}
