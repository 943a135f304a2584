// Advice on how the heap takes memory from the system. None of it changes what a program does.
module xiom.mem.pages

use runtime.forerunner;
use runtime.heap;

/// Threads that start from now on begin with huge pages, which is quicker if each will use more
/// than about a megabyte. Once one has filled 96 MiB, another thread readies its pages.
pub fn expect_growth()
  ensures: heap.EXPECTS_GROWTH
{
  heap.expect_growth(forerunner.start);
}
