//! A restaurant's booking desk: the tools, their rules, and what they do.

use std::collections::BTreeMap;

use jiff::civil::Date;
use plumb::{Dates, Plumb, Today, Verified};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// What the model may call. The doc comments below are sent to it.
#[derive(Plumb, Debug, Deserialize, JsonSchema)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
#[plumb(context = Desk)]
pub enum Tool {
    /// Lists the customer's bookings, each with its id and its day.
    ListBookings,
    /// Moves a booking to another day.
    #[plumb(terms = ["move", "moving", "change", "changing", "reschedule", "rescheduling"])]
    MoveBooking {
        /// The id of the booking.
        #[plumb(verbatim, from = ["user", "tool"])]
        booking: String,
        /// The new day.
        #[plumb(fidelity = "dates", on_unresolved = "flag")]
        #[plumb(bounded(min = Today))]
        #[schemars(with = "String", extend("format" = "date"))]
        day: Date,
    },
    /// Cancels a booking.
    #[plumb(terms = ["cancel", "cancelled", "cancelling", "cancellation"])]
    CancelBooking {
        /// The id of the booking.
        #[plumb(verbatim, from = ["user", "tool"])]
        booking: String,
    },
}

/// One customer's bookings, and what the rules read dates with.
#[derive(Debug)]
pub struct Desk {
    /// The date at the restaurant.
    pub today: Date,
    /// The day of each booking, by its id.
    pub bookings: BTreeMap<String, Date>,
    dates: Dates,
}

impl Desk {
    /// The desk of a customer who has a table for tonight.
    pub fn new(today: Date) -> Self {
        Self { today, bookings: [("RT-4821".into(), today)].into(), dates: Dates::new() }
    }

    /// Takes a `Verified`, so a call that was neither clean nor approved cannot get here.
    pub(super) fn run(&mut self, call: Verified<Tool>) -> Value {
        let known = match call.into_inner() {
            Tool::ListBookings => true,
            Tool::MoveBooking { booking, day } => {
                self.bookings.get_mut(&booking).map(|booked| *booked = day).is_some()
            }
            Tool::CancelBooking { booking } => self.bookings.remove(&booking).is_some(),
        };
        if !known {
            // An error that repeated the id would make it one that came from a tool.
            return json!({"error": "there is no such booking"});
        }
        let bookings = self.bookings.iter().map(|(id, day)| json!({"id": id, "day": day}));
        json!({"bookings": bookings.collect::<Value>()})
    }
}
