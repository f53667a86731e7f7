//! The English command, wish, question or fragment in which the mention is a whole phrase.

use super::frame::Frame;
use crate::request::class::Class;
use crate::request::passage::{Break, Word};

impl Frame<'_> {
    /// "Deploy it to Oslo", "I'd like the gold plan", "a database in Oslo".
    pub(super) fn is_commanded(&self) -> bool {
        (self.is_verbs_object() || self.is_led())
            && self.opens_plainly()
            && self.ends_phrase()
            && self.is_plain_clause()
            && self.are_other_clauses_calm()
            && !self.has_rival()
    }

    /// A clause that opens with an unknown word is not plain, because that word may be the value
    /// itself or the subject of a statement. If "it" follows the word, the word is taken for a
    /// verb.
    fn opens_plainly(&self) -> bool {
        let [first, rest @ ..] = self.lead() else { return true };
        !first.is_unknown()
            || first.is_own()
            || rest.first().is_some_and(|next| next.is(Class::OBJECT))
    }

    /// Whether the clause is like "make it red" or "mark the ticket urgent".
    pub(super) fn is_made(&self) -> bool {
        let mut lead = self.lead().iter().skip_while(|word| word.is(Class::OPENING));
        let is_definite = |word: &Word| {
            word.is(Class::OBJECT | Class::OWNER | Class::ARTICLE) && !word.is(Class::INDEFINITE)
        };
        lead.next().is_some_and(|verb| verb.is(Class::MAKING))
            && lead.next().is_some_and(is_definite)
            && lead.all(Word::is_content)
    }

    /// Whether only a wish or a verb of choosing leads the phrase. With nothing before it, the
    /// phrase needs the field's own noun.
    fn is_verbs_object(&self) -> bool {
        let asks = Class::OPENING | Class::CHOOSING | Class::OBJECT | Class::TO | Class::COURTESY;
        match self.lead() {
            [] => self.has_own_noun(),
            [.., last] if last.is(Class::TO) => false,
            lead => lead.iter().all(|word| word.is(asks)) || self.is_made(),
        }
    }

    /// Whether "in", "to" or a cue leads the phrase. Before the field's own noun, any preposition
    /// will do.
    fn is_led(&self) -> bool {
        let Some((leader, earlier)) = self.lead().split_last() else { return false };
        if leader.is(Class::FROM | Class::TO) {
            let is_source = self.cues.lists(Class::FROM, self.table)
                || self.cues.name_words().any(|word| word == "from");
            return leader.is(Class::FROM) == is_source;
        }
        leader.is_own()
            || (leader.is(Class::PREPOSITION) && self.has_own_noun())
            || (leader.is(Class::IN) && !is_about_existing_thing(earlier))
    }

    /// Whether the mention is the whole of its phrase, unlike "ground" in "ground coffee".
    fn ends_phrase(&self) -> bool {
        let is_hyphenated = |word: &Word| word.after == Break::Joined;
        let may_follow = |next: &Word| {
            next.is(Class::PREPOSITION | Class::COURTESY)
                && !next.is(Class::OF)
                && !is_hyphenated(next)
        };
        !is_hyphenated(&self.words()[self.passage.mention])
            && self.tail().first().is_none_or(may_follow)
    }

    /// Whether the clause is English, and has no contrast, refusal, quotation or second verb. It may
    /// have a subject only if it is a lone question, or a cue leads the mention.
    pub(super) fn is_plain_clause(&self) -> bool {
        let is_question = self.lead().first().is_some_and(|word| word.is(Class::QUESTION));
        let may_have_subject = self.is_cued() || (is_question && self.is_whole_request());
        let spoils = |word: &Word| {
            turns(word)
                || word.is(Class::REFUSING)
                || (word.is(Class::CLAUSAL) && !may_have_subject)
        };
        let may_join_verb = |pair: &[Word]| {
            pair[0].is(Class::AND) && !pair[1].is(Class::OWNER | Class::OBJECT | Class::INDEFINITE)
        };
        // "It broke on Monday" has a subject too, though no word of it is an auxiliary.
        let opens_with_subject =
            self.lead().first().is_some_and(|word| word.is(Class::OBJECT | Class::OWNER))
                && !self.lead().iter().any(|word| word.is(Class::ASKING));
        self.is_english()
            && (may_have_subject || !opens_with_subject)
            && self.words()[self.clause.start].after != Break::Colon
            && !self.others(self.clause.clone()).any(spoils)
            && (self.is_cued() || !self.lead().windows(2).any(may_join_verb))
    }

    /// Whether the other clauses leave the mention standing: none contrasts with it, and no later
    /// one has a name. Another clause may ask for something only if a cue or the field's noun ties
    /// this mention to the field.
    fn are_other_clauses_calm(&self) -> bool {
        let words = self.words();
        let (earlier, later) = (&words[..self.clause.start], &words[self.clause.end..]);
        let sentence = self.passage.around(self.passage.mention, Break::Line);
        let opens_by_asking = |clause: &[Word]| {
            let first = clause.iter().find(|word| !word.is(Class::COURTESY));
            first.is_some_and(|word| word.is(Class::ASKING | Class::VERB))
        };
        let asks_elsewhere = earlier.chunk_by(|_, next| !next.starts_clause()).any(opens_by_asking)
            || later.iter().any(|word| word.is(Class::ASKING));

        !earlier[sentence.start..].iter().any(turns)
            && !later.iter().any(|word| turns(word) || self.is_name(word))
            && !may_refuse_mention(later)
            && (!asks_elsewhere || self.is_cued() || self.has_own_noun())
    }

    /// Whether another phrase could hold the value: one with a word of the field's name, or one
    /// that a preposition leads.
    fn has_rival(&self) -> bool {
        let words = self.words();
        let repeats_noun = |at: usize| {
            let link = words.get(at + 1..self.phrase.start);
            let leads_mention = link.is_some_and(|link| {
                link.iter().all(|word| word.is(Class::PREPOSITION) || word.is_own())
            });
            // The first word of a request is mostly its verb: "export it" for `export_format`.
            at > 0 && words[at].names != 0 && !words[at].is(Class::GRAMMAR) && !leads_mention
        };
        let leads_rival = |at: usize| {
            let competes = words[at].is(Class::LEADS | Class::FROM);
            self.object_of(at).is_some_and(|object| competes || self.is_name(object))
        };
        (0..words.len())
            .filter(|at| !self.phrase.contains(at))
            .any(|at| repeats_noun(at) || leads_rival(at))
    }

    /// The word that the preposition at `at` leads, if that could be a value which Plumb lacks.
    fn object_of(&self, at: usize) -> Option<&Word> {
        let words = self.words();
        let is_attached =
            |at: &usize| !words[*at].starts_clause() || words[*at].after == Break::Colon;
        let mut rest = (at + 1..words.len()).take_while(is_attached);
        let object = rest.find(|at| !words[*at].is(Class::ARTICLE | Class::OWNER))?;
        (words[at].is(Class::PREPOSITION)
            && words[object].is_unknown()
            && !self.phrase.contains(&object)
            && words[object].names == 0)
            .then(|| &words[object])
    }

    fn is_cued(&self) -> bool {
        self.lead().last().is_some_and(|word| word.introduces != 0)
    }
}

/// Whether `words` speak of something that the user has or wants moved. An "in" after them says
/// where that thing is now: "tiles for our house in Cork", "move the server in Oslo".
fn is_about_existing_thing(words: &[Word]) -> bool {
    let is_owned = |pair: &[Word]| pair[0].is(Class::PREPOSITION) && pair[1].is(Class::OWNER);
    words.windows(2).any(is_owned) || words.iter().any(|word| word.is(Class::SWITCHING))
}

/// Whether `words` have a refusal that is not plainly of something else, as "no backups" is.
fn may_refuse_mention(words: &[Word]) -> bool {
    words.iter().enumerate().any(|(at, word)| {
        let object = words[at + 1..]
            .iter()
            .take_while(|it| !it.starts_clause())
            .find(|it| !it.is(Class::ARTICLE));
        let has_object =
            word.is(Class::NO | Class::REFUSES_NARROW) && object.is_some_and(Word::is_content);
        word.is(Class::REFUSING) && !has_object
    })
}

fn turns(word: &Word) -> bool {
    word.is(Class::TURNING) || word.is_quotation_mark()
}
