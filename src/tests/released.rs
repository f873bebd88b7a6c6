//! What the release did, and still must.
