//! Why a cryptographic operation has failed.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// OpenSSL refuses it too, and gives this reason.
    Refused(&'static str),
    /// OpenSSL has this algorithm, and we do not.
    Unsupported(String),
}

pub type Result<T> = std::result::Result<T, Fault>;

/// What OpenSSL says of a key that it cannot read.
pub(crate) const UNREADABLE: Fault = Fault::Refused("unsupported");

impl From<pkcs8::der::Error> for Fault {
    fn from(_: pkcs8::der::Error) -> Fault {
        UNREADABLE
    }
}
