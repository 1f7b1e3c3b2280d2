//! From a run-time [`Level`] to code compiled for it.

use crate::{Cpu, Portable};

/// The widest usable lanes, with the token that proves it.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    /// No vector instructions.
    Portable(Portable),
    /// 128 bits.
    #[cfg(target_arch = "x86_64")]
    Ssse3(crate::Ssse3),
    /// 256 bits.
    #[cfg(target_arch = "x86_64")]
    Avx2(crate::Avx2),
}

impl Level {
    /// The back end's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Ssse3(_) => "ssse3",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }

    /// Every level that `cpu` can run, the widest first.
    pub fn all(cpu: Cpu) -> impl Iterator<Item = Self> {
        cpu.backends(|cpu| cpu.level().name()).map(Cpu::level)
    }
}

impl Cpu {
    /// The widest level in this set.
    #[inline]
    pub fn level(self) -> Level {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.avx2() {
            return Level::Avx2(token);
        } else if let Some(token) = self.ssse3() {
            return Level::Ssse3(token);
        }
        Level::Portable(Portable)
    }
}

/// Compiles a generic function once for each level.
///
/// `kernel! { fn name<C: Trait>(arguments) -> R = generic }` defines `name(level, arguments)`,
/// which calls `generic::<_, C>(token, arguments)` inside a function that has the level's
/// instructions enabled.
///
/// Only inlined code inherits those instructions. So `generic`, and all beneath it that touches
/// lanes, must be `#[inline(always)]` and outside closures. To keep a large block out of line,
/// make it a kernel too and call it with `simd.level()`: that dispatch folds to a direct call.
#[macro_export]
macro_rules! kernel {
    (
        $(#[$attribute:meta])*
        $vis:vis fn $name:ident $(<$($param:ident: $bound:path),+>)?
            ($($arg:ident: $type:ty),* $(,)?) $(-> $output:ty)? = $generic:ident
    ) => {
        $crate::kernel! {
            @levels [
                Portable "" all(),
                Ssse3 "ssse3" target_arch = "x86_64",
                Avx2 "avx2,bmi1,bmi2" target_arch = "x86_64",
            ]
            [$(#[$attribute])* $vis] $name $generic
            [$($($param: $bound),+)?] [$($($param),+)?]
            [$($arg: $type),*] [$($arg),*] [$($output)?]
        }
    };
    (
        @levels [$($level:ident $features:tt $cfg:meta,)+] [$($prefix:tt)*] $name:ident $generic:ident
        $params:tt $param_names:tt $args:tt $arg_names:tt $output:tt
    ) => {
        $crate::kernel! {
            @function [$($prefix)*] $name $params $args $output level
            match level {
                $(#[cfg($cfg)] $crate::Level::$level(token) => $crate::kernel!(
                    @enter $level $features token $generic $params $param_names $args $arg_names $output
                ),)+
            }
        }
    };
    (
        @function [$($prefix:tt)*] $name:ident [$($params:tt)*] [$($args:tt)*] [$($output:ty)?]
        $level:ident $body:expr
    ) => {
        #[inline(always)]
        $($prefix)* fn $name<$($params)*>($level: $crate::Level, $($args)*) $(-> $output)? {
            $body
        }
    };
    (
        @enter $level:ident $features:tt $token:ident $generic:ident
        [$($params:tt)*] [$($param:ident),*] [$($args:tt)*] [$($arg:ident),*] [$($output:ty)?]
    ) => {{
        $crate::kernel! {
            @enable $features
            #[inline(never)]
            unsafe fn entry<$($params)*>(token: $crate::$level, $($args)*) $(-> $output)? {
                $generic::<_, $($param),*>(token, $($arg),*)
            }
        }
        // SAFETY: the token proves that the CPU has the instructions that `entry` enables.
        unsafe { entry::<$($param),*>($token, $($arg),*) }
    }};
    (@enable "" $entry:item) => { $entry };
    (@enable $features:tt $entry:item) => { #[target_feature(enable = $features)] $entry };
}
