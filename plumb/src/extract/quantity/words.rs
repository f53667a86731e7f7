//! The words by which an amount is told to be another thing's. All are folded.

macro_rules! lists {
    ($($(#[$doc:meta])* $name:ident = $($word:literal)+;)*) => {
        $($(#[$doc])* pub(super) const $name: &[&str] = &[$($word),+];)*
    };
}

lists! {
    POSSESSIVES = "my" "our" "your" "his" "their" "its" "mein" "meine" "meiner" "meinen" "meinem"
        "unser" "unsere" "unserer" "ma" "mon" "mes" "notre" "mi" "mis" "nuestro" "nuestra" "meu"
        "minha" "mio" "mia";
    DEFINITES = "the" "this" "that" "these" "those" "both" "each" "every" "either" "all";
    /// After "the", these name a choice on offer and nothing that the user has.
    CHOICES = "option" "tier" "size" "version" "variant";
    /// What may follow an amount without being a noun that it describes.
    NON_NOUNS = "a" "an" "the" "and" "or" "but" "so" "as" "if" "because" "since" "then" "that"
        "which" "of" "on" "in" "into" "at" "to" "for" "from" "with" "by" "via" "i" "we" "you" "it"
        "is" "will" "would" "should" "please" "pls" "thanks" "now" "today" "asap" "instead" "only"
        "back" "refunded" "returned" "credited" "long";
    /// What stands before an amount that is asked for.
    ASKING = "need" "needs" "want" "wants" "like" "prefer" "request" "requesting" "require"
        "requires" "ask" "asking" "hoping" "looking" "please" "just" "give" "get" "make" "create"
        "provision" "spin" "set" "launch" "start" "deploy" "build" "allocate" "attach" "add" "use"
        "book" "reserve" "schedule" "block" "hold" "arrange" "plan" "put" "order" "buy" "rent"
        "send" "ship" "issue" "offer" "grant" "apply" "approve" "process" "refund" "credit" "pay"
        "take" "accept" "pick" "choose" "go" "do" "try" "open" "configure" "be" "find" "last";
    /// These lead to the wanted value, whatever stands before them.
    TARGETS = "to" "into" "onto" "with" "as" "and" "but" "then" "so";
    /// Before an amount, these report it or label it as another.
    REPORTING = "was" "were" "had" "paid" "spent" "cost" "costs" "charged" "billed" "bought"
        "took" "lasted" "weighed" "used" "uses" "worth" "total" "totals" "totalling" "totaling"
        "subtotal" "balance" "usage" "already" "currently" "current" "existing" "old" "previous"
        "previously" "original" "originally" "usually" "normally"
        "war" "waren" "kostete" "kostet" "zahlte" "bezahlt" "gesamt" "summe" "aktuell" "derzeit"
        "paye" "payee" "coute" "coutait" "etait" "depense" "actuellement"
        "pague" "pagado" "pagamos" "costo" "costaba" "gaste" "era" "actualmente"
        "paguei" "custou" "gastei" "pagato" "speso" "costava" "totale";
    /// Verbs whose object exists already, and has a size of its own.
    HANDLING = "import" "importing" "export" "restore" "restoring" "load" "loading" "upload"
        "download" "migrate" "migrating" "copy" "ingest" "delete" "fit" "fits" "contains"
        "holds" "waive" "cancel";
    /// Directly after an amount, these report it.
    STATES = "left" "remaining" "used" "ago" "already" "late" "old" "away";
    /// These report an amount from the end of its clause.
    REPORTING_LAST = "bezahlt" "gezahlt" "gekostet" "ausgegeben" "uberwiesen" "betaald";
    /// The same, in scripts whose words run together.
    REPORTING_AFTER_UNSPACED = "払いました" "払った" "でした" "だった" "かかりました" "購入しました";
    REPORTING_BEFORE_UNSPACED = "付了" "花了" "合計" "总共" "总计" "現在" "目前";
    /// These open a clause that describes or sets a condition.
    SUBORDINATORS = "when" "whenever" "once" "until" "unless" "because" "since" "while" "after"
        "before" "whose" "where" "announcing" "saying" "says" "said";
    /// Directly before an amount, these make it a time, an interval or a threshold.
    PLACING = "in" "every" "past" "reaches" "reach" "hits" "hit" "per" "without";
    /// Directly after an amount, these make it a distance from something else.
    RELATING = "before" "after" "ahead" "apart" "between" "beforehand" "prior" "early"
        "short" "evenly" "equally" "across" "among" "near";
    /// These do so where they end the phrase.
    RELATING_LAST = "over" "under" "behind" "lighter" "heavier" "faster" "slower" "dearer" "fewer";
    RELATIVES = "that" "which" "who" "what" "whatever";
    /// With `DEFINITES` and `POSSESSIVES`, how a statement starts.
    SUBJECTS = "he" "she" "they" "there" "does" "did";
    /// These make a wish of a statement or a relative clause.
    WISHING = "should" "must" "shall" "need" "needs" "want" "wants" "require" "requires" "be"
        "please" "like";
    /// Between a verb and an amount, these make it a step: "push it back 30 minutes".
    DIRECTIONS = "back" "forward" "down" "off";
    /// Verbs whose object is a step, or is divided.
    SHIFTING = "release" "drop" "free" "save" "trim" "shave" "lose" "split" "divide" "share"
        "delay" "postpone";
    ADDING = "also" "additionally" "auch" "ausserdem" "zusatzlich" "aussi" "tambien" "ademas"
        "tambem" "anche";

    /// A share, a multiple or a habit, which names an amount without a number.
    SHARES = "half" "halve" "both" "double" "twice" "triple" "remainder" "difference" "equivalent"
        "convert" "halfte" "doppelt" "doppelte" "differenz" "mitad" "doble" "diferencia" "moitie"
        "usual" "metade" "dobro" "doppio" "半";
    /// These do so after an article: "the rest", "a third", "la metà".
    SHARES_AFTER_ARTICLE = "rest" "reste" "resto" "meta" "third" "quarter";
    ARTICLES = "the" "a" "one" "den" "der" "le" "el" "la" "o" "il";
    /// These do so after "in" or before one of `AMOUNTS`.
    WHOLES = "full" "whole" "entire" "remaining" "same" "standard" "default" "normal" "regular";
    AMOUNTS = "amount" "refund" "price" "cost" "sum" "balance" "order" "size" "length" "budget"
        "duration" "timeout" "weight" "quantity" "number";
    /// With `ASKING`, what a number follows when a command takes it.
    OBJECTS = "me" "us" "it" "that" "only" "return" "transfer" "charge" "keep" "say" "less" "all";
    /// Of `ASKING`, those that label a number as often: "order 1234".
    LABELS = "order" "request" "build" "issue" "block" "plan" "process" "go" "book" "launch";

    /// Units so small that a person who names none means a larger one.
    MINOR_UNITS = "cent" "cents" "¢" "penny" "pence" "ms" "millisecond" "milliseconds" "byte"
        "bytes";
}
