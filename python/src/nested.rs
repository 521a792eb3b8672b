//! Any Python value, as the nested data in which the library finds fields and replies.

use std::borrow::Cow;

use numgame::fields::Data;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyMapping, PyString};

#[derive(Clone)]
pub struct Nested<'py>(pub Bound<'py, PyAny>);

impl<'py> Data for Nested<'py> {
    fn text(&self) -> Option<Cow<'_, str>> {
        let value = &self.0;
        if let Ok(text) = value.cast::<PyString>() {
            return Some(text.to_string_lossy());
        }
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Some(String::from_utf8_lossy(bytes.as_bytes()));
        }
        // A data frame marks a missing reply as NaN.
        let is_number = match value.cast::<PyFloat>() {
            Ok(float) => !float.value().is_nan(),
            Err(_) => value.hasattr("denominator").ok()?,
        };
        let text = is_number.then(|| value.str().ok())??;
        Some(text.to_string().into())
    }

    fn items(&self) -> Option<Vec<Self>> {
        let count = self.0.len().ok()?;
        if self.0.cast::<PyMapping>().is_ok() || self.text().is_some() {
            return None;
        }
        let items = self.0.try_iter().ok()?.take(count);
        items.map(|item| item.ok().map(Self)).collect()
    }

    fn members(&self) -> Option<Vec<(String, Self)>> {
        let (py, mut object) = (self.0.py(), self.0.clone());
        if let Ok(text) = self.0.cast::<PyString>() {
            text.to_str().ok().filter(|text| text.trim_start().starts_with('{'))?;
            object = py.import("json").ok()?.call_method1("loads", (text,)).ok()?;
        } else if object.is_exact_instance_of::<PyInt>() || object.is_exact_instance_of::<PyList>()
        {
            return None;
        }
        // A row of a data frame has keys, though it is no mapping. So has a column, but not names.
        let keys = object.call_method0(intern!(py, "keys")).ok()?.try_iter().ok()?;
        let member = |key: PyResult<Bound<'py, PyAny>>| {
            let key = key.ok()?.cast_into::<PyString>().ok()?;
            Some((key.to_string(), Self(object.get_item(key).ok()?)))
        };
        let members = Vec::from_iter(keys.filter_map(member));
        (!members.is_empty() || object.cast::<PyMapping>().is_ok()).then_some(members)
    }
}
