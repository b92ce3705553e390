//! Two edits to how shaders fetch texels, for what WGSL cannot say.

use std::collections::HashSet;

use crate::spirv::Instructions;

const CAPABILITY: u32 = 17;
const TYPE_IMAGE: u32 = 25;
const CONSTANT: u32 = 43;
const IMAGE_FETCH: u32 = 95;
const SAMPLED_1D: u32 = 43;
const SAMPLED_BUFFER: u32 = 46;
const DIM_1D: u32 = 0;
const DIM_BUFFER: u32 = 5;
const LOD_OPERAND: u32 = 2;

/// WGSL has no texel buffers, so the shaders declare a `texture_1d`, and this makes it one.
pub fn texel_buffers(instructions: &mut Instructions) {
    for (opcode, operands) in instructions {
        match *opcode {
            CAPABILITY if operands[0] == SAMPLED_1D => operands[0] = SAMPLED_BUFFER,
            TYPE_IMAGE if operands[2] == DIM_1D => operands[2] = DIM_BUFFER,
            _ => {}
        }
    }
}

/// Leaves out a mip level of 0, which is the default. A texel buffer may not have one, and lavapipe
/// looks any level that is named up for each thread.
pub fn default_levels(instructions: &mut Instructions) {
    let mut zeros = HashSet::new();
    for (opcode, operands) in instructions {
        match (*opcode, &operands[..]) {
            (CONSTANT, &[_, id, 0]) => zeros.extend([id]),
            (IMAGE_FETCH, [_, _, _, _, LOD_OPERAND, level]) if zeros.contains(level) => {
                operands.truncate(operands.len() - 2)
            }
            _ => {}
        }
    }
}
