//! Venue and event files that are past a stated limit.

use std::fs::File;

use stadium_tests::Scratch;

const SEATS: &str = "section,row,seat,x,y,z\nA,1,1,0,1,9\nA,1,2,0.5,1,9\n";
const STAND: &str = "[[stand]]\nsections = [1]\nfrom = [-5, 1, 9]\nto = [5, 1, 9]\nrows = 1\n";

#[test]
fn a_venue_past_a_limit_is_refused_with_the_limit() {
    let scratch = Scratch::default();
    File::create(scratch.path("huge.csv")).unwrap().set_len(300 << 20).unwrap();
    scratch.run("venue check huge.csv").fails(1, &["huge.csv", "256 MiB"]);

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
        scratch.run("venue check venue.txt").fails(1, &words);
    }
}

#[test]
fn a_game_past_a_limit_is_refused_with_the_limit() {
    let scratch = Scratch::default();
    for (text, words) in [
        ("time,event\n1e8,hit\n".to_owned(), ["line 2", "10000000 s"]),
        (format!("id,X\n{}", "play,1,0,a,00,X,S8\n".repeat(5001)), ["line 5002", "5000 plays"]),
        (format!("id,X\nplay,1,0,a,00,{},S8\n", "F".repeat(101)), ["line 2", "100 marks"]),
    ] {
        scratch.write("game.txt", &text);
        scratch.run("simulate --spectators 9 --seconds 0 --events game.txt").fails(1, &words);
    }
}
