//! Takes a SPIR-V module apart and puts it together again.

const HEADER_WORDS: usize = 5;

/// Each opcode, with its operands.
pub type Instructions = Vec<(u32, Vec<u32>)>;

/// The bytes of the module after these edits.
pub fn edited(module: &[u32], edits: &[fn(&mut Instructions)]) -> Vec<u8> {
    let (header, mut rest) = module.split_at(HEADER_WORDS);
    let mut instructions = Vec::new();
    while let Some(first) = rest.first() {
        let (instruction, after) = rest.split_at((first >> 16) as usize);
        instructions.push((first & 0xffff, instruction[1..].to_vec()));
        rest = after;
    }
    edits.iter().for_each(|edit| edit(&mut instructions));

    let mut words = header.to_vec();
    for (opcode, operands) in instructions {
        words.push(opcode | (operands.len() as u32 + 1) << 16);
        words.extend(operands);
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
