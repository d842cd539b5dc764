use std::{fmt, io};

macro_rules! errors {
    ($($code:ident = $number:literal, $native:ident, $description:literal;)*) => {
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

            fn from_native(native: rustix::io::Errno) -> Self {
                match native {
                    $(rustix::io::Errno::$native => Self::$code,)*
                    _ => Self::EIO,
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
    EPERM = 1, PERM, "operation not permitted";
    ENOENT = 2, NOENT, "no such file or directory";
    ESRCH = 3, SRCH, "no such process";
    EIO = 5, IO, "i/o error";
    EBADF = 9, BADF, "bad file descriptor";
    EAGAIN = 11, AGAIN, "resource temporarily unavailable";
    ENOMEM = 12, NOMEM, "not enough memory";
    EACCES = 13, ACCESS, "permission denied";
    EBUSY = 16, BUSY, "resource busy or locked";
    EEXIST = 17, EXIST, "file already exists";
    EXDEV = 18, XDEV, "cross-device link not permitted";
    ENOTDIR = 20, NOTDIR, "not a directory";
    EISDIR = 21, ISDIR, "illegal operation on a directory";
    EINVAL = 22, INVAL, "invalid argument";
    EMFILE = 24, MFILE, "too many open files";
    EFBIG = 27, FBIG, "file too large";
    ENOSPC = 28, NOSPC, "no space left on device";
    ESPIPE = 29, SPIPE, "invalid seek";
    EROFS = 30, ROFS, "read-only file system";
    EPIPE = 32, PIPE, "broken pipe";
    ENAMETOOLONG = 36, NAMETOOLONG, "name too long";
    ENOTEMPTY = 39, NOTEMPTY, "directory not empty";
    ELOOP = 40, LOOP, "too many symbolic links encountered";
    ENOTSUP = 95, NOTSUP, "operation not supported on socket";
    EAFNOSUPPORT = 97, AFNOSUPPORT, "address family not supported";
    EADDRINUSE = 98, ADDRINUSE, "address already in use";
    EADDRNOTAVAIL = 99, ADDRNOTAVAIL, "address not available";
    ENETUNREACH = 101, NETUNREACH, "network is unreachable";
    ECONNABORTED = 103, CONNABORTED, "software caused connection abort";
    ECONNRESET = 104, CONNRESET, "connection reset by peer";
    ENOTCONN = 107, NOTCONN, "socket is not connected";
    ETIMEDOUT = 110, TIMEDOUT, "connection timed out";
    ECONNREFUSED = 111, CONNREFUSED, "connection refused";
    EHOSTUNREACH = 113, HOSTUNREACH, "host is unreachable";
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

impl From<rustix::io::Errno> for Errno {
    fn from(native: rustix::io::Errno) -> Self {
        Self::from_native(native)
    }
}

impl From<io::Error> for Errno {
    /// An error that the system did not give is about an argument, such as a path that holds a NUL.
    fn from(error: io::Error) -> Self {
        rustix::io::Errno::from_io_error(&error).map_or(Self::EINVAL, Self::from_native)
    }
}
