//! What the screen has yet to tell the model.

use std::collections::VecDeque;

use crate::visit::command::Command;
use crate::visit::front::Order;

#[derive(Default)]
pub struct Orders {
    waiting: VecDeque<Order>,
    /// What the table was last told of its clock.
    paused: bool,
}

impl Orders {
    pub fn push(&mut self, order: Order) {
        self.waiting.push_back(order);
    }

    pub fn send(&mut self, command: Command) {
        self.push(Order::Command(command));
    }

    /// The next order. After all others comes word of the clock, if it should now stop or go on.
    pub fn next(&mut self, pause: bool) -> Option<Order> {
        let paused = &mut self.paused;
        let change = || (std::mem::replace(paused, pause) != pause).then_some(Order::Pause(pause));
        self.waiting.pop_front().or_else(change)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_told_once_that_its_clock_stops_and_once_that_it_goes_on() {
        let mut orders = Orders::default();
        let told = [false, true, true, false, false].map(|pause| match orders.next(pause) {
            Some(Order::Pause(pause)) => Some(pause),
            _ => None,
        });
        assert_eq!(told, [None, Some(true), None, Some(false), None]);
    }
}
