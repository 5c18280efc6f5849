//! The flags that say what the rules are.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};
use gridlint::Rules;
use gridlint_run::{Regions, Settings};
use gridlint_text::thresholds::TEXT_LIMIT;
use gridlint_text::{VARIANTS, is_address, is_typed_puzzle};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The rows and columns of a box, which also set the size [default: as square as can be]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_boxes)]
    boxes: Option<(usize, usize)>,

    /// The two long diagonals may not repeat a digit either
    #[arg(long)]
    diagonal: bool,

    /// Jigsaw regions in place of boxes: a file with a label for each cell
    #[arg(long, value_name = "FILE", conflicts_with = "boxes")]
    regions: Option<PathBuf>,

    /// Judge plain boards by the rules of this variant puzzle: its cages, lines and the rest
    #[arg(long, value_name = "FILE_OR_LINK", conflicts_with_all = ["boxes", "regions"])]
    rules: Option<PathBuf>,

    /// Add rules that need no drawing; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = variant_parser())]
    variant: Vec<String>,

    /// This key or field holds no rule to check: an unknown one, prose or a drawing; may be repeated
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    ignore_rule: Vec<String>,

    /// How pairs of numbers in a field of cages or regions name cells: row or column first, from 0 or 1
    #[arg(long, value_name = "FORM", value_parser = ["rc0", "rc1", "cr0", "cr1"])]
    coordinates: Option<String>,
}

impl RuleArgs {
    pub fn settings(&self) -> Result<Settings> {
        let puzzle = self.rules.as_deref().map(|source| match source.to_str() {
            Some(link) if looks_like_puzzle(link) && !source.exists() => Ok(link.to_owned()),
            _ => read_text(source).context("--rules"),
        });
        let regions = self
            .regions
            .as_deref()
            .map(read_text)
            .transpose()
            .context("--regions")?;
        Ok(Settings {
            boxes: self.boxes,
            diagonal: self.diagonal,
            regions: regions.map(Regions::Text),
            rules: puzzle
                .transpose()?
                .into_iter()
                .chain(self.variant.clone())
                .collect(),
            ignore_rules: self.ignore_rule.clone(),
            coordinates: self.coordinates.clone(),
            ..Settings::default()
        })
    }
}

/// Whether it is a link, or a puzzle with its rules, and so no name of a file.
pub fn looks_like_puzzle(text: &str) -> bool {
    is_typed_puzzle(text.as_bytes()) || is_address(text.as_bytes()) || text.starts_with("{\"")
}

fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = |file: File| {
        encoding_rs_io::DecodeReaderBytes::new(file.take(TEXT_LIMIT as u64))
            .read_to_string(&mut text)
    };
    File::open(path)
        .and_then(read)
        .with_context(|| format!("{}: cannot open it", path.display()))?;
    Ok(text)
}

pub fn parse_boxes(text: &str) -> Result<(usize, usize)> {
    let (rows, columns) = text
        .split_once(['x', 'X', '×'])
        .context("write it as in 2x3")?;
    let (rows, columns) = (rows.parse()?, columns.parse()?);
    Ok(Rules::from_boxes(rows, columns).map(|_| (rows, columns))?)
}

fn variant_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(
        VARIANTS.map(|(name, constraint)| PossibleValue::new(name).alias(constraint.rule())),
    )
}
