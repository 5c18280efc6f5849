//! OpenSudoku's `<game data="…"/>`, and boards in the attributes or text of any other XML.

use std::io::BufRead;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::{Layout, Sample};
use crate::Cause;
use crate::Flaw;
use crate::collector::Collector;
use crate::detect::Trial;
use crate::dialect::Dialect;
use crate::pipeline::Job;
use crate::pipeline::queue::{self, Hold, Outlet};
use crate::problem::Stop;
use crate::source::{Source, Watch, Watched};

const MOST_LEVELS: usize = 128;
/// Bytes enough for the largest board, a cell an element.
const MOST_PARTS: usize = 4096;

struct Xml {
    /// The attributes and elements in which anything but a board is malformed.
    board_fields: Vec<String>,
}

pub(super) fn try_on(sample: &Sample<'_>, dialect: &Dialect) -> Option<Trial<Box<dyn Layout>>> {
    let text = sample.text.trim_ascii_start();
    let is_declared = text.starts_with(b"<?xml") || text.starts_with(b"<opensudoku");
    let is_hinted = sample.is_hinted(&["xml", "opensudoku"]) && text.starts_with(b"<");
    if !(is_declared || is_hinted || sample.is_forced) {
        return None;
    }
    let pass = |xml: &Xml| {
        let mut collector = Collector::for_sample(dialect);
        // A sample may end anywhere. A real fault is met again when the file is read.
        let _ = xml.parse(sample.text, &mut collector, &mut Hold);
        collector
    };
    let census = pass(&Xml {
        board_fields: Vec::new(),
    })
    .census;
    let xml = Xml {
        board_fields: census.unwrap_or_default().board_fields(),
    };
    let collector = pass(&xml);
    Some(Trial {
        is_certain: true,
        ..Trial::new(Box::new(xml), collector)
    })
}

impl Layout for Xml {
    fn check_filterable(&self) -> Result<(), Cause> {
        Err(Cause::NotFilterable("XML"))
    }

    fn read(&self, source: Source<'_>, _: u64, job: &Job<'_>) -> Result<(), Stop> {
        queue::run(job, |collector, outlet| {
            self.parse(source, collector, outlet)
        })
    }
}

impl Xml {
    fn parse(
        &self,
        reader: impl BufRead,
        collector: &mut Collector<'_>,
        outlet: &mut dyn Outlet,
    ) -> Result<(), Stop> {
        let watch = Watch::default();
        let mut reader = quick_xml::Reader::from_reader(Watched {
            reader,
            watch: &watch,
            newline: collector.dialect.newline,
        });
        let damaged = |error: quick_xml::Error| {
            watch.explain(match error {
                quick_xml::Error::Io(error) => Cause::Damaged(error.to_string()),
                error => Cause::Damaged(format!("not XML: {error}")),
            })
        };
        let (mut buffer, mut open) = (Vec::new(), Vec::new());
        // The text of the innermost element, until a child or its end shows what it is.
        let mut content: Option<(u64, String)> = None;
        // The short texts of sibling elements, a line each, which may be the rows or cells of a board.
        let mut parts = String::new();
        while outlet.offer(collector) {
            buffer.clear();
            collector.line = watch.line.get();
            let event = reader.read_event_into(&mut buffer).map_err(damaged)?;
            match &event {
                Event::Start(element) | Event::Empty(element) => {
                    self.read_attributes(element, collector).map_err(damaged)?;
                    if open.len() == MOST_LEVELS {
                        return Err(watch.explain(Cause::TooDeep(MOST_LEVELS)));
                    }
                    let name = element.local_name().as_ref().to_owned();
                    content =
                        matches!(event, Event::Start(_)).then(|| (collector.line, String::new()));
                    match content {
                        Some(_) => open.push(name),
                        None => self.read_value(&name, "", collector),
                    }
                }
                Event::Text(text) => content.iter_mut().for_each(|(_, all)| all.push_str(text)),
                Event::CData(text) => content.iter_mut().for_each(|(_, all)| all.push_str(text)),
                Event::End(_) => match (open.pop(), content.take()) {
                    (Some(name), Some((line, text))) => {
                        collector.line = line;
                        self.read_value(&name, &text, collector);
                        if text.len() < collector.dialect.alphabet.cell_count()
                            && parts.len() < MOST_PARTS
                        {
                            parts.extend([&text, "\n"]);
                        }
                    }
                    (Some(name), None) if collector.dialect.field.is_none() => {
                        collector.read_field(&name, std::mem::take(&mut parts).as_bytes(), false);
                    }
                    _ => {}
                },
                Event::Eof if open.is_empty() => break,
                Event::Eof => return Err(watch.explain(Cause::Truncated("XML"))),
                _ => {}
            }
            if content.as_ref().is_none_or(|(_, text)| text.is_empty()) {
                watch.saw_value();
            }
        }
        Ok(())
    }

    fn read_attributes(
        &self,
        element: &BytesStart<'_>,
        collector: &mut Collector<'_>,
    ) -> quick_xml::Result<()> {
        let before = collector.total;
        let is_game = element.local_name().as_ref() == "game";
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            match attribute.key.local_name().as_ref() {
                "data" if is_game && collector.dialect.field.is_none() => {
                    collector.read_field("data", value.as_bytes(), true);
                }
                name => self.read_value(name, &value, collector),
            }
        }
        if is_game
            && collector.total == before
            && self.board_fields.iter().any(|field| field == "data")
        {
            collector.push("data", Err(Flaw::Missing));
        }
        Ok(())
    }

    fn read_value(&self, name: &str, text: &str, collector: &mut Collector<'_>) {
        collector.count_other(name, false);
        let expected = match &collector.dialect.field {
            Some(wanted) if wanted != name => return,
            Some(_) => true,
            None => self.board_fields.iter().any(|field| field == name),
        };
        collector.read_field(name, text.as_bytes().trim_ascii(), expected);
    }
}
