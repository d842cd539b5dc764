//! `Math` as Node computes it. Its V8 uses fdlibm, whose last digit differs in one result of thirty from that of the
//! system's library and of Chromium. These are the functions that the crate `libm` has from fdlibm.

use crate::{Context, sys};

macro_rules! for_c {
    ($($name:literal => $function:path),*) => {
        [$({
            extern "C" fn call(x: f64) -> f64 {
                $function(x)
            }
            ($name, call as *const ())
        }),*]
    };
}

impl Context<'_> {
    /// Changes the results of this realm's `Math`.
    pub fn use_fdlibm(self) {
        extern "C" fn atan2(y: f64, x: f64) -> f64 {
            libm::atan2(y, x)
        }
        let functions = for_c!(
            c"sin" => libm::sin, c"cos" => libm::cos, c"tan" => libm::tan,
            c"asin" => libm::asin, c"acos" => libm::acos, c"atan" => libm::atan,
            c"exp" => exp, c"expm1" => libm::expm1, c"log" => libm::log, c"log2" => libm::log2
        );
        for (name, code) in functions {
            // SAFETY: the context is live, and each function takes one number.
            unsafe { sys::et_replace_math(self.raw(), name.as_ptr(), 1, code) };
        }
        // SAFETY: the same, with two.
        unsafe { sys::et_replace_math(self.raw(), c"atan2".as_ptr(), 2, atan2 as *const ()) };
    }
}

/// V8 makes this one case exact.
fn exp(x: f64) -> f64 {
    if x == 1.0 { std::f64::consts::E } else { libm::exp(x) }
}
