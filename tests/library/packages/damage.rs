//! Packages that are cut, damaged, encrypted or made to claim too much.

use fastrand::Rng;
use unrealscript::{Dialect, Package};

use super::reading::lamps;
use crate::compiled_game::assets;
use crate::package::{Builder, Compression, MAGIC};
use crate::read_package::every_part;

fn samples() -> Vec<Vec<u8>> {
    let plain = Dialect::ALL.iter().map(|&dialect| lamps(dialect, " ").bytes());
    let methods = [Compression::Zlib, Compression::Lzo];
    plain.chain(methods.map(|method| lamps(Dialect::Ue3, " ").compressed(method))).collect()
}

fn refusal(bytes: &[u8]) -> String {
    every_part(bytes).unwrap_err().to_string()
}

/// The bytes with one of the header's 32-bit words replaced.
fn with_word(mut bytes: Vec<u8>, place: usize, word: u32) -> Vec<u8> {
    bytes[4 * place..][..4].copy_from_slice(&word.to_le_bytes());
    bytes
}

#[test]
fn a_cut_anywhere_is_refused() {
    for bytes in samples() {
        assert_eq!(every_part(&bytes).unwrap(), 1);
        for length in 4..bytes.len() {
            assert_eq!(refusal(&bytes[..length]), "it is cut short", "{length} of {}", bytes.len());
        }
    }
}

#[test]
fn a_file_of_another_kind_is_refused_with_the_reason() {
    let plain = || assets(Dialect::Ue2).bytes();
    let lineage = Vec::from_iter("Lineage2Ver111".encode_utf16().flat_map(u16::to_le_bytes));
    let cases = [
        (b"class Lamp extends Object;".to_vec(), "it is no Unreal package, or it is encrypted"),
        ([lineage, plain()].concat(), "it is encrypted"),
        (with_word(plain(), 0, MAGIC.swap_bytes()), "it is cooked for a console"),
        (
            with_word(plain(), 1, 9999),
            "its version, 9999, is none of Unreal Engine 1, 2 or 3 for PCs",
        ),
    ];
    for (bytes, reason) in cases {
        assert_eq!(refusal(&bytes), reason);
    }
    assert!(Package::open(env!("CARGO_MANIFEST_DIR")).is_err());
}

#[test]
fn a_count_that_the_bytes_cannot_back_is_refused() {
    // The numbers of names, exports and imports.
    for place in [3, 5, 7] {
        let with = |count| refusal(&with_word(assets(Dialect::Ue1).bytes(), place, count));
        assert_eq!(with(u32::MAX >> 1), "it claims more than the limits on packages allow");
        assert!(with(1 << 19).starts_with("it is "));
    }
}

#[test]
fn an_object_in_another_layout_is_named_and_never_guessed_at() {
    // UE1 has one word less in a class than UE2.
    let bytes = with_word(lamps(Dialect::Ue2, " ").bytes(), 1, 69);
    assert_eq!(refusal(&bytes), "`Lamp` is damaged, or its game has a layout of its own");
}

#[test]
fn a_name_that_is_no_word_does_not_become_a_path() {
    let bytes = Builder::new(Dialect::Ue1).script("../Lamp", "", "class Lamp;").bytes();
    assert_eq!(refusal(&bytes), "`../Lamp` is damaged, or its game has a layout of its own");
}

#[test]
fn changed_bytes_give_classes_or_a_refusal() {
    let (mut rng, mut refused) = (Rng::with_seed(26), 0);
    for bytes in samples().iter().cycle().take(3_000) {
        let mut bytes = bytes.clone();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..bytes.len());
            bytes[place] = [0, 1, 0x7F, 0x80, 0xFF, rng.u8(..)][rng.usize(..6)];
        }
        refused += usize::from(every_part(&bytes).is_err());
    }
    assert!((1_000..2_900).contains(&refused), "{refused}");
}

#[test]
#[cfg(feature = "load")]
fn changed_bytes_in_a_reference_give_a_check_or_a_refusal() {
    let (mut rng, mut refused, folder) = (Rng::with_seed(26), 0, tempfile::tempdir().unwrap());
    for bytes in samples().iter().cycle().take(500) {
        let (mut bytes, byte) = (bytes.clone(), rng.u8(..));
        let place = rng.usize(..bytes.len());
        bytes[place] = byte;
        refused += usize::from(crate::check_package::is_refused(folder.path(), &bytes));
    }
    assert!((100..450).contains(&refused), "{refused}");
}
