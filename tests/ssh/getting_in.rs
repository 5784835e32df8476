//! Logging in, and the requests that may follow. `clients` does the same with real programs.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::net::TcpListener;

use russh::client::Config;
use russh::keys::agent::AgentIdentity;
use russh::keys::ssh_key::certificate::Builder;
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKeyWithHashAlg};
use russh::{ChannelMsg, Preferred, cipher, compression, kex, mac};

use crate::harness::*;

fn hello(connection: &Connection) -> serde_json::Value {
    Program::greeted(connection.session("json", None)).hello
}

#[test]
fn with_no_key_one_is_a_guest_and_is_asked_nothing() {
    let tavern = Tavern::start();
    assert_eq!(tavern.program(&Who::keyless("ann")).hello["guest"], true);

    let connection = Connection::to(tavern.address);
    let mut ssh = connection.0.blocking_lock();
    assert!(block_on(ssh.authenticate_password("bob", "anything")).unwrap().success());
    drop(ssh);
    assert_eq!(hello(&connection)["guest"], true);
}

#[test]
fn the_user_guest_needs_no_method_at_all_and_the_opening_lines_say_so() {
    let tavern = Tavern::start();
    assert!(tavern.opening.iter().any(|line| line.contains("ssh guest@")));
    for (user, let_in) in [("guest", true), ("ann", false)] {
        let connection = Connection::to(tavern.address);
        let answer = block_on(connection.0.blocking_lock().authenticate_none(user));
        assert_eq!(answer.unwrap().success(), let_in);
    }
}

#[test]
fn a_closed_tavern_hears_an_agents_keys_out() {
    let (tavern, member) = (Tavern::with("entry = \"members\""), Who::keyed("ann"));
    tavern.write("keys/members", member.public_key());
    let connection = Connection::to(tavern.address);
    for _ in 0..20 {
        let key = PrivateKeyWithHashAlg::new(Who::keyed("ann").key.unwrap(), None);
        let answer = block_on(connection.0.blocking_lock().authenticate_publickey("ann", key));
        assert!(!answer.unwrap().success());
    }
    assert_eq!(hello(&connection.log_in(&member))["guest"], false);
}

/// Knows a public key, and not its other half.
struct Unable;

impl russh::Signer for Unable {
    type Error = russh::AgentAuthError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        request: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        let string = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
        Ok([request, string(&[string(b"ssh-ed25519"), string(&[1; 64])].concat())].concat())
    }
}

#[test]
fn a_key_that_is_offered_and_not_signed_with_is_nobodys() {
    let (tavern, ann) = (Tavern::start(), Who::keyed("ann"));
    tavern.write("keys/admins", ann.public_key());
    let _ann = tavern.program(&ann);

    let (connection, key) = (Connection::to(tavern.address), ann.key.unwrap().public_key().clone());
    let mut ssh = connection.0.blocking_lock();
    let answer = block_on(ssh.authenticate_publickey_with("ann", key, None, &mut Unable));
    assert!(!answer.unwrap().success());
    drop(ssh);
    let connection = connection.log_in(&Who::keyless("ann"));
    let hello = hello(&connection);
    assert!(hello["guest"] == true && hello["name"] != "ann", "{hello}");
    assert_eq!(connection.session("admin who", None).exit_status(), Some(1));
}

#[test]
fn a_certificate_is_the_key_in_it_and_not_its_issuer() {
    let (tavern, ann, issuer) = (Tavern::start(), Who::keyed("ann"), Who::keyed("issuer"));
    let _in = [&ann, &issuer].map(|who| tavern.program(who));
    let key = ann.key.unwrap();
    let mut certificate = Builder::new([0; 16], key.public_key(), 0, u32::MAX.into()).unwrap();
    certificate.valid_principal("issuer").unwrap();
    let certificate = certificate.sign(&*issuer.key.unwrap()).unwrap();

    let (connection, key) = (Connection::to(tavern.address), PrivateKeyWithHashAlg::new(key, None));
    let answer = block_on(connection.0.blocking_lock().authenticate_openssh_cert(
        "issuer",
        key,
        certificate,
    ));
    assert!(answer.unwrap().success());
    assert_eq!(hello(&connection)["name"], "ann");
}

