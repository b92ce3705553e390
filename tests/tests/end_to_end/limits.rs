//! Input that is past a limit of `docs/limits.md`. Those of models are in `characters`.

use std::fs::File;

use stadium_tests::Scratch;

const SEATS: &str = "section,row,seat,x,y,z\nA,1,1,0,1,9\nA,1,2,0.5,1,9\n";
const STAND: &str = "[[stand]]\nsections = [1]\nfrom = [-5, 1, 9]\nto = [5, 1, 9]\nrows = 1\n";

#[test]
fn a_venue_past_a_limit_is_refused_with_the_limit() {
    let scratch = Scratch::default();
    File::create(scratch.path("huge.csv")).unwrap().set_len(300 << 20).unwrap();
    scratch.run_capped("venue check huge.csv").fails(1, &["huge.csv", "256 MiB"]);

    let storey = |row| format!("B,{row},1,0,{row},20\nB,{row},2,0.5,{row},20\n");
    let tower: String = (1..200).map(|row| storey(2 * row)).collect();
    let passage =
        |to| format!("[[passage]]\nkind = 'exit'\nfrom = [0, 0, 0]\nto = [{to}, 0, {to}]\n");
    for (text, words) in [
        (format!("{SEATS}{}", ",".repeat(2 << 20)), ["line 4", "1 MiB"]),
        (format!("{SEATS}{},1,1,5,1,9", "A".repeat(201)), ["line 4", "200 bytes"]),
        (format!("{SEATS}{tower}"), ["line 4", "256 seats"]),
        (format!("version = 1\n{}", "#\n".repeat(9 << 20)), ["venue.txt", "16 MiB"]),
        (format!("version = 1\n{}", STAND.repeat(1001)), ["line 5002", "1000 stands"]),
        (format!("version = 1\n{STAND}{}", passage(3500).repeat(9)), ["km²", "100"]),
        (format!("version = 1\n{STAND}{}", passage(2).repeat(1001)), ["near x", "1000"]),
    ] {
        scratch.write("venue.txt", &text);
        scratch.run_capped("venue check venue.txt").fails(1, &words);
    }
}

#[test]
fn a_game_past_a_limit_is_refused_with_the_limit() {
    let scratch = Scratch::default();
    for (text, words) in [
        (
            format!("time,event\n{}", "1,hit\n".repeat(1_000_001)),
            ["line 1000002", "1000000 events"],
        ),
        ("time,event\n1e8,hit\n".to_owned(), ["line 2", "10000000 s"]),
        (format!("id,X\n{}", "play,1,0,a,00,X,S8\n".repeat(5001)), ["line 5002", "5000 plays"]),
        (format!("id,X\nplay,1,0,a,00,{},S8\n", "F".repeat(101)), ["line 2", "100 marks"]),
    ] {
        scratch.write("game.txt", &text);
        scratch
            .run_capped("simulate --spectators 9 --seconds 0 --threads 0 --events game.txt")
            .fails(1, &words);
    }
}

#[test]
fn a_pack_that_claims_too_much_is_refused_without_being_read() {
    let scratch = Scratch::default();
    for (claimed, length, words) in [
        (1u64 << 60, 100, "cut short"),
        (3 << 30, 4 << 30, "128 MiB in one table"),
        (8, 9 << 30, "8 GiB"),
    ] {
        scratch.write("big.pack", [&b"STADPACK\x01\0\0\0"[..], &claimed.to_le_bytes()].concat());
        File::options()
            .write(true)
            .open(scratch.path("big.pack"))
            .unwrap()
            .set_len(length)
            .unwrap();
        scratch.run_capped("inspect --pack big.pack --stats -").fails(1, &["big.pack", words]);
    }
}

#[cfg(unix)]
#[test]
fn a_file_without_an_end_is_refused() {
    let scratch = Scratch::default();
    scratch.write("game.csv", "time,event,value\n1,cards,/dev/zero");
    for (call, words) in [
        ("simulate --seconds 0 --teams /dev/zero", "16 MiB"),
        ("simulate --seconds 0 --events game.csv", "not a plain file"),
        ("bake --manifest /dev/zero --out a.pack", "16 MiB"),
        ("bake /dev/zero --out a.pack", "not a plain file"),
    ] {
        scratch.run_capped(call).fails(1, &["/dev/zero", words]);
    }
}
