//! The program, run as users run it.

#[path = "../common/mod.rs"]
mod common;

mod birthdays;
mod circuits;
mod collisions;
mod curves;
mod decoders;
mod discrete_logs;
mod encryption;
mod factoring;
mod key_files;
#[cfg(unix)]
mod limits;
mod outputs;
mod proofs;
mod quadratics;
mod reports;
mod signatures;
#[cfg(unix)]
mod terminals;
mod two_parties;
