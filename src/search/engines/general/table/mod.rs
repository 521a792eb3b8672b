//! Every value of one part, each with its simplest expression.

pub(super) mod builder;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::expr::Node;
use crate::search::core::{Filters, View};
use crate::search::solutions::Cost;
use crate::{Expr, Number, Op, Unary};

#[derive(Default)]
pub(super) struct HashedTable {
    pub entries: Vec<Entry>,
    places: FxHashMap<Number, u32>,
    filters: Filters,
    numbers: Vec<Node>,
    operands: Vec<Arc<HashedTable>>,
    /// Where numbers repeat: the table of one number fewer. What it has is left out of this one.
    shorter: Option<Arc<HashedTable>>,
    /// The most pairs of operands that were tried for this table, or for any beneath it.
    pub work: u64,
    pub bytes: usize,
}

pub(super) struct Entry {
    pub value: Number,
    pub cost: Cost,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Number(u32),
    Bracketed(Place),
    Unary(Unary, Place),
    Binary(Place, Op, Place),
}

/// An entry of one of the operands' tables, or of this one.
#[derive(Clone, Copy)]
struct Place {
    table: u32,
    at: u32,
}

const THIS_TABLE: u32 = u32::MAX;

impl HashedTable {
    #[inline]
    pub fn find(&self, value: &Number) -> Option<usize> {
        self.places.get(value).map(|&at| at as usize)
    }

    #[inline]
    pub fn filter(&self) -> View<'_> {
        let magnitudes = self.entries.iter().map(|entry| entry.value.magnitude());
        self.filters.get(usize::MAX, 0.0, magnitudes.map(|magnitude| [magnitude; 2]))
    }

    pub fn witness(&self, at: usize) -> Expr {
        let mut nodes = Vec::new();
        self.write(at as u32, &mut nodes);
        Expr::from_postfix(nodes)
    }

    fn write(&self, at: u32, nodes: &mut Vec<Node>) {
        let mut operand = |place: Place| {
            let table = self.operands.get(place.table as usize);
            table.map_or(self, |table| table).write(place.at, nodes);
        };
        let last = match self.entries[at as usize].origin {
            Origin::Number(at) => self.numbers[at as usize].clone(),
            Origin::Bracketed(inside) => return operand(inside),
            Origin::Unary(unary, inside) => {
                operand(inside);
                Node::Unary(unary)
            }
            Origin::Binary(left, op, right) => {
                operand(left);
                operand(right);
                Node::Binary(op)
            }
        };
        nodes.push(last);
    }
}
