//! A file with several attempts may define a name once for each. Only one of those twins can stand.

/// The index of the twin that goes with the chosen attempt. Each list says of its members, in the
/// order of the file, whether that is the chosen one.
pub fn kept_twin(twins: &[bool], attempts: &[bool]) -> usize {
    let chosen = |list: &[bool]| list.iter().position(|&is_chosen| is_chosen);
    // If every attempt has one, they are in the same order.
    let in_step = chosen(attempts).filter(|_| attempts.len() == twins.len());
    chosen(twins).or(in_step).unwrap_or(twins.len() - 1)
}
