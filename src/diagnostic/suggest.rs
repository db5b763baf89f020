/// The candidate that `word` is most likely a misspelling of, ignoring case.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let allowed = match word.len() {
        0..=1 | 129.. => return None,
        2..=5 => 1,
        6..=11 => 2,
        _ => 3,
    };
    let word = word.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed)
        .filter(|candidate| unshared_letters(&word, candidate) <= 2 * allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| (1..=allowed).contains(&distance))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// An edit changes this by at most two, and it is far cheaper than the distance.
fn unshared_letters(a: &str, b: &str) -> usize {
    let mut surplus = [0_i16; 64];
    for (text, step) in [(a, 1), (b, -1)] {
        text.bytes().for_each(|byte| surplus[usize::from(byte.to_ascii_uppercase() % 64)] += step);
    }
    surplus.iter().map(|count| usize::from(count.unsigned_abs())).sum()
}
