//! One module per command, each with its arguments and a `run` method.

mod birthday;
mod circuit;
mod collide;
mod completions;
mod cpu;
mod curve;
mod decrypt;
mod ecdlp;
mod encrypt;
mod factor;
mod groth16;
mod keygen;
mod mdpc;
mod mq;
mod pubkey;
mod sign;
mod speed;
mod twoparty;
mod verify;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Keygen(keygen::Keygen),
    Pubkey(pubkey::Pubkey),
    Encrypt(encrypt::Encrypt),
    Decrypt(decrypt::Decrypt),
    Sign(sign::Sign),
    Verify(verify::Verify),
    #[command(subcommand)]
    Groth16(groth16::Command),
    #[command(subcommand)]
    Circuit(circuit::Command),
    #[command(subcommand)]
    Twoparty(twoparty::Command),
    #[command(subcommand)]
    Ecdlp(ecdlp::Command),
    Collide(collide::Collide),
    #[command(subcommand)]
    Birthday(birthday::Command),
    #[command(subcommand)]
    Mq(mq::Command),
    #[command(subcommand)]
    Mdpc(mdpc::Command),
    Factor(factor::Factor),
    Ecm(factor::Ecm),
    #[command(subcommand)]
    Curve(curve::Command),
    Speed(speed::Speed),
    Cpu(cpu::Cpu),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Keygen(command) => command.run(),
            Self::Pubkey(command) => command.run(),
            Self::Encrypt(command) => command.run(),
            Self::Decrypt(command) => command.run(),
            Self::Sign(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Groth16(command) => command.run(),
            Self::Circuit(command) => command.run(),
            Self::Twoparty(command) => command.run(),
            Self::Ecdlp(command) => command.run(),
            Self::Collide(command) => command.run(),
            Self::Birthday(command) => command.run(),
            Self::Mq(command) => command.run(),
            Self::Mdpc(command) => command.run(),
            Self::Factor(command) => command.run(),
            Self::Ecm(command) => command.run(),
            Self::Curve(command) => command.run(),
            Self::Speed(command) => command.run(),
            Self::Cpu(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Reads one of a library's values by its name.
fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |text| {
        all.iter()
            .copied()
            .find(|&value| text.eq_ignore_ascii_case(name(value)))
            .ok_or("no such value")
    })
}
