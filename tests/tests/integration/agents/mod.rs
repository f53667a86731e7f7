//! Tool calls, many turns into a conversation.

mod answers;
mod conversations;
mod corrections;
mod groups;
mod helpers;
mod proposals;
mod provenance;
mod rules;
mod shop;
mod wishes;

use helpers::*;
