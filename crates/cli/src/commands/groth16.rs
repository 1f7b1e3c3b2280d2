//! `widelane groth16`

use std::path::PathBuf;

use serde_json::json;
use widelane::groth16::snarkjs::{Document, MAX_LEN, VerifyingKey};

use crate::failure::{Failure, Result};
use crate::files::{Inputs, TextError, input_name};
use crate::report::{self, Format};

const EXAMPLES: &str = "Examples:
  widelane groth16 verify verification_key.json public.json proof.json
  widelane groth16 verify verification_key.json public1.json proof1.json public2.json proof2.json";
const ORDER: &str =
    "give the key, the public inputs and the proof, in that order, as snarkjs wrote them";

/// Verify Groth16 proofs
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    Verify(Verify),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        let Self::Verify(command) = self;
        command.run()
    }
}

/// Check proofs in the JSON files of snarkjs, on BN254 or BLS12-381
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Verify {
    /// The verification key
    key: PathBuf,

    /// The public inputs and the proof. More pairs are verified as a batch
    #[arg(required = true, num_args = 2.., value_names = ["PUBLIC", "PROOF"])]
    files: Vec<PathBuf>,

    #[command(flatten)]
    format: Format,
}

impl Verify {
    fn run(self) -> Result {
        let (pairs, []) = self.files.as_chunks::<2>() else {
            return Err(Failure::new("the last file of public inputs has no proof").remedy(ORDER));
        };
        let mut inputs = Inputs::default();
        let key = inputs.parse_up_to(MAX_LEN, &self.key, |text| {
            VerifyingKey::parse(text.as_str()).map_err(|error| TextError::new(error, ORDER))
        })?;
        let read =
            |path: &PathBuf| inputs.parse_up_to(MAX_LEN, path, |text| Ok(text.as_str().into()));
        let texts = self.files.iter().map(read).collect::<Result<Vec<String>>>()?;
        let documents = Vec::from_iter(texts.chunks(2).map(|pair| (&*pair[0], &*pair[1])));

        let (mut verdicts, mut false_proofs) = (Vec::new(), Vec::new());
        for ([public, proof], result) in pairs.iter().zip(key.verify_batch(&documents)) {
            verdicts.push(result.is_ok());
            let Err(error) = result else { continue };
            match error.document() {
                None => false_proofs.push(input_name(proof)),
                Some(document) => {
                    let path = if document == Document::Public { public } else { proof };
                    return Err(Failure::new(error).at(input_name(path)).remedy(ORDER));
                }
            }
        }
        if key.is_forgeable() {
            report::note(format_args!(
                "warning: {}: gamma equals delta, so anybody can forge proofs for this key",
                input_name(&self.key)
            ));
        }

        let json =
            json!({ "valid": false_proofs.is_empty(), "proofs": verdicts, "curve": key.curve() });
        if false_proofs.is_empty() {
            let text =
                if pairs.len() == 1 { "The proof is valid." } else { "All proofs are valid." };
            return self.format.print(text, &json);
        } else if self.format.json {
            report::print(format_args!("{json:#}"))?;
        }
        Err(Failure::definite_no(widelane::Error::InvalidProof)
            .at(false_proofs.join(", "))
            .remedy("do not trust the statement; check that the three files belong together"))
    }
}
