//! The classes that the engine has without a script.

use crate::ast::Name;

/// A class that exists in every game that names it. Its members and most of its parents are unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Intrinsic(&'static str);

#[rustfmt::skip]
const CLASSES: &[&str] = &[
    "Animation", "ArrayProperty", "AudioSubsystem", "BoolProperty", "ByteCodeSerializer", "ByteProperty",
    "ChildConnection", "Class", "ClassProperty", "Client", "ComponentProperty", "Const", "ConvexVolume",
    "DelegateProperty", "Enum", "Field", "FloatProperty", "FluidSurfacePrimitive", "Font",
    "FracturedStaticMesh", "Function", "IndexBuffer", "Input", "IntProperty", "InterfaceProperty",
    "Language", "Level", "LevelBase", "LodMesh", "MapProperty", "Mesh", "MeshAnimation", "MeshInstance",
    "Model", "Music", "NameProperty", "NetConnection", "NetDriver", "ObjectProperty", "Package",
    "PendingLevel", "Polys", "Primitive", "Property", "RenderBase", "RenderDevice", "ScriptStruct",
    "ShadowMap1D", "SkeletalMesh", "SkeletalMeshInstance", "Sound", "State", "StaticLightData",
    "StaticMesh", "StaticMeshInstance", "StrProperty", "Struct", "StructProperty", "TerrainPrimitive",
    "TerrainSector", "TextBuffer", "TransBuffer", "VertMesh", "VertexBuffer", "Viewport", "World",
];

/// Types of native code that are no classes: UE2's `pointer`, and Unreal 227's others.
const PLAIN_TYPES: &[&str] = &["pointer", "any", "dword", "uint", "button", "map"];

impl Intrinsic {
    /// Stands in for the root class where that is not given.
    pub const OBJECT: Self = Self("Object");

    pub fn named(name: &Name) -> Option<Self> {
        CLASSES.iter().find(|known| name == *known).map(|known| Self(known))
    }

    pub fn is_plain_type(name: &Name) -> bool {
        PLAIN_TYPES.iter().any(|known| name == known)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        CLASSES.iter().copied()
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Classes of two different kinds of asset are unrelated in every game.
    pub fn asset_kind(self) -> Option<&'static str> {
        match self.0 {
            "Sound" | "Music" => Some(self.0),
            "Mesh" | "LodMesh" | "SkeletalMesh" | "VertMesh" | "StaticMesh" => Some("Mesh"),
            _ => None,
        }
    }

    /// The nearest ancestor that has a script.
    pub fn scripted_ancestor(self) -> &'static str {
        match self.0 {
            "Viewport" | "NetConnection" | "ChildConnection" => "Player",
            _ => "Object",
        }
    }
}
