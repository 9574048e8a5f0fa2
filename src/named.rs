//! Enums whose variants users choose by name.

/// Defines such an enum. Each variant is written `Variant = "name": "A line on it"`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $type:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal: $summary:literal,)*
        }
    ) => {
        $(#[$meta])*
        ///
        /// It displays as its name, and parses from it in either case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = $summary] $(#[$variant_meta])* $variant,)*
        }

        impl $type {
            /// Every variant. Later releases may add more.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// A line that describes it to a user. The wording may change.
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => $summary,)*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                let found = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| {
                    $crate::Error::Invalid(format!("{name:?} is none of {}", [$($name),*].join(", ")))
                })
            }
        }
    };
}

pub(crate) use named_enum;
