//! Builds every service once, and hands each the few things that it uses.

use std::path::Path;
use std::sync::Arc;

use quick_cache::sync::Cache;
use tokio::sync::Semaphore;

use crate::app::accounts::first_admin::FirstAdmin;
use crate::app::accounts::rosters::Rosters;
use crate::app::accounts::sessions::Sessions;
use crate::app::accounts::users::Users;
use crate::app::audit::AuditLog;
use crate::app::blobs::Blobs;
use crate::app::groups::directory::Groups;
use crate::app::groups::gradebook::Gradebooks;
use crate::app::groups::help::Help;
use crate::app::groups::homework::Homework;
use crate::app::hand_ins::batches::Batches;
use crate::app::hand_ins::diagnoses::Diagnoses;
use crate::app::hand_ins::grader::Grader;
use crate::app::hand_ins::grading::AttemptGrader;
use crate::app::hand_ins::grids::Grids;
use crate::app::hand_ins::hint_desk::HintDesk;
use crate::app::hand_ins::lists::SubmissionLists;
use crate::app::hand_ins::practice::Practice;
use crate::app::hand_ins::rejudge::Rejudger;
use crate::app::hand_ins::results::Results;
use crate::app::hand_ins::scores::Scores;
use crate::app::hand_ins::space::Space;
use crate::app::hand_ins::taught_hints::{self, TaughtHints};
use crate::app::hand_ins::uploads::AttemptUploads;
use crate::app::problems::answer_keys::AnswerKeys;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::export::Exporter;
use crate::app::problems::health::Health;
use crate::app::problems::import::Importer;
use crate::app::problems::installer::Installer;
use crate::app::problems::library::Library;
use crate::app::problems::life::ProblemLife;
use crate::app::problems::loader::{self, Loader};
use crate::app::problems::own_input::OwnInputs;
use crate::app::problems::seeding::Seeder;
use crate::app::problems::visibility::Visibility;
use crate::app::problems::workbench::Workbench;
use crate::app::rounds::apply::ContestSetup;
use crate::app::rounds::archive::Archives;
use crate::app::rounds::attempts::Attempts;
use crate::app::rounds::inputs::ContestInputs;
use crate::app::rounds::questions::Questions;
use crate::app::rounds::repairs::Repairs;
use crate::app::rounds::room::Room;
use crate::app::rounds::scoreboard::Scoreboards;
use crate::app::rounds::stock::Stock;
use crate::app::rounds::view::Contests;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::memory::Memory;
use crate::app::runtime::pool::Pools;
use crate::app::runtime::sandbox::LazySandbox;
use crate::app::runtime::upload::Spool;
use crate::app::site::admin::Site;
use crate::foundation::error::Result;
use crate::sandbox::Trust;
use crate::store::Store;

/// The services that pages and commands call.
pub struct Services {
    store: Arc<Store>,
    pub clock: Clock,
    pub first_admin: Arc<FirstAdmin>,
    pub rosters: Arc<Rosters>,
    pub sessions: Arc<Sessions>,
    pub site: Arc<Site>,
    pub users: Arc<Users>,
    pub attempts: Arc<Attempts>,
    pub room: Arc<Room>,
    pub questions: Arc<Questions>,
    pub repairs: Arc<Repairs>,
    pub archives: Arc<Archives>,
    pub hint_desk: Arc<HintDesk>,
    pub taught_hints: Arc<TaughtHints>,
    pub scoreboards: Arc<Scoreboards>,
    pub stock: Arc<Stock>,
    pub contests: Arc<Contests>,
    pub contest_setup: Arc<ContestSetup>,
    pub attempt_uploads: Arc<AttemptUploads>,
    pub groups: Arc<Groups>,
    pub gradebooks: Arc<Gradebooks>,
    pub help: Arc<Help>,
    pub homework: Arc<Homework>,
    pub catalog: Arc<Catalog>,
    pub exporter: Arc<Exporter>,
    pub health: Arc<Health>,
    pub importer: Arc<Importer>,
    pub library: Arc<Library>,
    pub problem_life: Arc<ProblemLife>,
    pub own_inputs: Arc<OwnInputs>,
    pub seeder: Arc<Seeder>,
    pub visibility: Arc<Visibility>,
    pub workbench: Arc<Workbench>,
    pub blobs: Arc<Blobs>,
    pub spool: Arc<Spool>,
    pub batches: Arc<Batches>,
    pub diagnoses: Arc<Diagnoses>,
    pub grids: Arc<Grids>,
    pub submission_lists: Arc<SubmissionLists>,
    pub practice: Arc<Practice>,
    pub space: Space,
    pub rejudger: Arc<Rejudger>,
    pub results: Arc<Results>,
    pub scores: Arc<Scores>,
}

