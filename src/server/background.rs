//! Work that gives way to people's games: drawing pages, and the computer's thinking.

use std::cell::Cell;
use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};

thread_local! {
    static IS_PAGE_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Where pages are read from the database and drawn.
pub static PAGES: LazyLock<Runtime> = LazyLock::new(|| {
    let begin = || {
        IS_PAGE_THREAD.set(true);
        crate::job::lower_priority();
    };
    let runtime = Builder::new_multi_thread().thread_name("pages").on_thread_start(begin).enable_all().build();
    runtime.expect("threads can be started")
});

pub fn is_page_thread() -> bool {
    IS_PAGE_THREAD.get()
}
