//! Pixels in the PNG format, for a whole picture or for a heat map within one.

use png::{BitDepth, DeflateCompression, Encoder, Filter};

/// `describe` says what the bytes of `data` mean.
pub fn encode(
    width: u32,
    height: u32,
    data: &[u8],
    describe: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_depth(BitDepth::Eight);
    // On a noisy board the default level takes several times as long, and saves little.
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    // There are few colours, which repeat better than their differences do.
    encoder.set_filter(Filter::NoFilter);
    describe(&mut encoder);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(data)?;
        writer.finish()
    });
    written.expect("the sizes agree, and a Vec takes every write");
    bytes
}
