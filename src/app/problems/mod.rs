//! Problems: reading them, bringing them in and out, and changing their tests.

pub mod answer_keys;
pub mod catalog;
pub mod changes;
pub mod course;
pub mod drafts;
pub mod editions;
pub mod export;
pub mod health;
pub mod import;
pub mod installer;
pub mod keepers;
pub mod library;
pub mod life;
pub mod loader;
pub mod own_input;
pub mod parts;
pub mod saving;
pub mod scores;
pub mod seeding;
pub mod trial;
mod update;
pub mod visibility;
pub mod workbench;
