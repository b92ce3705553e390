//! A crowd that is built with `tracy`, as a profiler meets it.

#![cfg(target_os = "linux")] // The process's sockets are read from /proc.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::{Duration, Instant};
use std::{fs, thread};

use stadium_controller::Crowd;
use stadium_controller::venue::Venue;

/// That of Tracy 0.13.1, which the manual names.
const PROTOCOL_VERSION: u32 = 76;
const WELCOME: u8 = 1;
const PATIENCE: Duration = Duration::from_secs(30);

/// The local addresses of this process's sockets of one protocol.
fn own_sockets(protocol: &str) -> Vec<SocketAddr> {
    let files = fs::read_dir("/proc/self/fd").unwrap();
    let open: Vec<_> = files.filter_map(|file| fs::read_link(file.ok()?.path()).ok()).collect();
    let address = |line: &str| {
        let cells: Vec<_> = line.split_whitespace().collect();
        open.iter().find(|link| **link == format!("socket:[{}]", cells[9]))?;
        let (host, port) = cells[1].split_once(':')?;
        let word = |at| u32::from_str_radix(&host[at..][..8], 16).unwrap().to_ne_bytes();
        let bytes: Vec<u8> = (0..host.len()).step_by(8).flat_map(word).collect();
        let host = match <[u8; 4]>::try_from(&bytes[..]) {
            Ok(bytes) => Ipv4Addr::from(bytes).into(),
            Err(_) => Ipv6Addr::from(<[u8; 16]>::try_from(bytes).unwrap()).into(),
        };
        Some(SocketAddr::new(host, u16::from_str_radix(port, 16).unwrap()))
    };
    let table = |suffix| fs::read_to_string(format!("/proc/self/net/{protocol}{suffix}"));
    let tables = ["", "6"].map(|suffix| table(suffix).unwrap_or_default());
    tables.iter().flat_map(|table| table.lines().skip(1)).filter_map(address).collect()
}

#[test]
fn the_client_listens_on_loopback_alone_and_sends_zones_after_the_handshake() {
    let mut crowd = Crowd::builder(Venue::ballpark(200)).build().unwrap();
    let began = Instant::now();
    while own_sockets("tcp").iter().all(|socket| socket.port() == 0) {
        assert!(began.elapsed() < PATIENCE, "nothing listens");
        thread::sleep(Duration::from_millis(10));
    }
    let sockets = own_sockets("tcp");
    assert!(sockets.iter().all(|socket| socket.ip().is_loopback()), "{sockets:?}");

    let mut stream = TcpStream::connect(sockets[0]).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(&[&b"TracyPrf"[..], &PROTOCOL_VERSION.to_le_bytes()].concat()).unwrap();
    let mut status = [0];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(status, [WELCOME]);
    assert_eq!(own_sockets("udp"), [], "it announces itself");

    // An idle client sends a few bytes a second, so this much is the crowd's zones.
    let reader = thread::spawn(move || stream.read_exact(&mut [0; 50_000]));
    while !reader.is_finished() {
        assert!(began.elapsed() < PATIENCE, "no zones arrive");
        crowd.step(1.0 / 60.0).unwrap();
    }
    reader.join().unwrap().unwrap();
}
