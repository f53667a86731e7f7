//! A restaurant's booking desk: the tools, their rules, and what they do.

use jiff::ToSpan;
use jiff::civil::Date;
use plumb::{Dates, Fault, Plumb, Request, Today, Verified};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What the model may call. The doc comments below are sent to it.
#[derive(Plumb, Debug, Deserialize, JsonSchema)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
#[plumb(context = Desk)]
pub enum Tool {
    /// Lists the customer's bookings, each with its id, day, status and deposit.
    ListBookings,
    /// Moves a booking to another day.
    #[plumb(consent)]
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
    #[plumb(consent, once)]
    CancelBooking {
        /// The id of the booking.
        #[plumb(verbatim, from = ["user", "tool"])]
        #[plumb(check = is_open)]
        booking: String,
    },
    /// Pays back all or part of a booking's deposit.
    #[plumb(consent, once = [deposit])]
    RefundDeposit {
        /// The id of the booking.
        #[plumb(verbatim, from = ["user", "tool"])]
        booking: String,
        /// The id of the booking's deposit.
        #[plumb(verbatim, from = ["tool:list_bookings"], within = booking)]
        deposit: String,
        /// The amount, in euros.
        #[plumb(verbatim, bounded(max = 200))]
        euros: u32,
    },
}

/// The restaurant's policy, which goes by what the tools last said of the booking.
fn is_open(booking: &str, request: &Request<'_>, _: &Desk) -> Option<Fault> {
    match request.record(booking) {
        Some(record) if record["status"] == "open" => None,
        Some(_) => Some(Fault::block("only a booking that is still open can be cancelled")),
        None => Some(Fault::block("must be looked up with `list_bookings` first")),
    }
}

/// One customer's bookings, and what the rules read dates with.
#[derive(Debug)]
pub struct Desk {
    /// The date at the restaurant.
    pub today: Date,
    /// The customer's bookings.
    pub bookings: Vec<Booking>,
    dates: Dates,
}

/// A table for one day.
#[derive(Debug, Serialize)]
pub struct Booking {
    id: &'static str,
    /// When it is for.
    pub day: Date,
    /// What has become of it.
    pub status: Status,
    deposit: &'static str,
    /// What is left of the deposit.
    pub deposit_euros: u32,
}

/// What has become of a booking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It is still to come.
    Open,
    /// The guests came.
    Served,
    /// It was called off.
    Cancelled,
}

impl Desk {
    /// The desk of a customer who came last week, and has a table for tonight.
    pub fn new(today: Date) -> Self {
        let booking =
            |id, day, status, deposit| Booking { id, day, status, deposit, deposit_euros: 40 };
        let bookings = vec![
            booking("RT-4821", today, Status::Open, "DEP-77"),
            booking("RT-4790", today - 1.week(), Status::Served, "DEP-52"),
        ];
        Self { today, bookings, dates: Dates::new().future() }
    }

    /// Takes a `Verified`, so a call that has not passed its rules cannot get here.
    pub(super) fn run(&mut self, call: Verified<Tool>) -> Value {
        let id = match &*call {
            Tool::ListBookings => return json!({"bookings": self.bookings}),
            Tool::MoveBooking { booking, .. }
            | Tool::CancelBooking { booking }
            | Tool::RefundDeposit { booking, .. } => booking,
        };
        let Some(booking) = self.bookings.iter_mut().find(|it| it.id.eq_ignore_ascii_case(id))
        else {
            return json!({"error": "there is no such booking"});
        };
        match *call {
            Tool::RefundDeposit { euros, .. } if euros > booking.deposit_euros => {
                return json!({"error": "that is more than the deposit"});
            }
            Tool::RefundDeposit { euros, .. } => booking.deposit_euros -= euros,
            Tool::MoveBooking { day, .. } => booking.day = day,
            Tool::CancelBooking { .. } => booking.status = Status::Cancelled,
            Tool::ListBookings => {}
        }
        json!(booking)
    }
}