impl Services {
    /// Opens the database, creating, migrating and seeding it if need be, and finishes a rejudge that was cut off.
    pub async fn open(path: &Path, trust: Trust) -> Result<Self> {
        let services = Self::open_unseeded(path, trust).await?;
        services.seeder.seed_what_is_missing().await?;
        Ok(services)
    }

    pub async fn open_unseeded(path: &Path, trust: Trust) -> Result<Self> {
        Clock::from_environment().check()?;
        let cannot_open = format!("cannot open the database {}", path.display());
        let store = Store::open(path).await.map_err(|error| error.at(cannot_open))?;
        Ok(Self::new(Arc::new(store), &std::path::absolute(path)?, LazySandbox::new(trust, path)))
    }

    /// Call it first for each request, which then sees all that other processes have changed.
    pub async fn catch_up(&self) -> Result<()> {
        self.clock.check()?;
        self.store.catch_up().await?;
        self.contests.note_ends().await;
        Ok(())
    }

    /// After this the database's own file has everything, also for someone who copies it without its log.
    pub async fn checkpoint(&self) {
        if let Err(error) = self.store.checkpoint().await {
            tracing::debug!(%error, "cannot bring the database's file up to date");
        }
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    fn new(store: Arc<Store>, database: &Path, sandbox: LazySandbox) -> Self {
        // Temporary files go beside the database, since the system's folder for them may be in memory.
        let spool_folder = super::site::upkeep::folder_of(database);
        let sandbox = Arc::new(sandbox);
        let clock = Clock::from_environment();
        let pools = Pools::for_this_machine();
        let memory = Arc::new(Memory::new());

        let audit_log = Arc::new(AuditLog { clock: clock.clone() });
        let rosters = Arc::new(Rosters {
            clock: clock.clone(),
            store: store.clone(),
            background_pool: pools.background.clone(),
            hashing_pool: pools.hashing.clone(),
            audit_log: audit_log.clone(),
        });
        let site = Arc::new(Site {
            store: store.clone(),
            audit_log: audit_log.clone(),
            database: database.to_owned(),
            sandbox: sandbox.clone(),
            backing_up: Default::default(),
            last_rehearsal: Default::default(),
        });
        let sessions = Arc::new(Sessions {
            store: store.clone(),
            clock: clock.clone(),
            hashing_pool: pools.hashing.clone(),
            login_permits: Semaphore::new(pools.hashing.size()),
            audit_log: audit_log.clone(),
            site: site.clone(),
        });
        let first_admin = Arc::new(FirstAdmin {
            store: store.clone(),
            hashing_pool: pools.hashing.clone(),
            audit_log: audit_log.clone(),
            sessions: sessions.clone(),
            invitation: Default::default(),
        });
        let users = Arc::new(Users {
            store: store.clone(),
            clock: clock.clone(),
            hashing_pool: pools.hashing.clone(),
            audit_log: audit_log.clone(),
        });
        let blobs = Arc::new(Blobs {
            store: store.clone(),
            memory: memory.clone(),
            grading_pool: pools.grading.clone(),
            input_pool: pools.inputs.clone(),
            spool_folder: spool_folder.to_owned(),
            copies: Default::default(),
        });
        let visibility = Arc::new(Visibility { store: store.clone(), clock: clock.clone() });
        let loader = Arc::new(Loader {
            store: store.clone(),
            blobs: blobs.clone(),
            grading_pool: pools.grading.clone(),
            sandbox: sandbox.clone(),
            loaded: Cache::new(loader::MOST_LOADED),
        });
        let installer = Arc::new(Installer {
            store: store.clone(),
            clock: clock.clone(),
            background_pool: pools.background.clone(),
        });
        let catalog = Arc::new(Catalog {
            store: store.clone(),
            grading_pool: pools.grading.clone(),
            blobs: blobs.clone(),
            loader: loader.clone(),
            visibility: visibility.clone(),
        });
        let contests = Arc::new(Contests {
            store: store.clone(),
            clock: clock.clone(),
            catalog: catalog.clone(),
            last_look_at_ends: 0.into(),
        });
        let contest_setup = Arc::new(ContestSetup {
            background_pool: pools.background.clone(),
            visibility: visibility.clone(),
            store: store.clone(),
            clock: clock.clone(),
            audit_log: audit_log.clone(),
            catalog: catalog.clone(),
        });
        let answer_keys = Arc::new(AnswerKeys::new(store.clone(), pools.grading.clone(), loader.clone()));
        let taught_hints = Arc::new(TaughtHints {
            store: store.clone(),
            sandbox: sandbox.clone(),
            outputs: Cache::new(taught_hints::MOST_CACHED_OUTPUTS),
        });
        let diagnoses = Arc::new(Diagnoses {
            taught_hints: taught_hints.clone(),
            store: store.clone(),
            memory: memory.clone(),
            hinting_pool: pools.hinting.clone(),
            catching_up: Default::default(),
            mistake_outputs: Cache::new(super::hand_ins::diagnoses::MOST_CACHED_INPUTS),
            answer_keys: answer_keys.clone(),
            blobs: blobs.clone(),
        });
        let scores = Arc::new(Scores { store: store.clone(), clock: clock.clone() });
        let grids = Arc::new(Grids { store: store.clone(), clock: clock.clone(), catalog: catalog.clone() });
        let submission_lists = Arc::new(SubmissionLists {
            scores: scores.clone(),
            store: store.clone(),
            catalog: catalog.clone(),
            contests: contests.clone(),
            diagnoses: diagnoses.clone(),
            visibility: visibility.clone(),
        });
        let inputs = Arc::new(ContestInputs {
            store: store.clone(),
            clock: clock.clone(),
            generating_pool: pools.generating.clone(),
            loader: loader.clone(),
            secret: Default::default(),
            reserved_seeds: Default::default(),
            queues: Default::default(),
            making_shared: Default::default(),
        });
        let stock = Arc::new(Stock {
            store: store.clone(),
            clock: clock.clone(),
            inputs: inputs.clone(),
            loader: loader.clone(),
        });
        let health = Arc::new(Health {
            store: store.clone(),
            clock: clock.clone(),
            grading_pool: pools.grading.clone(),
            sandbox: sandbox.clone(),
        });
        let attempts = Arc::new(Attempts {
            scores: scores.clone(),
            store: store.clone(),
            clock: clock.clone(),
            inputs,
            waiting_places: Semaphore::new(super::rounds::attempts::MOST_WAITING),
            blobs: blobs.clone(),
            catalog: catalog.clone(),
            contests: contests.clone(),
            submission_lists: submission_lists.clone(),
            visibility: visibility.clone(),
        });
        let results = Arc::new(Results {
            scores: scores.clone(),
            store: store.clone(),
            explaining_pool: pools.explaining.clone(),
            answer_keys: answer_keys.clone(),
            blobs: blobs.clone(),
            catalog: catalog.clone(),
            diagnoses: diagnoses.clone(),
            visibility: visibility.clone(),
        });
        let hint_desk = Arc::new(HintDesk {
            store: store.clone(),
            memory: memory.clone(),
            background_pool: pools.background.clone(),
            answer_keys: answer_keys.clone(),
            audit_log: audit_log.clone(),
            blobs: blobs.clone(),
            catalog: catalog.clone(),
            diagnoses: diagnoses.clone(),
            results: results.clone(),
            submission_lists: submission_lists.clone(),
            taught_hints: taught_hints.clone(),
        });
        let room = Arc::new(Room {
            visibility: visibility.clone(),
            store: store.clone(),
            clock: clock.clone(),
            memory: memory.clone(),
            grading_pool: pools.grading.clone(),
            answer_keys: answer_keys.clone(),
            attempts: attempts.clone(),
            audit_log: audit_log.clone(),
            blobs: blobs.clone(),
            results: results.clone(),
        });
        let scoreboards = Arc::new(Scoreboards {
            store: store.clone(),
            clock: clock.clone(),
            background_pool: pools.background.clone(),
            ranking_pool: pools.ranking.clone(),
            cache: super::rounds::scoreboard::Cache::new(super::rounds::scoreboard::MOST_CACHED),
        });
        let questions = Arc::new(Questions { store: store.clone(), audit_log: audit_log.clone() });
        let repairs = Arc::new(Repairs {
            store: store.clone(),
            audit_log: audit_log.clone(),
            background_pool: pools.background.clone(),
        });
        let archives = Arc::new(Archives { store: store.clone() });
        let groups = Arc::new(Groups { store: store.clone(), clock: clock.clone(), audit_log: audit_log.clone() });
        let gradebooks = Arc::new(Gradebooks {
            store: store.clone(),
            clock: clock.clone(),
            audit_log: audit_log.clone(),
            catalog: catalog.clone(),
            scoreboards: scoreboards.clone(),
            submission_lists: submission_lists.clone(),
        });
        let help = Arc::new(Help { store: store.clone(), clock: clock.clone(), diagnoses: diagnoses.clone() });
        let homework =
            Arc::new(Homework { store: store.clone(), attempts: attempts.clone(), contests: contests.clone() });
        let grader = Arc::new(Grader {
            store: store.clone(),
            grading_pool: pools.grading.clone(),
            checking_pool: pools.checking.clone(),
            answer_keys: answer_keys.clone(),
        });
        let spool = Arc::new(Spool { spool_folder: spool_folder.to_owned() });
        let attempt_uploads = Arc::new(AttemptUploads {
            store: store.clone(),
            memory: memory.clone(),
            grading_pool: pools.grading.clone(),
            upload_order: Default::default(),
            attempts: attempts.clone(),
            grader: Arc::new(AttemptGrader { store: store.clone(), clock: clock.clone(), grader: grader.clone() }),
            results: results.clone(),
            spool: spool.clone(),
            visibility: visibility.clone(),
        });
        let exporter = Arc::new(Exporter { catalog: catalog.clone(), loader: loader.clone() });
        let importer = Arc::new(Importer {
            store: store.clone(),
            clock: clock.clone(),
            background_pool: pools.background.clone(),
            audit_log: audit_log.clone(),
            sandbox,
            installer: installer.clone(),
        });
        let library = Arc::new(Library { store: store.clone(), catalog: catalog.clone(), scores: scores.clone() });
        let problem_life = Arc::new(ProblemLife {
            store: store.clone(),
            clock: clock.clone(),
            audit_log: audit_log.clone(),
            catalog: catalog.clone(),
        });
        let space = Space { store: store.clone(), audit_log: audit_log.clone() };
        let own_inputs =
            Arc::new(OwnInputs { pool: pools.own_inputs.clone(), catalog: catalog.clone(), loader: loader.clone() });
        let seeder = Arc::new(Seeder {
            store: store.clone(),
            clock: clock.clone(),
            background_pool: pools.background.clone(),
            audit_log: audit_log.clone(),
            installer: installer.clone(),
            loader: loader.clone(),
        });
        let workbench = Arc::new(Workbench {
            store: store.clone(),
            clock: clock.clone(),
            background_pool: pools.background.clone(),
            audit_log: audit_log.clone(),
            catalog: catalog.clone(),
            loader: loader.clone(),
        });
        let practice = Arc::new(Practice {
            store: store.clone(),
            memory: memory.clone(),
            catalog: catalog.clone(),
            grader: Arc::new(Grader {
                store: store.clone(),
                grading_pool: pools.grading.clone(),
                checking_pool: pools.practice_checking.clone(),
                answer_keys: answer_keys.clone(),
            }),
            visibility: visibility.clone(),
        });
        let batches = Arc::new(Batches {
            clock: clock.clone(),
            visibility: visibility.clone(),
            store: store.clone(),
            memory: memory.clone(),
            grading_pool: pools.grading.clone(),
            answer_keys: answer_keys.clone(),
            attempt_uploads: attempt_uploads.clone(),
            attempts: attempts.clone(),
            catalog: catalog.clone(),
            contests: contests.clone(),
            practice: practice.clone(),
            results: results.clone(),
            spool: spool.clone(),
        });
        let rejudger = Arc::new(Rejudger {
            store: store.clone(),
            clock: clock.clone(),
            background_pool: pools.background.clone(),
            answer_keys: answer_keys.clone(),
            audit_log: audit_log.clone(),
            blobs: blobs.clone(),
            catalog: catalog.clone(),
            loader: loader.clone(),
        });

        Self {
            store,
            clock,
            first_admin,
            rosters,
            sessions,
            site,
            users,
            attempts,
            room,
            questions,
            repairs,
            archives,
            hint_desk,
            taught_hints,
            scoreboards,
            stock,
            contests,
            contest_setup,
            attempt_uploads,
            groups,
            gradebooks,
            help,
            homework,
            catalog,
            exporter,
            health,
            importer,
            library,
            problem_life,
            space,
            own_inputs,
            seeder,
            visibility,
            workbench,
            blobs,
            spool,
            batches,
            diagnoses,
            grids,
            submission_lists,
            practice,
            rejudger,
            results,
            scores,
        }
    }
}
