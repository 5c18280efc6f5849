//! Passes each value from `serde_json` to the walker as it is parsed, so that no tree is built.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::formats::tree::{Scalar, Walker};
use crate::pipeline::queue::Outlet;
use crate::source::Watch;

pub(super) struct Visit<'v, 'w, 'c> {
    pub walker: &'v mut Walker<'w, 'c>,
    /// Only a document has one. In JSON Lines, the line is known and the record is bounded.
    pub watch: Option<&'v Watch>,
    pub outlet: &'v mut dyn Outlet,
}

impl Visit<'_, '_, '_> {
    #[inline]
    fn arrive<E: Error>(&mut self) -> Result<(), E> {
        let Some(watch) = self.watch else {
            return Ok(());
        };
        watch.saw_value();
        self.walker.collector.line = watch.line.get();
        match self.outlet.offer(self.walker.collector) {
            true => Ok(()),
            false => Err(E::custom("no more is wanted")),
        }
    }

    #[inline]
    fn scalar<E: Error>(&mut self, scalar: Scalar<'_>) -> Result<(), E> {
        self.arrive()?;
        self.walker.scalar(scalar);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Visit<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Visit<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.scalar(Scalar::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Scalar::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(Scalar::Integer(value.into()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(Scalar::Integer(value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(Scalar::Float(value))
    }

    #[inline]
    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(Scalar::Text(value.as_bytes()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.arrive()?;
        self.walker.open_list();
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.walker.close_list();
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.arrive()?;
        self.walker.open_object();
        while entries.next_key_seed(Key(self.walker))?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        self.walker.close_object();
        Ok(())
    }
}

struct Key<'v, 'w, 'c>(&'v mut Walker<'w, 'c>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<(), E> {
        self.0.key(key);
        Ok(())
    }
}
