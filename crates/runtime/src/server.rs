//! How a page reaches a Node program in its own run. Neither host knows the other.

use std::sync::Arc;

use everytick_engine::{Context, Result};
use everytick_loop::Job;

use crate::Config;
use crate::agent::messaging::AgentHandle;

/// It is called in an agent of the server's, and must run no JavaScript.
pub type Listener<T> = Arc<dyn Fn(Context<'_>, T) + Send + Sync>;

#[derive(Clone, Copy)]
pub enum ServerEvent {
    Listening(u16),
    Exited(i32),
}

/// What a client's packets do, once they have crossed the network.
#[derive(Clone)]
pub enum ClientAct {
    /// With the port, the first bytes, and what takes the server's. It is given none once the connection has ended.
    Connect(u16, Vec<u8>, Listener<Vec<u8>>),
    Write(Vec<u8>),
    Close,
}

pub trait ServerHost: Sync {
    /// Starts the config's entry as a process of this simulated run.
    fn start(&self, cx: Context<'_>, config: Arc<Config>, on_event: Listener<ServerEvent>) -> Result<AgentHandle>;
    /// To be called in the server's main agent. The client numbers its connections.
    fn act(&self, cx: Context<'_>, connection: u64, act: ClientAct, job: Job);
}
