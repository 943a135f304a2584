// What Windows' own DLLs export, so that any host can link for Windows.
module selfhost.link.pe.system

use selfhost.link.pe.exports.kernel.KERNEL;
use selfhost.link.pe.exports.sockets.SOCKETS;
use selfhost.link.pe.exports.ucrt.UCRT;

pub const SYSTEM_EXPORTS: [5](Str, Str) = [
  ("ucrtbase.dll", UCRT),
  ("kernel32.dll", KERNEL),
  ("api-ms-win-core-synch-l1-2-0.dll", "WaitOnAddress WakeByAddressAll WakeByAddressSingle"),
  ("ws2_32.dll", SOCKETS),
  ("ntdll.dll", "RtlDllShutdownInProgress RtlGetVersion"),
];

/// The C library's own name for a function that it does not export as `name`.
pub fn microsoft_name(name: Str) -> Str {
  match name {
    "atexit" | "at_quick_exit" => "_crt_" + name,
    "ctime" | "difftime" | "gmtime" | "localtime" | "mktime" | "time" | "utime" =>
      "_" + name + "64",
    "fstat" | "stat" => "_" + name + "64i32",
    "strcasecmp" => "_stricmp",
    "strncasecmp" => "_strnicmp",
    "timegm" => "_mkgmtime64",
    "timespec_get" => "_timespec64_get",
    // `_pipe` and `_sleep` take other arguments than POSIX's functions do.
    "pipe" | "sleep" => name,
    _ => "_" + name,
  }
}