#[test]
fn every_request_is_answered_and_only_a_visit_is_granted() {
    let tavern = Tavern::start();
    let connection = Connection::to(tavern.address).log_in(&Who::keyless("ann"));
    let channel = &mut connection.channel().unwrap().channel;
    let answers = block_on(async {
        channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await?;
        channel.agent_forward(true).await?;
        channel.request_subsystem(true, "netconf").await?;
        channel.set_env(true, "PATH", "/").await?;
        channel.set_env(true, "NO_COLOR", "1").await?;
        channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await?;
        channel.request_shell(true).await?;
        channel.exec(true, "json").await?;
        channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await?;
        let mut answers = Vec::new();
        while answers.len() < 9 {
            match channel.wait().await.unwrap() {
                ChannelMsg::Success => answers.push("yes"),
                ChannelMsg::Failure => answers.push("no"),
                _ => {}
            }
        }
        Ok::<_, russh::Error>(answers)
    });
    assert_eq!(answers.unwrap().join(" "), "no no no no yes yes yes no no");
}

#[test]
fn nothing_is_forwarded() {
    let (tavern, ours) = (Tavern::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = ours.local_addr().unwrap().port().into();
    let connection = Connection::to(tavern.address).log_in(&Who::keyed("ann"));
    let ssh = connection.0.blocking_lock();
    let outward = block_on(ssh.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 0));
    assert!(matches!(outward, Err(russh::Error::ChannelOpenFailure(_))));
    let inward = block_on(ssh.tcpip_forward("127.0.0.1", port));
    assert!(matches!(inward, Err(russh::Error::RequestDenied)));
    drop(ssh);
    ours.set_nonblocking(true).unwrap();
    assert_eq!(ours.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(hello(&connection)["name"], "ann");
}

#[test]
fn any_other_command_gets_a_line_of_help_and_no_shell() {
    let tavern = Tavern::start();
    let file = tavern.path("made");
    for command in ["scp -t", "touch", "json; touch", "echo >"] {
        let command = format!("{command} {}", file.display());
        let (status, text) = tavern.run(&Who::keyless("ann"), &command, "");
        assert_eq!((status, text.lines().count()), (127, 1), "{text}");
        assert!(text.trim_end().ends_with("help"), "{text}");
    }
    assert!(!file.exists());
}

#[test]
fn a_client_of_older_algorithms_gets_in_and_so_does_one_that_compresses() {
    let tavern = Tavern::start();
    let older = |kex| Preferred {
        kex: Cow::Owned(vec![kex]),
        key: Cow::Owned(vec![Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 }]),
        cipher: Cow::Owned(vec![cipher::AES_128_CTR]),
        mac: Cow::Owned(vec![mac::HMAC_SHA256]),
        ..Preferred::DEFAULT
    };
    let compression = Cow::Owned(vec![compression::ZLIB_LEGACY]);
    let compressing = Preferred { compression, ..Preferred::DEFAULT };
    for preferred in [older(kex::ECDH_SHA2_NISTP256), older(kex::DH_G14_SHA256), compressing] {
        let connection =
            Connection::with(Config { preferred, ..Config::default() }, tavern.address);
        let mut ann = Program::greeted(connection.log_in(&Who::keyed("ann")).session("json", None));
        ann.send("play pig goal=10").play_out();
    }
}

#[test]
fn a_client_that_knows_only_rsa_host_keys_gets_in_with_sha_2() {
    let tavern = Tavern::start();
    let knowing = |hash| {
        let key = Cow::Owned(vec![Algorithm::Rsa { hash }]);
        Config { preferred: Preferred { key, ..Preferred::DEFAULT }, ..Config::default() }
    };
    for hash in [HashAlg::Sha256, HashAlg::Sha512] {
        let connection = Connection::with(knowing(Some(hash)), tavern.address);
        assert_eq!(hello(&connection.log_in(&Who::keyless("guest")))["guest"], true);
    }
    let with_sha_1 = russh::client::connect(knowing(None).into(), tavern.address, Trusting);
    assert!(block_on(with_sha_1).is_err());
}

#[test]
fn sftp_gets_a_line_of_help() {
    let tavern = Tavern::start();
    let connection = Connection::to(tavern.address).log_in(&Who::keyless("ann"));
    let mut sftp = connection.channel().unwrap();
    block_on(sftp.channel.request_subsystem(true, "sftp")).unwrap();
    assert!(sftp.exit_status() == Some(127) && sftp.text().contains("This is a tavern"));
}

#[test]
fn the_first_screen_comes_unprompted() {
    Tavern::start().screen(&Who::keyless("ann"), "").see("100 coins");
}
