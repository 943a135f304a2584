// What existing programs call in `xiom.sync`, with the types that they expect.
use xiom.sync;

fn has_mutex_new(a: Int) { let _: Mutex[Int] = Mutex.new(a); }
fn has_mutex_lock(a: Mutex[Int]) { let _: MutexGuard[Int] = a.lock(); }
fn has_mutex_try_lock(a: Mutex[Int]) { let _: Option[MutexGuard[Int]] = a.try_lock(); }
fn has_mutex_into_inner(a: Mutex[Int]) { let _: Int = a.into_inner(); }
fn has_mutex_guard_get(a: MutexGuard[Int]) { let _: Int = a.get(); }
fn has_mutex_guard_get_mut(a: MutexGuard[Int]) { let _: Int = a.get_mut(); }
fn has_mutex_guard_drop(a: MutexGuard[Int]) { a.drop(); }
fn has_rw_lock_new(a: Int) { let _: RwLock[Int] = RwLock.new(a); }
fn has_rw_lock_read(a: RwLock[Int]) { let _: ReadGuard[Int] = a.read(); }
fn has_rw_lock_write(a: RwLock[Int]) { let _: WriteGuard[Int] = a.write(); }
fn has_rw_lock_try_read(a: RwLock[Int]) { let _: Option[ReadGuard[Int]] = a.try_read(); }
fn has_rw_lock_try_write(a: RwLock[Int]) { let _: Option[WriteGuard[Int]] = a.try_write(); }
fn has_read_guard_get(a: ReadGuard[Int]) { let _: Int = a.get(); }
fn has_read_guard_drop(a: ReadGuard[Int]) { a.drop(); }
fn has_write_guard_get(a: WriteGuard[Int]) { let _: Int = a.get(); }
fn has_write_guard_get_mut(a: WriteGuard[Int]) { let _: Int = a.get_mut(); }
fn has_write_guard_drop(a: WriteGuard[Int]) { a.drop(); }
fn has_condvar_new() { let _: Condvar = Condvar.new(); }
fn has_condvar_wait(a: Condvar, b: MutexGuard[Int]) { let _: MutexGuard[Int] = a.wait(b); }
fn has_condvar_notify_one(a: Condvar) { a.notify_one(); }
fn has_condvar_notify_all(a: Condvar) { a.notify_all(); }
fn has_once_new() { let _: Once = Once.new(); }
fn has_once_call_once(a: Once, b: fn()) { a.call_once(b); }
fn has_once_is_completed(a: Once) { let _: Bool = a.is_completed(); }
fn has_barrier_new(a: Int) { let _: Barrier = Barrier.new(a); }
fn has_barrier_wait(a: Barrier) { a.wait(); }
fn has_arc_new(a: Int) { let _: Arc[Int] = Arc.new(a); }
fn has_arc_clone(a: Arc[Int]) { let _: Arc[Int] = a.clone(); }
fn has_arc_get(a: Arc[Int]) { let _: Int = a.get(); }
fn has_arc_strong_count(a: Arc[Int]) { let _: Int = a.strong_count(); }
fn has_arc_ptr_eq(a: Arc[Int], b: &Arc[Int]) { let _: Bool = a.ptr_eq(b); }
fn has_arc_drop(a: Arc[Int]) { a.drop(); }
fn has_arc_deref(a: Arc[Int]) { let _: &Int = a.deref(); }
fn has_arc_as_ref(a: Arc[Int]) { let _: &Int = a.as_ref(); }
fn has_atomic_bool_new(a: Bool) { let _: AtomicBool = AtomicBool.new(a); }
fn has_atomic_bool_load(a: AtomicBool) { let _: Bool = a.load(); }
fn has_atomic_bool_store(a: AtomicBool, b: Bool) { a.store(b); }
fn has_atomic_bool_swap(a: AtomicBool, b: Bool) { let _: Bool = a.swap(b); }
fn has_atomic_bool_compare_exchange(a: AtomicBool, b: Bool, c: Bool) { let _: Bool = a.compare_exchange(b, c); }
fn has_atomic_int_new(a: Int) { let _: AtomicInt = AtomicInt.new(a); }
fn has_atomic_int_load(a: AtomicInt) { let _: Int = a.load(); }
fn has_atomic_int_fetch_add(a: AtomicInt, b: Int) { let _: Int = a.fetch_add(b); }
fn has_atomic_int_fetch_sub(a: AtomicInt, b: Int) { let _: Int = a.fetch_sub(b); }
fn has_atomic_int_swap(a: AtomicInt, b: Int) { let _: Int = a.swap(b); }
fn has_atomic_int_store(a: AtomicInt, b: Int) { let _: AtomicInt = a.store(b); }
fn has_atomic_int_compare_exchange(a: AtomicInt, b: Int, c: Int) { let _: Bool = a.compare_exchange(b, c); }
fn has_atomic_load(a: &AtomicInt) { let _: Int = sync.atomic_load(a); }
fn has_atomic_store(a: &mut AtomicInt, b: Int) { sync.atomic_store(a, b); }
fn has_atomic_compare_exchange(a: &mut AtomicInt, b: Int, c: Int) { let _: Bool = sync.atomic_compare_exchange(a, b, c); }
fn has_atomic_add(a: &mut AtomicInt, b: Int) { let _: Int = sync.atomic_add(a, b); }
fn has_atomic_sub(a: &mut AtomicInt, b: Int) { let _: Int = sync.atomic_sub(a, b); }
fn has_atomic_exchange(a: &mut AtomicInt, b: Int) { let _: Int = sync.atomic_exchange(a, b); }
fn has_atomic_fetch_add(a: &mut AtomicInt, b: Int) { let _: Int = sync.atomic_fetch_add(a, b); }
fn has_atomic_fetch_sub(a: &mut AtomicInt, b: Int) { let _: Int = sync.atomic_fetch_sub(a, b); }
fn has_semaphore_count_field(a: Semaphore) { let _: Int = a.count; }
fn has_semaphore_max_field(a: Semaphore) { let _: Int = a.max; }
fn has_sem_new(a: Int) { let _: Semaphore = sync.sem_new(a); }
fn has_sem_available(a: &Semaphore) { let _: Int = sync.sem_available(a); }
fn has_sem_acquire(a: &mut Semaphore) { let _: Bool = sync.sem_acquire(a); }
fn has_sem_try_acquire(a: &mut Semaphore) { let _: Bool = sync.sem_try_acquire(a); }
fn has_sem_release(a: &mut Semaphore) { sync.sem_release(a); }
fn has_count_down_latch_remaining_field(a: CountDownLatch) { let _: Int = a.remaining; }
fn has_cdl_new(a: Int) { let _: CountDownLatch = sync.cdl_new(a); }
fn has_cdl_is_zero(a: &CountDownLatch) { let _: Bool = sync.cdl_is_zero(a); }
fn has_cdl_count_down(a: &mut CountDownLatch) { sync.cdl_count_down(a); }
fn has_cdl_wait_spin(a: &mut CountDownLatch) { sync.cdl_wait_spin(a); }
fn has_barrier_new_too(a: Int) { let _: Barrier = sync.barrier_new(a); }
fn has_barrier_wait_too(a: &mut Barrier) { let _: Bool = sync.barrier_wait(a); }
fn has_barrier_reset(a: &mut Barrier) { sync.barrier_reset(a); }
