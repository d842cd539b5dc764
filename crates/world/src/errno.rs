use std::sync::LazyLock;
use std::{fmt, io};

macro_rules! errors {
    ($($(#[$systems:meta])? $code:ident = $number:literal, $native:ident, $description:literal;)*) => {
        /// Why a system call failed. Numbers are Linux's on every machine, and descriptions are those that Node prints.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Errno {
            $($code,)*
            /// An error that libuv has no name for, with the system's own number.
            Unknown(u8),
        }

        impl Errno {
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$code => stringify!($code),)*
                    Self::Unknown(_) => self.description(),
                }
            }

            /// The positive number; Node shows its negation.
            pub fn number(self) -> i32 {
                match self {
                    $(Self::$code => $number,)*
                    Self::Unknown(number) => number.into(),
                }
            }

            fn from_native(native: rustix::io::Errno) -> Self {
                match native {
                    $($(#[$systems])? rustix::io::Errno::$native => Self::$code,)*
                    _ => Self::Unknown(native.raw_os_error().try_into().unwrap_or(u8::MAX)),
                }
            }

            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$code => $description,)*
                    Self::Unknown(number) => &UNKNOWN[usize::from(number)],
                }
            }
        }
    };
}

static UNKNOWN: LazyLock<Vec<String>> =
    LazyLock::new(|| (0..=u8::MAX).map(|number| format!("Unknown system error -{number}")).collect());

errors! {
    EPERM = 1, PERM, "operation not permitted";
    ENOENT = 2, NOENT, "no such file or directory";
    ESRCH = 3, SRCH, "no such process";
    EINTR = 4, INTR, "interrupted system call";
    EIO = 5, IO, "i/o error";
    ENXIO = 6, NXIO, "no such device or address";
    E2BIG = 7, TOOBIG, "argument list too long";
    ENOEXEC = 8, NOEXEC, "exec format error";
    EBADF = 9, BADF, "bad file descriptor";
    EAGAIN = 11, AGAIN, "resource temporarily unavailable";
    ENOMEM = 12, NOMEM, "not enough memory";
    EACCES = 13, ACCESS, "permission denied";
    EFAULT = 14, FAULT, "bad address in system call argument";
    EBUSY = 16, BUSY, "resource busy or locked";
    EEXIST = 17, EXIST, "file already exists";
    EXDEV = 18, XDEV, "cross-device link not permitted";
    ENODEV = 19, NODEV, "no such device";
    ENOTDIR = 20, NOTDIR, "not a directory";
    EISDIR = 21, ISDIR, "illegal operation on a directory";
    EINVAL = 22, INVAL, "invalid argument";
    ENFILE = 23, NFILE, "file table overflow";
    EMFILE = 24, MFILE, "too many open files";
    ENOTTY = 25, NOTTY, "inappropriate ioctl for device";
    ETXTBSY = 26, TXTBSY, "text file is busy";
    EFBIG = 27, FBIG, "file too large";
    ENOSPC = 28, NOSPC, "no space left on device";
    ESPIPE = 29, SPIPE, "invalid seek";
    EROFS = 30, ROFS, "read-only file system";
    EMLINK = 31, MLINK, "too many links";
    EPIPE = 32, PIPE, "broken pipe";
    ERANGE = 34, RANGE, "result too large";
    ENAMETOOLONG = 36, NAMETOOLONG, "name too long";
    ENOSYS = 38, NOSYS, "function not implemented";
    ENOTEMPTY = 39, NOTEMPTY, "directory not empty";
    ELOOP = 40, LOOP, "too many symbolic links encountered";
    #[cfg(target_os = "linux")] EUNATCH = 49, UNATCH, "protocol driver not attached";
    #[cfg(target_os = "linux")] ENODATA = 61, NODATA, "no data available";
    #[cfg(target_os = "linux")] ENONET = 64, NONET, "machine is not on the network";
    EPROTO = 71, PROTO, "protocol error";
    EOVERFLOW = 75, OVERFLOW, "value too large for defined data type";
    EILSEQ = 84, ILSEQ, "illegal byte sequence";
    ENOTSOCK = 88, NOTSOCK, "socket operation on non-socket";
    EDESTADDRREQ = 89, DESTADDRREQ, "destination address required";
    EMSGSIZE = 90, MSGSIZE, "message too long";
    EPROTOTYPE = 91, PROTOTYPE, "protocol wrong type for socket";
    ENOPROTOOPT = 92, NOPROTOOPT, "protocol not available";
    EPROTONOSUPPORT = 93, PROTONOSUPPORT, "protocol not supported";
    ESOCKTNOSUPPORT = 94, SOCKTNOSUPPORT, "socket type not supported";
    ENOTSUP = 95, NOTSUP, "operation not supported on socket";
    EAFNOSUPPORT = 97, AFNOSUPPORT, "address family not supported";
    EADDRINUSE = 98, ADDRINUSE, "address already in use";
    EADDRNOTAVAIL = 99, ADDRNOTAVAIL, "address not available";
    ENETDOWN = 100, NETDOWN, "network is down";
    ENETUNREACH = 101, NETUNREACH, "network is unreachable";
    ECONNABORTED = 103, CONNABORTED, "software caused connection abort";
    ECONNRESET = 104, CONNRESET, "connection reset by peer";
    ENOBUFS = 105, NOBUFS, "no buffer space available";
    EISCONN = 106, ISCONN, "socket is already connected";
    ENOTCONN = 107, NOTCONN, "socket is not connected";
    ESHUTDOWN = 108, SHUTDOWN, "cannot send after transport endpoint shutdown";
    ETIMEDOUT = 110, TIMEDOUT, "connection timed out";
    ECONNREFUSED = 111, CONNREFUSED, "connection refused";
    EHOSTDOWN = 112, HOSTDOWN, "host is down";
    EHOSTUNREACH = 113, HOSTUNREACH, "host is unreachable";
    EALREADY = 114, ALREADY, "connection already in progress";
    #[cfg(target_os = "linux")] EREMOTEIO = 121, REMOTEIO, "remote I/O error";
    ECANCELED = 125, CANCELED, "operation canceled";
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

#[test]
fn an_error_with_no_name_in_libuv_is_shown_by_its_number() {
    let (native, errno) = (rustix::io::Errno::STALE.raw_os_error(), Errno::from(rustix::io::Errno::STALE));
    assert_eq!((errno.code(), errno.number()), (&*format!("Unknown system error -{native}"), native));
}
