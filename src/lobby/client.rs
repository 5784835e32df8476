//! What a door knows of whoever knocks at it.

use std::net::IpAddr;

use super::secrets;

/// It may hold secrets, so it is never logged.
#[derive(Clone)]
pub struct Client {
    pub address: IpAddr,
    pub credential: Credential,
    /// A pass or a personal invitation. The two look alike.
    pub secret: Option<String>,
    /// The name that a newcomer would like.
    pub name: Option<String>,
    /// The code of the table that they come to.
    pub code: Option<String>,
}

/// What the client's machine shows on every visit, with nothing typed.
#[derive(Clone, PartialEq)]
pub enum Credential {
    None,
    /// The base64 of a public key whose signature has been verified.
    Key(String),
    /// A browser's own pass. It names nobody until a traveler has been stored under it.
    Cookie(String),
    /// It came by the web, and can show no cookie.
    NoCookie,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Door {
    Ssh,
    Web,
}

impl Door {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ssh => "ssh",
            Self::Web => "web",
        }
    }
}

impl Client {
    /// What stands before the `@` is a pass, an invitation, a code or a name.
    pub fn from_ssh(address: IpAddr, user: &str, key: Option<String>) -> Self {
        let credential = key.map_or(Credential::None, Credential::Key);
        let client = Self { address, credential, secret: None, name: None, code: None };
        match user {
            "guest" => client,
            _ if secrets::looks_like_pass(user) => Self { secret: Some(user.into()), ..client },
            _ if secrets::is_meant_as_code(user) => {
                Self { code: Some(user.to_lowercase()), ..client }
            }
            _ => Self { name: Some(user.into()), ..client },
        }
    }

    pub fn door(&self) -> Door {
        match self.credential {
            Credential::None | Credential::Key(_) => Door::Ssh,
            Credential::Cookie(_) | Credential::NoCookie => Door::Web,
        }
    }

    pub fn key(&self) -> Option<&str> {
        match &self.credential {
            Credential::Key(key) => Some(key),
            Credential::None | Credential::Cookie(_) | Credential::NoCookie => None,
        }
    }
}
