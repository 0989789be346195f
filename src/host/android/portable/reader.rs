//! TalkBack, through AccessKit. Nothing is loaded or built until Android has a service that wants it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, TreeUpdate};
use accesskit_android::{InjectingAdapter, jni as their_jni};
use android_activity::AndroidAppWaker;

use super::tree::Tree;
use crate::host::android::java::{self, Java, call};

/// `android.R.id.content`
const CONTENT: i32 = 0x0102_0002;
/// The tree is built again at most this often.
const INTERVAL: Duration = Duration::from_millis(100);

enum Message {
    Attached(InjectingAdapter),
    Action(ActionRequest),
}

/// What Java's main thread tells the window's thread.
#[derive(Clone)]
struct Handler {
    outbox: mpsc::Sender<Message>,
    waker: AndroidAppWaker,
    is_active: Arc<AtomicBool>,
}

impl Handler {
    fn send(&self, message: Message) {
        let _ = self.outbox.send(message);
        self.waker.wake();
    }
}

impl ActivationHandler for Handler {
    /// Only the window's thread can build it, so it follows in a moment.
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.is_active.store(true, Relaxed);
        self.waker.wake();
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        self.send(Message::Action(request));
    }
}

struct Connection {
    inbox: mpsc::Receiver<Message>,
    is_active: Arc<AtomicBool>,
    adapter: Option<InjectingAdapter>,
    tree: Tree,
    built: Option<Instant>,
}

#[derive(Default)]
pub struct Reader(Option<Connection>);

impl Reader {
    /// Call it whenever a service may have been turned on or off.
    pub fn follow_system(&mut self, java: &Java) {
        let is_wanted = java.run(|env, activity| {
            let name = java::string(env, "accessibility")?;
            let manager =
                call!(env, activity, "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;", &name)?.l()?;
            call!(env, manager, "isEnabled", "()Z")?.z()
        });
        match is_wanted {
            Ok(true) => _ = self.0.get_or_insert_with(|| Connection::open(java)),
            _ => self.0 = None,
        }
    }

    /// Does what the reader has asked, and tells it what has changed. Gives the time until it should be called again.
    pub fn refresh(&mut self, window: &slint::Window) -> Option<Duration> {
        let Connection { inbox, is_active, adapter, tree, built } = self.0.as_mut()?;
        for message in inbox.try_iter() {
            match message {
                Message::Attached(attached) => *adapter = Some(attached),
                Message::Action(request) => tree.act(request.target_node, request.action),
            }
        }
        let adapter = adapter.as_mut().filter(|_| is_active.load(Relaxed))?;
        let wait = built.and_then(|built| INTERVAL.checked_sub(built.elapsed()));
        if wait.is_none() {
            let update = tree.build(window);
            adapter.update_if_active(|| update);
            *built = Some(Instant::now());
        }
        wait
    }
}

impl Connection {
    fn open(java: &Java) -> Connection {
        let ((outbox, inbox), is_active) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let handler = Handler { outbox, waker: java.android.create_waker(), is_active: is_active.clone() };
        java.post(move |env, activity| {
            let view = call!(env, activity, "findViewById", "(I)Landroid/view/View;", CONTENT)?.l()?;
            // SAFETY: AccessKit has another version of the `jni` crate, which is lent this thread's environment and a
            // local reference for the length of one call.
            let (mut env, view) = unsafe {
                let lent = their_jni::JNIEnv::from_raw(env.get_raw().cast()).expect("an environment is never null");
                (lent, their_jni::objects::JObject::from_raw(view.as_raw().cast()))
            };
            handler.send(Message::Attached(InjectingAdapter::new(&mut env, &view, handler.clone(), handler.clone())));
            Ok(())
        });
        Connection { inbox, is_active, adapter: None, tree: Tree::default(), built: None }
    }
}
