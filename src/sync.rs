//! Locks without the ceremony.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panicked is about to end the program, so its lock's poison tells nothing new.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
