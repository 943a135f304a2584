// A crawler over a made-up web: worker threads, channels, a lock and an atomic counter.
use xiom.io;
use xiom.sync.Arc;
use xiom.sync.AtomicInt;
use xiom.sync.Channel;
use xiom.sync.Mutex;
use xiom.thread;

const WORKERS: Int = 4;
const DEEPEST: Int = 3;

type Page = { title: Str; links: Vec[Str]; }

enum Failure { NotFound, Moved(to: Str), Busy } derive[Display]

interface Fetcher { fn fetch(&self, address: Str) -> Result[Page, Failure]; }

/// Pages in memory. One of them is busy the first two times that it is asked for.
type FakeWeb = { pages: Map[Str, Page]; moves: Map[Str, Str]; refusals: AtomicInt; }

type Job = { address: Str; depth: Int; }

type Outcome = { job: Job; page: Result[Page, Failure]; attempts: Int; }

type Statistics = { requests: Int; retries: Int; redirects: Int; }

fn FakeWeb.new() -> FakeWeb {
  var web = FakeWeb{ pages: Map.new(), moves: Map.new(), refusals: AtomicInt.new(2) };
  web.add("/", "Home", ["/docs", "/blog", "/about"]);
  web.add("/docs", "Manual", ["/", "/docs/types", "/docs/threads", "/old"]);
  web.add("/docs/types", "Types", ["/docs", "/docs/types/enums"]);
  web.add("/docs/types/enums", "Enums", ["/docs/types/enums/deep"]);
  web.add("/docs/threads", "Threads", ["/docs", "/missing"]);
  web.add("/blog", "Blog", ["/blog/first", "/"]);
  web.add("/blog/first", "First post", ["/about", "/docs/types"]);
  web.add("/about", "About", []);
  web.moves.insert("/old", "/about");
  web
}

fn FakeWeb.add(&mut self, address: Str, title: Str, links: Vec[Str]) {
  self.pages.insert(address, Page{ title, links });
}

fn FakeWeb.fetch(&self, address: Str) -> Result[Page, Failure] {
  if address == "/blog" && self.refusals.fetch_sub(1) > 0 { return Err(Failure.Busy); }
  if self.moves.get(&address) is Some(target) { return Err(Failure.Moved(target)); }
  self.pages.get(&address).ok_or(Failure.NotFound)
}

/// Follows redirects, and tries a busy page again.
fn visit(web: &impl Fetcher, job: Job, statistics: &Mutex[Statistics]) -> Outcome
  ensures: result.attempts >= 1
{
  var address = job.address;
  var attempts = 0;
  loop {
    attempts += 1;
    let page = web.fetch(address);
    var counts = statistics.lock();
    counts.requests += 1;
    match page {
      Err(Failure.Busy) if attempts < 5 => counts.retries += 1,
      Err(Failure.Moved(target)) => {
        counts.redirects += 1;
        address = target;
      }
      _ => return Outcome{ job, page, attempts },
    }
  }
}

type Crawler = {
  jobs: Channel[Job];
  outcomes: Channel[Outcome];
  statistics: Arc[Mutex[Statistics]];
  workers: Vec[thread.JoinHandle[Int]];
  seen: Set[Str];
}

fn Crawler.start[F: Fetcher + Send + Sync](web: F) -> Crawler {
  var crawler = Crawler{
    jobs: Channel.new(),
    outcomes: Channel.bounded(WORKERS),
    statistics: Arc.new(Mutex.new(Statistics{ requests: 0, retries: 0, redirects: 0 })),
    workers: [],
    seen: Set.new(),
  };
  let shared = Arc.new(web);
  for _ in 0..WORKERS {
    let (jobs, outcomes) = (crawler.jobs.clone(), crawler.outcomes.clone());
    let statistics = crawler.statistics.clone();
    crawler.workers.push(thread.spawn(|| {
      var done = 0;
      while jobs.recv() is Some(job) {
        outcomes.send(visit(&*shared, job, &statistics));
        done += 1;
      }
      done
    }));
  }
  crawler
}

/// Fetches one level at a time, so that each page gets its least depth whichever thread is first.
fn Crawler.crawl(&mut self, root: Str) -> Vec[Outcome] {
  var finished = Vec[Outcome].new();
  var level = [root];
  for depth in 0..=DEEPEST {
    var waiting = 0;
    for address in level {
      if self.seen.insert(address) {
        self.jobs.send(Job{ address, depth });
        waiting += 1;
      }
    }
    level.clear();
    for _ in 0..waiting {
      let outcome = self.outcomes.recv().expect("the workers outlive the crawl");
      if outcome.page is Ok(page) { level.extend(&page.links); }
      finished.push(outcome);
    }
  }
  finished.sort_by(|a, b| a.job.address.compare(&b.job.address));
  finished
}

/// Gives the number of jobs that were done.
fn Crawler.stop(&mut self) -> Int {
  self.jobs.close();
  var done = 0;
  while self.workers.pop() is Some(worker) { done += worker.join().unwrap_or(0); }
  done
}

fn Outcome.describe(&self) -> Str {
  let status = match self.page {
    Ok(page) => page.title + " (" + page.links.len() + " links)",
    Err(failure) => failure.to_str(),
  };
  let effort = if self.attempts > 1 { ", after " + self.attempts + " requests" } else { "" };
  "  ".repeat(self.job.depth) + self.job.address + ": " + status + effort
}

/// How many of the pages link to each address.
fn count_links(outcomes: &Vec[Outcome]) -> Map[Str, Int] {
  var counts = Map.new();
  for outcome in outcomes {
    if !(outcome.page is Ok(page)) { continue; }
    for link in page.links { *counts.get_or_insert(link, 0) += 1; }
  }
  counts
}

fn most_linked(counts: &Map[Str, Int], how_many: Int) -> Vec[(Str, Int)]
  requires: how_many >= 0
  ensures: result.len() <= how_many
{
  var ranked = counts.iter().collect();
  ranked.sort_by(| (name, count), (other_name, other_count)| {
    (other_count, name).compare(&(count, other_name))
  });
  ranked.truncate(how_many);
  ranked
}

/// The letters in each title, counted on every core.
fn title_lengths(outcomes: &Vec[Outcome]) -> Vec[Int] {
  thread.parallel_map(outcomes, outcomes.len(), |all, position| {
    match all[position].page {
      Ok(page) => page.title.chars().filter(|letter| letter.is_alphabetic()).count(),
      Err(_) => 0,
    }
  })
}

fn main() {
  var crawler = Crawler.start(FakeWeb.new());
  let outcomes = crawler.crawl("/");
  let done = crawler.stop();
  assert(done == outcomes.len(), "every job has one outcome");

  for outcome in outcomes { io.println(outcome.describe()); }

  let statistics = crawler.statistics.lock();
  io.println("");
  io.println("pages: " + done);
  io.println("requests: " + statistics.requests);
  io.println("retries: " + statistics.retries);
  io.println("redirects: " + statistics.redirects);
  io.println("letters in titles: " + title_lengths(&outcomes).iter().sum());

  io.println("");
  for (address, count) in most_linked(&count_links(&outcomes), 3) {
    io.println(address + " is linked " + count + " times");
  }
}
