//! The product from outside: the real binary, SQLite files, HTTP and a browser.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod access;
#[cfg(target_os = "linux")]
mod accessibility;
mod accounts;
mod api;
mod backups;
mod batches;
#[cfg(target_os = "linux")]
mod beginners;
mod browser;
mod caches;
#[cfg(target_os = "linux")]
mod calendar;
#[cfg(target_os = "linux")]
mod checkers;
#[cfg(target_os = "linux")]
mod class_test;
#[cfg(target_os = "linux")]
mod client;
mod commands;
mod comparison;
mod contest_files;
mod contest_forms;
mod contests;
mod course;
mod crowds;
mod diagnosis;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod edits;
#[cfg(target_os = "linux")]
mod erasure;
mod examples;
mod explanations;
#[cfg(target_os = "linux")]
mod extra_time;
mod faults;
mod first_run;
#[cfg(target_os = "linux")]
mod folders;
mod form_keys;
mod formats;
mod forms;
mod generators;
mod grading;
#[cfg(target_os = "linux")]
mod groups;
mod guessing;
#[cfg(target_os = "linux")]
mod home_scores;
mod homework;
mod https;
#[cfg(target_os = "linux")]
mod joining;
#[cfg(target_os = "linux")]
mod kills;
mod languages;
mod layers;
mod leaks;
mod library;
mod losses;
mod manual;
#[cfg(target_os = "linux")]
mod model;
mod news;
#[cfg(target_os = "linux")]
mod one_page;
mod outages;
mod packages;
#[cfg(target_os = "linux")]
mod page_commands;
mod patterns;
mod peers;
mod problem_forms;
#[cfg(target_os = "linux")]
mod python;
#[cfg(target_os = "linux")]
mod queues;
mod ranking;
mod rejudging;
mod repairs;
mod reseeding;
mod results;
mod rosters;
#[cfg(target_os = "linux")]
mod round_form;
mod rules;
#[cfg(target_os = "linux")]
mod runs;
mod scores;
mod screening;
mod site;
mod sittings;
mod sizes;
mod solvers;
mod space;
mod support;
mod taught_hints;
#[cfg(target_os = "linux")]
mod teams;
#[cfg(target_os = "linux")]
mod term;
mod twins;
mod updates;
mod upgrades;
mod upkeep;
mod windows;
mod workbench;
mod writing;
