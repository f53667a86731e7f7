use plumb::Plumb;

fn nothing(_: &str) -> plumb::Resolution<String> {
    plumb::Resolution::Unresolved
}

#[derive(Plumb)]
struct Call {
    #[plumb(verbatim, from = ["tools"])]
    misspelt_role: String,
    #[plumb(verbatim, from = [])]
    no_role: String,
    #[plumb(subject = [])]
    no_subject: bool,
    #[plumb(subject = ["insurance"])]
    no_answer: u32,
    #[plumb(fidelity = nothing, correct_when = "always")]
    unknown_ground: String,
    #[plumb(fidelity = nothing, correct_when = "named", confirmed_by = no_role)]
    two_grounds: String,
}

fn main() {}
