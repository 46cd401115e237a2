//! A cluster's own time.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use chrono::{TimeDelta, Utc};
use coracle_schema::time::Time;
use futures_util::future::OptionFuture;
use tokio::sync::watch;

/// The clock that stamps a cluster's objects and that everything in it waits on. Clones are the same clock.
#[derive(Clone, Debug, Default)]
pub struct Clock(Arc<Works>);

#[derive(Debug, Default)]
struct Works {
    setting: watch::Sender<Setting>,
    last_tick: AtomicI64,
}

#[derive(Clone, Copy, Debug)]
enum Setting {
    /// It runs, this far ahead of real time.
    Running(TimeDelta),
    Frozen(Time),
}

impl Default for Setting {
    fn default() -> Self {
        Self::Running(TimeDelta::zero())
    }
}

impl Setting {
    fn now(self) -> Time {
        match self {
            Self::Running(lead) => Utc::now() + lead,
            Self::Frozen(time) => time,
        }
    }
}

impl Clock {
    /// A clock that stands at a time.
    pub fn frozen_at(time: Time) -> Self {
        Self(Arc::new(Works { setting: watch::Sender::new(Setting::Frozen(time)), ..Works::default() }))
    }

    /// The time now.
    pub fn now(&self) -> Time {
        self.setting().now()
    }

    /// The time in nanoseconds, and more than it last gave even if the clock stands still.
    pub fn tick(&self) -> i64 {
        let now = self.now().timestamp_nanos_opt().unwrap_or_default();
        self.0.last_tick.fetch_max(now, Ordering::Relaxed);
        self.0.last_tick.fetch_add(1, Ordering::Relaxed)
    }

    /// Waits until the clock shows a time.
    pub async fn sleep_until(&self, time: Time) {
        let mut settings = self.0.setting.subscribe();
        loop {
            let setting = *settings.borrow_and_update();
            let Some(left) = (time - setting.now()).to_std().ok().filter(|left| !left.is_zero()) else { return };
            let passes = matches!(setting, Setting::Running(_)).then(|| tokio::time::sleep(left));
            tokio::select! {
                Some(()) = OptionFuture::from(passes) => {}
                _ = settings.changed() => {}
            }
        }
    }

    /// Whether it stands still.
    pub fn is_frozen(&self) -> bool {
        matches!(self.setting(), Setting::Frozen(_))
    }

    /// Stops it, or lets it run on from where it is.
    pub fn set_frozen(&self, frozen: bool) {
        self.0.setting.send_modify(|setting| match *setting {
            Setting::Running(_) if frozen => *setting = Setting::Frozen(setting.now()),
            Setting::Frozen(time) if !frozen => *setting = Setting::Running(time - Utc::now()),
            _ => {}
        });
    }

    /// Moves it to a time, unless that has passed.
    pub fn jump_to(&self, time: Time) {
        self.0.setting.send_modify(|setting| match setting {
            Setting::Running(lead) => *lead = (time - Utc::now()).max(*lead),
            Setting::Frozen(now) => *now = time.max(*now),
        });
    }

    /// Another clock, which is set as this one is now.
    pub(crate) fn copy(&self) -> Self {
        let last_tick = self.0.last_tick.load(Ordering::Relaxed).into();
        Self(Arc::new(Works { setting: watch::Sender::new(self.setting()), last_tick }))
    }

    /// Sets it as another is, even if that is earlier.
    pub(crate) fn set_like(&self, other: &Self) {
        self.0.setting.send_replace(other.setting());
        self.0.last_tick.store(other.0.last_tick.load(Ordering::Relaxed), Ordering::Relaxed);
    }

    fn setting(&self) -> Setting {
        *self.0.setting.borrow()
    }
}
