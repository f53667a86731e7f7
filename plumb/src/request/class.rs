bitflags::bitflags! {
    /// The parts that a word or phrase can play. The tables in `words` name them in lower case.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Class: u64 {
        /// Refuses what follows it in its clause: "not", "avoid".
        const REFUSES = 1 << 0;
        /// Refuses only the phrase that follows it: "without", "than".
        const REFUSES_NARROW = 1 << 1;
        /// Refuses what precedes it in its clause, as a negation does in Japanese.
        const REFUSES_BACK = 1 << 2;
        /// Refuses the subject just before it: "is not", "is too".
        const REFUSES_BACK_NARROW = 1 << 3;
        /// Refuses the word that it is hyphenated to: "dairy-free".
        const REFUSING_SUFFIX = 1 << 4;
        /// Takes back the clause before it: "scratch that".
        const RETRACTS = 1 << 5;
        /// Its refusal goes on after an aside: "do not, whatever happens, use".
        const NEGATED_VERB = 1 << 6;
        /// No refusal reaches across it: "because".
        const ENDS_SCOPE = 1 << 7;
        /// With `BUT` after it, it refuses: "any region but".
        const ANY = 1 << 8;
        const BUT = 1 << 9;
        /// With `FROM` after it, it refuses: "switch from".
        const SWITCHING = 1 << 10;
        const YES = 1 << 11;
        const NO = 1 << 12;
        const AND = 1 << 13;
        const OR = 1 << 14;
        const ABBREVIATION = 1 << 15;

        /// Adds nothing to a request: "please".
        const COURTESY = 1 << 16;
        /// Starts a wish: "can you", "I'd like".
        const OPENING = 1 << 17;
        /// A verb whose object is the thing chosen: "use".
        const CHOOSING = 1 << 18;
        /// A verb that gives its object a value: "set", "make".
        const SETTING = 1 << 19;
        /// A verb of setting that needs no "to": "make it red".
        const MAKING = 1 << 20;
        /// Any other common verb, so that "to" before it leads no name.
        const VERB = 1 << 21;
        /// A pronoun between a verb and the value: "make it".
        const OBJECT = 1 << 22;
        const ARTICLE = 1 << 23;
        const INDEFINITE = 1 << 24;
        /// Points at something that exists already: "my", "this".
        const OWNER = 1 << 25;
        const PREPOSITION = 1 << 26;
        /// A preposition that can lead some value: "on" or "via", but not "about".
        const LEADS = 1 << 27;
        const IN = 1 << 28;
        const OF = 1 << 32;
        const TO = 1 << 33;
        const FROM = 1 << 34;
        /// A subject or an auxiliary verb, which shows a statement or a subordinate clause.
        const CLAUSAL = 1 << 35;
        /// Starts a question, if it starts a clause.
        const QUESTION = 1 << 36;
        /// Can join two clauses: "and", "so".
        const JOINING = 1 << 37;
        /// Starts a clause that describes the mention: "that".
        const RELATIVE = 1 << 38;
        /// Hints that the request wants something other than what it names: "but", "was".
        const TURNING = 1 << 39;
        /// A word of a time or a count, which is no name.
        const TIME = 1 << 41;
        /// Plays no part, but shows the language and hides the words inside it.
        const COMMON = 1 << 42;
        /// Calls a halt, in a reply that says nothing else: "wait".
        const HALTS = 1 << 44;
        /// Makes a bound of the amount after it: "over", "more than".
        const BOUNDS = 1 << 29;
        /// A negation before it cancels its refusal: "I won't go without breakfast".
        const WITHOUT = 1 << 30;
        /// Says that the user does not mind either way: "don't care".
        const INDIFFERENT = 1 << 31;

        // The classes of `answers.txt`, by which a reply is read for a yes.
        /// A yes wherever it stands in its clause: "go ahead".
        const AGREES = 1 << 45;
        /// A yes if it opens its clause: "ok".
        const ASSENTS = 1 << 46;
        /// A yes if its clause has only fillers besides: "fine".
        const APPROVES = 1 << 47;
        /// Changes nothing about a yes: "that is", "very".
        const FILLER = 1 << 48;
        /// Spoils a yes later in its sentence, or just before it: "maybe", "if".
        const DOUBTS = 1 << 49;
        /// Takes a yes back where it opens a clause: "make it", "hold on".
        const AMENDS = 1 << 50;
        /// Spoils a yes earlier in its sentence, or in the sentence before: "but".
        const QUALIFIES = 1 << 51;
        /// Says that the user is not able to do something: "I can't".
        const UNABLE = 1 << 52;
        /// Leads the verb of what the assistant offers to do: "shall I".
        const OFFERS = 1 << 53;
        /// Asks whether the user has another wish: "anything else".
        const MORE = 1 << 54;
    }
}

impl Class {
    /// Every class that refuses by itself.
    pub(super) const REFUSING: Self = Self::REFUSES
        .union(Self::REFUSES_NARROW)
        .union(Self::REFUSES_BACK)
        .union(Self::REFUSES_BACK_NARROW)
        .union(Self::RETRACTS)
        .union(Self::NO);

    /// No mention is refused unless a word of one of these classes is near.
    pub(super) const MAY_REFUSE: Self =
        Self::REFUSING.union(Self::REFUSING_SUFFIX).union(Self::BUT).union(Self::SWITCHING);

    pub(super) const ASKING: Self = Self::OPENING.union(Self::CHOOSING).union(Self::SETTING);

    pub(super) const GRAMMAR: Self = Self::ARTICLE
        .union(Self::OWNER)
        .union(Self::OBJECT)
        .union(Self::PREPOSITION)
        .union(Self::CLAUSAL)
        .union(Self::AND)
        .union(Self::OR)
        .union(Self::ANY)
        .union(Self::YES)
        .union(Self::NO);

    /// The classes that a section's heading lists.
    pub(super) fn of_heading(heading: &str) -> Self {
        let named = |name: &str| Self::from_name(&name.to_uppercase().replace('-', "_"));
        heading.split(' ').map(|name| named(name).expect("a heading names classes")).collect()
    }
}
