//! The search for every order that the platform allows. No engine.
