//! WGSL has no texel buffers, so the shaders declare a `texture_1d`, and this makes it one.

use std::collections::HashSet;

use crate::spirv::Instructions;

const CAPABILITY: u32 = 17;
const TYPE_IMAGE: u32 = 25;
const LOAD: u32 = 61;
const IMAGE_FETCH: u32 = 95;
const SAMPLED_1D: u32 = 43;
const SAMPLED_BUFFER: u32 = 46;
const DIM_1D: u32 = 0;
const DIM_BUFFER: u32 = 5;
/// A fetch's result type, result, image and coordinate. A buffer has no mip level to follow them.
const FETCH_OPERANDS: usize = 4;

pub fn replace_1d_textures(instructions: &mut Instructions) {
    let (mut types, mut buffers) = (HashSet::new(), HashSet::new());
    for (opcode, operands) in instructions {
        match *opcode {
            CAPABILITY if operands[0] == SAMPLED_1D => operands[0] = SAMPLED_BUFFER,
            TYPE_IMAGE if operands[2] == DIM_1D => {
                operands[2] = DIM_BUFFER;
                types.insert(operands[0]);
            }
            LOAD if types.contains(&operands[0]) => buffers.extend([operands[1]]),
            IMAGE_FETCH if buffers.contains(&operands[2]) => operands.truncate(FETCH_OPERANDS),
            _ => {}
        }
    }
}
