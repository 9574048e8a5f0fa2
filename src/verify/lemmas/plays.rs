//! The explorer of small games, which the gadget checker shares.

pub(super) use crate::gadget::plays::*;
