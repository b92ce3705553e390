//! naga gives every array a stride, and Vulkan forbids one outside buffers and push constants
//! (VUID-StandaloneSpirv-None-10684).

use std::collections::HashSet;

use crate::spirv::Instructions;

const TYPE_ARRAY: u32 = 28;
const TYPE_RUNTIME_ARRAY: u32 = 29;
const TYPE_STRUCT: u32 = 30;
const TYPE_POINTER: u32 = 32;
const DECORATE: u32 = 71;
const ARRAY_STRIDE: u32 = 6;
/// The storage classes Uniform, PushConstant and StorageBuffer.
const LAID_OUT_CLASSES: [u32; 3] = [2, 9, 12];

/// Removes the strides of arrays that no buffer holds.
pub fn needless_layouts(instructions: &mut Instructions) {
    // A type is declared before its users, so one pass from the end reaches every part.
    let mut laid_out = HashSet::<u32>::new();
    for (opcode, operands) in instructions.iter().rev() {
        match *opcode {
            TYPE_POINTER if LAID_OUT_CLASSES.contains(&operands[1]) => {
                laid_out.extend([operands[2]])
            }
            TYPE_ARRAY | TYPE_RUNTIME_ARRAY | TYPE_STRUCT if laid_out.contains(&operands[0]) => {
                laid_out.extend(&operands[1..]);
            }
            _ => {}
        }
    }
    instructions.retain(|(opcode, operands)| {
        *opcode != DECORATE || operands[1] != ARRAY_STRIDE || laid_out.contains(&operands[0])
    });
}
