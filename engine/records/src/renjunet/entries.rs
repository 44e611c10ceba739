//! The elements of the XML that matter, one at a time.

use std::io::{BufReader, Read, Take};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use crate::{Encoding, Fault, Limit};

const ELEMENTS: [&str; 4] = ["game", "player", "rule", "tournament"];
/// Far more than any element has.
const MOST_ATTRIBUTES: usize = 100;

/// A game, a player, a rule or a tournament.
#[derive(Default)]
pub(super) struct Entry {
    pub element: &'static str,
    attributes: Vec<(String, String)>,
    pub moves: String,
    pub info: String,
    /// What is wrong with it alone.
    pub fault: Option<Fault>,
}

impl Entry {
    fn of(tag: &BytesStart) -> Option<Entry> {
        let element = ELEMENTS.into_iter().find(|&name| name == tag.name().0)?;
        let mut entry = Entry { element, ..Entry::default() };
        entry.check(tag);
        for attribute in tag.attributes().take(MOST_ATTRIBUTES) {
            match attribute {
                Ok(attribute) => {
                    let value = attribute.normalized_value(XmlVersion::default());
                    let value = value.as_deref().unwrap_or(&attribute.value).trim();
                    entry.attributes.push((attribute.key.0.to_owned(), value.to_owned()));
                }
                Err(error) => entry.fault = Some(Fault::damaged(error)),
            }
        }
        Some(entry)
    }

    /// An attribute's value; empty if there is none.
    pub fn get(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    fn check(&mut self, text: &str) {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.fault = Some(Fault::InvalidText);
        }
    }
}

/// The child of a game that text belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Child {
    Moves,
    Info,
    Other,
}

pub(super) struct Entries<'a> {
    /// Its limit is what is left for the entry in hand.
    reader: Reader<Take<BufReader<Box<dyn Read + 'a>>>>,
    buffer: Vec<u8>,
    /// The game whose end has not come yet.
    game: Option<Entry>,
    child: Child,
    is_closed: bool,
    /// For each open element, the length of its name and of those around it. The reader keeps them.
    open_names: Vec<usize>,
}

impl<'a> Entries<'a> {
    pub fn of(bytes: impl Read + 'a, encoding: Option<Encoding>) -> Entries<'a> {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding.unwrap_or(Encoding::UTF_8).0))
            .bom_override(true)
            .build(bytes);
        let text: Box<dyn Read> = Box::new(text);
        let mut reader = Reader::from_reader(BufReader::new(text).take(0));
        // A fault in one game's text must not cost the others.
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        Entries {
            reader,
            buffer: Vec::new(),
            game: None,
            child: Child::Other,
            is_closed: false,
            open_names: Vec::new(),
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>, Fault> {
        self.reader.get_mut().set_limit(Limit::Entry.most() as u64);
        let mut buffer = std::mem::take(&mut self.buffer);
        loop {
            buffer.clear();
            Limit::Unpacked.check(self.reader.buffer_position() as usize)?;
            if self.game.is_none() {
                self.reader.get_mut().set_limit(Limit::Entry.most() as u64);
            }
            let entry = match self.reader.read_event_into(&mut buffer) {
                _ if self.reader.get_ref().limit() == 0 => {
                    return Err(Fault::TooLarge(Limit::Entry));
                }
                Ok(Event::Eof) if self.is_closed => return Ok(None),
                Ok(Event::Eof) | Err(Error::Syntax(_)) => return Err(Fault::CutShort),
                Ok(event) => {
                    self.check_nesting(&event)?;
                    self.take(event)
                }
                Err(Error::Io(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                    return Err(Fault::CutShort);
                }
                Err(error) => return Err(Fault::damaged(error)),
            };
            if entry.is_some() {
                self.buffer = buffer;
                return Ok(entry);
            }
        }
    }

    fn check_nesting(&mut self, event: &Event) -> Result<(), Fault> {
        let around = self.open_names.last().copied().unwrap_or(0);
        match event {
            Event::Start(tag) => self.open_names.push(around + 1 + tag.name().0.len()),
            Event::End(_) => drop(self.open_names.pop()),
            _ => {}
        }
        Limit::Entry.check(around)
    }

    /// The entry that this event completes, if it completes one.
    fn take(&mut self, event: Event) -> Option<Entry> {
        match event {
            Event::Start(tag) if tag.name().0 == "game" => {
                self.child = Child::Other;
                return self.game.replace(Entry::of(&tag)?).map(unclosed);
            }
            Event::Start(tag) if self.game.is_some() && tag.name().0 == "move" => {
                self.child = Child::Moves;
            }
            Event::Start(tag) if self.game.is_some() && tag.name().0 == "info" => {
                self.child = Child::Info;
            }
            Event::Start(tag) if tag.name().0 == "database" => self.is_closed = false,
            Event::Start(tag) | Event::Empty(tag) => return Entry::of(&tag),
            Event::End(tag) => match tag.name().0 {
                "game" => return self.game.take(),
                "move" | "info" => self.child = Child::Other,
                "database" => {
                    self.is_closed = true;
                    return self.game.take().map(unclosed);
                }
                _ => {}
            },
            Event::Text(text) => self.add_text(&text.xml10_content()),
            Event::CData(text) => self.add_text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                self.add_text(unescape(&reference).as_deref().unwrap_or(&reference));
            }
            _ => {}
        }
        None
    }

    fn add_text(&mut self, text: &str) {
        let Some(game) = &mut self.game else { return };
        game.check(text);
        match self.child {
            Child::Moves => game.moves.push_str(text),
            Child::Info => game.info.push_str(text),
            Child::Other => {}
        }
    }
}

fn unclosed(game: Entry) -> Entry {
    Entry { fault: Some(Fault::unexpected("</game>", "another element")), ..game }
}
