// The version of everything that the toolchain's own code imports from glibc.
//
// An import with no version would bind to the oldest one. This table, and not the machine's own
// libc, decides, so that every host links the same bytes, and those run on glibc 2.34 or later.
module selfhost.link.elf.glibc

pub const LIBC: Str = "libc.so.6";
pub const LIBM: Str = "libm.so.6";
const LOADER: Str = "ld-linux-x86-64.so.2";

/// `version` is empty for a library that has none.
pub type Source = { library: Str; version: Str; }

/// A library, a version, and the symbols whose default that version was in glibc 2.34.
const IMPORTS: [18](Str, Str, Str) = [
  (LIBC, "GLIBC_2.2.5", "
    __cxa_atexit __errno_location _exit bind calloc chdir chmod close closedir connect
    dl_iterate_phdr environ exit fcntl ferror fflush flockfile fputc_unlocked free freeaddrinfo
    fsync ftruncate funlockfile fwrite_unlocked gai_strerror getaddrinfo getcwd getenv
    getnameinfo getpid getsockname getsockopt ioctl isatty kill listen localtime_r lseek madvise
    malloc memchr memcmp memmem memmove memset mincore mkdir mmap mprotect mremap munmap
    nanosleep open opendir poll posix_spawn_file_actions_adddup2 posix_spawn_file_actions_destroy
    posix_spawn_file_actions_init pthread_attr_destroy pthread_attr_init raise read readdir
    recvfrom rename rmdir sched_yield sendto setenv setsockopt setvbuf shutdown sigaction
    sigaltstack signal sigtimedwait socket statvfs stdout strerror strlen strtod strtof syscall
    sysconf uname unlink unsetenv waitpid write"),
  (LIBC, "GLIBC_2.3", "realpath"),
  (LIBC, "GLIBC_2.3.2", "__register_atfork"),
  (LIBC, "GLIBC_2.3.4", "sched_getaffinity"),
  (LIBC, "GLIBC_2.9", "pipe2"),
  (LIBC, "GLIBC_2.10", "__cxa_at_quick_exit accept4"),
  (LIBC, "GLIBC_2.14", "memcpy"),
  (LIBC, "GLIBC_2.15", "posix_spawnp"),
  (LIBC, "GLIBC_2.17", "clock_gettime"),
  (LIBC, "GLIBC_2.18", "__cxa_thread_atexit_impl"),
  (LIBC, "GLIBC_2.25", "getentropy strfromd"),
  (LIBC, "GLIBC_2.28", "statx"),
  (LIBC, "GLIBC_2.29", "posix_spawn_file_actions_addchdir_np"),
  (LIBC, "GLIBC_2.32", "pthread_sigmask"),
  (LIBC, "GLIBC_2.34", "
    __libc_start_main dlsym pthread_attr_setguardsize pthread_attr_setstacksize pthread_create
    pthread_detach pthread_join"),
  (LIBM, "GLIBC_2.2.5", "
    acos asin atan atan2 cbrt ceil cos cosh floor fmod hypot log10 round sin sinh tan tanh trunc"),
  (LIBM, "GLIBC_2.29", "exp log log2 pow"),
  (LOADER, "GLIBC_2.3", "__tls_get_addr"),
];

pub fn glibc_imports() -> Map[Str, Source] {
  var sources = Map[Str, Source].new();
  for (library, version, names) in IMPORTS {
    for line in names.lines() {
      for name in line.trim().split(" ") { sources.insert(name, Source{ library, version }); }
    }
  }
  sources
}
