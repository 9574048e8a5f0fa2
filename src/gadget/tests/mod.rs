//! The checker against the referee, the search against enumeration, and the files.
