//! Further realms: globals and built-in files of their own, in the same heap and with the same microtask queue.
//! `crates/web/js/realms.native.d.ts` describes the natives.

use crate::{Context, FUEL_PER_POLL, FromJs, IntoJs, NativeModule, Result, Thrown, Value, natives, sys};

pub const REALM_NATIVES: NativeModule = natives!("web/realms.native", {
    "currentRealm" => |cx: Context<'_>| Ok(cx.realm()),
    "userRealm" => |cx: Context<'_>| Ok(cx.user_realm()),
    "createRealm" => create_realm,
    "globalOf" => global_of,
    "requireIn" => require_in,
    "interceptGlobal" => intercept_global,
    "forbidEval" => forbid_eval,
    "useOwnQueue" => use_own_queue,
    "runOwnJobs" => run_own_jobs,
});

/// Realms are numbered as they are made, and last until the engine is restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Realm(pub(crate) u16);

impl Realm {
    pub const FIRST: Realm = Realm(0);

    pub fn number(self) -> u32 {
        self.0.into()
    }
}

impl<'js> Context<'js> {
    /// Where this context makes objects, runs scripts and loads built-in files.
    pub fn realm(self) -> Realm {
        self.realm
    }

    /// # Panics
    /// If the realm is another engine's, or was made since the snapshot that has been restored.
    pub fn in_realm(self, realm: Realm) -> Context<'js> {
        assert!(self.has_realm(realm.number()), "the engine has no {realm:?}");
        self.in_known_realm(realm)
    }

    /// A realm that has only the language's globals. References to the global object of `predecessor` lead to that of
    /// the new realm from now on.
    pub fn new_realm(self, predecessor: Option<Realm>) -> Result<Context<'js>> {
        self.ensure_running()?;
        if self.has_realm(u16::MAX.into()) {
            return Err(self.throw_range_error("a thread can have 65,536 realms at most; reuse them"));
        }
        // SAFETY: the context is live.
        let number = self.without_fuel(|| unsafe { sys::et_new_realm(self.raw()) });
        let realm = self.in_known_realm(Realm(u16::try_from(number).map_err(|_| Thrown)?));
        if let Some(predecessor) = predecessor.map(|predecessor| self.in_realm(predecessor)) {
            // SAFETY: both contexts are live.
            realm.attempt_status(|context| unsafe { sys::et_inherit_global(context, predecessor.raw()) })?;
        }
        realm.capture_globals()?;
        Ok(realm)
    }

    /// The context of the realm that a function was made in. For any other value, this one.
    pub fn of_function(self, function: &Value<'js>) -> Context<'js> {
        // SAFETY: the value is live.
        self.in_known_realm(Realm(unsafe { sys::et_function_realm(self.raw(), function.raw()) } as u16))
    }

    /// The context of the realm whose code the oldest microtask will run.
    pub fn of_next_job(self) -> Context<'js> {
        // SAFETY: the context is live.
        self.in_known_realm(Realm(unsafe { sys::et_next_job_realm(self.raw()) } as u16))
    }

    /// The realm of the innermost of the program's own functions on the stack, or else this realm.
    pub fn user_realm(self) -> Realm {
        // SAFETY: the context is live.
        Realm(unsafe { sys::et_user_realm(self.raw()) } as u16)
    }

    pub(crate) fn in_known_realm(mut self, realm: Realm) -> Context<'js> {
        self.realm = realm;
        self
    }

    fn has_realm(self, number: u32) -> bool {
        // SAFETY: the context is live.
        !unsafe { sys::et_realm(self.raw(), number) }.is_null()
    }
}

impl<'js> FromJs<'js> for Realm {
    fn from_js(value: &Value<'js>) -> Result<Realm> {
        let number = value.to()?;
        if value.context().has_realm(number) { Ok(Realm(number as u16)) } else { Err(value.mismatch("a realm")) }
    }
}

impl<'js> IntoJs<'js> for Realm {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        self.number().into_js(cx)
    }
}

fn create_realm(cx: Context<'_>, predecessor: Option<Realm>) -> Result<Realm> {
    // Making a realm costs fuel, or a loop of them would fill the memory before any limit was checked.
    cx.spend_fuel(FUEL_PER_POLL / 4);
    Ok(cx.new_realm(predecessor)?.realm)
}

fn global_of(cx: Context<'_>, realm: Realm) -> Result<Value<'_>> {
    Ok(cx.in_realm(realm).global())
}

fn require_in(cx: Context<'_>, realm: Realm, id: String) -> Result<Value<'_>> {
    cx.in_realm(realm).require(&id)
}

fn intercept_global<'js>(cx: Context<'js>, realm: Realm, handler: Value<'js>) -> Result<()> {
    // SAFETY: the context and the handler are live.
    cx.in_realm(realm).attempt_status(|context| unsafe { sys::et_intercept_global(context, handler.raw()) })
}

fn forbid_eval(cx: Context<'_>, realm: Realm) -> Result<()> {
    // SAFETY: the context is live.
    unsafe { sys::et_forbid_eval(cx.in_realm(realm).raw()) };
    Ok(())
}

fn use_own_queue(cx: Context<'_>, realm: Realm) -> Result<()> {
    // SAFETY: the context is live.
    unsafe { sys::et_use_own_queue(cx.in_realm(realm).raw()) };
    Ok(())
}

fn run_own_jobs(cx: Context<'_>, realm: Realm) -> Result<()> {
    // SAFETY: the context is live.
    cx.in_realm(realm).attempt_status(|context| unsafe { sys::et_run_own_jobs(context) })
}
