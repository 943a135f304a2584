// The functions of `ucrtbase.dll`, the C library, but for its internals and the forms that take a
// locale or multibyte text.
module selfhost.link.pe.exports.ucrt

pub const UCRT: Str = "
  _Exit __acrt_iob_func __p___argc __p___argv __p___wargv __stdio_common_vfprintf
  __stdio_common_vfprintf_p __stdio_common_vfprintf_s __stdio_common_vfscanf
  __stdio_common_vfwprintf __stdio_common_vfwprintf_p __stdio_common_vfwprintf_s
  __stdio_common_vfwscanf __stdio_common_vsnprintf_s __stdio_common_vsnwprintf_s
  __stdio_common_vsprintf __stdio_common_vsprintf_p __stdio_common_vsprintf_s
  __stdio_common_vsscanf __stdio_common_vswprintf __stdio_common_vswprintf_p
  __stdio_common_vswprintf_s __stdio_common_vswscanf _abs64 _access _access_s _aligned_free
  _aligned_malloc _aligned_offset_malloc _aligned_offset_realloc _aligned_offset_recalloc
  _aligned_realloc _aligned_recalloc _assert _atodbl _atoflt _atoi64 _atoldbl _beep _beginthread
  _beginthreadex _byteswap_uint64 _byteswap_ulong _byteswap_ushort _c_exit _cexit _cgets _cgets_s
  _cgetws _cgetws_s _chdir _chdrive _chgsign _chgsignf _chmod _chsize _chsize_s _clearfp _close
  _commit _configthreadlocale _configure_narrow_argv _configure_wide_argv _control87 _controlfp
  _controlfp_s _copysign _copysignf _cputs _cputws _creat _create_locale _crt_at_quick_exit
  _crt_atexit _ctime32 _ctime32_s _ctime64 _ctime64_s _cwait _difftime32 _difftime64 _dup _dup2
  _dupenv_s _ecvt _ecvt_s _endthread _endthreadex _eof _errno _execl _execle _execlp _execlpe
  _execute_onexit_table _execv _execve _execvp _execvpe _exit _expand _fclose_nolock _fcloseall
  _fcvt _fcvt_s _fdopen _fflush_nolock _fgetc_nolock _fgetchar _fgetwc_nolock _fgetwchar
  _filelength _filelengthi64 _fileno _findclose _findfirst32 _findfirst32i64 _findfirst64
  _findfirst64i32 _findnext32 _findnext32i64 _findnext64 _findnext64i32 _finite _finitef _flushall
  _fpclass _fpclassf _fpieee_flt _fputc_nolock _fputchar _fputwc_nolock _fputwchar _fread_nolock
  _fread_nolock_s _free_locale _fseek_nolock _fseeki64 _fseeki64_nolock _fsopen _fstat32
  _fstat32i64 _fstat64 _fstat64i32 _ftell_nolock _ftelli64 _ftelli64_nolock _ftime32 _ftime64
  _fullpath _futime32 _futime64 _fwrite_nolock _gcvt _gcvt_s _get_current_locale _get_daylight
  _get_doserrno _get_dstbias _get_errno _get_fmode _get_heap_handle _get_invalid_parameter_handler
  _get_osfhandle _get_pgmptr _get_printf_count_output _get_purecall_handler
  _get_stream_buffer_pointers _get_terminate
  _get_timezone _get_tzname _get_unexpected _get_wpgmptr _getc_nolock _getch _getch_nolock _getche
  _getche_nolock _getcwd _getdcwd _getdiskfree _getdllprocaddr _getdrive _getdrives _getmaxstdio
  _getmbcp _getpid _getsystime _getw _getwc_nolock _getwch _getwch_nolock _getwche _getwche_nolock
  _getws _getws_s _gmtime32 _gmtime32_s _gmtime64 _gmtime64_s _heapchk _heapmin _heapwalk _hypot
  _hypotf _i64toa _i64toa_s _i64tow _i64tow_s _initialize_onexit_table _invalid_parameter_noinfo
  _is_exception_typeof _isatty _isctype _isnan _isnanf _itoa _itoa_s _itow _itow_s _j0 _j1 _jn
  _kbhit _lfind _lfind_s _loaddll _localtime32 _localtime32_s _localtime64 _localtime64_s
  _lock_file _locking _logb _logbf _lrotl _lrotr _lsearch _lsearch_s _lseek _lseeki64 _ltoa
  _ltoa_s _ltow _ltow_s _makepath _makepath_s _memccpy _memicmp _mkdir _mkgmtime32 _mkgmtime64
  _mktemp _mktemp_s _mktime32 _mktime64 _msize _nextafter _nextafterf _open _open_osfhandle
  _pclose _pipe _popen _purecall _putc_nolock _putch _putch_nolock _putenv _putenv_s _putw
  _putwc_nolock _putwch _putwch_nolock _putws _query_new_handler _query_new_mode _read _recalloc
  _register_onexit_function _register_thread_local_exe_atexit_callback _resetstkoflw _rmdir _rmtmp
  _rotl _rotl64 _rotr _rotr64 _scalb _searchenv _searchenv_s _set_abort_behavior _set_doserrno
  _set_errno _set_error_mode _set_fmode _set_invalid_parameter_handler _set_new_handler
  _set_new_mode _set_printf_count_output _set_purecall_handler _set_se_translator _seterrormode
  _setmaxstdio _setmbcp _setmode _setsystime _sleep _sopen _sopen_s _spawnl _spawnle _spawnlp
  _spawnlpe _spawnv _spawnve _spawnvp _spawnvpe _splitpath _splitpath_s _stat32 _stat32i64 _stat64
  _stat64i32 _statusfp _strdate _strdate_s _strdup _strerror _strerror_s _stricmp _stricoll
  _strlwr _strlwr_s _strncoll _strnicmp _strnicoll _strnset _strnset_s _strrev _strset _strset_s
  _strtime _strtime_s _strtoi64 _strtoui64 _strupr _strupr_s _swab _tell _telli64 _tempnam _time32
  _time64 _timespec32_get _timespec64_get _tolower _toupper _tzset _ui64toa _ui64toa_s _ui64tow
  _ui64tow_s _ultoa _ultoa_s _ultow _ultow_s _umask _umask_s _ungetc_nolock _ungetch
  _ungetch_nolock _ungetwc_nolock _ungetwch _ungetwch_nolock _unlink _unloaddll _unlock_file
  _utime32 _utime64 _waccess _waccess_s _wasctime _wasctime_s _wassert _wchdir _wchmod _wcreat
  _wcsdup _wcserror _wcserror_s _wcsicmp _wcsicoll _wcslwr _wcslwr_s _wcsncoll _wcsnicmp
  _wcsnicoll _wcsnset _wcsnset_s _wcsrev _wcsset _wcsset_s _wcstoi64 _wcstoui64 _wcsupr _wcsupr_s
  _wctime32 _wctime32_s _wctime64 _wctime64_s _wctype _wdupenv_s _wexecl _wexecle _wexeclp
  _wexeclpe _wexecv _wexecve _wexecvp _wexecvpe _wfdopen _wfindfirst32 _wfindfirst32i64
  _wfindfirst64 _wfindfirst64i32 _wfindnext32 _wfindnext32i64 _wfindnext64 _wfindnext64i32 _wfopen
  _wfopen_s _wfreopen _wfreopen_s _wfsopen _wfullpath _wgetcwd _wgetdcwd _wgetenv _wgetenv_s
  _wmakepath _wmakepath_s _wmkdir _wmktemp _wmktemp_s _wopen _wperror _wpopen _wputenv _wputenv_s
  _wremove _wrename _write _wrmdir _wsearchenv _wsearchenv_s _wsetlocale _wsopen _wsopen_s
  _wspawnl _wspawnle _wspawnlp _wspawnlpe _wspawnv _wspawnve _wspawnvp _wspawnvpe _wsplitpath
  _wsplitpath_s _wstat32 _wstat32i64 _wstat64 _wstat64i32 _wstrdate _wstrdate_s _wstrtime
  _wstrtime_s _wsystem _wtempnam _wtmpnam _wtmpnam_s _wtof _wtoi _wtoi64 _wtol _wunlink _wutime32
  _wutime64 _y0 _y1 _yn abort abs acos acosf acosh acoshf asctime asctime_s asin asinf asinh
  asinhf atan atan2 atan2f atanf atanh atanhf atof atoi atol atoll bsearch bsearch_s btowc
  c16rtomb c32rtomb cabs cabsf cabsl cacos cacosf cacosh cacoshf cacoshl cacosl calloc carg cargf
  cargl casin casinf casinh casinhf casinhl casinl catan catanf catanh catanhf catanhl catanl cbrt
  cbrtf ccos ccosf ccosh ccoshf ccoshl ccosl ceil ceilf cexp cexpf cexpl cimag cimagf cimagl
  clearerr clearerr_s clock clog clog10 clog10f clog10l clogf clogl conj conjf conjl copysign
  copysignf cos cosf cosh coshf cpow cpowf cpowl cproj cprojf cprojl creal crealf creall csin
  csinf csinh csinhf csinhl csinl csqrt csqrtf csqrtl ctan ctanf ctanh ctanhf ctanhl ctanl div erf
  erfc erfcf erff exit exp exp2 exp2f expf expm1 expm1f fabs fclose fdim fdimf feclearexcept
  fegetenv fegetexceptflag fegetround feholdexcept feof ferror fesetenv fesetexceptflag fesetround
  fetestexcept fflush fgetc fgetpos fgets fgetwc fgetws floor floorf fma fmaf fmax fmaxf fmin
  fminf fmod fmodf fopen fopen_s fputc fputs fputwc fputws fread fread_s free freopen freopen_s
  frexp fseek fsetpos ftell fwrite getc getchar getenv getenv_s gets gets_s getwc getwchar hypot
  ilogb ilogbf imaxabs imaxdiv is_wctype isalnum isalpha isblank iscntrl isdigit isgraph
  isleadbyte islower isprint ispunct isspace isupper iswalnum iswalpha iswascii iswblank iswcntrl
  iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit isxdigit labs
  ldexp ldiv lgamma lgammaf llabs lldiv llrint llrintf llround llroundf localeconv log log10
  log10f log1p log1pf log2 log2f logb logbf logf longjmp lrint lrintf lround lroundf malloc mblen
  mbrlen mbrtoc16 mbrtoc32 mbrtowc mbsrtowcs mbsrtowcs_s mbstowcs mbstowcs_s mbtowc memchr memcmp
  memcpy memcpy_s memmove memmove_s memset modf modff nan nanf nearbyint nearbyintf nextafter
  nextafterf perror pow powf putc putchar puts putwc putwchar qsort qsort_s quick_exit raise rand
  rand_s realloc remainder remainderf remove remquo remquof rename rewind rint rintf round roundf
  scalbln scalblnf scalbn scalbnf set_terminate set_unexpected setbuf setjmp setlocale setvbuf
  signal sin sinf sinh sinhf sqrt sqrtf srand strcat strcat_s strchr strcmp strcoll strcpy
  strcpy_s strcspn strerror strerror_s strftime strlen strncat strncat_s strncmp strncpy strncpy_s
  strpbrk strrchr strspn strstr strtod strtof strtoimax strtok strtok_s strtol strtoll strtoul
  strtoull strtoumax strxfrm system tan tanf tanh tanhf terminate tgamma tgammaf tmpfile tmpnam
  tmpnam_s tolower toupper towctrans towlower towupper trunc truncf unexpected ungetc ungetwc
  wcrtomb wcrtomb_s wcscat wcscat_s wcschr wcscmp wcscoll wcscpy wcscpy_s wcscspn wcsftime wcslen
  wcsncat wcsncat_s wcsncmp wcsncpy wcsncpy_s wcspbrk wcsrchr wcsrtombs wcsrtombs_s wcsspn wcsstr
  wcstod wcstof wcstoimax wcstok wcstok_s wcstol wcstoll wcstombs wcstombs_s wcstoul wcstoull
  wcstoumax wcsxfrm wctob wctomb wctomb_s wctrans wctype wmemcpy_s wmemmove_s";
