#ifdef _WIN32
#include <windows.h>
typedef HANDLE Thread;
#define THREAD_RESULT DWORD WINAPI
#define START(thread, body, data) ((thread) = CreateThread(0, 0, body, data, 0, 0))
#define JOIN(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#else
#include <pthread.h>
typedef pthread_t Thread;
#define THREAD_RESULT void *
#define START(thread, body, data) pthread_create(&(thread), 0, body, data)
#define JOIN(thread) pthread_join(thread, 0)
#endif

long long copy_shared(long long times);

static THREAD_RESULT work(void *data) {
  long long *slot = data;
  *slot = copy_shared(*slot);
  return 0;
}

long long copy_on_two_threads(long long times) {
  Thread thread;
  long long theirs = times;
  START(thread, work, &theirs);
  long long ours = copy_shared(times);
  JOIN(thread);
  return ours + theirs;
}
