use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, LineWriter, Read, Write},
    mem,
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
    sync::{Mutex, mpsc},
    thread,
};

use libc::{getcontext, makecontext, swapcontext, ucontext_t};

use crate::measure;

fn file_lines(size: usize) -> usize {
    let mut output = BufWriter::new(File::create("lines.txt").unwrap());
    for _ in 0..size {
        output.write_all(b"one line of a file\n").unwrap();
    }
    drop(output);
    BufReader::new(File::open("lines.txt").unwrap()).lines().map(|line| line.unwrap().len()).sum()
}

static mut CONTEXTS: [ucontext_t; 2] = unsafe { mem::zeroed() };

extern "C" fn yield_for_ever() {
    loop {
        unsafe { swapcontext(&raw mut CONTEXTS[1], &raw const CONTEXTS[0]) };
    }
}

fn task_switches(size: usize) -> usize {
    let mut stack = Vec::<u8>::with_capacity(64 << 10);
    unsafe {
        getcontext(&raw mut CONTEXTS[1]);
        CONTEXTS[1].uc_stack.ss_sp = stack.as_mut_ptr().cast();
        CONTEXTS[1].uc_stack.ss_size = stack.capacity();
        makecontext(&raw mut CONTEXTS[1], yield_for_ever, 0);
        for _ in 0..size {
            swapcontext(&raw mut CONTEXTS[0], &raw const CONTEXTS[1]);
        }
    }
    size
}

fn locking(size: usize) -> usize {
    let total = Mutex::new(0);
    for n in 0..size {
        *total.lock().unwrap() += n;
    }
    total.into_inner().unwrap()
}

fn channel(size: usize) -> usize {
    let (sender, receiver) = mpsc::channel();
    let producer = thread::spawn(move || (0..size).for_each(|n| sender.send(n).unwrap()));
    let sum = receiver.iter().sum();
    producer.join().unwrap();
    sum
}

fn loopback(size: usize) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let mut server = listener.accept().unwrap().0;
    let (message, mut received) = (vec![1; size], vec![0; size]);
    measure(|_| {
        client.write_all(&message).unwrap();
        server.read_exact(&mut received).unwrap();
        size
    });
}

fn child(size: usize) -> usize {
    let mut command = Command::new("head");
    command.args(["-c", &size.to_string(), "/dev/zero"]).stdin(Stdio::piped());
    command.output().unwrap().stdout.len()
}

fn file_pieces(size: usize) -> usize {
    let mut output = BufWriter::new(File::create("pieces").unwrap());
    for n in 0..size {
        output.write_all(&[n as u8, 1, 2, 3]).unwrap();
    }
    drop(output);
    let mut input = BufReader::new(File::open("pieces").unwrap());
    let (mut piece, mut total) = (vec![0; 4], 0);
    while input.read_exact(&mut piece).is_ok() {
        total += piece[0] as usize;
    }
    total
}

fn log_lines(size: usize) -> usize {
    let output = Mutex::new(LineWriter::new(File::create("log.txt").unwrap()));
    for _ in 0..size {
        writeln!(output.lock().unwrap(), "[INFO] one line of a log").unwrap();
    }
    size
}

fn walk(size: usize) {
    let folder = format!("walk-{size}");
    fs::create_dir_all(&folder).unwrap();
    (0..size).for_each(|n| fs::write(format!("{folder}/{n}"), "").unwrap());
    measure(|_| {
        let entries = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        entries.filter(|path| path.symlink_metadata().unwrap().is_file()).count()
    });
}

pub fn run(name: &str, size: usize) {
    match name {
        "io/lines" => measure(|_| file_lines(size)),
        "async/switch" => measure(|_| task_switches(size)),
        "sync/mutex" => measure(|_| locking(size)),
        "sync/channel" => measure(|_| channel(size)),
        "thread/spawn" => {
            measure(|_| (0..size).map(|n| thread::spawn(move || n).join().unwrap()).sum())
        }
        "net/loopback" => loopback(size),
        "process/run" => measure(|_| child(size)),
        "io/pieces" => measure(|_| file_pieces(size)),
        "log/lines" => measure(|_| log_lines(size)),
        "os/walk" => walk(size),
        "env/variable" => {
            unsafe { env::set_var("WORKLOAD", "x".repeat(size)) };
            measure(|_| env::var("WORKLOAD").unwrap().len());
        }
        _ => panic!("no workload is called {name}"),
    }
}
