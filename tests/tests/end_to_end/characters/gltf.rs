//! Writes a doll as glTF. Tests then bend the JSON as they like.

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use super::doll::{Corner, Doll, MATERIALS};

/// The joints are the first nodes, in the doll's order. Then come the mesh and the root.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub fn of(doll: &Doll) -> Self {
        let count = doll.joints.len();
        let joint = |(row, joint): (usize, &super::doll::Joint)| {
            let from = joint.parent.map_or(Vec3::ZERO, |parent| doll.joints[parent].at);
            let children = (0..count).filter(|&child| doll.joints[child].parent == Some(row));
            json!({
                "name": joint.name,
                "translation": (joint.at - from).to_array(),
                "children": children.collect::<Vec<_>>(),
            })
        };
        let mut nodes: Vec<Value> = doll.joints.iter().enumerate().map(joint).collect();
        nodes.push(json!({ "name": "Doll", "mesh": 0, "skin": 0 }));
        nodes.push(json!({ "name": "Root", "children": [0, count] }));
        let materials = MATERIALS.map(|(name, [r, g, b])| {
            json!({ "name": name, "pbrMetallicRoughness": { "baseColorFactor": [r, g, b, 1.0] } })
        });
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [count + 1] }],
            "nodes": nodes,
            "materials": materials,
        });

        let mut file = Self { json, buffer: Vec::new() };
        let binds = doll.joints.iter().flat_map(|j| Mat4::from_translation(-j.at).to_cols_array());
        let binds = file.floats("MAT4", binds);
        file.add(
            "skins",
            json!({ "joints": Vec::from_iter(0..count), "inverseBindMatrices": binds }),
        );
        let primitives = [0, 1, 2].map(|material| file.primitive(&doll.parts[material], material));
        file.add("meshes", json!({ "primitives": primitives }));
        file
    }

    /// Adds a row to one of the top-level tables, and gives its number.
    pub fn add(&mut self, table: &str, row: Value) -> usize {
        push(&mut self.json[table], row)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() }),
        )
    }

    pub fn floats(&mut self, shape: &str, values: impl IntoIterator<Item = f32>) -> usize {
        self.accessor(shape, 5126, 4, values.into_iter().flat_map(f32::to_le_bytes).collect())
    }

    pub fn shorts(&mut self, shape: &str, values: impl IntoIterator<Item = u16>) -> usize {
        self.accessor(shape, 5123, 2, values.into_iter().flat_map(u16::to_le_bytes).collect())
    }

    fn accessor(&mut self, shape: &str, kind: u32, size: usize, bytes: Vec<u8>) -> usize {
        let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let width = widths.iter().find(|row| row.0 == shape).expect("a known shape").1;
        let (view, count) = (self.view(&bytes), bytes.len() / size / width);
        let row =
            json!({ "bufferView": view, "componentType": kind, "count": count, "type": shape });
        self.add("accessors", row)
    }

    pub fn primitive(&mut self, corners: &[Corner], material: usize) -> Value {
        let mut attributes = json!({
            "POSITION": self.floats("VEC3", corners.iter().flat_map(|c| c.position.to_array())),
            "NORMAL": self.floats("VEC3", corners.iter().flat_map(|c| c.normal.to_array())),
            "TEXCOORD_0": self.floats("VEC2", corners.iter().flat_map(|c| c.uv.to_array())),
        });
        for set in 0..corners.iter().map(|c| c.weights.len().div_ceil(4)).max().unwrap_or(0) {
            let four =
                |c: &Corner| [0, 1, 2, 3].map(|n| *c.weights.get(4 * set + n).unwrap_or(&(0, 0.0)));
            let weights = || corners.iter().flat_map(four);
            attributes[format!("JOINTS_{set}")] =
                self.shorts("VEC4", weights().map(|w| w.0 as u16)).into();
            attributes[format!("WEIGHTS_{set}")] =
                self.floats("VEC4", weights().map(|w| w.1)).into();
        }
        let indices = self.shorts("SCALAR", 0..corners.len() as u16);
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    /// Hangs a small rigid box from a node.
    pub fn attach(&mut self, name: &str, parent: usize, at: Vec3) {
        let corners = super::doll::block(at, at + Vec3::Y * 0.05, 0.03, 0);
        let primitive = self.primitive(&corners, 0);
        let mesh = self.add("meshes", json!({ "primitives": [primitive] }));
        let node = self.add("nodes", json!({ "name": name, "mesh": mesh }));
        push(&mut self.json["nodes"][parent]["children"], node.into());
    }

    /// Adds a clip of one channel.
    pub fn animate(&mut self, name: &str, target: Value, how: &str, times: &[f32], keys: &[f32]) {
        let shape = if target["path"] == "rotation" { "VEC4" } else { "VEC3" };
        let (input, output) =
            (self.floats("SCALAR", times.to_vec()), self.floats(shape, keys.to_vec()));
        let samplers = json!([{ "input": input, "output": output, "interpolation": how }]);
        let channels = json!([{ "sampler": 0, "target": target }]);
        self.add("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    }

    /// Gives a material a colour map in place of its colour.
    pub fn texture(&mut self, material: usize, image: Value) -> &mut Value {
        let source = self.add("images", image);
        let index = self.add("textures", json!({ "source": source }));
        let finish = &mut self.json["materials"][material]["pbrMetallicRoughness"];
        *finish = json!({ "baseColorTexture": { "index": index } });
        &mut finish["baseColorTexture"]
    }

    /// Moves every accessor's bytes into `EXT_meshopt_compression`, as `gltfpack -c` does.
    pub fn compress(&mut self) {
        fn vertices<const N: usize>(bytes: &[u8]) -> meshopt::Result<Vec<u8>> {
            meshopt::encode_vertex_buffer::<[u8; N]>(bytes.as_chunks().0)
        }
        let plain = std::mem::take(&mut self.buffer);
        for accessor in self.json["accessors"].as_array().cloned().unwrap_or_default() {
            let view =
                &mut self.json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
            let [start, length, count] =
                [&view["byteOffset"], &view["byteLength"], &accessor["count"]]
                    .map(|number| number.as_u64().unwrap() as usize);
            let (bytes, stride) = (&plain[start..][..length], length / count);
            let indices = bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it).into());
            let encoded = match stride {
                2 => meshopt::encode_index_buffer(&Vec::from_iter(indices), count),
                8 => vertices::<8>(bytes),
                12 => vertices::<12>(bytes),
                16 => vertices::<16>(bytes),
                _ => vertices::<64>(bytes),
            };
            let encoded = encoded.expect("an encoding");
            view["buffer"] = 1.into();
            view["extensions"] = json!({ "EXT_meshopt_compression": {
                "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": encoded.len(),
                "byteStride": stride, "count": count,
                "mode": if stride == 2 { "TRIANGLES" } else { "ATTRIBUTES" },
            } });
            self.buffer.extend(encoded);
            self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        }
        self.json["buffers"] = json!([null, { "byteLength": plain.len() }]);
        self.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    }

    /// The JSON, with the buffer at `uri`.
    pub fn text(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        let more = json["buffers"].as_array().into_iter().flatten().skip(1).cloned();
        let own = json!({ "byteLength": self.buffer.len(), "uri": uri });
        json["buffers"] = [own].into_iter().chain(more).collect();
        json.to_string()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.text(None).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = 28 + text.len() + self.buffer.len();
        let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"].concat();
        [header, text, [word(self.buffer.len()), *b"BIN\0"].concat(), self.buffer.clone()].concat()
    }
}

fn push(table: &mut Value, row: Value) -> usize {
    let mut rows = table.as_array().cloned().unwrap_or_default();
    rows.push(row);
    *table = rows.into();
    table.as_array().map_or(0, Vec::len) - 1
}

pub fn png(side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let texels: Vec<u8> = (0..side * side).flat_map(|at| texel(at % side, at / side)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().and_then(|mut file| file.write_image_data(&texels)).expect("a PNG");
    bytes
}

pub fn webp(side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_fn(side, side, |x, y| texel(x, y).into());
    picture.write_to(&mut bytes, image::ImageFormat::WebP).expect("a WebP");
    bytes.into_inner()
}
