//! Rows of one number for each hand, and the two sums that training spends its time in.

use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub struct Grid {
    pub cells: Vec<f32>,
    pub hands: usize,
}

impl Grid {
    pub fn new(rows: usize, hands: usize) -> Self {
        Self { cells: vec![0.0; rows * hands], hands }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.hands
    }
}

impl Index<usize> for Grid {
    type Output = [f32];

    fn index(&self, row: usize) -> &[f32] {
        &self.cells[row * self.hands..][..self.hands]
    }
}

impl IndexMut<usize> for Grid {
    fn index_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.cells[row * self.hands..][..self.hands]
    }
}

pub fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * scale);
}

pub fn add_products(sums: &mut [f32], these: &[f32], those: &[f32]) {
    sums.iter_mut().zip(these).zip(those).for_each(|((sum, this), that)| *sum += this * that);
}
