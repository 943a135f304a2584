// What Windows' own DLLs export, so that any host can link for Windows: the usual functions of the
// C library, and whatever else the toolchain's own code imports.
module selfhost.link.pe.system

pub const SYSTEM_EXPORTS: [5](Str, Str) = [
  ("ucrtbase.dll", "
    __acrt_iob_func __p___argc __p___argv __p___wargv __stdio_common_vfprintf
    __stdio_common_vsprintf __stdio_common_vsscanf _access _aligned_free _aligned_malloc _chdir
    _close _configure_narrow_argv _configure_wide_argv _crt_atexit _dup _dup2 _errno _exit
    _fdopen _fileno _fputc_nolock _fwrite_nolock _getcwd _getpid _gmtime64 _hypotf _isatty _j0
    _j1 _localtime64 _localtime64_s _lock_file _lseek _memccpy _mkdir _mkgmtime64 _mktime64
    _open _putenv _read _rmdir _setmode _strdup _stricmp _strnicmp _time64 _tzset _umask _unlink
    _unlock_file _write _y0 _y1 abort abs acos acosf acosh acoshf asctime asin asinf asinh
    asinhf atan atan2 atan2f atanf atanh atanhf atof atoi atol atoll bsearch btowc c16rtomb
    c32rtomb calloc cbrt cbrtf ceil ceilf clearerr clock copysign copysignf cos cosf cosh coshf
    div erf erfc erfcf erff exit exp exp2 exp2f expf expm1 expm1f fabs fclose fdim fdimf
    feclearexcept fegetenv fegetexceptflag fegetround feholdexcept feof ferror fesetenv
    fesetexceptflag fesetround fetestexcept fflush fgetc fgetpos fgets fgetwc fgetws floor
    floorf fma fmaf fmax fmaxf fmin fminf fmod fmodf fopen fputc fputs fputwc fputws fread free
    freopen frexp fseek fsetpos ftell fwrite getc getchar getenv getwc getwchar hypot ilogb
    ilogbf imaxabs imaxdiv isalnum isalpha isblank iscntrl isdigit isgraph islower isprint
    ispunct isspace isupper isxdigit labs ldexp ldiv lgamma lgammaf llabs lldiv llrint llrintf
    llround llroundf localeconv log log10 log10f log1p log1pf log2 log2f logb logbf logf lrint
    lrintf lround lroundf malloc mblen mbrlen mbrtoc16 mbrtoc32 mbrtowc mbsrtowcs mbstowcs
    mbtowc memchr memcmp memcpy memmove memset modf modff nan nanf nearbyint nearbyintf
    nextafter nextafterf perror pow powf putc putchar puts putwc putwchar qsort quick_exit raise
    rand rand_s realloc remainder remainderf remove remquo remquof rename rewind rint rintf
    round roundf scalbln scalblnf scalbn scalbnf setbuf setlocale setvbuf signal sin sinf sinh
    sinhf sqrt sqrtf srand strcat strchr strcmp strcoll strcpy strcspn strerror strftime strlen
    strncat strncmp strncpy strpbrk strrchr strspn strstr strtod strtof strtoimax strtok strtol
    strtoll strtoul strtoull strtoumax strxfrm system tan tanf tanh tanhf tgamma tgammaf tmpfile
    tmpnam tolower toupper trunc truncf ungetc ungetwc wcslen"),
  ("kernel32.dll", "
    AcquireSRWLockExclusive AddVectoredExceptionHandler CloseHandle CreateDirectoryW CreateFileW
    CreatePipe CreateProcessW CreateThread DeleteFileW ExitProcess FindClose FindFirstFileW
    FindNextFileW FlsAlloc FlsSetValue FlushFileBuffers FormatMessageW FreeEnvironmentStringsW
    FreeLibrary GetActiveProcessorCount GetComputerNameExW GetConsoleMode
    GetConsoleScreenBufferInfo GetCurrentDirectoryW GetCurrentProcess GetCurrentProcessId
    GetCurrentThreadId GetCurrentThreadStackLimits GetDiskFreeSpaceExW GetEnvironmentStringsW
    GetEnvironmentVariableW GetExitCodeProcess GetFileAttributesW GetFileInformationByHandle
    GetFileType GetFinalPathNameByHandleW GetLastError GetModuleFileNameW GetModuleHandleExW
    GetModuleHandleW GetProcAddress GetStdHandle GetSystemTimePreciseAsFileTime GetTickCount
    GetTickCount64 GlobalMemoryStatusEx LoadLibraryA LoadLibraryW MoveFileExW
    MultiByteToWideChar QueryPerformanceCounter QueryPerformanceFrequency ReadFile
    RaiseException RtlLookupFunctionEntry RtlUnwindEx RtlVirtualUnwind UnhandledExceptionFilter
    ReleaseSRWLockExclusive RemoveDirectoryW SearchPathW SetConsoleOutputCP SetCurrentDirectoryW
    SetEnvironmentVariableW SetFileAttributesW SetFileInformationByHandle SetFilePointerEx
    SetHandleInformation SetLastError SetThreadStackGuarantee SetUnhandledExceptionFilter Sleep
    SwitchToThread TerminateProcess VirtualAlloc VirtualFree VirtualProtect WaitForSingleObject
    WideCharToMultiByte WriteFile"),
  ("api-ms-win-core-synch-l1-2-0.dll", "
    WaitOnAddress WakeByAddressAll WakeByAddressSingle"),
  ("ws2_32.dll", "
    FreeAddrInfoW GetAddrInfoW GetNameInfoW WSAPoll WSASocketW WSAStartup accept bind
    closesocket connect getsockname getsockopt ioctlsocket listen recvfrom sendto setsockopt
    shutdown"),
  ("ntdll.dll", "
    RtlGetVersion"),
];
