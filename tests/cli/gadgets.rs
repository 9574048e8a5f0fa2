use crate::support::Folder;

const GADGETS: [&str; 7] = ["variable", "fanout", "turn", "color-change", "or", "and", "sink"];

#[test]
fn every_gadget_is_listed_with_its_picture() {
    let run = Folder::new().run("gadgets", 0);
    for name in GADGETS {
        assert!(run.out.contains(&format!("\n{name}: ")), "{name}");
    }
    assert!(run.out.contains("    B . R    w . 1\n"));
}

#[test]
fn every_lemma_gets_a_row_and_holds() {
    let run = Folder::new().run("gadgets --verify", 0);
    let rows: Vec<Vec<&str>> =
        run.out.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    let names: Vec<&str> = rows.iter().map(|row| row[1]).collect();
    let others = "walls sight counter lock half queue pacer words schedule fill";
    assert_eq!(names, GADGETS.into_iter().chain(others.split(' ')).collect::<Vec<_>>());
    assert!(rows.iter().all(|row| row[4] == "holds" && row[2].parse::<u32>().unwrap() > 0));
    assert_eq!(run.err, "");
}
