use go_board::Color;
use go_engine::Seed;

/// The values were worked out from the documented recipe with other implementations
/// of SHA-256 and ChaCha20. If they change, no old record verifies.
#[test]
fn streams_never_change() {
    let seed = Seed::new("abc");
    let mut stream = seed.stream("mc", Color::White, 7);
    assert_eq!(
        [stream.word(), stream.word()],
        [0xc3637f541da158d1, 0x45acd7add313a769]
    );
    let mut child = stream.child(3);
    assert_eq!(
        [child.word(), child.word()],
        [0x3285cc51eb0cfc10, 0x737fc723870f8589]
    );
    assert_eq!(
        seed.child("game", 5).as_str(),
        "fca6be1c6aaf382d1705f3c057f0ae1e"
    );
    assert_eq!(
        seed.commitment(),
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    );
}

#[test]
fn every_field_gives_another_stream() {
    let first = |seed, domain, seat, number| Seed::new(seed).stream(domain, seat, number).word();
    let mut words = [
        first("ab", "c", Color::Black, 0),
        first("b", "ca", Color::Black, 0),
        first("ab", "d", Color::Black, 0),
        first("ab", "c", Color::White, 0),
        first("ab", "c", Color::Black, 1),
    ];
    words.sort_unstable();
    assert!(words.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn shuffles_are_even() {
    let mut stream = Seed::new("shuffle").stream("test", Color::Black, 0);
    let mut times = std::collections::BTreeMap::new();
    for _ in 0..6000 {
        let mut items = [0, 1, 2];
        stream.shuffle(&mut items);
        *times.entry(items).or_insert(0) += 1;
    }
    assert_eq!(times.len(), 6);
    assert!(
        times.values().all(|count| (900..1100).contains(count)),
        "{times:?}"
    );
    assert_eq!(stream.pick::<u8>(&[]), None);
}

#[test]
fn drawn_seeds_differ() {
    assert_ne!(Seed::draw().unwrap(), Seed::draw().unwrap());
}
