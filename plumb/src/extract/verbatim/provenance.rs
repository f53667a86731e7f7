//! Whether a value is written by one of some roles.

use smallvec::SmallVec;

use super::{Presence, Searches, Sought, escapes};
use crate::request::{Message, Request, Role, Roles};

/// The look-ups of one pass, apart for each list of roles.
#[derive(Debug, Default)]
pub(crate) struct Provenance(SmallVec<[ForRoles; 1]>);

#[derive(Debug)]
struct ForRoles {
    roles: Roles,
    searches: Searches,
    /// Made when a value is not found in the messages as they are.
    decoded: Option<Box<(Vec<String>, Searches)>>,
}

impl Provenance {
    /// Every call on one `Provenance` must pass the same request.
    pub(crate) fn find(
        &mut self,
        request: &Request<'_>,
        roles: Roles,
        sought: Sought<'_>,
    ) -> Presence {
        let index = self.0.iter().position(|known| known.roles == roles).unwrap_or_else(|| {
            self.0.push(ForRoles { roles, searches: Searches::default(), decoded: None });
            self.0.len() - 1
        });
        let ForRoles { searches, decoded, .. } = &mut self.0[index];
        let messages = request.messages().iter().filter(|message| roles.contains(message.role()));
        let presence = searches.find(messages.clone().map(Message::text), sought);
        if presence == Presence::Written || !roles.contains(Role::Tool) {
            return presence;
        }
        let (texts, searches) = &mut **decoded.get_or_insert_with(|| {
            let results = messages.filter(|message| message.role() == Role::Tool);
            let texts = results.flat_map(|result| escapes::layers(result.text()));
            Box::new((texts.collect(), Searches::default()))
        });
        presence.max(searches.find(texts.iter().map(String::as_str), sought))
    }
}
