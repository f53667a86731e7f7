use plumb::{Editor, Fault, Plumb, Request};

use crate::outcome::{CLEAN, lines};

#[test]
fn a_check_sees_the_value_the_request_and_the_context() {
    struct Catalog(Vec<&'static str>);

    #[derive(Plumb)]
    #[plumb(context = Catalog, check = tables_exist)]
    struct Query {
        tables: Vec<String>,
    }

    fn tables_exist(query: &Query, request: &Request, catalog: &Catalog) -> Vec<Fault> {
        let tables = query.tables.iter().enumerate();
        let unknown = tables.filter(|(_, table)| !catalog.0.contains(&table.as_str()));
        let fault = |(index, _)| {
            let fault = Fault::block("is not in the catalog").at(Query::FIELDS.tables.index(index));
            fault.evidence(0..request.latest().len() / index)
        };
        unknown.map(fault).collect()
    }

    let tables = ["users", "ghosts", "elves"].map(String::from).into();
    let report = Query { tables }.plumb("é", &Catalog(vec!["users"]));
    assert_eq!(
        lines(&report),
        ["block check.tables_exist tables[1]", "block check.tables_exist tables[2]"]
    );
    let evidence: Vec<_> = report.findings().map(|finding| finding.evidence()).collect();
    assert_eq!(evidence, [Some(0..2), None], "half a character is no evidence");
}

#[derive(Plumb, Debug, PartialEq)]
#[plumb(context = fn(&mut Editor<Job>), repair = run_edit)]
struct Job {
    name: Option<String>,
    ratios: Vec<f64>,
}

fn run_edit(job: &mut Editor<Job>, _: &Request, edit: &fn(&mut Editor<Job>)) {
    edit(job);
}

fn edited(edit: fn(&mut Editor<Job>)) -> Vec<String> {
    lines(&Job { name: None, ratios: vec![f64::NAN] }.plumb("", &edit))
}

#[test]
fn every_write_is_recorded_as_plain_text() {
    assert_eq!(
        edited(|job| job.set_at(Job::FIELDS.name, Some("e\u{301} \"\\".into()))),
        ["correct repair.run_edit name null->e\u{301} \"\\"]
    );
    assert_eq!(
        edited(|job| job.set_at(Job::FIELDS.ratios, vec![0.5])),
        ["correct repair.run_edit ratios [NaN]->[0.5]"]
    );
}

#[test]
fn writes_that_change_nothing_or_cancel_out_are_no_repair() {
    assert_eq!(edited(|job| job.set_at(Job::FIELDS.name, None)), CLEAN);
    assert_eq!(edited(|job| job.set_at(Job::FIELDS.ratios.index(0), f64::NAN)), CLEAN);
    let there_and_back = |end: Option<&str>| {
        let end = end.map(String::from);
        move |job: &mut Editor<Job>| {
            job.set_at(Job::FIELDS.name, Some("x".into()));
            job.set_at(Job::FIELDS.name, end.clone());
        }
    };
    let corrections = |end| {
        let edit = there_and_back(end);
        let rule = plumb::Rule::repair(plumb::Field::WHOLE, move |job, _, _: &()| edit(job));
        let mut job = Job { name: None, ratios: Vec::new() };
        plumb::Rules::new().with(rule).plumb(&mut job, "", &()).corrections().count()
    };
    assert_eq!((corrections(None), corrections(Some("null"))), (0, 2));
}

#[test]
fn a_write_to_no_place_blocks_and_a_repair_can_flag() {
    assert_eq!(
        edited(|job| job.set_at(Job::FIELDS.ratios.index(3), 0.0)),
        ["block repair.run_edit ratios[3]"]
    );
    assert_eq!(edited(|job| job.report(Fault::flag("unsure"))), ["flag repair.run_edit"]);
}

#[test]
fn a_write_is_recorded_though_its_values_print_alike() {
    #[derive(PartialEq)]
    struct Opaque(u8);

    impl std::fmt::Debug for Opaque {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("opaque")
        }
    }

    #[derive(Plumb)]
    struct Key(
        #[plumb(repair = |key, _, _| [1, 2].map(Opaque).into_iter().for_each(|new| key.set(new)))]
        Opaque,
    );

    let mut key = Key(Opaque(0));
    assert_eq!((key.plumb("", &()).corrections().count(), key.0), (2, Opaque(2)));
}

#[test]
fn a_detail_is_for_operators_and_the_wording_for_errors() {
    #[derive(Plumb)]
    struct Disk(
        #[plumb(check = |gb, _, _| Some(Fault::block("is odd").detail(format!("{gb} is odd"))))] u8,
    );

    let plumb::Verdict::Blocked(error) = Disk(7).verify("", &()) else { panic!() };
    assert_eq!(error.violations()[0].message(), "is odd");
    assert_eq!(error.report().blocks().next().unwrap().message(), "7 is odd");
}
