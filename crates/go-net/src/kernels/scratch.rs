//! Working memory that a thread keeps between evaluations, since fresh pages are slow.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::lanes::Floats;

thread_local! {
    static SPARE: RefCell<Vec<Vec<Floats>>> = const { RefCell::new(Vec::new()) };
}

/// A slice that starts on a cache line and holds whatever was last left in it.
pub(crate) struct Scratch<T = Floats> {
    memory: Vec<Floats>,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Scratch<T> {
    pub(crate) fn new(len: usize) -> Scratch<T> {
        let mut memory = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let lines = (len * size_of::<T>()).div_ceil(size_of::<Floats>());
        if memory.len() < lines {
            memory.resize(lines, Floats::default());
        }
        Scratch {
            memory,
            len,
            item: PhantomData,
        }
    }

    pub(crate) fn zeroed(len: usize) -> Scratch<T> {
        let mut scratch = Scratch::new(len);
        bytemuck::fill_zeroes(&mut scratch);
        scratch
    }
}

impl<T: Pod> Deref for Scratch<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.memory)[..self.len]
    }
}

impl<T: Pod> DerefMut for Scratch<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.len]
    }
}

impl<T> Drop for Scratch<T> {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.memory)));
    }
}
