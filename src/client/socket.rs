//! Opening a WebSocket whose reads need not block.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::rc::Rc;
use std::time::Duration;

use tungstenite::protocol::WebSocketConfig;
use tungstenite::{HandshakeError, WebSocket};

use super::tls;
use crate::online::Address;
use crate::online::protocol::MAX_MESSAGE_BYTES;
use crate::text::{cause, translatable};

const TIMEOUT: Duration = Duration::from_secs(8);

/// Why there is no connection.
pub struct Loss {
    /// A sentence.
    pub cause: String,
    /// The server is known to be down, so it is charging no clock. Otherwise the network is the likely cause.
    pub is_outage: bool,
}

impl From<String> for Loss {
    fn from(cause: String) -> Loss {
        Loss { cause, is_outage: false }
    }
}

pub trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

/// During the handshakes it reads from the network. After them another thread does, and it reads what that has got.
struct Pipe {
    tcp: TcpStream,
    arrived: Rc<RefCell<Option<VecDeque<u8>>>>,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut *self.arrived.borrow_mut() {
            None => self.tcp.read(buffer),
            Some(bytes) if bytes.is_empty() => Err(ErrorKind::WouldBlock.into()),
            Some(bytes) => bytes.read(buffer),
        }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tcp.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Pipe {
    /// This ends the other thread's read.
    fn drop(&mut self) {
        let _ = self.tcp.shutdown(Shutdown::Both);
    }
}

pub struct Socket {
    pub frames: WebSocket<Box<dyn Stream>>,
    arrived: Rc<RefCell<Option<VecDeque<u8>>>>,
}

impl Socket {
    /// The caller reads the returned stream, and hands its bytes to [`Socket::feed`].
    pub fn open(address: &Address) -> Result<(Socket, TcpStream), Loss> {
        let unknown =
            || Loss::from(cause!("“{}” was not found. Check the address, and your connection.", address.host));
        let mut tcp = Err(unknown());
        for target in (address.host.as_str(), address.port).to_socket_addrs().map_err(|_| unknown())? {
            tcp = tcp.or_else(|_| TcpStream::connect_timeout(&target, TIMEOUT).map_err(|error| explain(&error)));
        }
        let (tcp, arrived) = (tcp?, Rc::new(RefCell::new(None)));
        let prepare = || {
            tcp.set_nodelay(true)?;
            tcp.set_read_timeout(Some(TIMEOUT))?;
            tcp.set_write_timeout(Some(TIMEOUT))?;
            tcp.try_clone()
        };
        let pipe = Pipe { tcp: prepare().map_err(|error| explain(&error))?, arrived: Rc::clone(&arrived) };
        let stream: Box<dyn Stream> = match address.has_tls {
            true => Box::new(rustls::StreamOwned::new(tls::connect(&address.host)?, pipe)),
            false => Box::new(pipe),
        };
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit).read_buffer_size(4096);
        let frames = match tungstenite::client::client_with_config(address.socket(), stream, Some(config)) {
            Ok((frames, _)) => frames,
            Err(HandshakeError::Interrupted(_)) => return Err(explain(&ErrorKind::TimedOut.into())),
            Err(HandshakeError::Failure(error)) => return Err(explain_refusal(error)),
        };
        tcp.set_read_timeout(None).map_err(|error| explain(&error))?;
        arrived.replace(Some(VecDeque::new()));
        Ok((Socket { frames, arrived }, tcp))
    }

    pub fn feed(&mut self, bytes: Vec<u8>) {
        self.arrived.borrow_mut().get_or_insert_default().extend(bytes);
    }
}

pub fn explain(error: &io::Error) -> Loss {
    let cause = match (error.kind(), error.get_ref().and_then(|inner| inner.downcast_ref())) {
        (_, Some(fault)) => tls::explain(fault),
        (ErrorKind::ConnectionRefused, _) => translatable("No server is listening at that address.").into(),
        (ErrorKind::TimedOut | ErrorKind::WouldBlock, _) => translatable("The server does not answer.").into(),
        (ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof, _) => {
            translatable("The connection broke.").into()
        }
        (kind, _) => cause!("The server cannot be reached: {kind}."),
    };
    Loss { cause, is_outage: error.kind() == ErrorKind::ConnectionRefused }
}

fn explain_refusal(error: tungstenite::Error) -> Loss {
    let response = match error {
        tungstenite::Error::Io(error) => return explain(&error),
        tungstenite::Error::Http(response) => response,
        _ => {
            return translatable("That is not a Touchmove server, or its address should start with https://.")
                .to_owned()
                .into();
        }
    };
    let is_text = response.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"text/plain"));
    let words = response.body().as_deref().filter(|body| is_text && !body.is_empty()).map(String::from_utf8_lossy);
    let cause = match (response.status(), words) {
        (status, Some(words)) if matches!(status.as_u16(), 429 | 503) => words.chars().take(200).collect(),
        (status, _) if status.is_server_error() => cause!("The server is not running: its proxy answers {status}."),
        (status, _) => cause!("That is not a Touchmove server of this version: it answers {status}."),
    };
    // A server that is only full says so with 503.
    Loss { cause, is_outage: matches!(response.status().as_u16(), 502 | 504) }
}
