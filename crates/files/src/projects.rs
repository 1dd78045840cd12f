//! Which settings hold for a file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sokoforge_lint::{References, Settings};

use crate::project::absolute;
use crate::shelf::Shelf;
use crate::{Error, Project, SETTINGS_FILE};

/// Finds the project of each file, and reads each settings file once.
#[derive(Debug, Default)]
pub struct Projects {
    by_folder: HashMap<PathBuf, Arc<Project>>,
    /// One that holds for every file.
    only: Option<Arc<Project>>,
    shelf: Shelf,
}

impl Projects {
    /// One settings file for every file, in place of the nearest. For files outside its folder, its
    /// patterns are relative to the current one.
    pub fn with_config(file: &Path) -> Result<Self, Error> {
        Ok(Self::only(Project::read(file, &absolute(Path::new(".")))?))
    }

    pub(crate) fn only(project: Project) -> Self {
        Self { only: Some(Arc::new(project)), ..Self::default() }
    }

    pub(crate) fn are_nested(&self) -> bool {
        self.only.is_none()
    }

    /// The project of the nearest settings file above a file, which need not exist.
    pub fn of(&mut self, file: &Path) -> Result<Arc<Project>, Error> {
        match (&self.only, absolute(file).parent()) {
            (Some(project), _) => Ok(Arc::clone(project)),
            (None, Some(folder)) => self.of_folder(folder),
            (None, None) => Ok(Arc::default()),
        }
    }

    /// All that holds for one pack: its project's settings less the rules that are ignored in it,
    /// with its entries in the baseline and with the reference packs.
    pub fn settings_of(&mut self, file: &Path) -> Result<Settings, Error> {
        let project = self.of(file)?;
        let mut settings = project.settings().clone();
        project.apply_ignores(file, &mut settings);
        if let Some(path) = project.baseline() {
            let file_of_baseline = self.shelf.baseline(path)?;
            settings
                .set_accepted(file_of_baseline.baseline.accepted(&file_of_baseline.name_of(file)));
        }
        if !project.against().is_empty() && !project.is_reference(file) {
            settings.set_references(self.references(project.against(), &[])?);
        }
        Ok(settings)
    }

    /// The packs that some paths stand for, whatever `exclude` says, less the files in `except`.
    pub fn references(
        &mut self,
        paths: &[PathBuf],
        except: &[PathBuf],
    ) -> Result<Arc<References>, Error> {
        self.shelf.references(paths, except)
    }

    /// Has the settings files read again. Baselines and reference packs are if they have changed.
    pub fn forget_settings(&mut self) {
        self.by_folder.clear();
    }

    fn of_folder(&mut self, folder: &Path) -> Result<Arc<Project>, Error> {
        if let Some(project) = self.by_folder.get(folder) {
            return Ok(Arc::clone(project));
        }
        let file = folder.join(SETTINGS_FILE);
        let project = if file.is_file() {
            Arc::new(Project::read(&file, folder)?)
        } else if let Some(parent) = folder.parent() {
            self.of_folder(parent)?
        } else {
            Arc::default()
        };
        self.by_folder.insert(folder.into(), Arc::clone(&project));
        Ok(project)
    }
}
