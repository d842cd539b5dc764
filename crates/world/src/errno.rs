use std::{fmt, io};

macro_rules! errors {
    ($($code:ident = $number:literal, $description:literal;)*) => {
        /// Why a system call failed. Numbers are Linux's on every machine, and descriptions are those that Node prints.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Errno {
            $($code = $number,)*
        }

        impl Errno {
            pub const ALL: &[Self] = &[$(Self::$code,)*];

            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$code => stringify!($code),)*
                }
            }

            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$code => $description,)*
                }
            }
        }
    };
}

errors! {
    EPERM = 1, "operation not permitted";
    ENOENT = 2, "no such file or directory";
    EIO = 5, "i/o error";
    EBADF = 9, "bad file descriptor";
    EACCES = 13, "permission denied";
    EBUSY = 16, "resource busy or locked";
    EEXIST = 17, "file already exists";
    ENOTDIR = 20, "not a directory";
    EISDIR = 21, "illegal operation on a directory";
    EINVAL = 22, "invalid argument";
    EMFILE = 24, "too many open files";
    EFBIG = 27, "file too large";
    EPIPE = 32, "broken pipe";
    ENAMETOOLONG = 36, "name too long";
    ENOTEMPTY = 39, "directory not empty";
    ELOOP = 40, "too many symbolic links encountered";
    ENOTSUP = 95, "operation not supported on socket";
    EADDRINUSE = 98, "address already in use";
    EADDRNOTAVAIL = 99, "address not available";
    ECONNRESET = 104, "connection reset by peer";
    ENOTCONN = 107, "socket is not connected";
    ECONNREFUSED = 111, "connection refused";
}

impl Errno {
    /// The positive number; Node shows its negation.
    pub fn number(self) -> i32 {
        self as i32
    }
}

impl fmt::Display for Errno {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.description())
    }
}

impl std::error::Error for Errno {}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::ENOENT,
            io::ErrorKind::PermissionDenied => Self::EACCES,
            io::ErrorKind::NotADirectory => Self::ENOTDIR,
            io::ErrorKind::IsADirectory => Self::EISDIR,
            io::ErrorKind::InvalidFilename => Self::ENAMETOOLONG,
            io::ErrorKind::InvalidInput => Self::EINVAL,
            _ => Self::EIO,
        }
    }
}
