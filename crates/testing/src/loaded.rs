//! A group of files in a worker. All its runs go on from one snapshot of its loading.

use std::rc::Rc;
use std::sync::Arc;

use everytick_explore::Token;
use everytick_loop::Setup;
use everytick_runtime::{Harness, Heaps, RunResult};
use everytick_subject::{Host, Request, Subject, command_line};

use crate::Job;
use crate::groups::FileGroup;
use crate::inputs::Journal;
use crate::plan::{Mode, Selection, TestId, TestPlan};
use crate::side::Side;

thread_local! {
    /// A heap keeps the snapshots of one default run, and each kind of frozen run has another.
    static HEAPS: [Rc<Heaps>; 3] = [Heaps::restored(), Heaps::restored(), Heaps::restored()].map(Rc::new);
}

pub(crate) struct LoadedGroup<'a> {
    pub job: &'a Job,
    plan: Arc<TestPlan>,
    pub subject: Subject,
}

impl<'a> LoadedGroup<'a> {
    /// It goes on from the snapshots of `latest` if that has the same files, or a runner that starts without any.
    pub fn new(
        job: &'a Job,
        group: &FileGroup,
        side: &Arc<Side>,
        journal: &Arc<Journal>,
        latest: Option<LoadedGroup<'a>>,
    ) -> Result<LoadedGroup<'a>, String> {
        let plan = Arc::new(TestPlan {
            settings: job.settings.clone(),
            group: group.clone(),
            side: side.clone(),
            journal: journal.clone(),
        });
        let starts_alike = |latest: &LoadedGroup<'_>| {
            let (old, has_entry) = (&latest.plan.group, plan.starts_entry() || latest.subject.host() == Host::Browser);
            (&old.command, old.side, &old.project) == (&group.command, group.side, &group.project)
                && (!has_entry || old.files == group.files)
        };
        let latest = latest.filter(starts_alike);
        if latest.as_ref().is_none_or(|latest| latest.plan.group.files != group.files) {
            journal.begin_group(latest.is_some());
        }
        let subject = latest.map(|latest| Ok(latest.subject));
        Ok(LoadedGroup {
            job,
            subject: subject.unwrap_or_else(|| Subject::prepare(plan.request(&job.request, 0)))?,
            plan,
        })
    }

    pub fn group(&self) -> &FileGroup {
        &self.plan.group
    }

    pub fn select(&self, mode: Mode, test: Option<&TestId>) -> Selection {
        self.group().select(&self.job.request.config.cwd, mode, test.cloned())
    }

    pub fn runner(&self, selection: Selection) -> impl Fn(Setup) -> RunResult + Sync + use<> {
        let (heaps, subject) = (
            usize::from(selection.starts_frozen()) + usize::from(selection.skips_loading),
            self.subject.selecting(Arc::new(selection)),
        );
        move |setup| subject.run(&HEAPS.with(|all| all[heaps].clone()), setup, None)
    }

    /// The commands that run and trace a test of `file` in this order.
    pub fn commands(&self, file: usize, selection: &Selection, token: &Token) -> [String; 2] {
        let request =
            Request { selection: Some(Arc::new(selection.clone())), ..self.plan.request(&self.job.request, file) };
        ["run", "trace"].map(|verb| command_line(verb, token, &request.words()))
    }
}
