//! Python's numbers, read and made exactly.

use numgame::{BigInt, BigRational, Number};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use crate::errors::{raise, wrong_type};

/// An `int` or a `Fraction` on Python's side.
#[derive(Clone, PartialEq, Hash)]
pub struct Exact(pub Number);

impl<'py> IntoPyObject<'py> for Exact {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(match self.0.to_i64() {
            Some(small) => small.into_pyobject(py)?.into_any(),
            None if self.0.is_integer() => self.0.to_ratio().numer().into_pyobject(py)?.into_any(),
            None => self.0.to_ratio().into_pyobject(py)?,
        })
    }
}

impl<'py> FromPyObject<'_, 'py> for Exact {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        number(&value).map(Self)
    }
}

#[inline]
pub fn number(value: &Bound<PyAny>) -> PyResult<Number> {
    if value.is_exact_instance_of::<PyInt>()
        && let Ok(small) = value.extract::<i64>()
    {
        return Ok(small.into());
    }
    any_number(value)
}

fn any_number(value: &Bound<PyAny>) -> PyResult<Number> {
    let py = value.py();
    let refusal = || {
        let wanted = "a number must be an int, a Fraction, a Decimal, a whole float or a string";
        wrong_type(wanted, value)
    };
    if value.is_instance_of::<PyBool>() {
        Err(refusal())
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_string_lossy().parse().map_err(raise)
    } else if let Ok(float) = value.cast::<PyFloat>() {
        whole(float.value())
    } else if let Ok(integer) = value.extract::<BigInt>() {
        Ok(integer.into())
    } else if value.hasattr(intern!(py, "denominator"))? {
        // Unlike a reduced fraction, a raw one is refused by the library if its denominator is 0.
        let term = |name| value.getattr(name)?.extract();
        Ok(BigRational::new_raw(term("numerator")?, term("denominator")?).into())
    } else if value.is_instance(&py.import("decimal")?.getattr("Decimal")?)? {
        any_number(value.str()?.as_any())
    } else if let Some(item) = value.getattr_opt(intern!(py, "tolist"))? {
        // An array's other scalars, such as `float32`.
        let item = item.call0()?;
        item.cast::<PyFloat>().map_or_else(|_| Err(refusal()), |float| whole(float.value()))
    } else {
        Err(refusal())
    }
}

/// Any other float may have been rounded on its way here.
fn whole(float: f64) -> PyResult<Number> {
    if float.fract() == 0.0 && float.abs() < 2f64.powi(f64::MANTISSA_DIGITS as i32) {
        return Ok((float as i64).into());
    }
    Err(PyValueError::new_err(match float.is_finite() {
        true => format!("the float {float:?} may be inexact; give an int, a Fraction or a string"),
        false => format!("{float} is not a number to play with"),
    }))
}
