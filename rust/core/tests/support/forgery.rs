//! Damage that the checksum does not catch.

/// Changes one byte of a snapshot's sections, and mends the checksum.
pub fn forged(mut bytes: Vec<u8>, rng: &mut fastrand::Rng) -> Vec<u8> {
    let end = bytes.len() - 4;
    bytes[rng.usize(6..end)] = rng.u8(..);
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}
