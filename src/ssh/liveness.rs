//! Finds out when a client has gone, or waits for an answer that will never come.

use std::time::Duration;

use rand::distr::{Alphanumeric, SampleString};
use russh::Disconnect;
use russh::server::Handle;
use tokio::sync::watch;
use tokio::time::{sleep_until, timeout};

use super::stream::Traffic;

/// The silence after which a client is asked whether it is still there.
pub const KEEPALIVE: Duration = Duration::from_secs(30);
/// How long it then has to answer.
const ANSWER_WITHIN: Duration = Duration::from_secs(90);
/// How long paramiko gets to make its next attempt, after one was refused.
const NEXT_ATTEMPT_WITHIN: Duration = Duration::from_secs(2);

/// How the last attempt to log in was answered.
#[derive(Clone, Copy, PartialEq)]
pub enum Login {
    UnderWay,
    Refused,
    Accepted,
}

/// Returns when the client has stopped answering.
///
/// russh's own keepalive is not used, because it is also sent during the login. OpenSSH takes that
/// for an error and leaves, if somebody was still typing a passphrase.
pub async fn until_dead(ssh: &Handle, traffic: &Traffic, login: watch::Receiver<Login>) {
    until_logged_in(ssh, traffic, login).await;
    loop {
        let heard = traffic.last_heard();
        sleep_until(heard + KEEPALIVE).await;
        if traffic.last_heard() == heard {
            let _ = timeout(ANSWER_WITHIN, Box::pin(ping(ssh, 0))).await;
            if traffic.last_heard() == heard {
                return;
            }
        }
    }
}

/// russh's handle has no ping. This request changes nothing, and a client must answer it.
/// Its `padding` is random letters, which compression hardly shortens.
pub async fn ping(ssh: &Handle, padding: usize) {
    let letters = Alphanumeric.sample_string(&mut rand::rng(), padding);
    let _ = ssh.cancel_forward_tcpip(letters, 0).await;
}

/// paramiko asks for the login service again before each attempt, and waits for a reply that russh
/// gives only once. Its second attempt can therefore never arrive, so it is told why.
async fn until_logged_in(ssh: &Handle, traffic: &Traffic, mut login: watch::Receiver<Login>) {
    loop {
        let last = *login.borrow_and_update();
        let changed = match last {
            Login::Accepted => return,
            Login::Refused if traffic.is_paramiko() => {
                timeout(NEXT_ATTEMPT_WITHIN, login.changed()).await
            }
            _ => Ok(login.changed().await),
        };
        if !matches!(changed, Ok(Ok(()))) {
            break;
        }
    }
    let why = "paramiko gets one attempt to log in here. Connect again with the right key first, \
               or use its ServiceRequestingTransport.";
    let code = Disconnect::NoMoreAuthMethodsAvailable;
    let _ = Box::pin(ssh.disconnect(code, why.into(), String::new())).await;
    // The limit on a handshake closes the connection, if the client does not.
    std::future::pending().await
}
