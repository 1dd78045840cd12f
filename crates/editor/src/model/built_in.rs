//! The packs that come with the editor.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BuiltIn {
    Starter,
    Warehouse,
    Foundry,
}

impl BuiltIn {
    pub(crate) const ALL: [Self; 3] = [Self::Starter, Self::Warehouse, Self::Foundry];

    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Starter => sokoforge_levels::STARTER,
            Self::Warehouse => sokoforge_levels::WAREHOUSE,
            Self::Foundry => sokoforge_levels::FOUNDRY,
        }
    }
}
