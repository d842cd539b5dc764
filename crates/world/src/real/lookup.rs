//! Asking the system for the addresses of a host.

use std::io;
use std::net::{IpAddr, ToSocketAddrs};

use crate::Errno;

/// The addresses of `host`, or Node's error code.
pub fn look_up(host: &str) -> Result<Vec<IpAddr>, &'static str> {
    let found = (host, 0).to_socket_addrs().map_err(|error| code_of(&error))?;
    Ok(found.map(|address| address.ip()).collect())
}

/// The standard library gives only the message of `getaddrinfo`, unless that failed in a system call.
fn code_of(error: &io::Error) -> &'static str {
    let words = error.to_string().to_ascii_lowercase();
    match rustix::io::Errno::from_io_error(error) {
        Some(native) => Errno::from(native).code(),
        None if words.contains("temporary failure") || words.contains("try again") => "EAI_AGAIN",
        None => "ENOTFOUND",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_errors_of_the_resolver_get_the_codes_of_node() {
        let code = |words| code_of(&io::Error::other(format!("failed to lookup address information: {words}")));
        // The words of glibc, musl and macOS.
        for words in
            ["Name or service not known", "Name does not resolve", "nodename nor servname provided, or not known"]
        {
            assert_eq!(code(words), "ENOTFOUND");
        }
        assert_eq!([code("Temporary failure in name resolution"), code("Try again")], ["EAI_AGAIN"; 2]);
        assert_eq!(code_of(&rustix::io::Errno::MFILE.into()), "EMFILE");
    }
}
