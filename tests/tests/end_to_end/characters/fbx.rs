//! Writes a doll as a text FBX in centimetres, with a texture on its shirt.

use std::fmt::{Display, Write};

use glam::{Mat4, Vec3};

use super::doll::{Doll, MATERIALS};

const HEAD: &str = "; FBX 7.4.0 project file
FBXHeaderExtension: {\n FBXVersion: 7400\n}
GlobalSettings: {\n Properties70: {\n P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n }\n}\n";

fn array<T: Display>(name: &str, values: impl IntoIterator<Item = T>) -> String {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    format!("{name}: *{} {{\n a: {}\n}}\n", values.len(), values.join(","))
}

fn property(name: &str, Vec3 { x, y, z }: Vec3) -> String {
    format!("Properties70: {{\n P: \"{name}\", \"{name}\", \"\", \"A\",{x},{y},{z}\n}}\n")
}

pub fn fbx(doll: &Doll, texture: &str) -> String {
    let (mut objects, mut links) = (String::new(), String::new());
    // An object, and the one that it belongs to.
    let mut add = |kind: &str, id: usize, name: &str, class: &str, body: String, owner: usize| {
        writeln!(objects, "{kind}: {id}, \"{kind}::{name}\", \"{class}\" {{\n{body}}}").unwrap();
        writeln!(links, "C: \"OO\",{id},{owner}").unwrap();
    };
    let mut more = String::new();
    for (row, joint) in doll.joints.iter().enumerate() {
        let from = joint.parent.map_or(Vec3::ZERO, |parent| doll.joints[parent].at);
        let body = property("Lcl Translation", (joint.at - from) * 100.0);
        add("Model", 1 + row, &joint.name, "LimbNode", body, joint.parent.map_or(0, |p| 1 + p));
    }
    for (part, (corners, (name, colour))) in doll.parts.iter().zip(MATERIALS).enumerate() {
        let [model, geometry, skin, material] = [0, 1, 2, 3].map(|n| 1000 * (part + 1) + n);
        let faces = (0..corners.len() as i32).map(|at| if at % 3 == 2 { !at } else { at });
        let mesh = array("Vertices", corners.iter().flat_map(|c| (c.position * 100.0).to_array()))
            + &array("PolygonVertexIndex", faces);
        add("Model", model, name, "Mesh", String::new(), 0);
        add("Geometry", geometry, name, "Mesh", mesh, model);
        add("Deformer", skin, name, "Skin", String::new(), geometry);
        add("Material", material, name, "", property("DiffuseColor", colour.into()), model);
        for (row, joint) in doll.joints.iter().enumerate() {
            let bound = || (0..corners.len()).filter(|&at| corners[at].weights[0].0 == row);
            let place = Mat4::from_translation(joint.at * 100.0);
            let body = array("Indexes", bound())
                + &array("Weights", bound().map(|_| 1))
                + &array("Transform", place.inverse().to_cols_array())
                + &array("TransformLink", place.to_cols_array());
            if bound().count() > 0 {
                add("Deformer", model + 10 + row, &joint.name, "Cluster", body, skin);
                writeln!(more, "C: \"OO\",{},{}", 1 + row, model + 10 + row).unwrap();
            }
        }
    }
    format!(
        "{HEAD}Objects: {{\n{objects}Texture: 9000, \"Texture::cloth\", \"\" {{\n\
         FileName: \"{texture}\"\nRelativeFilename: \"{texture}\"\n}}\n}}\n\
         Connections: {{\n{links}{more}C: \"OP\",9000,2003, \"DiffuseColor\"\n}}\n"
    )
}

/// A UV set of one value, for [`with_layers`]. `index` gives each corner's index into it.
pub fn uv_layer(number: usize, name: &str, uv: [f32; 2], index: impl Fn(usize) -> i32) -> String {
    format!(
        "LayerElementUV: {number} {{\nName: \"{name}\"\nMappingInformationType: \"ByPolygonVertex\"\n\
         ReferenceInformationType: \"IndexToDirect\"\n{}{}}}\n",
        array("UV", uv),
        array("UVIndex", (0..Doll::default().parts[1].len()).map(index)),
    )
}

/// Gives a doll's shirt so many UV sets.
pub fn with_layers(fbx: &str, layers: &str, count: usize) -> String {
    let element = "LayerElement: {\nType: \"LayerElementUV\"\nTypedIndex:";
    let lists: String =
        (0..count).map(|n| format!("Layer: {n} {{\n{element} {n}\n}}\n}}\n")).collect();
    let shirt = "\"Geometry::Shirt\", \"Mesh\" {\n";
    fbx.replace(shirt, &format!("{shirt}{layers}{lists}"))
}

/// Gives a doll's shirt a blend shape that brings all of it forward by a metre, at this weight.
pub fn with_shape(fbx: &str, percent: f32) -> String {
    let corners = 0..Doll::default().parts[1].len();
    let shape =
        array("Indexes", corners.clone()) + &array("Vertices", corners.flat_map(|_| [0, 0, 100]));
    let objects = format!(
        "Objects: {{\nGeometry: 9100, \"Geometry::Belly\", \"Shape\" {{\n{shape}}}\n\
         Deformer: 9101, \"SubDeformer::Belly\", \"BlendShapeChannel\" {{\n\
         DeformPercent: {percent}\n{}}}\nDeformer: 9102, \"Deformer::Shapes\", \"BlendShape\" {{\n}}\n",
        array("FullWeights", [100]),
    );
    let links = "Connections: {\nC: \"OO\",9100,9101\nC: \"OO\",9101,9102\nC: \"OO\",9102,2001\n";
    fbx.replace("Objects: {\n", &objects).replace("Connections: {\n", links)
}
