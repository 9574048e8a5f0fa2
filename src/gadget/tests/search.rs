//! The search against trying every picture.

use rand::SeedableRng;

use super::*;

fn spec(lines: &str) -> Spec {
    file(lines).parse().unwrap()
}

fn boxed(width: u32, height: u32) -> Bounds {
    Bounds { width: Some(width), height: Some(height), colors: Some(2) }
}

/// The stones of the smallest gadget, which must be the one asked for.
fn fewest(spec: &Spec, bounds: Bounds) -> Option<usize> {
    let found = match spec.smallest(bounds, &Deadline::never()) {
        Smallest::Found(gadget) => gadget,
        Smallest::Impossible => return None,
        unknown => panic!("{unknown:?}"),
    };
    assert_eq!(found.to_string().parse::<Gadget>().unwrap(), found);
    let size = found.board.size();
    assert!(bounds.width.is_none_or(|most| size.width <= most.into()), "{found}");
    assert!(bounds.height.is_none_or(|most| size.height <= most.into()), "{found}");
    assert!(size.colors <= spec.colors(bounds), "{found}");
    for (asked, port) in spec.ports.iter().zip(&found.spec.ports) {
        assert_eq!(*port, Port { color: asked.color.or(port.color), ..asked.clone() });
    }
    Some(found.board.len())
}

/// The same by checking every picture in red and blue, with every stone for every port.
fn fewest_of_all(spec: &Spec, width: u32, height: u32) -> Option<usize> {
    let cells = (0..width).cartesian_product(0..height).map(|(x, y)| Cell::new(x, y));
    let holds = |stones: Vec<Stone>| {
        let seats = spec.ports.iter().map(|port| {
            let fit = stones.iter().filter(|it| port.color.is_none_or(|color| color == it.color));
            fit.map(|stone| stone.cell).collect_vec()
        });
        let mut gadgets =
            seats.multi_cartesian_product().flat_map(|it| assemble(spec, &stones, &it));
        gadgets.any(|gadget| matches!(check(&gadget), Check::Holds(_)))
    };
    let some_coloring_holds = |cells: &Vec<Cell>| {
        let both = |&cell| [Color::RED, Color::BLUE].map(|color| Stone::new(cell, color));
        cells.iter().map(both).multi_cartesian_product().any(holds)
    };
    cells.powerset().find(some_coloring_holds).map(|cells| cells.len())
}

#[test]
fn the_search_agrees_with_trying_every_picture() {
    let sides = Side::ALL.map(Side::name);
    let mut results = Vec::new();
    for (a, b) in sides.into_iter().cartesian_product(sides) {
        for lines in [
            format!("in a B {a} / out o R {b} = a"),
            format!("in a B {a} / out o B {b} = a"),
            format!("out t {a} / out f {b} / choice t f"),
            format!("in a B {a} / in b B {b} / out o south = a & b"),
            format!("in a B {a} / in b R {b} / out o south = a | b"),
            format!("in a B west / out p {a} = a / out q B {b} = a"),
            format!("in a B west / out p R {a} = a / out q R {b} = a / choice p q"),
        ] {
            let spec = spec(&lines);
            for (width, height) in [(3, 2), (2, 3)] {
                let found = fewest(&spec, boxed(width, height));
                assert_eq!(found, fewest_of_all(&spec, width, height), "{width}x{height}: {lines}");
                results.push(found);
            }
        }
    }
    let counts = results.into_iter().counts();
    assert!(
        [None, Some(1), Some(2), Some(5)].iter().all(|it| counts.contains_key(it)),
        "{counts:?}"
    );
}

#[test]
fn the_search_never_misses_a_gadget_that_is_known() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let sound = mutants(rng).filter(|mutant| matches!(check(mutant), Check::Holds(_)));
    for gadget in sound_gadgets().into_iter().chain(sound.take(100)) {
        let lines = |of: fn(Stone) -> u32| gadget.board.stones().map(of).unique().count() as u32;
        let colors = Some(gadget.board.size().colors);
        let bounds = Bounds { colors, ..boxed(lines(|it| it.cell.x), lines(|it| it.cell.y)) };
        let found = fewest(&gadget.spec, bounds);
        assert!(found.is_some_and(|stones| stones <= gadget.board.len()), "{gadget}");
    }
}

#[test]
fn too_few_colors_or_choices_of_unequal_parity_are_impossible_in_any_box() {
    let one_color = Bounds { colors: Some(1), ..Bounds::default() };
    assert_eq!(fewest(&spec("in a B west / out o R south = a"), one_color), None);
    let lopsided = spec("out a north / out b east / out c south / choice a b / choice a c");
    assert_eq!(fewest(&lopsided, Bounds::default()), None);
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_it_has_ruled_out() {
    let or = gadget(OR);
    let search = |looks| Deadline::counting(looks, |it| or.spec.smallest(Bounds::default(), it));
    let (found, all) = search(u64::MAX);
    assert!(matches!(found, Smallest::Found(gadget) if gadget.board.len() == 7));
    let cut = [0, all / 10, all - 1].map(|looks| search(looks).0);
    assert_eq!(cut, [3, 5, 7].map(|at_least| Smallest::Unknown { at_least }));
}

#[test]
fn a_size_with_too_many_positions_is_unknown() {
    let lines = (1..=6).map(|it| format!("in a{it} west / out o{it} south")).join("/");
    let found = spec(&lines).smallest(Bounds::default(), &Deadline::never());
    assert_eq!(found, Smallest::Unknown { at_least: 12 });
}
