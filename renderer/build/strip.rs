//! naga gives every array a stride, and Vulkan forbids one outside buffers and push constants
//! (VUID-StandaloneSpirv-None-10684).

use std::collections::HashSet;

const HEADER_WORDS: usize = 5;
const TYPE_ARRAY: u32 = 28;
const TYPE_RUNTIME_ARRAY: u32 = 29;
const TYPE_STRUCT: u32 = 30;
const TYPE_POINTER: u32 = 32;
const DECORATE: u32 = 71;
const ARRAY_STRIDE: u32 = 6;
/// The storage classes Uniform, PushConstant and StorageBuffer.
const LAID_OUT_CLASSES: [u32; 3] = [2, 9, 12];

/// The module without the strides of arrays that no buffer holds.
pub fn needless_layouts(module: &[u32]) -> Vec<u32> {
    let (header, mut rest) = module.split_at(HEADER_WORDS);
    let mut instructions = Vec::new();
    while let Some(first) = rest.first() {
        let (instruction, after) = rest.split_at((first >> 16) as usize);
        instructions.push((first & 0xffff, instruction));
        rest = after;
    }

    // A type is declared before its users, so one pass from the end reaches every part.
    let mut laid_out = HashSet::<u32>::new();
    for &(opcode, words) in instructions.iter().rev() {
        match opcode {
            TYPE_POINTER if LAID_OUT_CLASSES.contains(&words[2]) => laid_out.extend([words[3]]),
            TYPE_ARRAY | TYPE_RUNTIME_ARRAY | TYPE_STRUCT if laid_out.contains(&words[1]) => {
                laid_out.extend(&words[2..]);
            }
            _ => {}
        }
    }
    instructions.retain(|&(opcode, words)| {
        opcode != DECORATE || words[2] != ARRAY_STRIDE || laid_out.contains(&words[1])
    });
    header.iter().chain(instructions.into_iter().flat_map(|(_, words)| words)).copied().collect()
}
