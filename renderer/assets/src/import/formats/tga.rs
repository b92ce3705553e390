//! Truevision TGA, in which Unreal and Maya write textures: grey or true colour, plain or in runs.

use crate::image::{Image, Texel};

const HEADER: usize = 18;
/// In the picture's type.
const IN_RUNS: u8 = 8;
/// In its descriptor.
const TOP_FIRST: u8 = 0x20;
/// In a packet's first byte, whose other bits are its length less one.
const REPEATED: u8 = 0x80;

/// `None` for anything else. The format has no signature, so its header is checked closely.
pub fn size(bytes: &[u8]) -> Option<[u32; 2]> {
    let header = bytes.first_chunk::<HEADER>()?;
    let [_, 0, kind, .., bits, _] = *header else { return None };
    let size = [12, 14].map(|at| u32::from(u16::from_le_bytes([header[at], header[at + 1]])));
    let known = matches!((kind & !IN_RUNS, bits), (2, 24 | 32) | (3, 8));
    (known && !size.contains(&0)).then_some(size)
}

pub fn decode(bytes: &[u8]) -> Option<Image> {
    let [width, height] = size(bytes)?;
    let (&[label, _, kind, .., bits, descriptor], rest) = bytes.split_first_chunk::<HEADER>()?;
    let (count, size) = ((width * height) as usize, usize::from(bits / 8));
    let (mut data, mut texels) = (rest.get(usize::from(label)..)?, Vec::new());
    while texels.len() < count {
        let packet = if kind & IN_RUNS == 0 { 0 } else { *data.split_off_first()? };
        let length = usize::from(packet & !REPEATED) + 1;
        let stored = if packet & REPEATED == 0 { length } else { 1 };
        texels
            .extend(data.split_off(..stored * size)?.chunks(size).map(texel).cycle().take(length));
    }
    Some(Image::from_fn(width, height, |x, y| {
        let row = if descriptor & TOP_FIRST == 0 { height - 1 - y } else { y };
        texels[(row * width + x) as usize]
    }))
}

fn texel(stored: &[u8]) -> Texel {
    match *stored {
        [blue, green, red, alpha] => [red, green, blue, alpha],
        [blue, green, red] => [red, green, blue, u8::MAX],
        _ => [stored[0], stored[0], stored[0], u8::MAX],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_and_plain_packets_fill_the_rows_from_the_bottom() {
        let header = [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0];
        let file = [&header[..], &[0x81, 1, 2, 3], &[1, 4, 5, 6, 7, 8, 9]].concat();
        let texels = [[6, 5, 4, 255], [9, 8, 7, 255], [3, 2, 1, 255], [3, 2, 1, 255]];
        assert_eq!(decode(&file).unwrap().texels, texels);
        assert!((0..file.len()).all(|cut| decode(&file[..cut]).is_none()));
    }
}
